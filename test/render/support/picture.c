#include "picture.h"

#include <stdio.h>
#include <stdlib.h>

dio_view_desc plain_view(uint32_t width, uint32_t height) {
    return (dio_view_desc){.width = width,
                           .height = height,
                           .tonemap = DIO_TONEMAP_NONE,
                           .background = DIO_BACKGROUND_COLOR,
                           .no_shadows = true,
                           .no_ambient_occlusion = true,
                           .no_indirect_light = true};
}

dio_view_desc exact_view(uint32_t width, uint32_t height) {
    dio_view_desc view = plain_view(width, height);
    view.no_lod = true;
    return view;
}

static dio_view_desc settings_of(screen s) {
    dio_view_desc desc = {0};
    assert_true(dio_view_get(s.engine, s.view, &desc));
    return desc;
}

picture read_screen(rig *r, screen s) {
    dio_view_desc desc = settings_of(s);
    picture p = {.rig = r, .width = desc.width, .height = desc.height};
    p.color = rig_allocate(r, pixel_count(&p), sizeof *p.color);
    p.ids = rig_allocate(r, pixel_count(&p), sizeof *p.ids);
    p.depth = rig_allocate(r, pixel_count(&p), sizeof *p.depth);
    assert_true(dio_view_read_color(s.engine, s.view, (uint8_t *)p.color));
    assert_true(dio_view_read_ids(s.engine, s.view, p.ids));
    assert_true(dio_view_read_depth(s.engine, s.view, p.depth));
    assert_true(dio_view_stats(s.engine, s.view, &p.stats));
    return p;
}

picture draw(rig *r, screen s, dio_camera camera) {
    rig_commit(r);
    assert_true(dio_view_draw(s.engine, s.view, &camera));
    return read_screen(r, s);
}

picture draw_once(rig *r, dio_view_desc desc, dio_camera camera) {
    screen s = open_screen(r, desc);
    picture p = draw(r, s, camera);
    close_screen(r, s);
    return p;
}

picture draw_against_no_culling(rig *r, screen s, dio_camera camera) {
    dio_view_desc everything = settings_of(s);
    everything.no_occlusion = everything.no_culling = true;
    picture culled = draw(r, s, camera);
    picture whole = draw_once(r, everything, camera);
    assert_same_picture(&culled, &whole);
    return culled;
}

size_t pixels_showing(const picture *p, dio_object object) {
    size_t count = 0;
    for (size_t i = 0; i < pixel_count(p); i++) count += p->ids[i] == object.index;
    return count;
}

size_t pixels_covered(const picture *p) {
    return pixel_count(p) - pixels_showing(p, (dio_object){0});
}

void number_by_name(picture *p) {
    dio_scene *scene = p->rig->scene;
    for (size_t i = 0; i < pixel_count(p); i++) {
        if (!p->ids[i]) continue;
        dio_object_desc desc = {0};
        assert_true(dio_object_get(scene, dio_object_at(scene, p->ids[i]), &desc));
        p->ids[i] = (uint32_t)strtoul(desc.name, NULL, 10);
    }
}

double srgb_level(double linear) {
    linear = fmin(fmax(linear, 0), 1);
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

double linear_light(double level) {
    double encoded = level / 255;
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

dio_rgb linear_color(pixel color) {
    return (dio_rgb){(float)linear_light(color.r), (float)linear_light(color.g),
                     (float)linear_light(color.b)};
}

static void save_picture(const picture *p, const char *role) {
    char path[4096];
    snprintf(path, sizeof path, "%s.%s.%s.png", p->rig->program, p->rig->test, role);
    dio_error error;
    dio_image image = {p->width, p->height, (uint8_t *)p->color};
    print_error("%s: %s\n", role, dio_image_save_png(&image, path, &error) ? path : error.message);
}

void fail_with_picture(const picture *p, const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    save_picture(p, "actual");
    _fail(file, line);
}

static bool pixels_agree(const picture *a, const picture *b, size_t i, leeway allowed) {
    pixel p = a->color[i], q = b->color[i];
    int levels = MAX(MAX(abs(p.r - q.r), abs(p.g - q.g)), MAX(abs(p.b - q.b), abs(p.a - q.a)));
    return levels <= allowed.levels && a->ids[i] == b->ids[i] &&
           (a->depth[i] == b->depth[i] || fabsf(a->depth[i] - b->depth[i]) <= allowed.metres);
}

static void print_pixel(const char *role, const picture *p, size_t i) {
    pixel c = p->color[i];
    print_error("%s at %zu, %zu: colour %d %d %d %d, id %u, depth %.9g\n", role, i % p->width,
                i / p->width, c.r, c.g, c.b, c.a, p->ids[i], p->depth[i]);
}

void check_pictures(const picture *actual, const picture *expected, leeway allowed,
                    const char *file, int line) {
    assert_true(actual->width == expected->width && actual->height == expected->height);
    size_t differing = 0, first = 0;
    for (size_t i = 0; i < pixel_count(actual); i++)
        if (!pixels_agree(actual, expected, i, allowed) && !differing++) first = i;
    if (differing <= allowed.pixels) return;
    print_pixel("actual", actual, first);
    print_pixel("expected", expected, first);
    save_picture(expected, "expected");
    fail_with_picture(actual, file, line, "%zu of %u x %u pixels differ", differing, actual->width,
                      actual->height);
}

void check_color(const picture *p, uint32_t x, uint32_t y, dio_rgb linear, double levels,
                 const char *file, int line) {
    pixel c = p->color[place_of(p, x, y)];
    double r = srgb_level(linear.r), g = srgb_level(linear.g), b = srgb_level(linear.b);
    if (c.a == 255 && fmax(fabs(c.r - r), fmax(fabs(c.g - g), fabs(c.b - b))) <= levels) return;
    fail_with_picture(p, file, line, "pixel %u, %u is %d %d %d %d, not %.1f %.1f %.1f within %g", x,
                      y, c.r, c.g, c.b, c.a, r, g, b, levels);
}
