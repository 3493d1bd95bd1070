/* Mirrors and rough metals show the scene, whether or not it is in view. */
#include "support/ray_caster.h"
#include "support/rooms.h"

enum { SIZE = 64 };

static dio_material silver(rig *r, float roughness) {
    return dio_material_create(r->scene, &(dio_material_desc){{1, 1, 1, 1}, 1, roughness});
}

static void assert_color_at(const picture *p, dio_camera camera, vector point, dio_rgb color,
                            double levels) {
    vector place = place_in_view(camera, SIZE, SIZE, point);
    assert_color(p, (uint32_t)place.x, (uint32_t)place.y, color, levels);
}

/* The mirror is the plane z = 0, so a thing's image lies at -z. */
PICTURE_TEST(a_mirror_shows_what_is_behind_the_eye_and_what_is_in_view) {
    const dio_rgb red = {0.5f, 0, 0}, blue = {0, 0, 0.5f};
    dio_camera camera = {{0, 0, 4}};
    light_evenly(r->scene, 0.2);
    add_wall(r->scene, silver(r, 0.001f), (dio_point){-9, -9, 0}, (dio_point){9, 9, 0});
    add_box(r->scene, matte(r, grey(0), red), (dio_point){2, 0, 6}, (dio_vec3){2, 2, 1});
    add_box(r->scene, matte(r, grey(0), blue), (dio_point){-1, 0, 1.5},
            (dio_vec3){0.6f, 0.6f, 0.6f});
    picture p = draw_once(r, lit_view(SIZE), camera);
    assert_color_at(&p, camera, (vector){2, 0, -5.5}, red, 3);
    assert_color_at(&p, camera, (vector){-0.85, 0, -1.2}, blue, 3);
    assert_color_at(&p, camera, (vector){2, 1.6, -5.5}, grey(0.2), 3);
}

/* With nothing bright beneath, what shows is the box times Schlick's Fresnel term. */
PICTURE_TEST(water_mirrors_what_stands_behind_it) {
    dio_camera camera = {{0, 1, 6}, {0, 0, 0}};
    dio_material_desc water = {.roughness = 0.001f, .transmission.factor = 1};
    light_evenly(r->scene, 0);
    dio_object_create(r->scene, &(dio_object_desc){dio_mesh_plane(r->scene, 20, 20),
                                                   dio_material_create(r->scene, &water)});
    add_box(r->scene, matte(r, grey(0), (dio_rgb){1, 0, 0}), (dio_point){0, 1.5, -2.5},
            (dio_vec3){3, 3, 1});
    picture p = draw_once(r, lit_view(SIZE), camera);
    double fresnel = 0.04 + 0.96 * pow(1 - 1 / hypot(1, 3), 5);
    assert_color_at(&p, camera, (vector){0, 0, 3}, (dio_rgb){(float)fresnel, 0, 0}, 10);
}

PICTURE_TEST(a_mirror_shows_textures_and_the_holes_of_cut_outs) {
    dio_camera camera = {{0, 0, 1}};
    light_evenly(r->scene, 0.2);
    add_wall(r->scene, silver(r, 0.001f), (dio_point){-9, -9, 0}, (dio_point){9, 9, 0});
    dio_texture_desc checks = make_checks(r, 64, 32, (const uint8_t[2][4]){{0, 255, 0, 255}, {0}});
    dio_object swatch =
        add_swatch(r->scene, swatch_mesh(),
                   (dio_material_desc){.color_map.texture = dio_texture_create(r->scene, &checks),
                                       .alpha_mode = DIO_ALPHA_MASK,
                                       .unlit = true,
                                       .double_sided = true});
    dio_object_set_position(r->scene, swatch, (dio_point){0, 0, 2});
    picture p = draw_once(r, lit_view(SIZE), camera);
    assert_color_at(&p, camera, (vector){-0.5, 0.5, -2}, (dio_rgb){0, 1, 0}, 4);
    assert_color_at(&p, camera, (vector){0.5, 0.5, -2}, grey(0.2), 4);
}

/* White metal loses no light, so in a room that glows evenly it cannot be told from the walls. */
PICTURE_TEST(metal_of_any_roughness_shows_the_room_and_not_the_sky) {
    const dio_rgb walls = {0.4f, 0.2f, 0.05f};
    for (int step = 0; step <= 5; step++) {
        rig_new_scene(r);
        light_evenly(r->scene, 20);
        add_box(r->scene, matte(r, grey(0), walls), (dio_point){0}, (dio_vec3){7, 7, 7});
        dio_object_create(r->scene,
                          &(dio_object_desc){dio_mesh_sphere(r->scene, 1),
                                             silver(r, 0.001f + (float)(step * step) / 25.1f)});
        picture p = draw_once(r, lit_view(SIZE), (dio_camera){{0, 0, 3}});
        for (uint32_t i = 0; i < 24 * 24; i++) assert_color(&p, 20 + i % 24, 20 + i / 24, walls, 8);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_mirror_shows_what_is_behind_the_eye_and_what_is_in_view),
        picture_test(water_mirrors_what_stands_behind_it),
        picture_test(a_mirror_shows_textures_and_the_holes_of_cut_outs),
        picture_test(metal_of_any_roughness_shows_the_room_and_not_the_sky),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
