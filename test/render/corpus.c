/* Models of the glTF Asset Generator against its own pictures. Their lighting is not published, so
 * only coverage and hue are compared. */
#include "support/picture.h"
#include "support/props.h"

#include <stdio.h>
#include <sys/stat.h>

#define GENERATOR DIORAMA_DATA "/asset-generator"

enum { SIZE = 400 };

/* Every manifest with full-size pictures gives this eye. The lens is the default of Babylon.js,
 * which drew them. */
static const dio_camera CAMERA = {.eye = {0, 0, 1.3}, .fov = 0.8f};

static const pixel *load_sample(rig *r, const char *group, int number) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s/Figures/SampleImages/%s_%02d.png", GENERATOR, group, group,
             number);
    dio_image image = {0};
    assert_true(dio_image_load(path, &image, NULL));
    assert_true(image.width == SIZE && image.height == SIZE);
    pixel *copy = rig_allocate(r, SIZE * SIZE, sizeof *copy);
    memcpy(copy, image.pixels, SIZE * SIZE * sizeof *copy);
    dio_image_destroy(&image);
    return copy;
}

static picture draw_model(rig *r, const char *group, int number) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s/%s_%02d.gltf", GENERATOR, group, group, number);
    rig_new_scene(r);
    dio_rgb white = {1, 1, 1};
    dio_daylight even = {.zenith = white, .horizon = white, .ground = white};
    dio_scene_set_daylight(r->scene, &even);
    assert_false(dio_is_null(dio_spawn(r->scene, dio_model_load(r->scene, path), NULL)));
    return draw_once(r, plain_view(SIZE, SIZE), CAMERA);
}

/* A colour less its grey: the direction is its hue, and the length how colourful it is. */
static vector chroma(pixel c) {
    double grey = (c.r + c.g + c.b) / 3.0;
    return (vector){c.r - grey, c.g - grey, c.b - grey};
}

static bool hues_agree(pixel a, pixel b) {
    vector p = chroma(a), q = chroma(b);
    return length_of(minus(p, q)) < 25 ||
           dot(p, q) > cos(DIO_PI / 12) * length_of(p) * length_of(q);
}

/* Every sample has the same photograph behind it, which one of a few scattered points lays bare. */
static void check_model(rig *r, const char *group, int number) {
    const pixel *backdrop = load_sample(r, "Mesh_PrimitiveMode", 0);
    const pixel *sample = load_sample(r, group, number);
    picture p = draw_model(r, group, number);
    double either = 0, both = 0, same_hue = 0;
    for (size_t i = 0; i < pixel_count(&p); i++) {
        bool ours = p.ids[i] != 0, theirs = memcmp(&sample[i], &backdrop[i], sizeof(pixel)) != 0;
        either += ours || theirs;
        both += ours && theirs;
        same_hue += ours && theirs && hues_agree(p.color[i], sample[i]);
    }
    assert_in_picture(&p, both > 0.97 * either && same_hue > 0.97 * both,
                      "%s %d: outlines overlap by %.3f, and hues agree in %.3f of that", group,
                      number, both / either, same_hue / both);
}

static void check_models(rig *r, const char *group, int first, int last) {
    struct stat folder;
    if (stat(GENERATOR, &folder) != 0) skip();
    for (int number = first; number <= last; number++) check_model(r, group, number);
}

PICTURE_TEST(interleaved_buffers_look_like_their_samples) {
    check_models(r, "Buffer_Interleaved", 0, 4);
}

PICTURE_TEST(vertex_colours_of_every_type_look_like_their_samples) {
    check_models(r, "Mesh_PrimitiveVertexColor", 0, 5);
}

PICTURE_TEST(strips_fans_and_lists_look_like_their_samples) {
    check_models(r, "Mesh_PrimitiveMode", 4, 6);
    check_models(r, "Mesh_PrimitiveMode", 11, 15);
}

PICTURE_TEST(two_primitives_of_one_mesh_look_like_their_sample) {
    check_models(r, "Mesh_Primitives", 0, 0);
}

/* The group's other samples show the specular-glossiness extension. */
PICTURE_TEST(a_textured_material_looks_like_its_sample) {
    check_models(r, "Material_Mixed", 1, 1);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(interleaved_buffers_look_like_their_samples),
        picture_test(vertex_colours_of_every_type_look_like_their_samples),
        picture_test(strips_fans_and_lists_look_like_their_samples),
        picture_test(two_primitives_of_one_mesh_look_like_their_sample),
        picture_test(a_textured_material_looks_like_its_sample),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
