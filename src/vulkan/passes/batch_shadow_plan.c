/* Which shadow maps each camera of a batch has. Its pictures are small, and so are they. */
#include "vulkan/passes/casting.h"

/* The more lights, the coarser. */
static void choose_sizes(gpu_shadow_layout *out, const frame *f, uint32_t sources) {
    enum { SMALLEST = 64, LARGEST = 2048, FEW_SOURCES = 4, TINY_FACE = 32 };
    uint32_t side = MAX(f->desc->width, f->desc->height);
    out->cascade_size = MIN(ROUND_UP(side, SMALLEST), LARGEST);
    out->cascade_count = side <= SMALLEST ? 2 : CASCADES;
    out->face_size = MAX(out->cascade_size / 2, SMALLEST);
    for (; sources > FEW_SOURCES && out->face_size / 2 >= TINY_FACE; sources /= 4)
        out->face_size /= 2;
}

/* Its size does not follow the count of cameras, so that no picture depends on that. */
static void plan_shared_map(gpu_shadow_layout *out, frame *f) {
    enum { LARGEST = 2048, USUAL_GAIN = 16, LEAST_GAIN = 4 };
    uint32_t objects = members_seen(f->scene, MEMBER_OBJECTS, 0).count,
             size = MIN(USUAL_GAIN * out->cascade_size, LARGEST);
    if (out->sun_map_count == 0 || objects == 0 || !frame_has(f, FRAME_HAS_OBJECTS) ||
        size < LEAST_GAIN * out->cascade_size)
        return;
    out->shared_size = size;
    out->shared_objects = objects;
    f->sizes[BUFFER_SHARED_MAP] = sizeof(gpu_shadow_map);
    f->sizes[BUFFER_SHARED_DEPTHS] = (size_t)size * size * sizeof(uint);
}

void plan_batch_shadows(frame *f) {
    gpu_shadow_layout *out = &f->values.shadow_layout;
    const uint32_t *lights = f->scene->shadowed_lights;
    out->first_source =
        f->values.sky_light.panorama_sun_casts ? SOURCE_PANORAMA : FIRST_LIGHT_SOURCE;
    uint32_t sources = FIRST_LIGHT_SOURCE - out->first_source +
                       (lights[SHADOW_CUBE] + lights[SHADOW_CLIPMAP] > 0 ? f->load.lights : 0);
    choose_sizes(out, f, sources);
    out->sun_map_count = is_lit(f->values.sky_light.sun) ? out->cascade_count : 0;
    out->map_count = out->sun_map_count + CUBE_FACES * sources;
    plan_shared_map(out, f);
    size_t area = (size_t)out->sun_map_count * out->cascade_size * out->cascade_size +
                  (size_t)CUBE_FACES * sources * out->face_size * out->face_size;
    f->sizes[BUFFER_SHADOW_DEPTHS] = area * sizeof(uint);
    f->sizes[BUFFER_SHADOW_MAPS] = out->map_count * sizeof(gpu_shadow_map);
    f->sizes[BUFFER_SHADOW_LISTS] = batch_shadow_lists_size(f);
}
