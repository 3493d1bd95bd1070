/* Which shadow maps a view has: the sun's cascades, and the faces of its nearest lights. */
#include "vulkan/passes/passes.h"

_Static_assert(SHADOWED_LIGHTS == DIO_MAX_SHADOWED_LIGHTS, "the same limit");

static void place_sun(gpu_shadow_layout *out, const float to_sun[3]) {
    float flat = hypotf(to_sun[0], to_sun[2]);
    dio_vec3 right =
        flat > 1e-3f ? (dio_vec3){to_sun[2] / flat, 0, -to_sun[0] / flat} : (dio_vec3){1, 0, 0};
    put_vec3(out->sun_right, right);
    put_vec3(out->sun_down,
             (dio_vec3){-to_sun[1] * right.z, to_sun[0] * right.z - to_sun[2] * right.x,
                        to_sun[1] * right.x});
}

static double along(const float axis[3], dio_point point) {
    return axis[0] * point.x + axis[1] * point.y + axis[2] * point.z;
}

/* Cascades' texels are fixed to the world, so the GPU needs the eye's exact place among them. */
static void place_eye(gpu_view_shadows *out, const gpu_shadow_layout *maps, const dio_lens *lens) {
    enum { BITS_BELOW_FOCUS = 28 };
    int exponent = ilogbf(fmaxf(lens->focus, 1e-20f)) - BITS_BELOW_FOCUS;
    out->eye_unit = ldexpf(1, exponent);
    /* Made positive by a multiple of every texel size, since GLSL's remainder needs that. */
    const int64_t LIFT = INT64_C(3) << 60;
    out->eye_across_sun[0] = to_fixed_point(along(maps->sun_right, lens->eye), -exponent) + LIFT;
    out->eye_across_sun[1] = to_fixed_point(along(maps->sun_down, lens->eye), -exponent) + LIFT;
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

static void choose_lights(gpu_view_shadows *out, const frame *f, const dio_lens *lens) {
    const shadowed_light *nearest[SHADOWED_LIGHTS + 1];
    gpu_member_range seen = members_seen(f->scene, MEMBER_SHADOWED_LIGHTS, lens->world);
    for (uint32_t member = 0; member < seen.count; member++) {
        const shadowed_light *light =
            &f->scene->shadowed_lights
                 .items[member_index(f->scene, MEMBER_SHADOWED_LIGHTS, seen, member)];
        double distance = squared_distance(&light->desc, lens->eye);
        uint at = out->light_count;
        for (; at > 0 && distance < squared_distance(&nearest[at - 1]->desc, lens->eye); at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = light;
        out->light_count = MIN(out->light_count + 1, SHADOWED_LIGHTS);
    }
    for (uint i = 0, map = f->values.shadow_layout.cascade_count; i < out->light_count; i++) {
        out->lights[i] = (gpu_shadowed_light){light_member(f->scene, nearest[i]->index), map,
                                              faces_needed(&nearest[i]->desc)};
        map += out->lights[i].faces;
    }
}

gpu_view_shadows view_shadows_of(const frame *f, const dio_lens *lens) {
    gpu_view_shadows out = {0};
    place_eye(&out, &f->values.shadow_layout, lens);
    choose_lights(&out, f, lens);
    return out;
}

static uint faces_of_any_view(const frame *f) {
    if (f->has_many_views) return MIN(f->load.shadowed_lights, SHADOWED_LIGHTS) * CUBE_FACES;
    const gpu_view_shadows *own = &f->values.first_view.shadows;
    uint faces = 0;
    for (uint i = 0; i < own->light_count; i++) faces += own->lights[i].faces;
    return faces;
}

/* A batch's pictures are small, and so are its maps. Sizes halve evenly, for the coarser maps. */
static void choose_sizes(gpu_shadow_layout *out, const frame *f) {
    enum { LARGEST_CASCADE = 2048, FACE_SHARE = 3, EVENLY = 8 };
    uint32_t side = MAX(f->desc->width, f->desc->height), smallest = f->has_many_views ? 64 : 256;
    out->cascade_size =
        MIN(ROUND_UP(f->has_many_views ? side : side * 3 / 2, smallest), LARGEST_CASCADE);
    out->face_size = MAX(out->cascade_size / FACE_SHARE / EVENLY * EVENLY, smallest);
}

/* Its size does not follow the count of cameras, so that no picture depends on that. */
static void plan_shared_map(gpu_shadow_layout *out, frame *f) {
    enum { LARGEST = 2048, USUAL_GAIN = 16, LEAST_GAIN = 4 };
    uint32_t objects = members_seen(f->scene, MEMBER_OBJECTS, 0).count,
             size = MIN(USUAL_GAIN * out->cascade_size, LARGEST);
    if (!f->has_many_views || out->cascade_count == 0 || objects == 0 ||
        !frame_has(f, FRAME_HAS_OBJECTS) || size < LEAST_GAIN * out->cascade_size)
        return;
    out->shared_size = size;
    out->shared_objects = objects;
    f->sizes[BUFFER_SHARED_MAP] = sizeof(gpu_shadow_map);
    f->sizes[BUFFER_SHARED_DEPTHS] = (size_t)size * size * sizeof(uint);
}

static uint cascades_needed(const frame *f) {
    enum { TINY = 64, FOR_TINY = 2 };
    dio_rgb sun = f->scene->daylight.sun;
    if (!(sun.r + sun.g + sun.b > 0)) return 0;
    return f->has_many_views && MAX(f->desc->width, f->desc->height) <= TINY ? FOR_TINY : CASCADES;
}

void plan_shadows(frame *f) {
    bool has_casters = frame_has(f, FRAME_HAS_OBJECTS) || f->features & FEATURE_LIT_SPRITES;
    if (f->desc->no_shadows || f->features & FEATURE_VIEW_MODES || !has_casters || !f->shades)
        return;
    gpu_shadow_layout *out = &f->values.shadow_layout;
    choose_sizes(out, f);
    place_sun(out, f->values.sky_light.to_sun);
    out->cascade_count = cascades_needed(f);
    f->values.first_view.shadows = view_shadows_of(f, f->lens);
    size_t faces = faces_of_any_view(f);
    out->map_count = out->cascade_count + (uint)faces;
    if (out->map_count == 0) return;
    f->features |= FEATURE_SHADOWS;
    plan_shared_map(out, f);
    size_t texel_total = (size_t)out->cascade_count * out->cascade_size * out->cascade_size +
                         faces * out->face_size * out->face_size;
    f->sizes[BUFFER_SHADOW_DEPTHS] = texel_total * sizeof(uint);
    f->sizes[BUFFER_SHADOW_MAPS] = out->map_count * sizeof(gpu_shadow_map);
    if (!(f->features & FEATURE_LIT_SPRITES)) return;
    f->sizes[BUFFER_COARSE_DEPTHS] = f->sizes[BUFFER_SHADOW_DEPTHS] / 4;
    f->sizes[BUFFER_COARSE_MAPS] = f->sizes[BUFFER_SHADOW_MAPS];
}
