/* The light from all around, and the fog under it. */
#include "support/props.h"
#include "support/ray_caster.h"
#include "support/skies.h"

enum { SIZE = 32 };

static dio_view_desc sky_view(void) {
    dio_view_desc view = plain_view(SIZE, SIZE);
    view.background = DIO_BACKGROUND_SKY;
    return view;
}

static ray pixel_ray(dio_camera camera, uint32_t index) {
    uint32_t x = index % SIZE, y = index / SIZE;
    return camera_ray(camera, SIZE, SIZE, x + 0.5, y + 0.5);
}

typedef dio_rgb radiance(vector direction);

/* Laid out as light.h says. */
static void set_panorama(rig *r, radiance *toward) {
    enum { WIDTH = 256, HEIGHT = 128 };
    dio_rgb *pixels = rig_allocate(r, WIDTH * HEIGHT, sizeof *pixels);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double around = 2 * DIO_PI * ((x + 0.5) / WIDTH - 0.5),
                   down = DIO_PI * (y + 0.5) / HEIGHT;
            pixels[y * WIDTH + x] =
                toward((vector){cos(around) * sin(down), cos(down), sin(around) * sin(down)});
        }
    }
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    dio_scene_set_environment(r->scene, &(dio_environment_desc){WIDTH, HEIGHT, pixels});
}

static dio_rgb even(vector direction) {
    (void)direction;
    return grey(0.8);
}

static dio_rgb compass(vector way) {
    return (dio_rgb){(float)(0.5 + 0.4 * way.x), (float)(0.5 + 0.4 * way.y),
                     (float)(0.5 + 0.4 * way.z)};
}

/* A white ball cannot be told from an even sky, whatever its finish. */
static void check_furnace(rig *r) {
    dio_object ball = dio_object_create(r->scene, &(dio_object_desc){dio_mesh_sphere(r->scene, 1)});
    dio_view_desc view = sky_view();
    view.no_ambient_occlusion = false;
    screen s = open_screen(r, view);
    for (int metallic = 0; metallic <= 2; metallic++) {
        for (int tenths = 0; tenths <= 10; tenths++) {
            dio_material_desc white = {.metallic = (float)metallic / 2,
                                       .roughness = (float)tenths / 10};
            dio_object_set_material(r->scene, ball, dio_material_create(r->scene, &white));
            picture p = draw(r, s, (dio_camera){.eye = {1, 1, 2}});
            assert_true(pixels_showing(&p, ball) > SIZE * SIZE / 3);
            for (size_t i = 0; i < pixel_count(&p); i++) {
                double share = linear_light(p.color[i].g) / 0.8;
                assert_in_picture(&p, fabs(share - 1) <= 0.02,
                                  "metallic %g, roughness %g: pixel %zu has %.3f of the light",
                                  white.metallic, white.roughness, i, share);
            }
        }
    }
}

PICTURE_TEST(a_white_furnace_conserves_energy) {
    light_evenly(r->scene, 0.8);
    check_furnace(r);
}

PICTURE_TEST(a_white_furnace_conserves_energy_as_a_panorama) {
    set_panorama(r, even);
    check_furnace(r);
}

static const dio_camera ALL_AROUND[] = {
    {.target = {1, 0, 0}, .fov = 1.8f},   {.target = {-1, 0, 0}, .fov = 1.8f},
    {.target = {0, 0.1, 1}, .fov = 1.8f}, {.target = {0, 0.1, -1}, .fov = 1.8f},
    {.target = {0.1, 1, 0}, .fov = 1.8f}, {.target = {0.1, -1, 0}, .fov = 1.8f}};

static void check_background(rig *r, dio_view_desc view, radiance *expected) {
    for (size_t i = 0; i < COUNT_OF(ALL_AROUND); i++) {
        dio_camera camera = ALL_AROUND[i];
        camera.up = (dio_vec3){0, 1, 0};
        picture p = draw_once(r, view, camera);
        for (uint32_t j = 0; j < SIZE * SIZE; j++)
            assert_color(&p, j % SIZE, j / SIZE, expected(unit(pixel_ray(camera, j).direction)),
                         2.5);
    }
}

PICTURE_TEST(the_background_shows_the_panorama_as_it_is_laid_out) {
    set_panorama(r, compass);
    check_background(r, sky_view(), compass);
}

static dio_rgb compass_over_hot_spot(vector way) {
    return way.y < -0.9999 ? (dio_rgb){1e15f, 1e15f, 1e15f} : compass(way);
}

PICTURE_TEST(a_sun_beyond_the_range_of_half_floats_leaves_the_rest_as_it_is) {
    set_panorama(r, compass_over_hot_spot);
    picture p = draw_once(r, sky_view(), (dio_camera){.target = {1, 0, 0}});
    assert_color(&p, SIZE / 2, SIZE / 2, compass((vector){1, 0, 0}), 4);
}

static dio_rgb compass_turned_and_dimmed(vector way) {
    return scaled(compass((vector){-way.z, way.y, way.x}), 0.5);
}

PICTURE_TEST(a_panorama_turns_counter_clockwise_and_has_its_own_exposure) {
    set_panorama(r, compass);
    dio_daylight quarter_turn = {.environment_rotation = (float)DIO_PI / 2,
                                 .environment_exposure = -1};
    dio_scene_set_daylight(r->scene, &quarter_turn);
    check_background(r, sky_view(), compass_turned_and_dimmed);
}

static dio_rgb compass_with_z_up(vector way) {
    return compass((vector){way.x, way.z, -way.y});
}

PICTURE_TEST(a_panorama_stands_on_the_up_axis) {
    set_panorama(r, compass);
    dio_view_desc view = sky_view();
    view.z_up = true;
    check_background(r, view, compass_with_z_up);
}

PICTURE_TEST(removing_the_panorama_brings_back_the_sky) {
    set_panorama(r, compass);
    rig_commit(r);
    light_evenly(r->scene, 0.8);
    dio_scene_set_environment(r->scene, NULL);
    check_background(r, sky_view(), even);
}

/* The middle of a unit ball, seen squarely from a direction. */
static picture draw_ball_from(rig *r, vector way) {
    return draw_once(r, sky_view(), (dio_camera){.eye = times(way, 3), .ortho_height = 0.01f});
}

static const vector NORMALS[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1},     {0, 0, -1},
                                 {0, 1, 0}, {0, -1, 0}, {0.6, 0.8, 0}, {0, -0.6, 0.8}};

static void add_ball(rig *r, dio_material_desc material) {
    dio_object_desc ball = {dio_mesh_sphere(r->scene, 1), dio_material_create(r->scene, &material)};
    dio_object_create(r->scene, &ball);
}

PICTURE_TEST(a_mirror_shows_what_is_behind_the_eye) {
    set_panorama(r, compass);
    add_ball(r, (dio_material_desc){.metallic = 1});
    for (size_t i = 0; i < COUNT_OF(NORMALS); i++) {
        picture p = draw_ball_from(r, NORMALS[i]);
        assert_color(&p, SIZE / 2, SIZE / 2, compass(NORMALS[i]), 2.5);
    }
}

static dio_rgb bright_above(vector way) {
    return grey(way.y > 0 ? 0.9 : 0.1);
}

/* The cosine-weighted mean of a direction is two thirds of the normal, and a tilted surface sees
 * (1 + cosine) / 2 of the upper half. */
PICTURE_TEST(a_matte_surface_shows_the_irradiance_of_a_panorama) {
    add_ball(r, (dio_material_desc){.roughness = 1});
    set_panorama(r, compass);
    for (size_t i = 0; i < COUNT_OF(NORMALS); i++) {
        picture p = draw_ball_from(r, NORMALS[i]);
        assert_color(&p, SIZE / 2, SIZE / 2, compass(times(NORMALS[i], 2.0 / 3)), 3);
    }
    set_panorama(r, bright_above);
    for (size_t i = 0; i < COUNT_OF(NORMALS); i++) {
        picture p = draw_ball_from(r, NORMALS[i]);
        assert_color(&p, SIZE / 2, SIZE / 2, grey(0.5 + 0.4 * NORMALS[i].y), 3);
    }
}

/* A soft spot that gives one lux in all. */
static double spot_radiance(vector way, vector centre) {
    const double RADIUS = 0.1;
    return exp((dot(way, centre) - 1) / (RADIUS * RADIUS)) / (2 * DIO_PI * RADIUS * RADIUS);
}

static dio_rgb three_suns(vector way) {
    return (dio_rgb){(float)(2 * spot_radiance(way, NORMALS[0])),
                     (float)(2 * spot_radiance(way, NORMALS[4])),
                     (float)(2 * spot_radiance(way, NORMALS[6]))};
}

/* One is overhead, where the rows of a panorama crowd together. */
PICTURE_TEST(a_small_bright_source_lights_equally_from_any_height) {
    add_ball(r, (dio_material_desc){.roughness = 1});
    set_panorama(r, three_suns);
    picture level = draw_ball_from(r, NORMALS[0]), above = draw_ball_from(r, NORMALS[4]);
    picture between = draw_ball_from(r, NORMALS[6]);
    size_t middle = place_of(&level, SIZE / 2, SIZE / 2);
    assert_near(linear_light(level.color[middle].r), 2 / DIO_PI, 0.03);
    assert_near(linear_light(between.color[middle].b), 2 / DIO_PI, 0.03);
    assert_near(linear_light(above.color[middle].g), 2 / DIO_PI, 0.03);
}

/* The sky's three colours light a surface as a panorama of the same background would. */
PICTURE_TEST(the_built_in_sky_lights_as_it_looks) {
    enum { STEPS = 90 };
    dio_scene_set_daylight(
        r->scene, &(dio_daylight){.zenith = {1, 0, 0}, .horizon = {0, 1, 0}, .ground = {0, 0, 1}});
    screen s = open_screen(r, sky_view());
    dio_rgb seen[STEPS];
    for (int i = 0; i < STEPS; i++) {
        double down = DIO_PI * (i + 0.5) / STEPS;
        picture p = draw(r, s, (dio_camera){.target = {sin(down), cos(down), 0}, .fov = 0.001f});
        seen[i] = linear_color(p.color[0]);
    }
    assert_true(seen[0].r > 0.98 && seen[STEPS / 2].g > 0.8 && seen[STEPS - 1].b > 0.98);
    add_ball(r, (dio_material_desc){.roughness = 1});
    for (size_t i = 3; i < COUNT_OF(NORMALS); i++) {
        vector sum = {0};
        for (int j = 0; j < STEPS * STEPS; j++) {
            int row = j / STEPS;
            double down = DIO_PI * (row + 0.5) / STEPS, around = 2 * DIO_PI * (j % STEPS) / STEPS;
            vector way = {cos(around) * sin(down), cos(down), sin(around) * sin(down)};
            double weight =
                fmax(dot(way, NORMALS[i]), 0) * sin(down) * 2 * DIO_PI / (STEPS * STEPS);
            sum = plus(sum, times((vector){seen[row].r, seen[row].g, seen[row].b}, weight));
        }
        picture p = draw_ball_from(r, NORMALS[i]);
        dio_rgb lit = linear_color(p.color[place_of(&p, SIZE / 2, SIZE / 2)]);
        assert_near(length_of(minus((vector){lit.r, lit.g, lit.b}, sum)), 0, 0.03);
    }
}

/* Beer and Lambert's law, summed in small steps along the ray. */
static double clarity(dio_fog fog, ray line, double depth) {
    enum { STEPS = 200 };
    double thickness = 0;
    for (int i = 0; i < STEPS; i++) {
        double height = along(line, depth * (i + 0.5) / STEPS).y - fog.base_height;
        thickness += fog.falloff > 0 ? exp(-height / fog.falloff) : 1;
    }
    return exp(-fog.density * thickness / STEPS * depth * length_of(line.direction));
}

static void check_fog(rig *r, dio_fog fog, dio_camera camera) {
    fog.color = (dio_rgb){0, 0.5f, 1};
    dio_scene_set_fog(r->scene, &fog);
    picture p = draw_once(r, plain_view(SIZE, SIZE), camera);
    assert_int_equal(pixels_covered(&p), SIZE * SIZE);
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        float clear = (float)clarity(fog, pixel_ray(camera, i), p.depth[i]);
        assert_color(&p, i % SIZE, i / SIZE, ((dio_rgb){clear, (1 - clear) / 2, 1 - clear}), 1.5);
    }
}

PICTURE_TEST(fog_hides_by_distance_and_thins_with_height) {
    add_wall(r->scene, unlit(r->scene, RED), (dio_point){-500, -500, 0}, (dio_point){500, 500, 0});
    const dio_camera cameras[] = {{.eye = {10, 4, 20}},
                                  {.eye = {0, 3, 20}, .target = {0, 3, 0}},
                                  {.eye = {10, 8, 20}, .ortho_height = 20}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        check_fog(r, (dio_fog){.density = 0.03f}, cameras[i]);
        check_fog(r, (dio_fog){.density = 0.05f, .falloff = 4, .base_height = -1}, cameras[i]);
    }
}

PICTURE_TEST(fog_is_seen_from_far_above_it) {
    dio_object_desc ground = {dio_mesh_plane(r->scene, 9000, 9000), unlit(r->scene, RED)};
    dio_object_create(r->scene, &ground);
    dio_fog mist = {.density = 0.1f, .falloff = 5, .color = {0, 0, 1}};
    dio_scene_set_fog(r->scene, &mist);
    picture p =
        draw_once(r, plain_view(SIZE, SIZE), (dio_camera){.eye = {0, 3000, 0}, .fov = 0.01f});
    float clear = expf(-mist.density * mist.falloff);
    assert_color(&p, SIZE / 2, SIZE / 2, ((dio_rgb){clear, 0, 1 - clear}), 1.5);
}

PICTURE_TEST(distant_things_melt_into_the_horizon) {
    dio_scene_set_fog(r->scene, &(dio_fog){.density = 0.1f});
    add_wall(r->scene, unlit(r->scene, RED), (dio_point){-99, -99, -500}, (dio_point){0, 99, -500});
    picture p = draw_once(r, sky_view(), (dio_camera){.target = {0, 0, -1}, .fov = 0.02f});
    for (uint32_t i = 0; i < SIZE * SIZE; i++)
        assert_color(&p, i % SIZE, i / SIZE, dio_scene_daylight(r->scene).horizon, 1.5);
}

/* Rayleigh's optical depths at sea level are 0.046, 0.108 and 0.265, and ozone adds a little. A sun
 * 30 degrees up shines through twice as much. */
PICTURE_TEST(a_physical_sky_dims_and_reddens_the_sun_and_is_dark_at_night) {
    dio_material chalk =
        dio_material_create(r->scene, &(dio_material_desc){{1, 1, 1, 1}, .roughness = 1});
    dio_object_create(r->scene, &(dio_object_desc){dio_mesh_plane(r->scene, 90, 90), chalk});
    add_box(r->scene, chalk, (dio_point){-55, 30, 0}, (dio_vec3){10, 30, 30});
    dio_daylight daylight = {{0.866f, -0.5f, 0}, grey(3), .turbidity = 1};
    dio_camera down = {{0, 1, 0.01}};
    dio_scene_set_daylight(r->scene, &daylight);
    picture sunny = draw_once(r, plain_view(4, 4), down),
            shaded = draw_once(r, shadowed_view(4), down);
    dio_rgb all = linear_color(sunny.color[5]), sky = linear_color(shaded.color[5]);
    assert_near(all.r - sky.r, 1.5 / DIO_PI * exp(-2 * 0.056), 0.02);
    assert_near(all.b - sky.b, 1.5 / DIO_PI * exp(-2 * 0.266), 0.02);
    assert_true(sky.b > sky.g && sky.g > sky.r && sky.r > 0);
    daylight.sun_direction.y = 0.5f;
    dio_scene_set_daylight(r->scene, &daylight);
    sunny = draw_once(r, plain_view(4, 4), down);
    assert_color(&sunny, 1, 1, grey(0), 1);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_white_furnace_conserves_energy),
        picture_test(a_white_furnace_conserves_energy_as_a_panorama),
        picture_test(the_background_shows_the_panorama_as_it_is_laid_out),
        picture_test(a_sun_beyond_the_range_of_half_floats_leaves_the_rest_as_it_is),
        picture_test(a_panorama_turns_counter_clockwise_and_has_its_own_exposure),
        picture_test(a_panorama_stands_on_the_up_axis),
        picture_test(removing_the_panorama_brings_back_the_sky),
        picture_test(a_mirror_shows_what_is_behind_the_eye),
        picture_test(a_matte_surface_shows_the_irradiance_of_a_panorama),
        picture_test(a_small_bright_source_lights_equally_from_any_height),
        picture_test(the_built_in_sky_lights_as_it_looks),
        picture_test(fog_hides_by_distance_and_thins_with_height),
        picture_test(fog_is_seen_from_far_above_it),
        picture_test(distant_things_melt_into_the_horizon),
        picture_test(a_physical_sky_dims_and_reddens_the_sun_and_is_dark_at_night),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
