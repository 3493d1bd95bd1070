/* The engine on a card with low limits. The linker sends this file the calls that report them, and
 * those that must keep to them. */
#include "check.h"
#include "intercept.h"
#include "vulkan/gpu/requirements.h"

#include <diorama/diorama.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MIB = 1 << 20, MAX_BLOCKS = 256, VIDEO = 0, SYSTEM = 1, TICKS_A_PASS = 1000 };

/* A global, because Vulkan's calls take no context. Where a field is zero, the real one holds. */
static struct card {
    bool is_real; /* otherwise its memory is a heap of video memory and one of system memory */
    VkDeviceSize max_allocation, max_buffer, heap_sizes[2];
    VkDeviceSize video_free; /* less than its heap, as when other programs use the card */
    uint32_t max_blocks, timestamp_bits;
    bool no_timestamps;
    size_t lowered_limit; /* the offset in a property_set of one that reads `lowered_to` */
    uint32_t lowered_to;

    uint32_t real_types[2]; /* that stand for the one type of each heap */
    struct block {
        VkDeviceMemory memory;
        VkDeviceSize size;
        uint32_t heap;
    } blocks[MAX_BLOCKS];
    unsigned violations, errors;
    dio_error last_error;
    char log[4096];
} card;

static VkDeviceSize heap_use(uint32_t heap) {
    VkDeviceSize total = 0;
    for (const struct block *each = card.blocks; each < card.blocks + MAX_BLOCKS; each++)
        if (each->memory && each->heap == heap) total += each->size;
    return total;
}

static struct block *find_block(VkDeviceMemory memory) {
    struct block *each = card.blocks;
    while (each->memory != memory) each++;
    return each;
}

static void note_use(uint64_t amount, uint64_t limit) {
    card.violations += limit > 0 && amount > limit;
}

/* clang-format off */
#define FAKED(X) \
    X(vkGetPhysicalDeviceProperties2) \
    X(vkGetPhysicalDeviceQueueFamilyProperties) \
    X(vkGetPhysicalDeviceMemoryProperties) \
    X(vkGetBufferMemoryRequirements) \
    X(vkGetImageMemoryRequirements) \
    X(vkCreateBuffer) \
    X(vkAllocateMemory) \
    X(vkFreeMemory) \
    X(vkGetQueryPoolResults)
/* clang-format on */
FAKED(INTERCEPTED)

/* The engine always asks with a whole property_set. */
static void fake_vkGetPhysicalDeviceProperties2(VkPhysicalDevice physical,
                                                VkPhysicalDeviceProperties2 *out) {
    real_vkGetPhysicalDeviceProperties2(physical, out);
    if (card.is_real) return;
    property_set *all = (property_set *)out;
    out->properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    out->properties.limits.timestampPeriod = 80;
    if (card.max_blocks) out->properties.limits.maxMemoryAllocationCount = card.max_blocks;
    if (card.max_allocation) all->v11.maxMemoryAllocationSize = card.max_allocation;
    if (card.max_buffer) all->v13.maxBufferSize = card.max_buffer;
    if (card.lowered_limit)
        memcpy((char *)all + card.lowered_limit, &card.lowered_to, sizeof card.lowered_to);
}

static void fake_vkGetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice physical,
                                                          uint32_t *count,
                                                          VkQueueFamilyProperties *out) {
    real_vkGetPhysicalDeviceQueueFamilyProperties(physical, count, out);
    for (uint32_t i = 0; (card.timestamp_bits || card.no_timestamps) && i < *count; i++)
        out[i].timestampValidBits = card.timestamp_bits;
}

static void fake_vkGetPhysicalDeviceMemoryProperties(VkPhysicalDevice physical,
                                                     VkPhysicalDeviceMemoryProperties *out) {
    const VkMemoryPropertyFlags mapped =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    real_vkGetPhysicalDeviceMemoryProperties(physical, out);
    if (card.is_real) return;
    VkPhysicalDeviceMemoryProperties real = *out;
    *out = (VkPhysicalDeviceMemoryProperties){
        2, {{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, VIDEO}, {mapped, SYSTEM}}, 2};
    for (int heap = 0; heap < 2; heap++) {
        VkMemoryPropertyFlags flags = out->memoryTypes[heap].propertyFlags;
        uint32_t type = 0;
        while ((real.memoryTypes[type].propertyFlags & flags) != flags) type++;
        card.real_types[heap] = type;
        out->memoryHeaps[heap].size = card.heap_sizes[heap] ? card.heap_sizes[heap] : 1024 * MIB;
    }
}

static void fake_vkGetBufferMemoryRequirements(VkDevice handle, VkBuffer buffer,
                                               VkMemoryRequirements *out) {
    real_vkGetBufferMemoryRequirements(handle, buffer, out);
    if (!card.is_real) out->memoryTypeBits = 1 << VIDEO | 1 << SYSTEM;
}

static void fake_vkGetImageMemoryRequirements(VkDevice handle, VkImage image,
                                              VkMemoryRequirements *out) {
    real_vkGetImageMemoryRequirements(handle, image, out);
    if (!card.is_real) out->memoryTypeBits = 1 << VIDEO | 1 << SYSTEM;
}

static VkResult fake_vkCreateBuffer(VkDevice handle, const VkBufferCreateInfo *info,
                                    const VkAllocationCallbacks *callbacks, VkBuffer *out) {
    note_use(info->size, card.max_buffer);
    return real_vkCreateBuffer(handle, info, callbacks, out);
}

static VkResult fake_vkAllocateMemory(VkDevice handle, const VkMemoryAllocateInfo *info,
                                      const VkAllocationCallbacks *callbacks, VkDeviceMemory *out) {
    if (card.is_real) return real_vkAllocateMemory(handle, info, callbacks, out);
    struct block *block = find_block(VK_NULL_HANDLE);
    uint32_t heap = info->memoryTypeIndex;
    VkDeviceSize total = heap_use(heap) + info->allocationSize;
    note_use(info->allocationSize, card.max_allocation);
    note_use(total, card.heap_sizes[heap]);
    note_use(block - card.blocks + 1, card.max_blocks);
    if (heap == VIDEO && card.video_free && total > card.video_free)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkMemoryAllocateInfo real = *info;
    bool is_image = !info->pNext; /* and a real card may refuse those its mapped memory */
    real.memoryTypeIndex = card.real_types[is_image ? VIDEO : heap];
    VkResult result = real_vkAllocateMemory(handle, &real, callbacks, out);
    if (result == VK_SUCCESS) *block = (struct block){*out, info->allocationSize, heap};
    return result;
}

static void fake_vkFreeMemory(VkDevice handle, VkDeviceMemory memory,
                              const VkAllocationCallbacks *callbacks) {
    if (!card.is_real) *find_block(memory) = (struct block){0};
    real_vkFreeMemory(handle, memory, callbacks);
}

/* The counter wraps during the second pass. */
static VkResult fake_vkGetQueryPoolResults(VkDevice handle, VkQueryPool pool, uint32_t first,
                                           uint32_t count, size_t size, void *data,
                                           VkDeviceSize stride, VkQueryResultFlags flags) {
    VkResult result =
        real_vkGetQueryPoolResults(handle, pool, first, count, size, data, stride, flags);
    uint64_t *ticks = data, period = UINT64_C(1) << card.timestamp_bits;
    for (uint32_t i = 0; i < count; i++)
        ticks[i] = (period - TICKS_A_PASS - 1 + (uint64_t)i * TICKS_A_PASS) % period;
    return result;
}

static void hear_error(const dio_error *error, void *user) {
    (void)user;
    card.errors++;
    card.last_error = *error;
}

static void hear_log(const char *message, void *user) {
    (void)user;
    size_t used = strlen(card.log);
    snprintf(card.log + used, sizeof card.log - used, "%s\n", message);
}

static dio_engine *create_engine(struct card limits) {
    card = limits;
    return dio_vulkan_create(&(dio_vulkan_desc){.rasterizer = DIO_RASTERIZER_HARDWARE,
                                                .compiling = DIO_COMPILING_WAIT,
                                                .on_error = hear_error,
                                                .on_log = hear_log});
}

typedef struct program {
    dio_engine *engine;
    dio_view view;
} program;

/* A small square with a green texture, in the middle of the view. */
static bool apply_square(dio_engine *engine, uint32_t texture_size) {
    size_t count = (size_t)texture_size * texture_size;
    uint8_t *texels = test_calloc(count, 4);
    for (size_t i = 0; i < count; i++) texels[4 * i + 1] = texels[4 * i + 3] = 255;
    dio_scene *scene = dio_scene_create(NULL);
    dio_texture green =
        dio_texture_create(scene, &(dio_texture_desc){texture_size, texture_size, texels});
    dio_material paint =
        dio_material_create(scene, &(dio_material_desc){.color_map.texture = green, .unlit = true});
    dio_object_create(scene, &(dio_object_desc){dio_mesh_quad(scene, 1, 1), paint});
    dio_engine_leave_scene(engine);
    bool applied = dio_engine_apply(engine, dio_scene_commit(scene, 0));
    dio_scene_destroy(scene);
    test_free(texels);
    return applied;
}

static program start(struct card limits) {
    program p = {create_engine(limits)};
    p.view = dio_view_create(p.engine, NULL);
    assert_true(apply_square(p.engine, 4));
    return p;
}

static void stop(program p) {
    dio_engine_destroy(p.engine);
    assert_int_equal(card.violations, 0);
    assert_int_equal(card.errors, 0);
    assert_int_equal(heap_use(VIDEO) + heap_use(SYSTEM), 0);
}

static bool draw(program p, uint32_t width, uint32_t height) {
    dio_view_desc desc = {width,
                          height,
                          .samples = 1,
                          .tonemap = DIO_TONEMAP_NONE,
                          .background = DIO_BACKGROUND_TRANSPARENT,
                          .no_shadows = true,
                          .no_ambient_occlusion = true,
                          .no_indirect_light = true,
                          .no_occlusion = true,
                          .time_passes = true};
    return dio_view_update(p.engine, p.view, &desc) &&
           dio_view_draw(p.engine, p.view, &(dio_camera){.eye = {0, 0, 10}});
}

static void assert_draws(program p, uint32_t width, uint32_t height) {
    uint8_t *pixels = test_malloc((size_t)width * height * 4);
    assert_true(draw(p, width, height));
    assert_true(dio_view_read_color(p.engine, p.view, pixels));
    assert_memory_equal(pixels + 4 * ((size_t)height / 2 * width + width / 2), "\0\xFF\0\xFF", 4);
    assert_memory_equal(pixels, "\0\0\0\0", 4);
    test_free(pixels);
}

static void assert_out_of_memory(bool succeeded, const char *cause) {
    assert_false(succeeded);
    assert_int_equal(card.errors, 1);
    assert_int_equal(card.last_error.code, DIO_ERROR_MEMORY);
    assert_contains(card.last_error.message, cause);
    card.errors = 0;
}

/* The visibility buffer has 8 bytes a pixel, so 2048 x 1024 pixels take 16 MiB. */
TEST(a_view_or_a_texture_past_the_largest_allocation_is_refused_and_one_at_it_is_drawn) {
    const struct card cards[] = {{.max_allocation = 16 * MIB}, {.max_buffer = 16 * MIB}};
    for (size_t i = 0; i < 2; i++) {
        program p = start(cards[i]);
        assert_draws(p, 64, 64);
        assert_out_of_memory(draw(p, 2048, 1025), "at 2048x1025 it needs a buffer of 17 MiB");
        assert_draws(p, 2048, 1024); /* a buffer that grows would be given an eighth more */
        assert_out_of_memory(apply_square(p.engine, 2048), "allows 16");
        assert_true(apply_square(p.engine, 4));
        assert_draws(p, 64, 64);
        stop(p);
    }
}

TEST(a_full_card_goes_on_in_system_memory) {
    const struct card cards[] = {{.heap_sizes[VIDEO] = 20 * MIB}, {.video_free = 20 * MIB}};
    for (size_t i = 0; i < 2; i++) {
        program p = start(cards[i]);
        assert_draws(p, 1024, 512);
        assert_contains(card.log, "system memory");
        assert_true(heap_use(VIDEO) > 0);
        stop(p);
    }
}

TEST(a_resized_view_stays_on_a_card_that_cannot_hold_it_twice) {
    program p = start((struct card){.heap_sizes[VIDEO] = 80 * MIB});
    assert_draws(p, 2000, 1000);
    assert_draws(p, 2048, 1024);
    assert_null(strstr(card.log, "system memory"));
    stop(p);
}

TEST(a_view_that_fits_nowhere_is_refused_and_keeps_no_memory) {
    program p = start((struct card){.heap_sizes = {128 * MIB, 32 * MIB}});
    assert_draws(p, 64, 64);
    VkDeviceSize before = heap_use(VIDEO);
    assert_out_of_memory(draw(p, 4096, 2560), "has no room for");
    assert_true(heap_use(VIDEO) <= before);
    assert_draws(p, 64, 64);
    stop(p);
}

TEST(the_count_of_allocations_is_kept_to) {
    program p = start((struct card){.max_blocks = 6});
    assert_out_of_memory(draw(p, 2048, 1024), "as many as it can");
    stop(p);
}

/* A CPU driver's memory is the process's own, and lavapipe does not notice when it gets none. */
TEST(a_view_past_the_address_space_works_or_is_refused) {
    program p = start((struct card){.is_real = true});
    assert_true(draw(p, 64, 64) && dio_view_wait(p.engine, p.view));
    char pages[32] = "";
    FILE *sizes = fopen("/proc/self/statm", "r");
    assert_non_null(fgets(pages, sizeof pages, sizes));
    fclose(sizes);
    struct rlimit before;
    getrlimit(RLIMIT_AS, &before);
    rlim_t mapped = strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
    setrlimit(RLIMIT_AS, &(struct rlimit){mapped + 400 * MIB, before.rlim_max});
    bool drawn = draw(p, 8192, 8192) && dio_view_wait(p.engine, p.view);
    setrlimit(RLIMIT_AS, &before);
    if (!drawn) assert_out_of_memory(drawn, "out of");
    assert_draws(p, 64, 64);
    stop(p);
}

TEST(pass_times_are_right_when_the_counter_wraps_and_absent_when_there_is_none) {
    dio_stats stats = {0};
    program p = start((struct card){.timestamp_bits = 36});
    assert_true(draw(p, 64, 64) && dio_view_stats(p.engine, p.view, &stats));
    assert_true(stats.pass_count > 2);
    for (uint32_t i = 0; i < stats.pass_count; i++)
        assert_near(stats.passes[i].ms, TICKS_A_PASS * 80e-6, 1e-9);
    stop(p);

    p = start((struct card){.no_timestamps = true});
    assert_true(draw(p, 64, 64) && dio_view_stats(p.engine, p.view, &stats));
    assert_int_equal(stats.pass_count, 0);
    stop(p);
}

#define LIMIT(name) offsetof(property_set, core.properties.limits.name)

/* Most are lowered to the least that Vulkan 1.3 allows. */
TEST(a_limit_too_low_is_named_or_worked_around) {
    static const struct {
        size_t offset;
        uint32_t value;
        const char *cause; /* null: large triangles are drawn in compute instead */
    } cases[] = {{LIMIT(maxComputeSharedMemorySize), 16384, "shared memory"},
                 {LIMIT(maxComputeWorkGroupInvocations), 128, "work groups"},
                 {LIMIT(maxComputeWorkGroupSize), 128, "work groups"},
                 {LIMIT(maxImageDimension2D), 4096, "images"},
                 {offsetof(property_set, v12.maxDescriptorSetUpdateAfterBindSampledImages), 96,
                  "descriptors"},
                 {offsetof(property_set, v12.maxPerStageDescriptorUpdateAfterBindSamplers), 16,
                  "descriptors"},
                 {offsetof(property_set, v13.minSubgroupSize), 1, "subgroups"},
                 {offsetof(property_set, v13.maxSubgroupSize), 128, "subgroups"},
                 {LIMIT(subPixelPrecisionBits), 4},
                 {LIMIT(maxViewportDimensions), 4096},
                 {LIMIT(maxFramebufferHeight), 4096}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        dio_engine *engine = create_engine(
            (struct card){.lowered_limit = cases[i].offset, .lowered_to = cases[i].value});
        if (cases[i].cause)
            assert_contains(card.last_error.message, cases[i].cause);
        else
            assert_contains(card.log, "large triangles in compute");
        assert_true((engine == NULL) == (cases[i].cause != NULL));
        dio_engine_destroy(engine);
    }
}

int main(void) {
    if (!vulkan_load(NULL)) return 1;
    FAKED(INTERCEPT)
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_view_or_a_texture_past_the_largest_allocation_is_refused_and_one_at_it_is_drawn),
        cmocka_unit_test(a_full_card_goes_on_in_system_memory),
        cmocka_unit_test(a_resized_view_stays_on_a_card_that_cannot_hold_it_twice),
        cmocka_unit_test(a_view_that_fits_nowhere_is_refused_and_keeps_no_memory),
        cmocka_unit_test(the_count_of_allocations_is_kept_to),
        cmocka_unit_test(a_view_past_the_address_space_works_or_is_refused),
        cmocka_unit_test(pass_times_are_right_when_the_counter_wraps_and_absent_when_there_is_none),
        cmocka_unit_test(a_limit_too_low_is_named_or_worked_around),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
