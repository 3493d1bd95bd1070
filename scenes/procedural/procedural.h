/* Meshes and textures made from formulas. A failure gives a null id and an error in the scene. */
#ifndef DIORAMA_SCENES_PROCEDURAL_PROCEDURAL_H
#define DIORAMA_SCENES_PROCEDURAL_PROCEDURAL_H

#include <diorama/diorama.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

static inline float saturate(float value) {
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

/* Eases from 0, at a share of 0 or less, to 1 at 1 or more. */
static inline float smooth_step(double share) {
    float t = saturate((float)share);
    return t * t * (3 - 2 * t);
}

/* Zeroed memory for the caller to free, or null with an error in the scene. */
void *procedural_alloc(dio_scene *scene, size_t count, size_t size);

/* The rotation by `angle` about Y. */
dio_quat procedural_yaw(float angle);

/* `from` at a share of 0 or less, and `to` at 1 or more. */
dio_rgba procedural_mix(dio_rgba from, dio_rgba to, float share);

/* An opaque paint, of an sRGB colour. */
dio_material procedural_paint(dio_scene *scene, uint32_t rrggbb, float roughness);

/* A point on the outline of a shape turned about Y. */
typedef struct lathe_point {
    float radius, height;
    float shade; /* darkens the material: 0 not at all, 1 to black */
} lathe_point;

typedef struct lathe_desc {
    const lathe_point *outline; /* from the bottom up */
    size_t point_count;
    uint32_t sides;
    bool smooth;
    dio_vec3 (*warp)(dio_vec3 position, uint32_t seed); /* optional: moves each vertex */
    uint32_t seed;
} lathe_desc;

/* Texture coordinates run once around, and from the top of the outline to its bottom. */
dio_mesh procedural_lathe(dio_scene *scene, const lathe_desc *desc);

/* Each seed gives another lumpy ball, about 2.4 m across, of 2 * sides * (rings - 1) triangles. */
dio_mesh procedural_blob(dio_scene *scene, uint32_t sides, uint32_t rings, uint32_t seed);

/* The texel at u, v, each from 0 to 1, with channels from 0 to 1 as they are to be stored. */
typedef dio_rgba texel_formula(float u, float v, uint32_t seed);

dio_texture procedural_texture(dio_scene *scene, uint32_t size, bool linear, texel_formula *formula,
                               uint32_t seed);

#endif
