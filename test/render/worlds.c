/* Worlds and layers: a picture is that of a scene with nothing else in it. */
#include "support/picture.h"
#include "support/puppet.h"

enum { WIDTH = 64, HEIGHT = 48, SECOND_LAYER = 2 };

static const dio_camera above = {.eye = {0, 7, 9}, .target = {0, 1, 0}};

static dio_view_desc exact_shadowed_view(void) {
    dio_view_desc desc = exact_view(WIDTH, HEIGHT);
    desc.no_shadows = false;
    return desc;
}

static void add_floor(rig *r) {
    dio_scene_set_daylight(r->scene,
                           &(dio_daylight){{0.3f, -1, -0.2f}, {3, 3, 3}, {0.2f, 0.2f, 0.2f}});
    dio_material matte =
        dio_material_create(r->scene, &(dio_material_desc){dio_srgb(GREY), .roughness = 1});
    dio_object_create(r->scene, &(dio_object_desc){dio_mesh_plane(r->scene, 30, 30), matte});
}

/* A box, a character, glass, a billboard and, if asked, a light with shadows, all on one root. */
static dio_object add_group(rig *r, double x, bool has_light) {
    dio_scene *scene = r->scene;
    dio_object root = dio_object_create(scene, &(dio_object_desc){.position = {x}});
    dio_object_create(scene, &(dio_object_desc){dio_mesh_box(scene, (dio_vec3){1, 2, 1}),
                                                .parent = root, .position = {0, 1}});
    dio_material glass = dio_material_create(
        scene, &(dio_material_desc){.color = {0, 0, 1, 0.6f}, .alpha_mode = DIO_ALPHA_BLEND});
    dio_object_create(scene, &(dio_object_desc){dio_mesh_sphere(scene, 1), glass, .parent = root,
                                                .position = {1, 1, 2}});
    dio_billboard_create(scene,
                         &(dio_billboard_desc){dio_sprite_create(scene, NULL), root, {-1, 3}});
    actor puppet = add_puppet(r, (puppet_recipe){0});
    dio_object_set_parent(scene, puppet.object, root, DIO_KEEP_LOCAL);
    play(r, &puppet, (dio_play_desc){0});
    if (has_light)
        dio_light_create(scene,
                         &(dio_light_desc){.parent = root, .position = {2, 4}, .intensity = 60});
    return root;
}

/* Ids differ between scenes, so only whether there is one counts. */
static picture without_ids(picture p) {
    for (size_t i = 0; i < pixel_count(&p); i++) p.ids[i] = p.ids[i] != 0;
    return p;
}

static picture draw_alone(rig *r, double x, bool has_light) {
    rig_new_scene(r);
    add_floor(r);
    add_group(r, x, has_light);
    return without_ids(draw_once(r, exact_shadowed_view(), above));
}

/* The sun's shadow maps are fitted to the whole scene, so their edges may differ. */
#define assert_alike(actual, expected)                                                             \
    assert_like_picture(actual, expected, ((leeway){3, 1e-4, 40}))

PICTURE_TEST(a_camera_sees_its_own_world_and_world_zero) {
    picture left = draw_alone(r, -2, true), right = draw_alone(r, 2, true);
    rig_new_scene(r);
    add_floor(r);
    dio_object first = add_group(r, -2, true), second = add_group(r, 2, true);
    assert_true(dio_object_set_world_index(r->scene, first, 1) &&
                dio_object_set_world_index(r->scene, second, 70000));
    screen s = open_screen(r, exact_shadowed_view());
    dio_camera camera = above;
    camera.world = 1;
    picture p = without_ids(draw(r, s, camera));
    assert_alike(&p, &left);
    camera.world = 70000;
    p = without_ids(draw(r, s, camera));
    assert_alike(&p, &right);

    dio_object_set_world_index(r->scene, first, 70000);
    dio_object_set_world_index(r->scene, second, 1);
    p = without_ids(draw(r, s, camera));
    assert_alike(&p, &left);

    camera.world = DIO_MAX_WORLDS + 1;
    assert_refused(r, dio_view_draw(s.engine, s.view, &camera), DIO_ERROR_LIMIT);
}

PICTURE_TEST(a_view_shows_what_is_on_its_layers) {
    picture left = draw_alone(r, -2, false);
    dio_object hidden = add_group(r, 2, false);
    picture both = without_ids(draw_once(r, exact_shadowed_view(), above));
    assert_true(dio_object_set_layers(r->scene, hidden, SECOND_LAYER));
    dio_view_desc desc = exact_shadowed_view();
    picture p = without_ids(draw_once(r, desc, above));
    assert_same_picture(&p, &both);
    desc.layers = DIO_DEFAULT_LAYER;
    p = without_ids(draw_once(r, desc, above));
    assert_alike(&p, &left);
}

/* As a first-person player's body does. */
PICTURE_TEST(what_is_not_shown_can_still_cast_a_shadow) {
    add_floor(r);
    dio_object roof =
        add_box(r->scene, (dio_material){0}, (dio_point){0, 5}, (dio_vec3){30, 0.1f, 30});
    dio_object_set_layers(r->scene, roof, SECOND_LAYER);
    dio_view_desc desc = exact_shadowed_view();
    dio_camera under = {.eye = {0, 2, 0.1}};
    picture covered = draw_once(r, desc, under);
    desc.layers = DIO_DEFAULT_LAYER;
    picture open = draw_once(r, desc, under);
    assert_true(open.color[0].g > covered.color[0].g + 20);
    desc.shadow_layers = DIO_DEFAULT_LAYER | SECOND_LAYER;
    picture shadowed = draw_once(r, desc, under);
    assert_same_picture(&shadowed, &covered);
    picture from_above = draw_once(r, desc, above);
    assert_int_equal(pixels_showing(&from_above, roof), 0);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_camera_sees_its_own_world_and_world_zero),
        picture_test(a_view_shows_what_is_on_its_layers),
        picture_test(what_is_not_shown_can_still_cast_a_shadow),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
