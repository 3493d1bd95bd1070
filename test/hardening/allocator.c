/* A program with an allocator of its own gets every block back, and no block of another's. */
#include "capture/sample.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Blocks start after a header, so the C library would choke on one, as this would on its. */
typedef union header {
    const void *owner;
    max_align_t alignment;
} header;

static atomic_long live_blocks;

static header *header_of(void *block) {
    header *head = (header *)block - 1;
    if (head->owner != &live_blocks) abort();
    return head;
}

void *dio_realloc(void *block, size_t size) {
    header *head = realloc(block ? header_of(block) : NULL, sizeof *head + size);
    if (!head) return NULL;
    head->owner = &live_blocks;
    live_blocks += !block;
    return head + 1;
}

void *dio_malloc(size_t size) {
    return dio_realloc(NULL, size);
}

void *dio_calloc(size_t count, size_t size) {
    void *block = dio_malloc(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void dio_free(void *block) {
    if (!block) return;
    free(header_of(block));
    live_blocks--;
}

static void check_engine(dio_engine *engine) {
    assert_non_null(engine);
    sample_record(engine);
    assert_true(live_blocks > 0);
    dio_engine_destroy(engine);
    assert_int_equal(live_blocks, 0);
}

TEST(scenes_and_engines_use_the_programs_allocator) {
    check_engine(dio_vulkan_create(NULL));
    check_engine(dio_capture_create(&(dio_capture_desc){.path = CAPTURE_NAME}));
    remove(CAPTURE_NAME);
}

TEST(so_does_the_file_reader) {
    const char *path = DIORAMA_DATA "/khronos/CesiumMan/glTF-Binary/CesiumMan.glb";
    FILE *file = fopen(path, "rb");
    if (!file) {
        skip();
        return;
    }
    fclose(file);
    dio_scene *scene = dio_scene_create(NULL);
    long before = live_blocks;
    assert_false(dio_is_null(dio_model_load(scene, path)));
    assert_true(live_blocks > before);
    dio_scene_destroy(scene);
    assert_int_equal(live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenes_and_engines_use_the_programs_allocator),
        cmocka_unit_test(so_does_the_file_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
