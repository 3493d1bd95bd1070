/* Running out of memory at any allocation is an error that leaves the scene whole. */
#include "hardening/own_allocator.h"
#include "walker.h"

static void check_unharmed(dio_scene *scene, dio_scene_counts before) {
    dio_scene_counts after = dio_scene_count(scene);
    assert_memory_equal(&before, &after, sizeof after);
    assert_int_equal(dio_scene_status(scene), DIO_ERROR_MEMORY);
    assert_contains(dio_scene_error(scene), "out of memory");
}

/* Only one allocation fails, so a second try succeeds. */
#define RETRY(succeeds)                                                                            \
    for (dio_scene_counts before = dio_scene_count(scene); !(succeeds);)                           \
    check_unharmed(scene, before)

static void draw_shapes(dio_scene *scene, dio_debug *list) {
    for (int i = 0; i < 40; i++) {
        RETRY(dio_debug_arrow(list, AT(i), AT(0, 1), NULL));
        RETRY(dio_debug_cross(list, AT(i), 1, STYLE(.duration = 1e-9, .group = i)));
    }
    RETRY(dio_debug_text(list, AT(0), "ab", NULL));
}

/* A submit empties the list even when it fails, so the shapes are drawn again. */
static bool submit_from_worker(dio_scene *scene) {
    dio_debug *list = dio_debug_create();
    if (!list) return dio_scene_fail(scene, DIO_ERROR_MEMORY, "out of memory");
    for (int i = 0; i < 200; i++) dio_debug_sphere(list, AT(i), 1, STYLE(.group = 100 + i));
    dio_debug_text(list, AT(0), "cd", &(dio_text_style){.style.group = 1});
    bool submitted = dio_debug_submit(scene, list);
    dio_debug_destroy(list);
    return submitted;
}

static void build_outdoors(dio_scene *scene, dio_texture texture, dio_object parent) {
    dio_billboard_desc tree = {.parent = parent};
    RETRY((tree.sprite = SPRITE(texture)).index);
    RETRY(dio_billboard_create_many(scene, 100, &tree, NULL, NULL));
    RETRY(TERRAIN(2, 2, (float[4]){0}, .name = "hill").index);
    draw_shapes(scene, dio_scene_debug(scene));
    RETRY(submit_from_worker(scene));
}

static void build_crowd(dio_scene *scene, dio_mesh prop) {
    dio_mesh sleeve;
    dio_model model;
    dio_object arms[20];
    RETRY((sleeve = make_sleeve(scene)).index);
    RETRY((model = make_arm(scene, sleeve, prop)).index);
    RETRY(dio_model_add_clips(scene, model, model));
    RETRY(dio_spawn_many(scene, model, 20, NULL, NULL, arms));
    RETRY(dio_play_many(scene, 20, arms, &(dio_play_desc){.mask_joint = "hand"}, NULL, NULL));
    RETRY(dio_pose_set(scene, arms[1], (dio_joint_pose[ARM_JOINTS]){0}, NULL));
    RETRY(dio_morph_set(scene, arms[1], "flex", 1));
    RETRY(dio_object_attach(scene, arms[2], arms[1], "hand"));
    RETRY(dio_override_many(scene, 20, arms, &(dio_override_desc){DIO_FIELD_RIM}, NULL));
    RETRY(dio_model_bounds(scene, model).max.x > 0);
    RETRY(dio_scene_set_environment(scene, &(dio_environment_desc){1, 1, &(dio_rgb){1}}));
}

static void build_beacons(dio_scene *scene, dio_model_node node) {
    const float *zero = FLOATS(0);
    const dio_channel channels[] = {
        {0, DIO_PROPERTY_VISIBLE, 0, 1, zero, FLOATS(1)},
        {0, DIO_PROPERTY_LIGHT, 0, 1, zero, zero, "intensity"},
        {0, DIO_PROPERTY_MATERIAL, 0, 1, zero, zero, "metallic", node.material}};
    dio_model model;
    dio_object beacons[20];
    RETRY((model = MODEL(NULL, 1, &node, .clip_count = 1, .clips = &(dio_clip){"on", 3, channels}))
              .index);
    RETRY(dio_model_add_clips(scene, model, model));
    RETRY(dio_spawn_many(scene, model, 20, NULL, NULL, beacons));
    RETRY(dio_play_many(scene, 20, beacons, &(dio_play_desc){.layer = 1}, NULL, NULL));
    RETRY(dio_playback_set_mask(scene, beacons[0], 1, NULL));
}

static void interrupt_fades(dio_scene *scene) {
    dio_object sleeve;
    RETRY((sleeve = dio_object_find(scene, (dio_object){0}, "sleeve")).index);
    dio_object arm = dio_object_owner(scene, sleeve);
    for (int i = 0; i < 6; i++) {
        RETRY(PLAY(arm, .fade = 10));
        RETRY(dio_scene_commit(scene, i));
    }
}

/* A commit that is tried again reports each step once, and moves no one twice. */
static void walk_a_crowd(dio_scene *scene) {
    dio_model model;
    dio_object walkers[20];
    const dio_play_desc walk = {
        .blend_space = "gait", .root_motion = DIO_ROOT_MOTION_TRAVEL, .apply_root_motion = true};
    RETRY((model = make_walker(scene)).index);
    RETRY(ADD_SPACE("gait", {"walk", {0}}, {"run", {1}}));
    RETRY(ADD_EVENTS({"walk", "step", 0.5f}, {"run", "step", 0.25f}));
    RETRY(dio_spawn_many(scene, model, 20, NULL, NULL, walkers));
    RETRY(dio_play_many(scene, 20, walkers, &walk, NULL, NULL));
    RETRY(dio_scene_commit(scene, 10));
    static const uint8_t black[128 * 128 * 4];
    RETRY(TEXTURE(128, 128, black).index); /* so that the packet has to grow */
    RETRY(dio_scene_commit(scene, 10.75));
    size_t count;
    dio_root_motion motion;
    assert_true(dio_playback_events(scene, &count) && count == 20);
    assert_true(dio_root_motion_get(scene, 1, walkers, &motion));
    assert_near(motion.translation.z, 0.75, 1e-6);
    assert_near(world_of(scene, walkers[0]).origin.z, 0.75, 1e-6);
}

/* Returns the size of the first commit. */
static uint64_t build_scene(dio_scene *scene) {
    dio_model_node node = {0, "node", {1}, .camera = &(dio_camera){0}, &(dio_light_desc){0}};
    dio_texture texture;
    dio_model model;
    dio_object object;
    const dio_packet *packet;
    RETRY((texture = TEXTURE(1, 1, one_pixel, .name = "dot")).index);
    RETRY((node.material = MATERIAL(.color_map.texture = texture)).index);
    RETRY((node.mesh = dio_mesh_sphere(scene, 1)).index);
    RETRY(MESH(3, triangle, .smooth = true).index);
    node.variant_materials = &node.material;
    RETRY(
        (model = MODEL("model", 1, &node, .variant_count = 1, .variants = (const char *[]){"one"}))
            .index);
    RETRY((object = OBJECT(.name = "first")).index);
    RETRY(dio_object_set_name(scene, object, "second"));
    RETRY(dio_object_set_camera(scene, object, node.camera));
    RETRY(dio_spawn_many(scene, model, 5000, &(dio_spawn_desc){object, .name = "a"}, NULL, NULL));
    build_outdoors(scene, texture, object);
    build_crowd(scene, node.mesh);
    build_beacons(scene, node);
    RETRY(dio_scene_snapshot(scene));
    RETRY(packet = dio_scene_commit(scene, 0));
    assert_int_equal(packet->base, 0);
    assert_int_equal(packet->frame_shapes.count, 40 * 6 + 2);
    assert_int_equal(packet->lasting_shapes.count, 40 * 3 + 200 + 2);
    uint64_t size = packet->size;
    interrupt_fades(scene);
    return size;
}

TEST(each_allocation_can_fail) {
    dio_scene *scene = dio_scene_create(NULL);
    uint64_t size = build_scene(scene);
    dio_scene_destroy(scene);
    for (int failing = 0; end_failure(); failing++) {
        fail_after(failing);
        scene = dio_scene_create(NULL);
        if (scene) assert_int_equal(build_scene(scene), size);
        dio_scene_destroy(scene);
    }
}

TEST(each_allocation_of_a_walking_crowd_can_fail) {
    int failing = 0;
    do {
        dio_scene *scene = dio_scene_create(NULL);
        fail_after(failing++);
        walk_a_crowd(scene);
        dio_scene_destroy(scene);
    } while (end_failure());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_can_fail),
        cmocka_unit_test(each_allocation_of_a_walking_crowd_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
