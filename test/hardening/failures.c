/* The Vulkan engine when its device is lost or an allocation fails. This file supplies host memory,
 * and intercepts the device's allocations and submissions. */
#include "capture/sample.h"
#include "intercept.h"
#include "vulkan/gpu/memory.h"

#include <execinfo.h>
#include <pthread.h>
#include <stdlib.h>

enum { MOST_PLACES = 4096, DEEPEST_STACK = 32, PIXELS = SAMPLE_WIDTH * SAMPLE_HEIGHT };

typedef enum allocation_kind { HOST, DEVICE, RANGE, KIND_COUNT } allocation_kind;

/* A global, because dio_malloc takes no context. */
static struct {
    pthread_mutex_t lock;
    bool armed, device_lost;
    uint64_t places[MOST_PLACES];
    size_t place_count, failures[KIND_COUNT];
} fate = {PTHREAD_MUTEX_INITIALIZER};

static uint64_t place_of_caller(size_t size) {
    void *stack[DEEPEST_STACK];
    uint64_t place = size;
    for (int i = backtrace(stack, DEEPEST_STACK); i-- > 0;)
        place = place * 1099511628211u + (uintptr_t)stack[i];
    return place;
}

/* An engine keeps much of what it allocates, so a count would name another allocation at each try.
 * They are told apart by call stack and size instead, and each fails once. */
static bool must_fail(allocation_kind kind, size_t size) {
    uint64_t place = place_of_caller(size);
    pthread_mutex_lock(&fate.lock);
    bool fails = fate.armed && fate.place_count < MOST_PLACES;
    for (size_t i = 0; fails && i < fate.place_count; i++) fails = fate.places[i] != place;
    if (fails) {
        fate.places[fate.place_count++] = place;
        fate.failures[kind]++;
        fate.armed = false;
    }
    pthread_mutex_unlock(&fate.lock);
    return fails;
}

void *dio_malloc(size_t size) {
    return must_fail(HOST, size) ? NULL : malloc(size);
}

void *dio_calloc(size_t count, size_t size) {
    return must_fail(HOST, count * size) ? NULL : calloc(count, size);
}

void *dio_realloc(void *block, size_t size) {
    return must_fail(HOST, size) ? NULL : realloc(block, size);
}

void dio_free(void *block) {
    free(block);
}

#define WRAP(name) __typeof__(name) __real_##name, __wrap_##name

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's own names */
WRAP(buffer_create);
WRAP(image_create);
INTERCEPTED(vkAllocateMemory)
INTERCEPTED(vkQueueSubmit2)

/* In a small scene most buffers and images fit in memory that is already held. */
bool __wrap_buffer_create(allocator *memory, memory_kind kind, VkDeviceSize size, buffer *out) {
    *out = (buffer){0};
    return must_fail(RANGE, size) ? device_out_of_memory(memory->gpu)
                                  : __real_buffer_create(memory, kind, size, out);
}

bool __wrap_image_create(allocator *memory, uint32_t width, uint32_t height, uint32_t levels,
                         VkFormat format, image *out) {
    *out = (image){0};
    return must_fail(RANGE, width)
               ? device_out_of_memory(memory->gpu)
               : __real_image_create(memory, width, height, levels, format, out);
}

static VkResult fake_vkAllocateMemory(VkDevice handle, const VkMemoryAllocateInfo *info,
                                      const VkAllocationCallbacks *callbacks, VkDeviceMemory *out) {
    return must_fail(DEVICE, info->allocationSize)
               ? VK_ERROR_OUT_OF_DEVICE_MEMORY
               : real_vkAllocateMemory(handle, info, callbacks, out);
}

static VkResult fake_vkQueueSubmit2(VkQueue handle, uint32_t count, const VkSubmitInfo2 *submits,
                                    VkFence fence) {
    return fate.device_lost ? VK_ERROR_DEVICE_LOST
                            : real_vkQueueSubmit2(handle, count, submits, fence);
}
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct outcome {
    uint8_t color[PIXELS * 4];
    uint32_t ids[PIXELS];
    dio_object picked;
} outcome;

/* What a program keeps, and what it has heard. */
typedef struct client {
    dio_engine *engine;
    dio_view view;
    dio_status heard;
    unsigned findings; /* of the validation layers, which include leaked objects */
    outcome seen;
} client;

static void hear(const dio_error *error, void *user) {
    client *self = user;
    self->heard = error->code;
    if (strstr(error->message, "validation") && self->findings++ < 3)
        print_error("%s\n", error->message);
}

static bool prepare(client *self) {
    if (!self->engine)
        self->engine =
            dio_vulkan_create(&(dio_vulkan_desc){.validate = true, .on_error = hear, .user = self});
    dio_view_desc settings = {SAMPLE_WIDTH, SAMPLE_HEIGHT, .bloom = 0.05f};
    if (dio_is_null(self->view)) self->view = dio_view_create(self->engine, &settings);
    return !dio_is_null(self->view);
}

static bool show(client *self, const dio_packet *packet) {
    dio_camera camera = sample_camera();
    dio_pick pick = {0};
    self->heard = DIO_OK;
    bool shown = prepare(self) && dio_engine_apply(self->engine, packet) &&
                 dio_view_draw(self->engine, self->view, &camera) &&
                 dio_view_read_color(self->engine, self->view, self->seen.color) &&
                 dio_view_read_ids(self->engine, self->view, self->seen.ids) &&
                 dio_view_pick(self->engine, self->view, &(dio_pick_desc){12, 52}, &pick);
    self->seen.picked = pick.object;
    return shown;
}

static void dismiss(client *self) {
    dio_engine_destroy(self->engine);
    assert_int_equal(self->findings, 0);
    *self = (client){0};
}

static void lose_device(client *self, dio_scene *scene) {
    fate.device_lost = true;
    assert_false(show(self, dio_scene_snapshot(scene)));
    assert_int_equal(self->heard, DIO_ERROR_DEVICE);
    assert_false(dio_engine_apply(self->engine, dio_scene_snapshot(scene)));
    assert_contains(dio_engine_error(self->engine), "create another engine");
    dismiss(self);
    fate.device_lost = false;
}

/* Each try meets one failure, which it either reports or gets round with no harm to the picture. */
static void fail_each_allocation(client *self, const dio_packet *snapshot,
                                 const outcome *expected) {
    for (bool failed = true; failed;) {
        fate.armed = true;
        bool shown = show(self, snapshot);
        failed = !fate.armed;
        fate.armed = false;
        assert_int_equal(self->findings, 0);
        if (shown)
            assert_true(memcmp(&self->seen, expected, sizeof *expected) == 0);
        else
            assert_true(failed && self->heard == DIO_ERROR_MEMORY);
    }
}

/* One test, since each engine that draws spends seconds on compiling its shaders. */
TEST(a_program_outlives_a_lost_device_and_then_a_failure_of_each_allocation) {
    sample film = sample_create();
    client self = {0};
    assert_true(show(&self, sample_commit(&film, 0)));
    assert_true(show(&self, dio_scene_snapshot(film.scene)));
    outcome expected = self.seen;
    assert_true(dio_is_same(expected.picked, film.marker));

    lose_device(&self, film.scene);
    fail_each_allocation(&self, dio_scene_snapshot(film.scene), &expected);
    print_message("Failed %zu host allocations, %zu of device memory and %zu buffers or images\n",
                  fate.failures[HOST], fate.failures[DEVICE], fate.failures[RANGE]);
    for (allocation_kind kind = 0; kind < KIND_COUNT; kind++) assert_true(fate.failures[kind] > 0);
    assert_true(fate.place_count < MOST_PLACES);

    assert_true(show(&self, sample_commit(&film, 1)));
    assert_true(dio_is_null(self.seen.picked)); /* the marker has moved on */
    dismiss(&self);
    dio_scene_destroy(film.scene);
}

int main(void) {
    if (!vulkan_load(NULL)) return 1;
    INTERCEPT(vkAllocateMemory)
    INTERCEPT(vkQueueSubmit2)
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_outlives_a_lost_device_and_then_a_failure_of_each_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
