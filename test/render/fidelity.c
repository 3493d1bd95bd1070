/* The scenes of Khronos's render fidelity project. Our picture must be at least as close to the
 * glTF sample viewer's as Filament's is. */
#include "assets/file.h"
#include "assets/json.h"
#include "support/picture.h"
#include "support/vectors.h"

#include <stdio.h>
#include <webp/decode.h>
#include <webp/encode.h>

static const char *data_path(char path[PATH_SIZE], const json *name) {
    snprintf(path, PATH_SIZE, "%s/%s", DIORAMA_DATA, name->string);
    return path;
}

static double number(const json *scenario, const char *key) {
    return json_member(scenario, key)->number;
}

static double radians(const json *scenario, const char *key) {
    return number(scenario, key) * DIO_PI / 180;
}

/* With no radius it is at the target, and still looks the same way. */
static dio_camera orbit_camera(const json *scenario) {
    const json *target = json_member(scenario, "target")->items;
    double theta = radians(scenario, "thetaDegrees"), phi = radians(scenario, "phiDegrees");
    vector back = {sin(phi) * sin(theta), cos(phi), sin(phi) * cos(theta)};
    vector eye = plus((vector){target[0].number, target[1].number, target[2].number},
                      times(back, number(scenario, "radius")));
    return (dio_camera){eye, minus(eye, back),
                        .fov = (float)radians(scenario, "verticalFovDegrees")};
}

static picture load_reference(rig *r, const json *scenario, const char *renderer) {
    char path[PATH_SIZE];
    dio_image image = {0};
    data_path(path, json_member(json_member(scenario, "images"), renderer));
    assert_true(dio_image_load(path, &image, NULL));
    picture p = {r, image.width, image.height};
    p.color = rig_allocate(r, pixel_count(&p), sizeof *p.color);
    memcpy(p.color, image.pixels, pixel_count(&p) * sizeof *p.color);
    dio_image_destroy(&image);
    return p;
}

/* At twice the size, which smooths its edges as it is reduced. */
static picture draw_scenario(rig *r, const json *scenario) {
    char path[PATH_SIZE];
    rig_new_scene(r);
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    dio_scene_load_environment(r->scene, data_path(path, json_member(scenario, "environment")));
    dio_model model = dio_model_load(r->scene, data_path(path, json_member(scenario, "model")));
    dio_spawn(r->scene, model, NULL);
    /* The viewer has neither shadows nor light between surfaces. */
    dio_view_desc view = {2 * (uint32_t)number(scenario, "width"),
                          2 * (uint32_t)number(scenario, "height"), .tonemap = DIO_TONEMAP_ACES,
                          .no_shadows = true, .no_indirect_light = true};
    if (!json_member(scenario, "skybox")->boolean) view.background = DIO_BACKGROUND_TRANSPARENT;
    return draw_once(r, view, orbit_camera(scenario));
}

static double lanczos(double offset) {
    double x = DIO_PI * offset;
    return x == 0 ? 1 : fabs(offset) < 3 ? 3 * sin(x) * sin(x / 3) / (x * x) : 0;
}

static uint8_t to_level(double value) {
    return (uint8_t)fmin(fmax(round(value), 0), 255);
}

static pixel filter_row(const pixel *row, int count, double centre, double spread) {
    vector sum = {0};
    double alpha = 0, weights = 0;
    for (int x = MAX((int)(centre - 3 * spread), 0); x < count && x < centre + 3 * spread; x++) {
        double weight = lanczos((x + 0.5 - centre) / spread);
        sum = plus(sum, times((vector){row[x].r, row[x].g, row[x].b}, weight * row[x].a));
        alpha += weight * row[x].a;
        weights += weight;
    }
    sum = times(sum, 1 / fmax(alpha, 1e-9));
    return (pixel){to_level(sum.x), to_level(sum.y), to_level(sum.z), to_level(alpha / weights)};
}

/* The references are reduced copies, so ours is reduced too. Rows become columns, so doing this
 * twice reduces both ways. */
static picture narrowed_and_transposed(rig *r, picture from, uint32_t width) {
    picture to = {r, from.height, width};
    to.color = rig_allocate(r, pixel_count(&to), sizeof *to.color);
    double spread = (double)from.width / width;
    for (uint32_t y = 0; y < from.height; y++)
        for (uint32_t x = 0; x < width; x++)
            to.color[place_of(&to, y, x)] = filter_row(&from.color[place_of(&from, 0, y)],
                                                       (int)from.width, (x + 0.5) * spread, spread);
    return to;
}

/* They are also lossy, with colour at half resolution. Ours must lose the same, or it would be
 * marked down for the detail that it keeps. */
static void compress_like_the_references(picture *p) {
    const float QUALITY = 90;
    int stride = (int)(p->width * sizeof(pixel));
    uint8_t *pixels = (uint8_t *)p->color, *file = NULL;
    size_t size = WebPEncodeRGBA(pixels, (int)p->width, (int)p->height, stride, QUALITY, &file);
    assert_non_null(WebPDecodeRGBAInto(file, size, pixels, pixel_count(p) * sizeof(pixel), stride));
    WebPFree(file);
}

static vector over_grey(pixel c) {
    return plus((vector){128, 128, 128},
                times((vector){c.r - 128, c.g - 128, c.b - 128}, c.a / 255.0));
}

/* The root mean square difference in sRGB levels, over mid grey, where either shows something. */
static double distance(const picture *a, const picture *b) {
    double sum = 0, channels = 0;
    for (size_t i = 0; i < pixel_count(a); i++) {
        if (a->color[i].a == 0 && b->color[i].a == 0) continue;
        vector difference = minus(over_grey(a->color[i]), over_grey(b->color[i]));
        sum += dot(difference, difference);
        channels += 3;
    }
    return sqrt(sum / channels);
}

static bool is_as_close_as_filament(rig *r, const json *scenario) {
    picture viewer = load_reference(r, scenario, "gltf-sample-viewer");
    picture filament = load_reference(r, scenario, "filament");
    picture ours = narrowed_and_transposed(r, draw_scenario(r, scenario), viewer.width);
    ours = narrowed_and_transposed(r, ours, viewer.height);
    compress_like_the_references(&ours);
    double our_distance = distance(&ours, &viewer), their_distance = distance(&filament, &viewer);
    print_message("%-28s Diorama %5.2f, Filament %5.2f\n", json_member(scenario, "name")->string,
                  our_distance, their_distance);
    return our_distance <= 1.03 * their_distance; /* references are lossy, and cards filter apart */
}

PICTURE_TEST(every_scene_is_as_close_to_the_sample_viewer_as_filament_is) {
    file_cache files = {0};
    byte_span text;
    if (!file_read(&files, DIORAMA_DATA "/reference/scenarios.json", &text, NULL)) skip();
    const json *scenarios = json_parse(text, &files.memory, NULL);
    assert_true(scenarios && scenarios->count > 0);
    unsigned farther = 0;
    for (uint32_t i = 0; i < scenarios->count; i++)
        farther += !is_as_close_as_filament(r, &scenarios->items[i]);
    file_cache_free(&files);
    assert_int_equal(farther, 0);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(every_scene_is_as_close_to_the_sample_viewer_as_filament_is),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
