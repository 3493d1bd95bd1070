/* glTF's material extensions against the formulas of their specifications. */
#include "support/picture.h"
#include "support/props.h"
#include "support/reflectance.h"
#include "support/skies.h"

enum { SIZE = 16 };

static const dio_material_desc CLAY = {.color = {0.6f, 0.3f, 0.1f, 1}, .roughness = 0.5f};
static const vector NORMAL = {0, 0, 1};

static const lighting ANGLES[] = {{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {1, 1, 1}},
                                  {{0, 0, 1}, {0, 0, 1}, {0.4, 0.1, 1}, {1, 1, 1}},
                                  {{0, 0, 1}, {0.3, 0, 1}, {-0.2, 0.3, 1}, {1, 1, 1}},
                                  {{0, 0, 1}, {0, 0.1, 1}, {-1, -2, 1}, {2, 2, 2}}};

static vector channels(dio_rgb color) {
    return (vector){color.r, color.g, color.b};
}

static vector base_color(const dio_material_desc *material) {
    return (vector){material->color.r, material->color.g, material->color.b};
}

static vector all(double value) {
    return (vector){value, value, value};
}

static vector mixed(vector a, vector b, double share) {
    return plus(a, times(minus(b, a), share));
}

static double largest(vector v) {
    return fmax(v.x, fmax(v.y, v.z));
}

static vector halfway(lighting at) {
    return unit(plus(unit(at.to_eye), unit(at.to_light)));
}

static double schlick(double head_on, double cosine) {
    return head_on + (1 - head_on) * pow(1 - cosine, 5);
}

static double head_on(double ior, double outside) {
    return pow((ior - outside) / (ior + outside), 2);
}

/* The specular lobe with no Fresnel term, as on white metal, and Lambert's on white. */
static double gloss(float roughness, lighting at) {
    return reflected(&(dio_material_desc){{1, 1, 1, 1}, 1, roughness}, at).g;
}

static double lux(lighting at) {
    return at.light.g * unit(at.to_light).z;
}

static void assert_light(const picture *p, vector light, double levels) {
    assert_color(p, SIZE / 2, SIZE / 2, ((dio_rgb){(float)light.x, (float)light.y, (float)light.z}),
                 levels);
}

static picture draw_under(rig *r, dio_material_desc material, lighting at) {
    rig_new_scene(r);
    add_swatch(r->scene, swatch_mesh(), material);
    light_by_sun_alone(r->scene, at);
    return draw_once(r, plain_view(SIZE, SIZE),
                     (dio_camera){times(at.to_eye, 5), .ortho_height = 0.5f});
}

typedef vector formula(const dio_material_desc *material, lighting at);

static void check_formula(rig *r, dio_material_desc material, formula *expected) {
    for (size_t i = 0; i < COUNT_OF(ANGLES); i++) {
        picture p = draw_under(r, material, ANGLES[i]);
        assert_light(&p, expected(&material, ANGLES[i]), SHADING_LEVELS);
    }
}

/* A non-metal whose specular lobe takes this share of the light. */
static vector over_diffuse(const dio_material_desc *material, lighting at, vector fresnel) {
    return plus(times(fresnel, gloss(material->roughness, at)),
                times(base_color(material), (1 - largest(fresnel)) * lux(at) / DIO_PI));
}

static vector specular_formula(const dio_material_desc *material, lighting at) {
    const dio_specular *specular = &material->specular;
    vector tinted =
        times(channels(specular->color), specular->glossiness ? 1 : head_on(specular->ior, 1));
    vector fresnel = mixed(tinted, all(1), schlick(0, dot(unit(at.to_eye), halfway(at))));
    return over_diffuse(material, at, times(fresnel, specular->factor));
}

PICTURE_TEST(specular_and_ior_set_the_reflectance_of_a_non_metal) {
    const dio_specular kinds[] = {{.factor = 1, .color = {1, 1, 1}, .ior = 2.4f},
                                  {.factor = 0.5f, .color = {0.2f, 3, 9}, .ior = 1.5f},
                                  {.factor = 1, .color = {1, 1, 1}, .ior = 1},
                                  {.factor = 1, .color = {0.1f, 0.3f, 0.5f}, .glossiness = true}};
    dio_material_desc material = CLAY;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        material.specular = kinds[i];
        check_formula(r, material, specular_formula);
    }
}

static vector clearcoat_formula(const dio_material_desc *material, lighting at) {
    vector beneath = plus(channels(reflected(material, at)), channels(material->emissive));
    return mixed(beneath, all(gloss(material->clearcoat.roughness, at)),
                 material->clearcoat.factor * schlick(0.04, unit(at.to_eye).z));
}

PICTURE_TEST(a_clearcoat_adds_a_highlight_and_dims_what_is_under_it) {
    dio_material_desc material = CLAY;
    material.emissive.b = 0.5f;
    material.clearcoat = (dio_clearcoat){1, 0.3f};
    check_formula(r, material, clearcoat_formula);
    material.metallic = 1;
    material.clearcoat = (dio_clearcoat){0.5f, 0.2f};
    check_formula(r, material, clearcoat_formula);
}

/* The "Charlie" distribution with Ashikhmin's visibility, the simpler of the two allowed. */
static double sheen_lobe(double roughness, lighting at) {
    double sharpness = 1 / (roughness * roughness), n_l = unit(at.to_light).z,
           n_v = unit(at.to_eye).z;
    double distribution =
        (2 + sharpness) * pow(fmax(1 - pow(halfway(at).z, 2), 0), sharpness / 2) / (2 * DIO_PI);
    return distribution / (4 * (n_l + n_v - n_l * n_v));
}

static double sheen_albedo(double roughness, lighting at) {
    enum { STEPS = 64 };
    double sum = 0;
    for (int ring = 0; ring < STEPS; ring++) {
        for (int step = 0; step < STEPS; step++) {
            double radius = sqrt((ring + 0.5) / STEPS), around = 2 * DIO_PI * step / STEPS;
            at.to_light =
                (vector){radius * cos(around), radius * sin(around), sqrt(1 - radius * radius)};
            sum += sheen_lobe(roughness, at);
        }
    }
    return sum * DIO_PI / (STEPS * STEPS);
}

static vector sheen_formula(const dio_material_desc *material, lighting at) {
    vector color = channels(material->sheen.color);
    double roughness = material->sheen.roughness;
    return plus(
        times(color, sheen_lobe(roughness, at) * lux(at)),
        times(channels(reflected(material, at)), 1 - largest(color) * sheen_albedo(roughness, at)));
}

PICTURE_TEST(sheen_lies_over_a_base_that_gives_up_as_much) {
    dio_material_desc material = CLAY;
    for (int tenths = 4; tenths <= 10; tenths += 3) {
        material.sheen = (dio_sheen){{0.1f, 0.5f, 1}, (float)tenths / 10};
        check_formula(r, material, sheen_formula);
    }
}

/* For white metal. The swatch's tangent is +X. */
static vector anisotropy_formula(const dio_material_desc *material, lighting at) {
    double across = pow(material->roughness, 2), turn = material->anisotropy.rotation;
    double along = across + (1 - across) * pow(material->anisotropy.strength, 2);
    vector t = {cos(turn), sin(turn), 0}, b = cross(NORMAL, t);
    vector v = unit(at.to_eye), l = unit(at.to_light), h = halfway(at);
    vector spread = {dot(t, h) / along, dot(b, h) / across, h.z};
    double distribution = 1 / (DIO_PI * along * across * pow(dot(spread, spread), 2));
    double masking = l.z * length_of((vector){along * dot(t, v), across * dot(b, v), v.z}) +
                     v.z * length_of((vector){along * dot(t, l), across * dot(b, l), l.z});
    return all(distribution * 0.5 / masking * lux(at));
}

PICTURE_TEST(anisotropy_stretches_the_highlight_along_the_turned_tangent) {
    dio_material_desc metal = {.metallic = 1, .roughness = 0.5f};
    for (int turn = 0; turn < 3; turn++) {
        metal.anisotropy = (dio_anisotropy){0.7f, 0.8f * (float)turn};
        check_formula(r, metal, anisotropy_formula);
    }
}

/* Belcour and Barla's (2017) Gaussian fit of the eye's response to a path difference, as sRGB. */
static vector film_response(double nanometres, double shift) {
    const double heights[] = {5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14};
    const double centres[] = {1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6};
    const double variances[] = {4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9};
    double phase = 2 * DIO_PI * nanometres * 1e-9, bands[4];
    for (int i = 0; i < 4; i++)
        bands[i] = heights[i] * sqrt(2 * DIO_PI * variances[i]) * cos(centres[i] * phase + shift) *
                   exp(-phase * phase * variances[i]) / 1.0685e-7;
    vector xyz = {bands[0] + bands[3], bands[1], bands[2]};
    return (vector){dot(xyz, (vector){3.2405, -1.5371, -0.4985}),
                    dot(xyz, (vector){-0.9693, 1.8760, 0.0416}),
                    dot(xyz, (vector){0.0556, -0.2040, 1.0572})};
}

static vector film_fresnel(dio_iridescence film, double base_ior, double cosine) {
    double inside = sqrt(1 - (1 - cosine * cosine) / (film.ior * film.ior));
    double top = schlick(head_on(film.ior, 1), cosine),
           bottom = schlick(head_on(base_ior, film.ior), inside);
    double rest = pow(1 - top, 2) * bottom / (1 - top * bottom), strength = rest - (1 - top);
    double path = 2 * film.ior * film.thickness_max * inside,
           shift = base_ior < film.ior ? 0 : DIO_PI;
    vector sum = all(top + rest);
    for (int order = 1; order <= 2; order++) {
        strength *= sqrt(top * bottom);
        sum = plus(sum, times(film_response(order * path, order * shift), 2 * strength));
    }
    return (vector){fmax(sum.x, 0), fmax(sum.y, 0), fmax(sum.z, 0)};
}

PICTURE_TEST(a_thin_film_colours_the_highlight_by_its_thickness_and_the_angle) {
    dio_material_desc material = {.color = {0.05f, 0.05f, 0.05f, 1}, .roughness = 0.35f};
    for (int i = 0; i < 12; i++) {
        double lean = 0.4 * (i % 2);
        lighting at = {NORMAL, {lean, 0, 1}, {-lean, 0, 1}, {1, 1, 1}};
        material.iridescence = (dio_iridescence){1, i % 3 ? 1.8f : 1.3f, 0, (float)(100 + 60 * i)};
        picture p = draw_under(r, material, at);
        vector fresnel = film_fresnel(material.iridescence, 1.5, unit(at.to_eye).z);
        assert_light(&p, over_diffuse(&material, at, fresnel), SHADING_LEVELS);
    }
}

PICTURE_TEST(no_finish_gains_or_loses_light_in_a_white_furnace) {
    const dio_material_desc finishes[] = {
        {.roughness = 0.6f, .clearcoat = {1, 0.2f}},
        {.roughness = 0.6f, .sheen = {{1, 1, 1}, 0.5f}},
        {.roughness = 0.3f, .specular = {.factor = 0.7f, .ior = 2.4f}},
        {.roughness = 0.4f, .metallic = 1, .anisotropy = {0.9f}}};
    for (size_t i = 0; i < COUNT_OF(finishes); i++) {
        rig_new_scene(r);
        light_evenly(r->scene, 0.8);
        dio_object_desc ball = {dio_mesh_sphere(r->scene, 1),
                                dio_material_create(r->scene, &finishes[i])};
        dio_object_create(r->scene, &ball);
        picture p = draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
        for (uint32_t j = 0; j < SIZE * SIZE; j++)
            if (p.ids[j]) assert_color(&p, j % SIZE, j / SIZE, grey(0.8), 2);
    }
}

/* In the dark, before a wall that glows to the right of `edge`. */
static picture draw_through(rig *r, dio_material_desc pane, float turn, double edge) {
    enum { WIDE = 64 };
    rig_new_scene(r);
    light_evenly(r->scene, 0);
    add_wall(r->scene, unlit(r->scene, WHITE), (dio_point){edge, -9, -2}, (dio_point){9, 9, -2});
    dio_object swatch = add_swatch(r->scene, swatch_mesh(), pane);
    dio_object_set_rotation(r->scene, swatch, dio_rotation((dio_vec3){0, 1, 0}, turn));
    return draw_once(r, plain_view(WIDE, WIDE), swatch_camera());
}

PICTURE_TEST(glass_passes_what_it_neither_reflects_nor_absorbs) {
    const dio_material_desc panes[] = {
        {{1, 1, 1, 1}, .transmission.factor = 1},
        {{0.9f, 0.5f, 0.1f, 1}, .transmission.factor = 0.6f},
        {{1, 1, 1, 1}, .metallic = 1, .transmission.factor = 1},
        {{1, 1, 1, 1},
         .transmission = {1, 0.5f, .attenuation_color = {0.9f, 0.5f, 0.2f},
                          .attenuation_distance = 0.25f}}};
    const vector passed[] = {all(1), {0.54, 0.3, 0.06}, all(0), {0.81, 0.25, 0.04}};
    for (size_t i = 0; i < COUNT_OF(panes); i++) {
        picture p = draw_through(r, panes[i], 0, -9);
        assert_light(&p, times(passed[i], 1 - head_on(1.5, 1)), SHADING_LEVELS);
    }
}

/* Where a channel of the middle row turns from dark to light, in metres. */
static double channel_edge(const picture *p, int channel) {
    const pixel *row = &p->color[place_of(p, 0, p->height / 2)];
    uint32_t x = 0;
    while (x < p->width && linear_light(((const uint8_t *)&row[x])[channel]) < 0.48) x++;
    return 2.0 * x / p->width - 1;
}

static double seen_edge(const picture *p) {
    return channel_edge(p, 1);
}

/* A dispersion of 20 puts the indices of red and blue half of (ior - 1) either side of green's. */
PICTURE_TEST(dispersion_bends_blue_more_than_red) {
    const double TURN = 0.7;
    picture p = draw_through(r, (dio_material_desc){.transmission = {1, 1}, .dispersion = 20},
                             (float)TURN, 0);
    for (int c = 0; c < 3; c++)
        assert_near(channel_edge(&p, c), sin(TURN - asin(sin(TURN) / (1.25 + 0.25 * c))), 0.04);
}

PICTURE_TEST(a_volume_bends_light_by_snells_law_and_a_thin_sheet_does_not) {
    const float TURN = 0.7f;
    dio_material_desc pane = {.transmission.factor = 1};
    picture thin = draw_through(r, pane, TURN, 0);
    assert_near(seen_edge(&thin), 0, 0.02);
    pane.transmission.thickness = 1;
    picture thick = draw_through(r, pane, TURN, 0);
    assert_near(seen_edge(&thick), sinf(TURN - asinf(sinf(TURN) / 1.5f)), 0.04);
}

PICTURE_TEST(rough_glass_blurs_what_is_behind_it) {
    picture p =
        draw_through(r, (dio_material_desc){.roughness = 0.8f, .transmission.factor = 1}, 0, 0);
    const pixel *middle = &p.color[place_of(&p, p.width / 2, p.height / 2)];
    assert_near(seen_edge(&p), 0, 0.07);
    assert_in_range(100 * linear_light(middle[-2].g), 10, 45);
    assert_in_range(100 * linear_light(middle[1].g), 55, 90);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(specular_and_ior_set_the_reflectance_of_a_non_metal),
        picture_test(a_clearcoat_adds_a_highlight_and_dims_what_is_under_it),
        picture_test(sheen_lies_over_a_base_that_gives_up_as_much),
        picture_test(anisotropy_stretches_the_highlight_along_the_turned_tangent),
        picture_test(a_thin_film_colours_the_highlight_by_its_thickness_and_the_angle),
        picture_test(no_finish_gains_or_loses_light_in_a_white_furnace),
        picture_test(glass_passes_what_it_neither_reflects_nor_absorbs),
        picture_test(a_volume_bends_light_by_snells_law_and_a_thin_sheet_does_not),
        picture_test(dispersion_bends_blue_more_than_red),
        picture_test(rough_glass_blurs_what_is_behind_it),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
