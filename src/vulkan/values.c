/* Planning a sample: the values that shaders read, and the buffers that they need. */
#include "vulkan/frame.h"

_Static_assert(TONEMAP_NEUTRAL == DIO_TONEMAP_NEUTRAL && TONEMAP_ACES == DIO_TONEMAP_ACES &&
                   MODE_WIREFRAME == DIO_MODE_WIREFRAME && MODE_OVERDRAW == DIO_MODE_OVERDRAW,
               "passed as is");

/* Lavapipe, for one, misses pixels of triangles that span more than 8,192. */
enum { HARDWARE_REACH = 4000 };

static uint32_t clip_reach(const dio_view_desc *desc) {
    return MAX(MAX(desc->width, desc->height) / 2 + 16, HARDWARE_REACH);
}

uint depth_at(const dio_lens *camera, float distance) {
    float nearness = camera->orthographic ? -distance : 1 / distance;
    uint bits;
    memcpy(&bits, &nearness, sizeof bits);
    return signbit(nearness) ? ~bits : bits | 0x80000000u;
}

static gpu_lens sample_lens(const dio_lens *camera, const dio_view_desc *desc, dio_vec2 offset) {
    gpu_lens out = {.down = {-camera->up.x, -camera->up.y, -camera->up.z},
                    .scale = camera->pixels_per_meter,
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

/* Frozen culling needs an earlier draw's lens and, if it hides things, that draw's pyramid. */
static bool is_frozen(const frame *f) {
    return f->desc->freeze_culling && f->view->base.drawn;
}

static uint frame_flags(const frame *f) {
    const dio_view_desc *desc = f->desc;
    bool has_objects = f->scene->objects_shown > 0, has_pyramid = f->view->has_pyramid;
    bool hides = has_objects && !desc->no_culling && !desc->no_occlusion &&
                 f->view->culled_draws >= 0 && (has_pyramid || !is_frozen(f));
    return flag_if(!desc->no_culling, FRAME_CULL_FRUSTUM) | flag_if(hides, FRAME_CULL_HIDDEN) |
           flag_if(hides && !is_frozen(f), FRAME_CULL_BLENDED) |
           flag_if(has_pyramid, FRAME_HAS_PYRAMID) | flag_if(has_objects, FRAME_HAS_OBJECTS) |
           flag_if(f->owner->hardware_raster && clip_reach(desc) == HARDWARE_REACH,
                   FRAME_HARDWARE_RASTER) |
           flag_if(desc->background == DIO_BACKGROUND_SKY && desc->mode == DIO_MODE_SHADED,
                   FRAME_SKY);
}

static uint32_t frame_features(const frame *f) {
    uint32_t features = store_features(f->scene);
    if (f->scene->objects_shown == 0) features &= ~(FEATURE_BLENDED_MESHES | FEATURE_OUTLINES);
    if (!(features & FEATURE_BILLBOARDS)) features &= ~FEATURE_LIT_SPRITES;
    if (f->desc->mode == DIO_MODE_OVERDRAW) features &= ~FEATURE_OUTLINES;
    return features | flag_if(f->desc->grid, FEATURE_GRID) |
           flag_if(f->desc->mode != DIO_MODE_SHADED, FEATURE_INSPECTION) |
           flag_if(f->desc->temporal, FEATURE_TEMPORAL) |
           flag_if(f->desc->samples > 1, FEATURE_AVERAGING) |
           flag_if(device_is_cpu(&f->owner->gpu), FEATURE_ON_CPU);
}

static dio_vec3 toward_sun(dio_vec3 travel, bool z_up) {
    /* Over the left shoulder of someone who looks at a model's front. */
    if (travel.x == 0 && travel.y == 0 && travel.z == 0)
        travel = z_up ? (dio_vec3){0.45f, 0.55f, -0.7f} : (dio_vec3){0.45f, -0.7f, -0.55f};
    float length = -sqrtf(travel.x * travel.x + travel.y * travel.y + travel.z * travel.z);
    return (dio_vec3){travel.x / length, travel.y / length, travel.z / length};
}

static gpu_sky sky_values(const frame *f) {
    const dio_daylight *daylight = &f->scene->daylight;
    const dio_fog *fog = &f->scene->fog;
    bool z_up = f->desc->z_up;
    gpu_sky sky = {.reflectance = f->scene->sky.reflectance.address,
                   .irradiance = f->scene->sky.irradiance.address,
                   .panorama_scale = f->scene->sky.scale * exp2f(daylight->environment_exposure),
                   .panorama_sun_alpha = f->scene->sky.sun_radius / 2,
                   .panorama_filtering = sampler_number(PANORAMA_SAMPLER),
                   .fog_density = f->desc->mode == DIO_MODE_SHADED ? fog->density : 0,
                   .fog_thinning = fog->falloff > 0 ? 1 / fog->falloff : 0,
                   .fog_eye_height =
                       (float)((z_up ? f->camera->eye.z : f->camera->eye.y) - fog->base_height)};
    put_vec3(sky.to_sun, toward_sun(daylight->sun_direction, z_up));
    put_rgb(sky.sun, daylight->sun, 1);
    put_rgb(sky.zenith, daylight->zenith, 1);
    put_rgb(sky.horizon, daylight->horizon, 1);
    put_rgb(sky.ground, daylight->ground, 1);
    put_rgb(sky.fog_color,
            fog->color.r + fog->color.g + fog->color.b > 0 ? fog->color : (dio_rgb){-1}, 1);
    float cosine = cosf(daylight->environment_rotation),
          sine = sinf(daylight->environment_rotation);
    put_vec3(sky.panorama_x, z_up ? (dio_vec3){cosine, sine, 0} : (dio_vec3){cosine, 0, -sine});
    put_vec3(sky.panorama_z, z_up ? (dio_vec3){sine, -cosine, 0} : (dio_vec3){sine, 0, cosine});
    const float *way = f->scene->sky.to_sun;
    for (int i = 0; i < 3; i++) {
        sky.panorama_sun[i] = f->scene->sky.sun[i] * sky.panorama_scale;
        sky.to_panorama_sun[i] = way[0] * sky.panorama_x[i] + way[2] * sky.panorama_z[i] +
                                 (i == (z_up ? 2 : 1) ? way[1] : 0);
    }
    return sky;
}

static void plan_scene(frame *f) {
    gpu_frame *values = &f->values;
    const table *tables = f->scene->tables;
    values->placements = tables[TABLE_PLACEMENTS].records.address;
    values->objects = tables[TABLE_OBJECTS].records.address;
    values->meshes = tables[TABLE_MESHES].records.address;
    values->materials = tables[TABLE_MATERIALS].records.address;
    values->overrides = tables[TABLE_OVERRIDES].records.address;
    values->layered_objects = f->scene->layered_objects.address;
    values->layered_words = f->scene->layered_words;
    values->object_limit = (uint)tables[TABLE_OBJECTS].limit;
    values->sky_light = sky_values(f);
    values->world_up[f->desc->z_up ? 2 : 1] = 1;
}

/* Each detail step allows four times the error, and the last allows any. */
static void plan_lists(frame *f) {
    float *errors = f->values.detail_errors,
          error = f->desc->detail_error / f->values.cull_lens.scale;
    errors[0] = f->desc->no_lod ? 0 : error;
    errors[1] = f->desc->no_lod ? error : 4 * error;
    errors[2] = 4 * errors[1];
    errors[DETAIL_STEPS - 1] = 1e30f;

    size_t slots = f->view->slot_capacity,
           objects = f->scene->tables[TABLE_OBJECTS].records.size / sizeof(gpu_object);
    size_t keys = frame_pixels(f) * sizeof(uint64_t), *sizes = f->sizes;
    sizes[VIEW_COUNTERS] = sizeof(gpu_counters);
    sizes[VIEW_CHOICES] = objects * sizeof(gpu_choice);
    sizes[VIEW_GROUP_SLOTS] = DIVIDE_UP(objects, LARGE_GROUP) * sizeof(uvec4);
    sizes[VIEW_DEFERRED_OBJECTS] = objects * sizeof(uint);
    sizes[VIEW_EXPANSIONS] = objects * sizeof(gpu_expansion);
    sizes[VIEW_SLOTS] = slots * sizeof(gpu_slot);
    sizes[VIEW_DRAWS] = sizes[VIEW_DEFERRED_MESHLETS] = slots * sizeof(uint);
    sizes[VIEW_LARGE_TRIANGLES] = LARGE_TRIANGLE_CAPACITY * sizeof(gpu_triangle);
    sizes[VIEW_KEYS] = keys;
    sizes[VIEW_PICK_KEYS] = f->features & FEATURE_UNPICKABLE ? keys : 0;
    sizes[VIEW_OUTLINE_KEYS] =
        f->features & FEATURE_OUTLINES || f->desc->mode == DIO_MODE_OVERDRAW ? keys : 0;
}

void plan_frame(frame *f, uint32_t sample, jitter offset) {
    const dio_view_desc *desc = f->desc;
    const vulkan_view *view = f->view;
    gpu_lens own = sample_lens(f->camera, desc, dio_sample_offset(offset.index, offset.count));
    bool shaded = desc->mode == DIO_MODE_SHADED;
    f->features = frame_features(f);
    f->values = (gpu_frame){
        .lens = own,
        .cull_lens = is_frozen(f) ? view->values.cull_lens : own,
        .pyramid_lens = view->pyramid_lens,
        .size = {(int)desc->width, (int)desc->height},
        .time = to_ticks(f->scene->time),
        .flags = frame_flags(f),
        .slot_capacity = view->slot_capacity,
        .viewport_middle = {(int)desc->width / 2, (int)desc->height / 2},
        .large_span = f->owner->large_span,
        .ample_groups = device_is_cpu(&f->owner->gpu) ? GROUPS_IN_ROW : 8192,
        .clip_reach = (float)clip_reach(desc),
        .exposure = shaded ? exp2f(desc->exposure) : 1,
        /* Many samples filter the pixel between them, so each reads textures more sharply. */
        .texture_footprint = fmaxf(1 / sqrtf((float)desc->samples), 0.4f),
        .outline_width = desc->outline_width,
        .pick_opacity = desc->pick_opacity,
        .focus = f->camera->focus,
        .mode = desc->mode,
        .tonemap = shaded ? desc->tonemap : DIO_TONEMAP_NONE,
        .sample_index = sample,
        .sample_count = desc->samples,
        .noise_seed = offset.index};
    static void (*const plans[])(frame *) = {
        plan_scene,   plan_lists, plan_pose, plan_depth_pyramid, plan_blend,   plan_lamps,
        plan_shadows, plan_shade, plan_grid, plan_resolve,       plan_temporal};
    for (size_t i = 0; i < COUNT_OF(plans); i++) plans[i](f);
}
