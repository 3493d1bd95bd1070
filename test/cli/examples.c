/* What each example draws. Cameras, places and colours are those in its source, so a check holds
 * under any light: it asks for a hue where a point of the scene projects. */
#include "shell.h"

#include <diorama/controls.h>
#include <diorama/vector_math.h>

enum { WIDTH = 640, HEIGHT = 360 };

typedef struct picture {
    dio_image image;
    dio_viewport viewport; /* each check sets its camera */
} picture;

typedef bool color_test(dio_rgba seen, dio_rgba wanted);

static const dio_rgba white = {1, 1, 1, 1};

static float brightness(dio_rgba color) {
    return (color.r + color.g + color.b) / 3;
}

/* The way from grey: its direction is the hue, and its length the saturation. */
static dio_vec3 chroma(dio_rgba color) {
    float grey = fmaxf(brightness(color), 1e-3f);
    return dio_vec3_scale((dio_vec3){color.r - grey, color.g - grey, color.b - grey}, 1 / grey);
}

/* Within 25 degrees, and at least a third as saturated. */
static bool same_hue(dio_rgba seen, dio_rgba wanted) {
    dio_vec3 a = chroma(seen), b = chroma(wanted);
    return dio_vec3_length(a) > dio_vec3_length(b) / 3 &&
           dio_vec3_dot(dio_vec3_normalize(a), dio_vec3_normalize(b)) > cos(25 * DIO_PI / 180);
}

/* For what comes out as given: to a step of sRGB. */
static bool same_color(dio_rgba seen, dio_rgba wanted) {
    return fabsf(seen.r - wanted.r) <= 0.002f + 0.02f * wanted.r &&
           fabsf(seen.g - wanted.g) <= 0.002f + 0.02f * wanted.g &&
           fabsf(seen.b - wanted.b) <= 0.002f + 0.02f * wanted.b;
}

/* For thin lines and letters, which cover few pixels whole. */
static bool half_as_bright(dio_rgba seen, dio_rgba wanted) {
    return brightness(seen) > brightness(wanted) / 2;
}

static dio_vec2 place_of(const picture *p, dio_point point) {
    dio_vec2 place;
    assert_true(dio_viewport_project(&p->viewport, point, &place));
    return place;
}

static dio_rgba color_at(const picture *p, dio_vec2 place) {
    if (!(place.x >= 0 && place.x < WIDTH && place.y >= 0 && place.y < HEIGHT))
        fail_msg("%g, %g is outside the picture", (double)place.x, (double)place.y);
    return dio_srgb(pixel_at(&p->image, (uint32_t)place.x, (uint32_t)place.y) >> 8);
}

static dio_rgba color_of(const picture *p, dio_point point) {
    return color_at(p, place_of(p, point));
}

/* The pixels that pass, of those up to `reach` from a place along either axis. */
static int count_near(const picture *p, dio_vec2 place, int reach, color_test *test,
                      dio_rgba wanted) {
    int count = 0;
    for (int y = 0; y < 2 * reach + 1; y++)
        for (int x = 0; x < 2 * reach + 1; x++) {
            dio_vec2 at = {place.x + (float)(x - reach), place.y + (float)(y - reach)};
            count += at.x >= 0 && at.x < WIDTH && at.y >= 0 && at.y < HEIGHT &&
                     test(color_at(p, at), wanted);
        }
    return count;
}

static int count_all(const picture *p, color_test *test, dio_rgba wanted) {
    return count_near(p, (dio_vec2){WIDTH / 2.0f, HEIGHT / 2.0f}, WIDTH / 2, test, wanted);
}

static bool shows_linear(const picture *p, dio_point point, dio_rgba color) {
    return count_near(p, place_of(p, point), 2, same_hue, color) > 0;
}

static bool shows(const picture *p, dio_point point, uint32_t rrggbb) {
    return shows_linear(p, point, dio_srgb(rrggbb));
}

static void check_first_picture(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {1.2, 1.8, 2.2}, .target = {0, 0.8, 0}};
    const double last_tilt = 0.8;
    for (int i = 0; i < 8; i++) {
        double x = 0.7 * cos(i * DIO_PI / 4), z = 0.7 * sin(i * DIO_PI / 4);
        dio_point in_tube = {x, 0.9 - z * sin(last_tilt), z * cos(last_tilt)};
        assert_true(shows(p, in_tube, 0xffd070));
    }
    assert_false(shows(p, (dio_point){0, 0.9, 0}, 0xffd070)); /* the hole */
    assert_true(shows(p, (dio_point){-3, 0, 0}, 0xff0000));   /* the grid's X axis */
}

static dio_point ball_of_wave(int x, int z) {
    return (dio_point){x, 6 * sin(x * 0.07) * cos(z * 0.05), z};
}

static bool darker(dio_rgba seen, dio_rgba limit) {
    return seen.r < limit.r && seen.g < limit.g && seen.b < limit.b;
}

static void check_million_objects(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {62, 9.5, 50}, .target = {100, -4, 100}};
    for (int i = 0; i < 20; i++) assert_true(shows(p, ball_of_wave(68 + i, 57 + i), 0x2a9d8f));
    assert_true(count_all(p, same_hue, dio_srgb(0x2a9d8f)) > WIDTH * HEIGHT / 2);
    assert_false(shows(p, (dio_point){100, 15, 100}, 0x2a9d8f));   /* above the horizon */
    assert_int_equal(count_all(p, darker, dio_srgb(0x101010)), 0); /* the sky reaches every gap */
}

static void check_hierarchy(picture *p) {
    enum { JOINTS = 40 };
    dio_affine local =
        dio_affine_from_trs((dio_point){0, 0.9, 0}, dio_rotation((dio_vec3){0, 0.3f, 1}, 0.4f),
                            (dio_vec3){0.95f, 0.95f, 0.95f});
    dio_affine joints[JOINTS];
    dio_bounds box = {local.origin, local.origin};
    for (int i = 0; i < JOINTS; i++) {
        joints[i] = i ? dio_affine_multiply(joints[i - 1], local) : local;
        for (int corner = 0; corner < 8; corner++) {
            dio_point at = dio_affine_point(joints[i], (dio_point){corner & 1 ? 0.3 : -0.3,
                                                                   corner & 2 ? 0.6 : -0.6,
                                                                   corner & 4 ? 0.3 : -0.3});
            box =
                (dio_bounds){{fmin(box.min.x, at.x), fmin(box.min.y, at.y), fmin(box.min.z, at.z)},
                             {fmax(box.max.x, at.x), fmax(box.max.y, at.y), fmax(box.max.z, at.z)}};
        }
    }
    p->viewport.camera = dio_camera_frame((dio_camera){0}, box, 16.0f / 9);
    for (int i = 0; i < JOINTS; i++) assert_true(shows(p, joints[i].origin, 0xe76f51));
    assert_true(count_all(p, same_hue, dio_srgb(0xe76f51)) < WIDTH * HEIGHT / 10);
}

/* From above, the texture is a board of eight by eight. The faces toward +X and +Z are in view. */
static void check_custom_mesh(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {1.5, 1.4, 2.2}, .target = {0, 0.3, 0}};
    for (int row = 0; row < 8; row++)
        for (int column = 8 - row; column < 8; column++) {
            double x = (column - 3.5) / 4, z = (row - 3.5) / 4;
            dio_rgba seen = color_of(p, (dio_point){x, 1.3 * (1 - fmax(x, z)), z});
            assert_true(same_hue(seen, dio_srgb((row + column) % 2 ? 0x264653 : 0xe9c46a)));
        }
}

static void check_materials(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {0, 2.4, 5}, .target = {0, 0.45, 0}, .fov = 0.58f};
    const uint32_t colors[] = {0xb01818, 0x301050, 0xffd070, 0xc8f0e0};
    for (int i = 0; i < 4; i++)
        assert_true(shows(p, (dio_point){1.2 * i - 1.8, 0.5, 0}, colors[i]));
    dio_rgba middle = color_of(p, (dio_point){-0.6, 0.5, 0});
    dio_rgba rim = color_of(p, (dio_point){-1.07, 0.5, 0});
    assert_true(brightness(rim) > 2 * brightness(middle)); /* velvet's sheen */
}

static void check_lighting(picture *p) {
    p->viewport.camera =
        (dio_camera){.eye = {0.9, 1.7, 4.5}, .target = {-0.6, 1.7, -10}, .fov = 0.9f};
    for (int bay = 0; bay < 2; bay++) {
        double z = -3 * bay - 1.5;
        dio_rgba beneath = color_of(p, (dio_point){-2, 0, z});
        assert_true(half_as_bright(color_of(p, (dio_point){-2.5, 0.7, z}), white));
        assert_true(same_hue(beneath, (dio_rgba){1, 0.6f, 0.25f}));
        assert_true(brightness(beneath) > 2 * brightness(color_of(p, (dio_point){0, 0, z})));
    }
    dio_rgba horizon = color_of(p, (dio_point){0, 30, -1000});
    dio_rgba above = color_of(p, (dio_point){0, 450, -1000});
    assert_true(same_hue(horizon, (dio_rgba){0.5f, 0.28f, 0.25f}));
    assert_true(above.b > above.r && brightness(above) < brightness(horizon));
}

static void check_billboards(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {0, 4.5, 6}, .target = {0, -0.8, 0}};
    for (int i = 0; i < 1500; i++) {
        float t = (float)i / 1500, radius = 4 * sqrtf(t);
        dio_point dot = {radius * cos(2.4 * i), 0.6 * cosf(2 * radius), radius * sin(2.4 * i)};
        bool is_clear = t < 0.01f || (t > 0.8f && dot.z > 1); /* the peak, and the near slope */
        if (is_clear) assert_true(shows_linear(p, dot, (dio_rgba){1 - t, 0.3f, t}));
    }
    assert_true(same_color(color_of(p, (dio_point){5, 0, 0}), dio_srgb(0)));
}

static double hill_height(double x, double z) {
    x += 128, z += 128;
    return 12 * sin(x * 0.04) * cos(z * 0.05) + 2 * sin((x + z) * 0.11);
}

/* Trees and ridges hide some of the ground, so it asks only what most places show. */
static void check_terrain(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {0, hill_height(0, 100) + 35, 100}};
    int gentle = 0, wooded = 0, steep = 0, bare = 0;
    for (int z = -20; z < 50; z += 2)
        for (int x = -40; x < 40; x += 2) {
            dio_point ground = {x, hill_height(x, z), z};
            double slope =
                atan(hypot(hill_height(x + 1, z) - ground.y, hill_height(x, z + 1) - ground.y));
            gentle += slope < 0.2;
            wooded += slope < 0.2 && shows(p, (dio_point){x, ground.y + 1, z}, 0x2f6a48);
            steep += slope > 0.4;
            bare += slope > 0.4 && same_hue(color_of(p, ground), dio_srgb(0x9ab858));
        }
    assert_true(wooded > gentle / 2);
    assert_true(bare > steep / 2);
}

static void check_debug_drawing(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {1.6, 2.2, 4}, .target = {0, 0.5, 0}};
    assert_true(same_color(color_at(p, (dio_vec2){5, 5}), dio_srgb(0x182030)));
    assert_true(shows(p, (dio_point){-0.5, 1, 0.5}, 0xffd24a));        /* a corner of the bounds */
    assert_true(shows(p, (dio_point){0, 1.7, -0.1}, 0x40c8ff));        /* the top of the bubble */
    assert_true(shows(p, (dio_point){-2, 0.55, 1}, 0xff6a5a));         /* an arm of the cross */
    assert_true(same_color(color_of(p, (dio_point){1, 1, 0}), white)); /* the arrow's shaft */
    dio_vec2 tip = place_of(p, (dio_point){2, 1.5, 0});
    assert_true(count_near(p, (dio_vec2){tip.x + 36, tip.y - 10}, 25, half_as_bright, white) > 30);
}

static void check_text(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {0, 2.9, 2.7}, .target = {0, 0.9, 0}};
    const uint32_t colors[] = {0xe6c27a, 0x3f7fd9, 0xc4532d};
    for (int i = 0; i < 3; i++) {
        assert_true(shows(p, (dio_point){1.7 * (i - 1), 0.5, 0}, colors[i]));
        dio_vec2 foot = place_of(p, (dio_point){1.7 * (i - 1), 1.1, 0});
        assert_true(count_near(p, (dio_vec2){foot.x, foot.y - 25}, 20, half_as_bright, white) > 30);
    }
    /* The heading's second line is the longer, and nothing is to its right. */
    assert_true(count_near(p, (dio_vec2){60, 28}, 12, half_as_bright, white) > 30);
    assert_true(count_near(p, (dio_vec2){200, 60}, 12, half_as_bright, white) > 30);
    assert_int_equal(count_near(p, (dio_vec2){200, 24}, 12, half_as_bright, white), 0);
}

static void check_glass(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {0.9, 2.6, 4.6}, .target = {0, -0.2, 0}, .fov = 0.6f};
    assert_true(count_all(p, same_color, dio_srgb(0xf4f2ec)) > WIDTH * HEIGHT / 4);
    assert_true(shows_linear(p, (dio_point){-1.4, 0.7, 0}, (dio_rgba){1, 0.5f, 0.5f}));
    assert_true(shows_linear(p, (dio_point){0.7, 0.7, -1.2}, (dio_rgba){0.7f, 0.9f, 0.7f}));
    assert_true(shows_linear(p, (dio_point){-0.7, 0.7, -1.2}, (dio_rgba){0.7f, 0.7f, 1}));
    /* The green pane is before the red one on the left, and behind it on the right. With one
     * order for both, the two would have one colour. */
    dio_rgba left = color_of(p, (dio_point){-0.6, 0.5, 0});
    dio_rgba right = color_of(p, (dio_point){0.7, 0.7, 0});
    assert_true(left.g / left.r > 1.25f * right.g / right.r);
}

/* The clip is one turn in three seconds, and each turbine starts 0.37 s further into it. */
static void check_crowd(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {-3, 9, 13}, .target = {9, 5, -9}};
    for (int i = 0; i < 3; i++) {
        double turn = 0.37 * i * 2 * DIO_PI / 3;
        dio_point lamp = {9 * i - 3 * sin(turn), 7.8 + 3 * cos(turn), 0.2};
        assert_true(shows(p, lamp, 0xff0000));
        assert_false(same_hue(color_of(p, (dio_point){9 * i, 1, 0}), dio_srgb(0x6a994e)));
        assert_true(shows(p, (dio_point){9 * i, 0, -3}, 0x6a994e));
    }
}

static void check_picking(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {1.5, 5, 6}, .fov = 0.55f};
    for (int x = -2; x <= 2; x += 4)
        for (int z = -4; z <= 2; z += 6) {
            dio_rgba tint = {0.45f + 0.1f * (float)x, 0.2f, 0.3f - 0.12f * (float)z};
            assert_true(shows_linear(p, (dio_point){x, 0.2, z}, tint));
        }
    /* The ball at the origin is 32 pixels in radius, and it alone is outlined. */
    dio_rgba outline = dio_srgb(0xff9a1f);
    int around = count_near(p, place_of(p, (dio_point){0}), 36, same_color, outline);
    assert_true(around > 32 * DIO_PI);
    assert_int_equal(count_all(p, same_color, outline), around);
}

static dio_point bounce(int frame) {
    double height = 2.4 * exp(-0.02 * frame) * fabs(cos(0.2 * frame + 1.5));
    return (dio_point){0.15 * frame - 3, 0.3 + height, 0};
}

static void check_capture(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {0.5, 3.5, 7}, .target = {0, 0.9, 0}, .fov = 0.6f};
    assert_true(shows(p, bounce(39), 0xf08030));
    for (int frame = 0; frame < 36; frame++) {
        assert_false(shows(p, bounce(frame), 0xf08030));
        assert_true(count_near(p, place_of(p, bounce(frame)), 9, half_as_bright, white) > 20);
    }
}

static void check_many_cameras(picture *p) {
    enum { SIZE = 40, COLUMNS = 16, WORLDS = 144 };
    p->viewport = (dio_viewport){{.eye = {1.2, 1.8, 1.6}}, SIZE, SIZE};
    const uint32_t colors[] = {0xe63946, 0x2a9d8f, 0x3a6ea5};
    for (int i = 0; i < WORLDS; i++) {
        int left = i % COLUMNS * SIZE, top = i / COLUMNS * SIZE;
        dio_vec2 block = place_of(p, (dio_point){0.5 * sin(i), 0.3, 0.5 * cos(2.3 * i)});
        block = (dio_vec2){(float)left + block.x, (float)top + block.y};
        assert_true(same_hue(color_at(p, block), dio_srgb(colors[i % 3])));
        /* No other world's red block shows. */
        dio_vec2 middle = {(float)left + SIZE / 2.0f, (float)top + SIZE / 2.0f};
        int red = count_near(p, middle, SIZE / 2 - 1, same_hue, dio_srgb(colors[0]));
        assert_int_equal(red > 0, i % 3 == 0);
    }
}

static dio_rgba color_on_minimap(const picture *p, double x, double z) {
    const double pixels_per_meter = 110 / 8.0;
    return color_at(p, (dio_vec2){(float)(575 + x * pixels_per_meter),
                                  (float)(65 + (z - 2.5) * pixels_per_meter)});
}

static void check_mirror(picture *p) {
    p->viewport.camera =
        (dio_camera){.eye = {-2.5, 1.7, 5.5}, .target = {0.4, 0.9, 0}, .fov = 0.75f};
    const uint32_t colors[] = {0xe63946, 0x2a9d8f, 0xf4a261};
    for (int i = 0; i < 3; i++) {
        double x = 1.4 * i - 1.6, z = 0.4 + 0.9 * (i % 2);
        assert_true(shows(p, (dio_point){x, 0.5, z}, colors[i]));
        assert_true(shows(p, (dio_point){x, 0.8, -2 - z}, colors[i])); /* the pane is at z = -1 */
        assert_true(same_hue(color_on_minimap(p, x, z), dio_srgb(colors[i])));
    }
    assert_true(same_hue(color_on_minimap(p, -2.5, 5.5), dio_srgb(0x1d3557)));
}

/* The materials of the ground, the water and the hologram are white but for their shaders. */
static void check_shaders(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {1, 3.2, 7}, .target = {0, 0.5, 0}};
    assert_true(shows(p, (dio_point){0.6, 1.2, 0.6}, 0xf07830));
    assert_true(shows(p, (dio_point){-1.8, 0.8, 0.9}, 0x86b040));
    assert_true(shows_linear(p, (dio_point){2.2, 2, 0}, (dio_rgba){0.1f, 0.7f, 1}));
    assert_true(shows_linear(p, (dio_point){1, 0.5, 1.5}, (dio_rgba){0.11f, 0.22f, 0.04f}));
    assert_true(shows_linear(p, (dio_point){6, 0, 1}, (dio_rgba){0.01f, 0.09f, 0.11f}));
    float corner = brightness(color_at(p, (dio_vec2){2, 20}));
    assert_true(corner <
                0.9f * brightness(color_at(p, (dio_vec2){WIDTH / 2.0f, 20}))); /* vignette */
}

static void check_loading(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {3, 2, 4}, .target = {0, 0.4, 0}};
    const dio_rgba canvas = {0.8f, 0.35f, 0.1f};
    assert_true(shows_linear(p, (dio_point){-0.8, 0.1, 1}, canvas));
    assert_true(shows_linear(p, (dio_point){0.1, 1.08, -0.9}, canvas));
    assert_false(shows_linear(p, (dio_point){-0.8, 0.8, 1}, canvas)); /* beside the gable */
}

static void check_engineering(picture *p) {
    p->viewport.camera =
        (dio_camera){.eye = {3, 2.9, 4.2}, .target = {0.3, 0.5, -0.2}, .fov = 0.42f};
    const dio_rgba paper = dio_srgb(0xf2f4f7);
    assert_true(same_color(color_of(p, (dio_point){0.8, 0.1, 0.8}), paper));    /* cut away */
    assert_false(same_color(color_of(p, (dio_point){0, 0.1, 1.1}), paper));     /* a cap */
    assert_false(same_color(color_of(p, (dio_point){0.15, 1.3, 0.15}), paper)); /* the shaft */
    assert_true(shows(p, (dio_point){0.55, 0.7, 0}, 0x4f8fd0));                 /* a race's cap */

    const dio_scalar_style heat = {DIO_COLOR_MAP_INFERNO, .low = 20, .high = 90, .bands = 14};
    const dio_point housing[] = {{-0.3, 0.2, 1.2}, {-0.2, 1, 0.65}, {0.65, 1, -0.2}};
    for (size_t i = 0; i < sizeof housing / sizeof *housing; i++) {
        dio_point at = housing[i];
        double from_bearing = hypot(hypot(at.x, at.z) - 0.5, at.y - 0.75);
        double degrees = 20 + (65 - 15 * at.x) * exp(-1.6 * from_bearing * from_bearing);
        assert_true(shows_linear(p, at, dio_scalar_color(&heat, (float)degrees)));
    }
    for (int band = 0; band < 14; band++) { /* of the legend, in the middle of the right side */
        dio_rgba color = dio_scalar_color(&heat, 22.5f + 5 * (float)band);
        assert_true(count_near(p, (dio_vec2){WIDTH - 20, HEIGHT / 2.0f}, 130, same_color, color) >
                    100);
    }
}

/* Rays meet the floor in rings from 0.8 to 7.7 m out, and turn from orange to blue on the way. */
static void check_ray_casts(picture *p) {
    p->viewport.camera = (dio_camera){.eye = {3, 6.5, 8}, .target = {0, -0.5, 0}, .fov = 0.8f};
    const dio_rgba near = {1, 0.35f, 0, 1}, far = {0, 0.75f, 1, 1};
    for (int i = 0; i < 8; i++)
        assert_true(shows_linear(p, (dio_point){0.8 * cos(i), 0, 0.8 * sin(i)}, near));
    assert_false(shows_linear(p, (dio_point){0}, near));
    dio_vec2 open = place_of(p, (dio_point){0, 0, -7.7});
    dio_vec2 behind_box = place_of(p, (dio_point){5, 0, 0});
    assert_true(count_near(p, open, 4, half_as_bright, far) > 0);
    assert_int_equal(count_near(p, behind_box, 8, half_as_bright, far), 0);
}

#define CHECK(name)                                                                                \
    { #name, check_##name }

static const struct {
    const char *name;
    void (*check)(picture *);
} checks[] = {CHECK(first_picture), CHECK(million_objects), CHECK(hierarchy),
              CHECK(custom_mesh),   CHECK(materials),       CHECK(lighting),
              CHECK(billboards),    CHECK(terrain),         CHECK(debug_drawing),
              CHECK(text),          CHECK(glass),           CHECK(crowd),
              CHECK(picking),       CHECK(capture),         CHECK(many_cameras),
              CHECK(mirror),        CHECK(shaders),         CHECK(loading),
              CHECK(engineering),   CHECK(ray_casts)};

enum { CHECK_COUNT = sizeof checks / sizeof *checks };

static void example_draws_what_its_source_says(void **state) {
    const char *name = *state;
    size_t found = 0;
    while (found < CHECK_COUNT && strcmp(checks[found].name, name) != 0) found++;
    if (found == CHECK_COUNT) {
        fail_msg("the example %s has no check", name);
        return;
    }
    outcome result = run("\"$PROGRAM_FOLDER\"/examples/%s && mv %s.png a.png", name, name);
    if (result.status != 0) fail_msg("%s: %s", name, result.err);
    picture drawn = {load_png("a.png"), {.width = WIDTH, .height = HEIGHT}};
    assert_int_equal(drawn.image.width, WIDTH);
    assert_int_equal(drawn.image.height, HEIGHT);
    checks[found].check(&drawn);
    dio_image_destroy(&drawn.image);
}

/* A test for each example that the build lists. */
int main(void) {
    char names[] = EXAMPLES;
    int failures = 0;
    for (char *name = strtok(names, " "); name; name = strtok(NULL, " ")) {
        const struct CMUnitTest tests[] = {
            {name, example_draws_what_its_source_says, enter_folder, leave_folder, name}};
        failures += cmocka_run_group_tests_name(name, tests, NULL, NULL);
    }
    return failures != 0;
}
