/* A scene of bounded size that is edited for ever must not grow, and nor must what follows it. */
#include "base/array.h"
#include "scene/figures.h"

#include <diorama/diorama.h>

#include <malloc.h>

enum { FRAMES = 100000, DRAW_EVERY = 1000, SLOTS = 16, EDITS_A_FRAME = 2 };

/* What one slot owns. */
typedef struct slot {
    dio_texture texture;
    dio_material material;
    dio_mesh mesh;
    dio_sprite sprite;
    dio_object object, arm;
    dio_model model;
} slot;

typedef struct soak {
    dio_scene *scene;
    uint64_t seed;
    slot slots[SLOTS];
} soak;

static dio_point random_place(soak *s) {
    return AT(random_between(&s->seed, -4, 4), random_between(&s->seed, -4, 4));
}

static dio_mesh_desc random_mesh(soak *s) {
    static const dio_vec3 corners[12] = {{0},       {1}, {0, 1},    {0}, {0, 1},
                                         {0, 0, 1}, {0}, {0, 0, 1}, {1}};
    return (dio_mesh_desc){(size_t)3 * (1 + random_below(&s->seed, 4)), corners,
                           .dynamic = random_below(&s->seed, 2)};
}

static void fill(soak *s, slot *each) {
    static const uint8_t texels[4 * 4 * 4] = {255};
    dio_scene *scene = s->scene;
    dio_mesh_desc mesh = random_mesh(s);
    each->texture = TEXTURE(1 + random_below(&s->seed, 4), 4, texels, .name = "dots");
    each->material = MATERIAL(.color_map.texture = each->texture);
    each->mesh = dio_mesh_create(scene, &mesh);
    each->sprite = SPRITE(each->texture);
    each->object = OBJECT(each->mesh, each->material, .position = random_place(s), .name = "one");
    each->model = make_arm(scene, make_sleeve(scene), (dio_mesh){0});
    each->arm = dio_spawn(scene, each->model, NULL);
    BILLBOARD(each->sprite, each->object);
    LIGHT(.parent = each->object, .intensity = 1);
}

static void replace(soak *s, slot *each) {
    dio_scene *scene = s->scene;
    for (slot *other = s->slots; other < s->slots + SLOTS; other++)
        dio_object_set_parent(scene, other->object, (dio_object){0}, DIO_KEEP_LOCAL);
    dio_model_desc model;
    dio_model_get(scene, each->model, &model);
    dio_mesh sleeve = model.nodes[4].mesh;
    dio_object_destroy_many(scene, 2, (dio_object[]){each->object, each->arm});
    dio_model_destroy(scene, each->model);
    dio_mesh_destroy(scene, sleeve);
    dio_sprite_destroy(scene, each->sprite);
    dio_mesh_destroy(scene, each->mesh);
    dio_material_destroy(scene, each->material);
    dio_texture_destroy(scene, each->texture);
    fill(s, each);
}

static void edit(soak *s) {
    dio_scene *scene = s->scene;
    slot *each = &s->slots[random_below(&s->seed, SLOTS)];
    dio_object object = each->object;
    dio_mesh_desc mesh = random_mesh(s);
    float share = random_unit(&s->seed);
    switch (random_below(&s->seed, 20)) {
    case 0:
        if (share < 0.2f) replace(s, each);
        break;
    case 1: dio_mesh_update(scene, each->mesh, &mesh); break;
    case 2: dio_object_set_hidden(scene, object, share < 0.3f); break;
    case 3: dio_object_set_name(scene, object, share < 0.5f ? "a" : "a longer name"); break;
    case 4: dio_object_attach(scene, object, s->slots[(int)(share * SLOTS)].arm, "hand"); break;
    case 5: dio_override(scene, object, &(dio_override_desc){DIO_FIELD_ADD, .add = {share}}); break;
    case 6: dio_override_clear(scene, object, DIO_FIELD_ADD); break;
    case 7: PLAY(each->arm, share < 0.5f ? "raise" : "bend", .fade = share); break;
    case 8: dio_debug_line(dio_scene_debug(scene), AT(0), AT(1), STYLE(.duration = share)); break;
    case 9: dio_debug_text(dio_scene_debug(scene), AT(0), "soak", NULL); break;
    default: dio_object_set_position(scene, object, random_place(s));
    }
}

/* It includes all that a driver which draws on the CPU takes from malloc. */
static size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

typedef struct level {
    uint64_t heap, gpu;
} level;

static void draw_and_measure(dio_engine *engine, dio_view view, level *peak) {
    dio_stats stats = {0};
    assert_true(dio_view_draw(engine, view, &(dio_camera){.eye = {0, 0, 12}}) &&
                dio_view_stats(engine, view, &stats));
    assert_true(stats.objects_drawn > 0);
    peak->gpu = MAX(peak->gpu, stats.gpu_bytes);
}

/* The peaks of each half of the run. The engine is optional. */
static void run_soak(dio_engine *engine, level peaks[2]) {
    soak s = {dio_scene_create(NULL), 1};
    dio_checker *checker = dio_checker_create(NULL);
    dio_view view = dio_view_create(engine, &(dio_view_desc){8, 8, .no_shadows = true,
                                                             .no_ambient_occlusion = true,
                                                             .no_indirect_light = true});
    for (int i = 0; i < SLOTS; i++) fill(&s, &s.slots[i]);
    for (int frame = 1; frame <= FRAMES; frame++) {
        for (int i = 0; i < EDITS_A_FRAME; i++) edit(&s);
        const dio_packet *packet = dio_scene_commit(s.scene, frame / 60.0);
        assert_string_equal(dio_scene_error(s.scene), "");
        assert_non_null(dio_checker_pass(checker, packet, packet->size, NULL));
        assert_true(!engine || dio_engine_apply(engine, packet));
        if (frame % DRAW_EVERY) continue;
        level *peak = &peaks[frame > FRAMES / 2];
        if (engine) draw_and_measure(engine, view, peak);
        peak->heap = MAX(peak->heap, heap_bytes());
    }
    print_message("Heap: %zu, then %zu bytes. Device: %zu, then %zu\n", (size_t)peaks[0].heap,
                  (size_t)peaks[1].heap, (size_t)peaks[0].gpu, (size_t)peaks[1].gpu);
    dio_checker_destroy(checker);
    dio_scene_destroy(s.scene);
}

/* The rarest edit comes a thousand times in each half, and malloc's least block is 32 bytes. */
TEST(the_scene_and_the_checker_hold_level) {
    level peaks[2] = {0};
    run_soak(NULL, peaks);
    assert_in_range(peaks[1].heap, 0, peaks[0].heap + (16 << 10));
}

/* The driver's share of the heap comes and goes with the commands of the latest frames. */
TEST(the_vulkan_engine_holds_level) {
    level peaks[2] = {0};
    dio_engine *engine = dio_vulkan_create(NULL);
    assert_non_null(engine);
    run_soak(engine, peaks);
    dio_engine_destroy(engine);
    assert_in_range(peaks[1].gpu, 1, peaks[0].gpu);
    assert_in_range(peaks[1].heap, 0, peaks[0].heap + (1 << 20));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_and_the_checker_hold_level),
        cmocka_unit_test(the_vulkan_engine_holds_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
