/* Shadow maps are views like any other, drawn by the same culling and raster passes. The GPU aims
 * them from this frame's own depth (see aim_shadows.comp), and copies each aim over gpu_frame. */
#include "vulkan/frame.h"

_Static_assert(SHADOWED_LAMPS == DIO_MAX_SHADOWED_LIGHTS, "the same limit");

enum { SMALLEST_CASCADE = 256, LARGEST_CASCADE = 2048, FACE_SHARE = 3 };

static double dot(const float a[3], dio_point b) {
    return a[0] * b.x + a[1] * b.y + a[2] * b.z;
}

/* Cascades' texels are fixed to the world, so the GPU needs the eye's exact place among them. */
static void place_eye(gpu_shadows *out, const float to_sun[3], const dio_lens *camera) {
    enum { BITS_BELOW_FOCUS = 28 };
    float flat = hypotf(to_sun[0], to_sun[2]);
    dio_vec3 right =
        flat > 1e-3f ? (dio_vec3){to_sun[2] / flat, 0, -to_sun[0] / flat} : (dio_vec3){1, 0, 0};
    put_vec3(out->sun_right, right);
    put_vec3(out->sun_down,
             (dio_vec3){-to_sun[1] * right.z, to_sun[0] * right.z - to_sun[2] * right.x,
                        to_sun[1] * right.x});
    int exponent = ilogbf(fmaxf(camera->focus, 1e-20f)) - BITS_BELOW_FOCUS;
    out->eye_unit = ldexpf(1, exponent);
    /* Made positive by a multiple of every texel size, since GLSL's remainder needs that. */
    const int64_t LIFT = INT64_C(3) << 60;
    out->eye_across_sun[0] = to_fixed_point(dot(out->sun_right, camera->eye), -exponent) + LIFT;
    out->eye_across_sun[1] = to_fixed_point(dot(out->sun_down, camera->eye), -exponent) + LIFT;
}

/* One that a joint carries has no place that the CPU knows, and counts as nearest. */
static double squared_distance(const dio_light_desc *light, dio_point eye) {
    dio_point to = {light->position.x - eye.x, light->position.y - eye.y,
                    light->position.z - eye.z};
    return dio_is_null(light->parent) ? to.x * to.x + to.y * to.y + to.z * to.z : 0;
}

static uint faces_needed(const dio_light_desc *light) {
    if (light->type != DIO_LIGHT_SPOT) return CUBE_FACES;
    return light->outer_angle <= (float)DIO_PI / 4 ? 1 : CUBE_FACES - 1;
}

static void choose_lamps(gpu_shadows *out, const store *scene, dio_point eye) {
    const shadowed_light *nearest[SHADOWED_LAMPS + 1];
    uint count = 0;
    for (size_t i = 0; i < scene->shadowed_lights.count; i++) {
        const shadowed_light *light = &scene->shadowed_lights.items[i];
        uint at = count;
        for (; at > 0 &&
               squared_distance(&light->desc, eye) < squared_distance(&nearest[at - 1]->desc, eye);
             at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = light;
        count = MIN(count + 1, SHADOWED_LAMPS);
    }
    out->lamp_count = count;
    for (uint i = 0; i < count; i++) {
        out->lamps[i] =
            (gpu_shadowed_lamp){nearest[i]->index, out->map_count, faces_needed(&nearest[i]->desc)};
        out->map_count += out->lamps[i].faces;
    }
}

void plan_shadows(frame *f) {
    bool has_casters = frame_has(f, FRAME_HAS_OBJECTS) || f->features & FEATURE_LIT_SPRITES;
    if (f->desc->no_shadows || f->features & FEATURE_INSPECTION || !has_casters) return;
    gpu_shadows *out = &f->values.shadow_maps;
    dio_rgb sun = f->scene->daylight.sun;
    uint32_t size = ROUND_UP(MAX(f->desc->width, f->desc->height) * 3 / 2, SMALLEST_CASCADE);
    out->cascade_size = MIN(size, LARGEST_CASCADE);
    out->face_size = MAX(out->cascade_size / FACE_SHARE, SMALLEST_CASCADE);
    out->map_count = out->cascade_count = sun.r + sun.g + sun.b > 0 ? CASCADES : 0;
    choose_lamps(out, f->scene, f->camera->eye);
    if (out->map_count == 0) return;
    place_eye(out, f->values.sky_light.to_sun, f->camera);
    f->features |= FEATURE_SHADOWS;
    size_t texels_in_all =
        (size_t)out->cascade_count * out->cascade_size * out->cascade_size +
        (size_t)(out->map_count - out->cascade_count) * out->face_size * out->face_size;
    f->sizes[VIEW_SHADOW_DEPTHS] = texels_in_all * sizeof(uint);
    f->sizes[VIEW_SHADOW_MAPS] = 2 * sizeof(gpu_shadow_map) * out->map_count;
    if (f->features & FEATURE_LIT_SPRITES)
        f->sizes[VIEW_COARSE_DEPTHS] =
            sizeof(uint) * (out->cascade_size / 2) * (out->cascade_size / 2);
    f->sizes[VIEW_SHADOW_COUNTERS] = sizeof(gpu_counters);
    f->sizes[VIEW_SHADOW_SLOTS] = f->sizes[VIEW_SLOTS];
}

static void aim_maps(frame *f) {
    enum { PIXELS_IN_GROUP = 16 * LARGE_GROUP };
    if (frame_has(f, FRAME_HAS_OBJECTS))
        frame_run(f, (program){&shader_measure_depth_comp}, 0,
                  DIVIDE_UP(frame_pixels(f), PIXELS_IN_GROUP));
    frame_clear(f, VIEW_SHADOW_DEPTHS);
    queue_compute_barrier(&f->owner->work);
    frame_run(f, (program){&shader_aim_shadows_comp}, 0, 1);
    if (f->features & FEATURE_LIT_SPRITES) {
        queue_compute_barrier(&f->owner->work);
        frame_run(f, (program){&shader_weigh_casters_comp, FEATURE_SOCKETS}, 0,
                  f->values.shadow_maps.map_count);
    }
    queue_barrier(&f->owner->work);
}

/* The view's slots are still needed for shading. Its other lists are free to use again. */
static frame casting_frame(const frame *f) {
    frame casting = *f;
    casting.timed = false;
    casting.features |= FEATURE_CASTING;
    casting.features &= ~(FEATURE_OUTLINES | FEATURE_UNPICKABLE);
    casting.counters = &f->view->buffers[VIEW_SHADOW_COUNTERS];
    casting.values.counters = casting.counters->address;
    casting.values.slots = f->view->buffers[VIEW_SHADOW_SLOTS].address;
    casting.values.flags =
        (f->values.flags & (FRAME_HAS_OBJECTS | FRAME_HARDWARE_RASTER)) | FRAME_CULL_FRUSTUM;
    casting.values.noise_seed = 0;
    casting.values.viewport_middle[0] = casting.values.viewport_middle[1] = 0;
    return casting;
}

static void take_aim(frame *f, uint number) {
    queue *work = &f->owner->work;
    const buffer *maps = &f->view->buffers[VIEW_SHADOW_MAPS],
                 *uniforms = &f->owner->shaders.uniforms;
    VkBufferCopy aim = {maps->offset + number * sizeof(gpu_shadow_map), uniforms->offset,
                        sizeof(gpu_shadow_map)};
    vkCmdCopyBuffer(work->commands, maps->handle, uniforms->handle, 1, &aim);
    frame_reset_counters(f);
    queue_barrier(work);
}

static void cast_billboards(frame *f, uint number) {
    frame_clear(f, VIEW_COARSE_DEPTHS);
    take_aim(f, f->values.shadow_maps.map_count + number);
    frame_run(f, (program){&shader_cast_billboards_comp, f->features}, 0,
              DIVIDE_UP(f->values.blending.billboard_limit, SMALL_GROUP));
    queue_compute_barrier(&f->owner->work);
    pass_raster_large(f, PHASE_EARLY);
    queue_barrier(&f->owner->work);
}

static void draw_map(frame *f, uint number) {
    const gpu_shadows *shadows = &f->values.shadow_maps;
    uint32_t size = number < shadows->cascade_count ? shadows->cascade_size : shadows->face_size,
             features = f->features;
    f->values.size[0] = f->values.size[1] = (int)size;
    if (features & FEATURE_LIT_SPRITES) {
        f->features = features & (FEATURE_CASTING | FEATURE_BILLBOARDS | FEATURE_SOCKETS);
        cast_billboards(f, number);
    }
    f->features = features & ~FEATURE_BILLBOARDS;
    take_aim(f, number);
    if (features & FEATURE_LIT_SPRITES)
        frame_run(f, (program){&shader_spread_casters_comp}, 0,
                  DIVIDE_UP(DIVIDE_UP(size, 2) * DIVIDE_UP(size, 2), LARGE_GROUP));
    if (frame_has(f, FRAME_HAS_OBJECTS)) {
        pass_choose_detail(f);
        pass_cull(f, PHASE_EARLY);
        pass_raster(f, PHASE_EARLY);
    }
    f->features = features;
    queue_barrier(&f->owner->work);
}

void pass_shadows(frame *f) {
    if (!(f->features & FEATURE_SHADOWS) || f->keeps_shadows) return;
    aim_maps(f);
    frame casting = casting_frame(f);
    frame_upload_values(f->owner, &casting.values, sizeof(gpu_shadow_map));
    for (uint number = 0; number < f->values.shadow_maps.map_count; number++)
        draw_map(&casting, number);
    f->failed = casting.failed;
    frame_upload_values(f->owner, &f->values, 0);
    queue_barrier(&f->owner->work);
    frame_end_pass(f, "shadows");
}
