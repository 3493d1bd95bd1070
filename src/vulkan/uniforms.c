/* The values that shaders read for one sample. */
#include "vulkan/frame.h"

#include <math.h>
#include <string.h>

_Static_assert(TONEMAP_NEUTRAL == DIO_TONEMAP_NEUTRAL && TONEMAP_ACES == DIO_TONEMAP_ACES,
               "passed as is");

/* Lavapipe, for one, misses pixels of triangles that span more than 8,192. */
enum { HARDWARE_REACH = 4000 };

static uint32_t clip_reach(const dio_view_desc *desc) {
    return MAX(MAX(desc->width, desc->height) / 2 + 16, HARDWARE_REACH);
}

uint depth_at(const lens *camera, float distance) {
    float nearness = camera->orthographic ? -distance : 1 / distance;
    uint bits;
    memcpy(&bits, &nearness, sizeof bits);
    return signbit(nearness) ? ~bits : bits | 0x80000000u;
}

static gpu_lens sample_lens(const lens *camera, const dio_view_desc *desc, uint32_t sample) {
    dio_vec2 offset = lens_sample_offset(sample, desc->samples);
    gpu_lens out = {.down = {-camera->up.x, -camera->up.y, -camera->up.z},
                    .scale = camera->pixels_per_metre,
                    .middle = {(float)(desc->width - 1) / 2 - offset.x,
                               (float)(desc->height - 1) / 2 - offset.y},
                    .near_clip = camera->near_clip,
                    .far_depth = depth_at(camera, camera->far_clip),
                    .orthographic = camera->orthographic};
    split_point(camera->eye, out.eye_high, out.eye_low);
    put_vec3(out.right, camera->right);
    put_vec3(out.forward, camera->forward);
    return out;
}

static void set_addresses(gpu_frame *values, const store *scene, const buffer *buffers) {
    values->placements = scene->tables[TABLE_PLACEMENTS].records.address;
    values->objects = scene->tables[TABLE_OBJECTS].records.address;
    values->meshes = scene->tables[TABLE_MESHES].records.address;
    values->materials = scene->tables[TABLE_MATERIALS].records.address;
    values->lights = scene->tables[TABLE_LIGHTS].records.address;
    values->counters = buffers[VIEW_COUNTERS].address;
    values->choices = buffers[VIEW_CHOICES].address;
    values->group_slots = buffers[VIEW_GROUP_SLOTS].address;
    values->deferred_objects = buffers[VIEW_DEFERRED_OBJECTS].address;
    values->expansions = buffers[VIEW_EXPANSIONS].address;
    values->slots = buffers[VIEW_SLOTS].address;
    values->draws = buffers[VIEW_DRAWS].address;
    values->deferred_meshlets = buffers[VIEW_DEFERRED_MESHLETS].address;
    values->large_triangles = buffers[VIEW_LARGE_TRIANGLES].address;
    values->keys = buffers[VIEW_KEYS].address;
    values->pyramid = buffers[VIEW_PYRAMID].address;
    values->light = buffers[VIEW_LIGHT].address;
    values->sums = buffers[VIEW_SUMS].address;
    values->picture = buffers[VIEW_PICTURE].address;
}

static void set_blending(gpu_blending *values, const renderer *owner, const vulkan_view *view) {
    const table *tables = owner->scene.tables;
    *values = (gpu_blending){.sprites = tables[TABLE_SPRITES].records.address,
                             .billboards = tables[TABLE_BILLBOARDS].records.address,
                             .billboard_extras = tables[TABLE_BILLBOARD_EXTRAS].records.address,
                             .lasting_shapes = tables[TABLE_LASTING_SHAPES].records.address,
                             .frame_shapes = tables[TABLE_FRAME_SHAPES].records.address,
                             .bins = view->buffers[VIEW_BINS].address,
                             .entries = view->buffers[VIEW_BLEND_ENTRIES].address,
                             .billboard_limit = (uint)tables[TABLE_BILLBOARDS].limit,
                             .lasting_shape_limit = (uint)tables[TABLE_LASTING_SHAPES].limit,
                             .shape_limit = (uint)store_shape_limit(&owner->scene)};
    lay_out_bins(owner, view, values);
    spread_ranks(view, &view->draws[view->latest].camera, values);
}

static void set_daylight(gpu_frame *values, const dio_daylight *daylight, bool z_up) {
    double x = daylight->sun_direction.x, y = daylight->sun_direction.y,
           z = daylight->sun_direction.z;
    if (x == 0 && y == 0 && z == 0) {
        /* Over the left shoulder of someone who looks at a model's front. */
        x = 0.45;
        y = z_up ? 0.55 : -0.7;
        z = z_up ? -0.7 : -0.55;
    }
    double length = -sqrt(x * x + y * y + z * z);
    put_vec3(values->to_sun,
             (dio_vec3){(float)(x / length), (float)(y / length), (float)(z / length)});
    values->world_up[z_up ? 2 : 1] = 1;
    put_rgb(values->sun, daylight->sun, 1);
    put_rgb(values->zenith, daylight->zenith, 1);
    put_rgb(values->horizon, daylight->horizon, 1);
    put_rgb(values->ground, daylight->ground, 1);
}

/* Each step allows four times the error, and the last allows any. */
static void set_detail(gpu_frame *values, const dio_view_desc *desc) {
    float error = desc->detail_error / values->lens.scale;
    values->detail_errors[0] = desc->no_lod ? 0 : error;
    values->detail_errors[1] = desc->no_lod ? error : 4 * error;
    values->detail_errors[2] = 4 * values->detail_errors[1];
    values->detail_errors[DETAIL_STEPS - 1] = 1e30f;
}

static uint frame_flags(const renderer *owner, const vulkan_view *view) {
    const dio_view_desc *desc = &view->base.desc;
    uint flags = desc->no_culling ? 0 : FRAME_CULL_FRUSTUM;
    bool has_objects = owner->scene.objects_shown > 0;
    if (has_objects) flags |= FRAME_HAS_OBJECTS;
    if (has_objects && !desc->no_culling && !desc->no_occlusion) flags |= FRAME_CULL_HIDDEN;
    if (view->has_history) flags |= FRAME_HAS_HISTORY;
    if (owner->hardware_raster && clip_reach(desc) == HARDWARE_REACH)
        flags |= FRAME_HARDWARE_RASTER;
    if (desc->background == DIO_BACKGROUND_SKY) flags |= FRAME_SKY;
    return flags;
}

gpu_frame frame_values(const renderer *owner, const vulkan_view *view, uint32_t sample) {
    const dio_view_desc *desc = &view->base.desc;
    const store *scene = &owner->scene;
    const lens *camera = &view->draws[view->latest].camera;
    gpu_frame values = {
        .lens = sample_lens(camera, desc, sample),
        .previous_lens = view->pyramid_lens,
        .size = {(int)desc->width, (int)desc->height},
        .flags = frame_flags(owner, view),
        .object_limit = (uint)scene->tables[TABLE_OBJECTS].limit,
        .light_limit = (uint)scene->tables[TABLE_LIGHTS].limit,
        .slot_capacity = view->slot_capacity,
        .large_span = owner->large_span,
        .clip_reach = (float)clip_reach(desc),
        .time = to_ticks(scene->time),
        .exposure = exp2f(desc->exposure),
        /* Many samples filter the pixel between them, so each reads textures more sharply. */
        .texture_footprint = fmaxf(1 / sqrtf((float)desc->samples), 0.4f),
        .tonemap = desc->tonemap,
        .sample_index = sample,
        .sample_count = desc->samples};
    if (desc->background == DIO_BACKGROUND_COLOR) {
        dio_rgba color = desc->background_color;
        put_rgb(values.background, (dio_rgb){MIN(color.r, 1), MIN(color.g, 1), MIN(color.b, 1)}, 1);
        values.background[3] = 1;
    }
    set_addresses(&values, scene, view->buffers);
    if (desc->grid) values.grid = grid_values(desc, camera);
    set_blending(&values.blending, owner, view);
    set_daylight(&values, &scene->daylight, desc->z_up);
    set_detail(&values, desc);
    lay_out_pyramid(desc, values.pyramid_offsets);
    return values;
}
