/* Planning a sample: the values that shaders read, and the buffers that they need. */
#include "vulkan/passes/passes.h"
#include "vulkan/views/quality.h"

_Static_assert(TONEMAP_NEUTRAL == DIO_TONEMAP_NEUTRAL && TONEMAP_ACES == DIO_TONEMAP_ACES &&
                   TONEMAP_LINEAR == DIO_TONEMAP_LINEAR && MODE_WIREFRAME == DIO_MODE_WIREFRAME &&
                   MODE_DRAWING == DIO_MODE_DRAWING,
               "passed as is");

/* Lavapipe, for one, misses pixels of triangles that span more than 8,192. */
enum { HARDWARE_REACH = 4000 };

static uint32_t clip_reach(const dio_view_desc *desc) {
    return MAX(MAX(desc->width, desc->height) / 2 + 16, HARDWARE_REACH);
}

uint depth_at(const dio_lens *lens, float distance) {
    float nearness = lens->orthographic ? -distance : 1 / distance;
    uint bits;
    memcpy(&bits, &nearness, sizeof bits);
    return signbit(nearness) ? ~bits : bits | 0x80000000u;
}

static gpu_camera camera_of(const dio_lens *lens, const dio_view_desc *desc) {
    gpu_camera out = {.down = {-lens->up.x, -lens->up.y, -lens->up.z},
                      .pixels_per_meter = MAX(lens->focal.x, lens->focal.y),
                      .focal = {lens->focal.x, lens->focal.y},
                      .principal = {lens->principal.x, lens->principal.y},
                      .middle = {(float)(desc->width - 1) / 2, (float)(desc->height - 1) / 2},
                      .near_clip = lens->near_clip,
                      .far_depth = depth_at(lens, lens->far_clip),
                      .orthographic = lens->orthographic,
                      .focus = lens->focus};
    split_point(lens->eye, out.eye_high, out.eye_low);
    put_vec3(out.right, lens->right);
    put_vec3(out.forward, lens->forward);
    return out;
}

gpu_viewpoint viewpoint_of(const frame *f, const dio_lens *lens) {
    const store *scene = f->scene;
    double height = (f->desc->z_up ? lens->eye.z : lens->eye.y) - scene->fog.base_height;
    /* Rays loop over these whatever the features, and the first may not have its pipelines yet. */
    gpu_member_range lights = f->features & FEATURE_LIGHTS
                                  ? members_seen(scene, MEMBER_LIGHTS, lens->world)
                                  : (gpu_member_range){0};
    return (gpu_viewpoint){.camera = camera_of(lens, f->desc),
                           .size = {(int)f->desc->width, (int)f->desc->height},
                           .objects_seen = members_seen(scene, MEMBER_OBJECTS, lens->world),
                           .lights_seen = lights,
                           .billboards_seen = members_seen(scene, MEMBER_BILLBOARDS, lens->world),
                           .layers = lens->layers,
                           .shadow_layers = lens->shadow_layers,
                           .world = lens->world,
                           .fog_eye_height = (float)height};
}

static bool sees_nothing(const frame *f) {
    return f->lens->layers == 0;
}

static bool has_objects(const frame *f) {
    return f->scene->objects_shown > 0 && !sees_nothing(f);
}

/* Frozen culling needs an earlier draw's camera and, if it hides things, that draw's Hi-Z. */
static bool is_frozen(const frame *f) {
    return f->desc->freeze_culling && f->view->base.drawn;
}

static uint frame_flags(const frame *f) {
    const dio_view_desc *desc = f->desc;
    bool has_hiz = f->view->has_hiz;
    bool hides = has_objects(f) && !f->has_many_views && !desc->no_culling && !desc->no_occlusion &&
                 f->view->culled_draws >= 0 && (has_hiz || !is_frozen(f));
    return flag_if(!desc->no_culling, FRAME_CULL_FRUSTUM) | flag_if(hides, FRAME_CULL_HIDDEN) |
           flag_if(hides && !is_frozen(f), FRAME_CULL_BLENDED) | flag_if(has_hiz, FRAME_HAS_HIZ) |
           flag_if(has_objects(f), FRAME_HAS_OBJECTS) |
           flag_if(f->owner->hardware_raster && clip_reach(desc) == HARDWARE_REACH,
                   FRAME_HARDWARE_RASTER) |
           flag_if(desc->background == DIO_BACKGROUND_SKY && desc->mode == DIO_MODE_SHADED &&
                       !sees_nothing(f),
                   FRAME_SKY);
}

static feature_set frame_features(const frame *f) {
    const dio_view_desc *desc = f->desc;
    feature_set features = f->ready.features | flag_if(desc->grid, FEATURE_GRID);
    if (sees_nothing(f)) features = 0;
    if (!has_objects(f)) features &= ~(FEATURE_BLENDED_MESHES | FEATURE_OUTLINES);
    if (!(features & FEATURE_BILLBOARDS)) features &= ~FEATURE_LIT_SPRITES;
    if (desc->mode == DIO_MODE_OVERDRAW) features &= ~FEATURE_OUTLINES;
    if (desc->no_debug_shapes) features &= ~FEATURE_SHAPES;
    if (desc->no_hud || !dio_is_null(desc->target)) features &= ~FEATURE_HUD;
    if (!view_has_effects(desc) || desc->mode != DIO_MODE_SHADED)
        features &= ~FEATURE_EFFECT_SHADERS;
    if (!has_objects(f)) features &= ~FEATURE_DECALS;
    if (f->has_many_views) features &= ~FEATURES_OF_ONE_VIEW;
    return features | flag_if(desc->mode != DIO_MODE_SHADED, FEATURE_VIEW_MODES) |
           flag_if(desc->temporal, FEATURE_TAA) |
           flag_if(view_is_upscaled(f->view), FEATURE_UPSCALING) |
           flag_if(desc->samples > 1, FEATURE_AVERAGING) |
           flag_if(device_is_cpu(&f->owner->gpu), FEATURE_ON_CPU);
}

static void plan_camera(frame *f, jitter offset) {
    gpu_viewpoint own = viewpoint_of(f, f->lens);
    dio_vec2 moved = dio_sample_offset(offset.index, offset.count);
    own.camera.middle[0] -= moved.x;
    own.camera.middle[1] -= moved.y;
    memcpy(&f->values.first_view, &own, sizeof own);
    f->values.culling_camera = is_frozen(f) ? f->view->values.culling_camera : own.camera;
    f->values.hiz_camera = f->view->hiz_camera;
}

static void plan_scene(frame *f) {
    gpu_frame *values = &f->values;
    const table *tables = f->scene->tables;
    values->transforms = tables[TABLE_TRANSFORMS].records.address;
    values->objects = tables[TABLE_OBJECTS].records.address;
    values->meshes = tables[TABLE_MESHES].records.address;
    values->materials = tables[TABLE_MATERIALS].records.address;
    values->overrides = tables[TABLE_OVERRIDES].records.address;
    values->shaders = tables[TABLE_SHADERS].records.address;
    values->shader_time = values->previous_shader_time =
        (float)fmod(f->scene->time, SHADER_TIME_PERIOD);
    values->unready_features = (uint)(store_features(f->scene) & ~f->ready.features);
    values->overlapping_objects = f->scene->overlapping_objects.address;
    values->premultiplied_textures = f->scene->textures.premultiplied_copy.address;
    values->texture_feedback = f->scene->textures.memory.feedback.address;
    values->texture_version = f->scene->texture_version;
    values->overlapping_words = f->scene->overlapping_words;
    values->object_limit = (uint)tables[TABLE_OBJECTS].limit;
    values->object_members = members_of(f->scene, MEMBER_OBJECTS);
    values->light_members = members_of(f->scene, MEMBER_LIGHTS);
    values->billboard_members = members_of(f->scene, MEMBER_BILLBOARDS);
    values->sky_light = sky_values(f->scene, f->desc);
    values->world_up[f->desc->z_up ? 2 : 1] = 1;
}

/* Each step allows four times the error, and the last allows any. */
static void plan_lod(frame *f) {
    const float FINEST_UNASKED_ERROR = 0.25f;
    float *errors = f->values.lod_errors, asked = f->desc->detail_error,
          error = MAX(asked * frame_sample_size(f), MIN(asked, FINEST_UNASKED_ERROR));
    errors[0] = f->desc->no_lod ? 0 : error;
    errors[1] = f->desc->no_lod ? error : 4 * error;
    errors[2] = 4 * errors[1];
    errors[LOD_STEPS - 1] = 1e30f;
}

void plan_lists(const frame *f, uint32_t large_triangles, size_t sizes[BUFFER_COUNT]) {
    size_t instances = f->view->instance_capacity, objects = f->load.objects;
    sizes[BUFFER_COUNTERS] = sizeof(gpu_counters);
    sizes[BUFFER_CHOICES] = objects * sizeof(gpu_choice);
    sizes[BUFFER_GROUP_INSTANCES] = DIVIDE_UP(objects, SMALL_GROUP) * sizeof(uvec4);
    sizes[BUFFER_EXPANSIONS] = objects * sizeof(gpu_expansion);
    sizes[BUFFER_INSTANCES] = instances * sizeof(gpu_meshlet_instance);
    sizes[BUFFER_DRAWS] = instances * sizeof(uint);
    sizes[BUFFER_LARGE_TRIANGLES] = large_triangles * sizeof(gpu_triangle);
}

/* Large triangles that do not fit their list are filled more slowly, and none is lost. */
static uint32_t large_triangle_capacity(const frame *f) {
    enum { MOST = 1 << 18 };
    size_t pixels = frame_pixels(f);
    return (uint32_t)MIN(f->has_many_views ? MAX(pixels / 32, 128) : MAX(pixels / 8, 4096), MOST);
}

static void plan_visibility(frame *f) {
    size_t texel_total = frame_pixels(f) * sizeof(uint64_t), *sizes = f->sizes;
    f->values.large_triangle_capacity = large_triangle_capacity(f);
    plan_lists(f, f->values.large_triangle_capacity, sizes);
    sizes[BUFFER_VISIBILITY] = texel_total;
    sizes[BUFFER_PICK_VISIBILITY] = f->features & FEATURE_UNPICKABLE ? texel_total : 0;
    sizes[BUFFER_OUTLINE_VISIBILITY] =
        f->features & FEATURE_OUTLINES || f->desc->mode == DIO_MODE_OVERDRAW ? texel_total : 0;
}

/* What is blended reaches the ids only by way of its colour. */
static bool needs_shading(const frame *f) {
    return !f->has_many_views || f->view->base.outputs & DIO_OUTPUT_COLOR || !has_objects(f) ||
           f->features & FEATURES_OF_BLENDING;
}

void plan_frame(frame *f, uint32_t sample, jitter offset) {
    const dio_view_desc *desc = f->desc;
    bool shaded = desc->mode == DIO_MODE_SHADED;
    f->load = store_view_load(f->scene);
    f->features = frame_features(f);
    f->has_late_shapes = f->features & FEATURE_UPSCALING && f->features & FEATURE_SHAPES;
    if (f->has_late_shapes) f->features &= ~FEATURE_SHAPES;
    f->shades = needs_shading(f);
    const dio_view_desc *picture = &f->view->base.desc;
    dio_vec2 scale = {(float)desc->width / (float)picture->width,
                      (float)desc->height / (float)picture->height};
    f->values = (gpu_frame){
        .picture_size = {(int)picture->width, (int)picture->height},
        .render_scale = {scale.x, scale.y},
        .time = to_ticks(f->scene->time),
        .flags = frame_flags(f),
        .instance_capacity = f->view->instance_capacity,
        .viewport_middle = {(int)desc->width / 2, (int)desc->height / 2},
        .clip_reach = (float)clip_reach(desc),
        .exposure = shaded ? exp2f(desc->exposure) : 1,
        /* Many samples filter the pixel between them, so each reads textures more sharply. */
        .texture_footprint = fmaxf(1 / sqrtf((float)desc->samples), 0.4f) * scale.y,
        .outline_width = desc->outline_width,
        .point_size = desc->point_size,
        .line_width = desc->line_width,
        .pick_opacity = desc->pick_opacity,
        .mode = desc->mode,
        .tonemap = shaded || desc->tonemap == DIO_TONEMAP_LINEAR ? desc->tonemap : DIO_TONEMAP_NONE,
        .sample_index = sample,
        .sample_count = desc->samples,
        .noise_seed = offset.index};
    frame_set_view_count(f, f->view_count);
    plan_camera(f, offset);
    static void (*const plans[])(frame *) = {
        plan_scene, plan_particles, plan_decals,     plan_effects,
        plan_hud,   plan_lod,       plan_visibility, plan_sections,
        plan_edges, plan_scalars,   plan_pose,       plan_hiz,
        plan_bins,  plan_lights,    plan_shadows,    plan_indirect_light,
        plan_shade, plan_grid,      plan_exposure,   plan_resolve,
        plan_blur,  plan_taa,       plan_labels,     plan_overlays};
    for (size_t i = 0; i < COUNT_OF(plans); i++) plans[i](f);
}
