#include "trace/picture.h"

#include "base/parallel.h"
#include "trace/color.h"
#include "trace/material.h"
#include "trace/search.h"
#include "trace/sky.h"

enum { SAMPLES_PER_JOB = 2048 };

typedef struct drawing {
    replica *scene;
    const path_tracer *paths; /* or null */
    view_camera view;
    traced_pixel *pixels;
    dio_vec2 offsets[DIO_MAX_SAMPLES];
} drawing;

typedef struct layers {
    dio_rgba light; /* premultiplied */
    dio_rgba glow;  /* additive */
    float clear;    /* the share of the sample that is not yet covered */
    uint32_t id;    /* of the nearest that is solid enough to count, and its depth */
    float depth;
    dio_vec3 normal;
} layers;

/* A temporal view is for a window, which wants its picture soon. */
static uint32_t sample_count(const dio_view_desc *desc) {
    return desc->temporal ? 1 : MAX(desc->samples, 1);
}

/* Many samples filter the pixel between them, so each reads textures more sharply. */
pixel_sample centre_sample(const dio_view_desc *desc, uint32_t x, uint32_t y) {
    uint32_t count = sample_count(desc);
    return (pixel_sample){x, y, count - 1, fmaxf(1 / sqrtf((float)count), 0.4f)};
}

static void take_labels(layers *sum, const ray_query *p, const fragment *met) {
    const dio_view_desc *desc = p->view->desc;
    if (desc->keeps_normals && p->sample.index + 1 == sample_count(desc))
        sum->normal =
            is_on_triangle(met) ? narrow(material_at(p, met).normal) : fragment_normal(p, met);
    sum->id = met->order.id;
    sum->depth = (float)met->depth;
}

static void add_layer(layers *sum, const path_tracer *paths, const ray_query *p,
                      const fragment *met) {
    dio_rgba color =
        opaque(paths && is_on_triangle(met) ? path_radiance(paths, p, met)
                                            : (dio_rgb){met->color.r, met->color.g, met->color.b});
    dio_rgba *total = met->additive ? &sum->glow : &sum->light;
    *total = color_added(*total, color, sum->clear * met->color.a);
    if (met->additive) return;
    sum->clear *= 1 - met->color.a;
    if (sum->id == 0 && met->color.a >= p->view->desc->pick_opacity) take_labels(sum, p, met);
}

static layers blend_layers(const path_tracer *paths, ray_query *p) {
    layers sum = {.clear = 1, .depth = INFINITY};
    while (sum.clear >= NEGLIGIBLE && query_search(p, QUERY_LAYERS)) {
        for (uint32_t i = 0; i < p->count; i++) add_layer(&sum, paths, p, &p->found[i]);
        if (p->count < QUERY_LAYERS) return sum;
        p->passed = p->found[p->count - 1];
    }
    /* Thick smoke hides what is behind it from the picture, but not from the ids. */
    p->least_opacity = p->view->desc->pick_opacity;
    if (sum.id == 0 && sum.clear < NEGLIGIBLE && query_search(p, 1))
        take_labels(&sum, p, &p->found[0]);
    return sum;
}

static void add_sky(layers *sum, const ray_query *p) {
    const dio_view_desc *desc = p->view->desc;
    if (desc->background != DIO_BACKGROUND_SKY || p->layers == 0 || sum->clear == 0) return;
    dio_point direction = unit(p->line.direction);
    dio_rgba sky = trace_sky(p->scene, direction, desc->z_up);
    if (!p->view->lens.orthographic)
        sky = color_added(sky, trace_sun_disc(p->scene, direction, desc->z_up), 1);
    sum->light = color_added(sum->light, sky, sum->clear);
    sum->clear = 0;
}

/* Premultiplied, and in the display's range. */
static dio_rgba for_display(const dio_view_desc *desc, layers sum) {
    if (sum.clear < 0.001f) return color_for_display(desc, color_added(sum.light, sum.glow, 1));
    dio_rgba color = {0}, back = desc->background_color;
    float covered = 1 - sum.clear;
    if (desc->background != DIO_BACKGROUND_TRANSPARENT)
        color = color_added(color, (dio_rgba){back.r, back.g, back.b, 1}, sum.clear);
    if (covered > 0)
        color = color_added(
            color, color_for_display(desc, color_added((dio_rgba){0}, sum.light, 1 / covered)),
            covered);
    if (sum.glow.a == 0) return color;
    /* Light that is added over nothing must still show against a transparent background. */
    color = color_added(color, color_for_display(desc, color_added(sum.light, sum.glow, 1)), 1);
    color = color_added(color, color_for_display(desc, sum.light), -1);
    color = (dio_rgba){MIN(color.r, 1), MIN(color.g, 1), MIN(color.b, 1), color.a};
    color.a = fmaxf(fmaxf(color.r, color.g), fmaxf(color.b, color.a));
    return color;
}

void pixel_set_color(traced_pixel *pixel, dio_rgba color) {
    float whole = color.a > 0 ? color.a : 1;
    pixel->linear = (dio_rgba){color.r / whole, color.g / whole, color.b / whole, color.a};
    color_encode(color, pixel->color);
}

/* Samples are averaged after the tone curve, as in the Vulkan engine. Paths are averaged before it,
 * which would clip the bright ones. */
static void draw_pixel(const drawing *job, pixel_sample sample, traced_pixel *out) {
    const dio_view_desc *desc = job->view.desc;
    uint32_t count = sample_count(desc);
    float share = 1 / (float)count;
    dio_rgba shown = {0};
    layers mean = {0}, sum = {0};
    for (sample.index = 0; sample.index < count; sample.index++) {
        ray_query p;
        query_through(&p, job->scene, &job->view, sample, job->offsets[sample.index]);
        sum = blend_layers(job->paths, &p);
        add_sky(&sum, &p);
        if (job->paths)
            mean =
                (layers){color_added(mean.light, sum.light, share),
                         color_added(mean.glow, sum.glow, share), mean.clear + share * sum.clear};
        else
            shown = color_added(shown, for_display(desc, sum), share);
    }
    *out = (traced_pixel){.depth = sum.depth, .id = sum.id, .normal = sum.normal};
    pixel_set_color(out, job->paths ? for_display(desc, mean) : shown);
}

static void draw_pixels(void *context, size_t begin, size_t end) {
    const drawing *job = context;
    const dio_view_desc *desc = job->view.desc;
    for (uint32_t i = (uint32_t)begin; i < end; i++)
        draw_pixel(job, centre_sample(desc, i % desc->width, i / desc->width), &job->pixels[i]);
}

void trace_picture(replica *scene, const path_tracer *paths, traced_view *view) {
    const dio_view_desc *desc = &view->base.desc;
    drawing job = {scene, paths, view_camera_of(desc, &view->lens), view->pixels.items};
    uint32_t count = sample_count(desc);
    for (uint32_t i = 0; i < count; i++) job.offsets[i] = dio_sample_offset(i, count);
    parallel_for(view->pixels.count, DIVIDE_UP(SAMPLES_PER_JOB, count), draw_pixels, &job);
}
