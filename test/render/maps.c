/* What each of a material's five maps, and a mesh's colours, do to the picture. */
#include "support/props.h"
#include "support/ray_caster.h"
#include "support/reflectance.h"

enum { SIZE = 16 };

static const dio_material_desc PAINT = {.color = {0.9f, 0.6f, 0.5f, 1}, .roughness = 0.8f};
static const lighting SUN = {{0, 0, 1}, {0, 0, 1}, {0.7, 0.4, 1}, {2, 2, 2}};

static dio_map map_of(rig *r, pixel texel, bool linear) {
    dio_texture_desc desc = {1, 1, (const uint8_t *)&texel, linear};
    return (dio_map){.texture = dio_texture_create(r->scene, &desc)};
}

static picture draw_alone(rig *r, dio_mesh_desc mesh, dio_material_desc material) {
    dio_object swatch = add_swatch(r->scene, mesh, material);
    picture p = draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
    dio_object_destroy(r->scene, swatch);
    return p;
}

static void check_in_sun(rig *r, dio_material_desc material, dio_rgb expected) {
    light_by_sun_alone(r->scene, SUN);
    picture p = draw_alone(r, swatch_mesh(), material);
    assert_color(&p, 5, 9, expected, SHADING_LEVELS);
}

PICTURE_TEST(the_colour_map_is_decoded_and_multiplies_the_colour) {
    pixel texel = {200, 120, 250, 40};
    dio_rgb tint = linear_color(texel);
    dio_material_desc mapped = PAINT, product = PAINT;
    mapped.color_map = map_of(r, texel, false);
    product.color = (dio_rgba){0.9f * tint.r, 0.6f * tint.g, 0.5f * tint.b, 1};
    check_in_sun(r, mapped, reflected(&product, SUN));
}

PICTURE_TEST(the_metal_rough_map_has_roughness_in_green_and_metal_in_blue) {
    dio_material_desc mapped = PAINT, product = PAINT;
    mapped.metallic = 0.9f;
    mapped.metal_rough_map = map_of(r, (pixel){10, 140, 220, 255}, true);
    product.roughness = PAINT.roughness * 140 / 255;
    product.metallic = 0.9f * 220 / 255;
    check_in_sun(r, mapped, reflected(&product, SUN));
}

PICTURE_TEST(the_emissive_map_multiplies_the_emission) {
    pixel texel = {60, 128, 250, 255};
    dio_rgb tint = linear_color(texel);
    dio_material_desc glowing = {.emissive = {8, 1, 0.5f}, .emissive_map = map_of(r, texel, false)};
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    picture p = draw_alone(r, swatch_mesh(), glowing);
    assert_color(&p, 5, 9, ((dio_rgb){8 * tint.r, tint.g, 0.5f * tint.b}), 1);
}

PICTURE_TEST(the_occlusion_map_dims_the_sky_but_not_the_sun) {
    dio_material_desc occluded = PAINT;
    occluded.occlusion_map = map_of(r, (pixel){102, 255, 0, 255}, true);
    check_in_sun(r, occluded, reflected(&PAINT, SUN));

    dio_rgb sky = {0.9f, 0.9f, 0.9f};
    dio_scene_set_daylight(r->scene, &(dio_daylight){.zenith = sky, .horizon = sky, .ground = sky});
    double open = linear_light(draw_alone(r, swatch_mesh(), PAINT).color[0].r);
    assert_near(linear_light(draw_alone(r, swatch_mesh(), occluded).color[0].r) / open, 0.4, 0.02);
    occluded.occlusion_strength = 0.5f;
    assert_near(linear_light(draw_alone(r, swatch_mesh(), occluded).color[0].r) / open, 0.7, 0.02);
}

/* A swatch whose normal map leans to the texture's right and, by less, to its top. */
typedef struct leaning {
    dio_mesh_desc mesh;
    dio_vec3 scale;
    float normal_scale;
    vector right, top; /* where those two directions should lie in the world */
} leaning;

static void check_lean(rig *r, leaning lean) {
    dio_material_desc bumpy = PAINT;
    bumpy.normal_map = map_of(r, (pixel){170, 150, 245, 255}, true);
    bumpy.normal_scale = lean.normal_scale;
    bumpy.double_sided = true;
    dio_object swatch = add_swatch(r->scene, lean.mesh, bumpy);
    dio_object_set_scale(r->scene, swatch, lean.scale);

    lighting at = SUN;
    vector sideways = plus(times(lean.right, 170 / 127.5 - 1), times(lean.top, 150 / 127.5 - 1));
    at.normal = plus(times(sideways, lean.normal_scale), (vector){0, 0, 245 / 127.5 - 1});
    const vector suns[] = {{2, 0, 1}, {0, 2, 1}};
    for (size_t i = 0; i < COUNT_OF(suns); i++) {
        at.to_light = suns[i];
        light_by_sun_alone(r->scene, at);
        picture p = draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
        assert_color(&p, 3, 11, reflected(&PAINT, at), SHADING_LEVELS);
        assert_color(&p, 11, 3, reflected(&PAINT, at), SHADING_LEVELS);
    }
    dio_object_destroy(r->scene, swatch);
}

static void check_derived_and_supplied(rig *r, leaning lean, dio_vec4 tangent) {
    check_lean(r, lean);
    lean.mesh.tangents = (dio_vec4[]){tangent, tangent, tangent, tangent};
    check_lean(r, lean);
}

static leaning plain_lean(void) {
    return (leaning){swatch_mesh(), {1, 1, 1}, 1, .right = {1, 0, 0}, .top = {0, 1, 0}};
}

PICTURE_TEST(the_normal_map_leans_to_the_right_and_top_of_the_texture) {
    check_derived_and_supplied(r, plain_lean(), (dio_vec4){1, 0, 0, 1});
}

PICTURE_TEST(the_normal_scale_multiplies_the_lean) {
    leaning lean = plain_lean();
    lean.normal_scale = 0.4f;
    check_lean(r, lean);
}

PICTURE_TEST(the_normal_map_follows_mirrored_coordinates) {
    leaning lean = plain_lean();
    lean.mesh.uvs[0] = (dio_vec2[]){{1, 0}, {1, 1}, {0, 1}, {0, 0}};
    lean.right.x = -1;
    check_derived_and_supplied(r, lean, (dio_vec4){-1, 0, 0, -1});
}

PICTURE_TEST(the_normal_map_follows_a_mirrored_and_stretched_object) {
    leaning lean = plain_lean();
    lean.scale = (dio_vec3){-3, 1, 1};
    lean.right.x = -1;
    check_derived_and_supplied(r, lean, (dio_vec4){1, 0, 0, 1});
}

/* The swatch turned half way round Y. Its mapped normal is reversed as a whole. */
PICTURE_TEST(the_normal_map_is_reversed_on_a_back_face) {
    leaning lean = plain_lean();
    lean.scale = (dio_vec3){-1, 1, -1};
    lean.top.y = -1;
    check_derived_and_supplied(r, lean, (dio_vec4){1, 0, 0, 1});
}

PICTURE_TEST(supplied_tangents_win_over_the_coordinates) {
    leaning lean = plain_lean();
    dio_vec4 up = {0, 1, 0, 1};
    lean.mesh.tangents = (dio_vec4[]){up, up, up, up};
    lean.right = (vector){0, 1, 0};
    lean.top = (vector){-1, 0, 0};
    check_lean(r, lean);
}

PICTURE_TEST(vertex_colours_multiply_the_colour_and_blend_in_perspective) {
    dio_mesh_desc mesh = swatch_mesh();
    mesh.colors = (dio_rgba[]){{0, 1, 1, 1}, {0, 0, 1, 1}, {1, 0, 1, 1}, {1, 1, 1, 1}};
    add_swatch(r->scene, mesh, (dio_material_desc){.color = {1, 0.5f, 0.25f, 1}, .unlit = true});
    /* So close that a corner of the swatch is behind the eye. */
    dio_camera camera = {
        .eye = {-0.6, -0.5, 0.4}, .target = {-0.3, -0.3, 0}, .up = {0, 0, 1}, .fov = 0.8f};
    picture p = draw_once(r, plain_view(SIZE, SIZE), camera);
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        uint32_t x = i % SIZE, y = i / SIZE;
        ray line = camera_ray(camera, SIZE, SIZE, x + 0.5, y + 0.5);
        dio_vec3 at = narrow(along(line, -line.origin.z / line.direction.z));
        assert_color(&p, x, y, ((dio_rgb){(at.x + 1) / 2, (at.y + 1) / 4, 0.25f}), 1);
    }
}

/* Asserts that the swatch is drawn from column `first` on, and that a wall shows left of that. */
static void check_cut_at(rig *r, dio_mesh_desc mesh, dio_material_desc material, uint32_t first) {
    dio_object wall =
        add_wall(r->scene, unlit(r->scene, BLUE), (dio_point){-2, -2, -1}, (dio_point){2, 2, -1});
    material.unlit = true;
    picture p = draw_alone(r, mesh, material);
    assert_int_equal(pixels_showing(&p, wall), first * SIZE);
    for (uint32_t x = 0; x < SIZE; x++) {
        assert_near(p.depth[place_of(&p, x, 7)], x < first ? 6 : 5, 1e-3);
        assert_color(&p, x, 7, (x < first ? (dio_rgb){0, 0, 1} : (dio_rgb){1, 1, 1}), 1);
    }
    dio_object_destroy(r->scene, wall);
}

PICTURE_TEST(a_mask_cuts_where_texture_alpha_times_the_factor_is_under_the_cutoff) {
    pixel ramp[SIZE];
    for (int x = 0; x < SIZE; x++) ramp[x] = (pixel){255, 255, 255, (uint8_t)(17 * x)}; /* x / 15 */
    dio_texture_desc texture = {SIZE, 1, (const uint8_t *)ramp};
    dio_material_desc material = {.color_map.texture = dio_texture_create(r->scene, &texture)};
    check_cut_at(r, swatch_mesh(), material, 0);
    material.alpha_mode = DIO_ALPHA_MASK;
    check_cut_at(r, swatch_mesh(), material, 8);
    material.alpha_cutoff = 0.3f;
    check_cut_at(r, swatch_mesh(), material, 5);
    material.color = (dio_rgba){1, 1, 1, 0.4f};
    check_cut_at(r, swatch_mesh(), material, 12);
}

PICTURE_TEST(a_mask_without_a_texture_cuts_by_vertex_alpha_and_the_factor) {
    dio_mesh_desc fading = swatch_mesh();
    fading.colors = (dio_rgba[]){{1, 1, 1, 0}, {1, 1, 1, 0}, {1, 1, 1, 1}, {1, 1, 1, 1}};
    dio_material_desc material = {.alpha_mode = DIO_ALPHA_MASK, .alpha_cutoff = 0.25f};
    check_cut_at(r, fading, material, 4);
    material.color = (dio_rgba){1, 1, 1, 0.2f};
    check_cut_at(r, swatch_mesh(), material, SIZE);
    material.color.a = 0.25f; /* equal to the cutoff, which glTF draws */
    check_cut_at(r, swatch_mesh(), material, 0);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(the_colour_map_is_decoded_and_multiplies_the_colour),
        picture_test(the_metal_rough_map_has_roughness_in_green_and_metal_in_blue),
        picture_test(the_emissive_map_multiplies_the_emission),
        picture_test(the_occlusion_map_dims_the_sky_but_not_the_sun),
        picture_test(the_normal_map_leans_to_the_right_and_top_of_the_texture),
        picture_test(the_normal_scale_multiplies_the_lean),
        picture_test(the_normal_map_follows_mirrored_coordinates),
        picture_test(the_normal_map_follows_a_mirrored_and_stretched_object),
        picture_test(the_normal_map_is_reversed_on_a_back_face),
        picture_test(supplied_tangents_win_over_the_coordinates),
        picture_test(vertex_colours_multiply_the_colour_and_blend_in_perspective),
        picture_test(a_mask_cuts_where_texture_alpha_times_the_factor_is_under_the_cutoff),
        picture_test(a_mask_without_a_texture_cuts_by_vertex_alpha_and_the_factor),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
