#include "procedural/procedural.h"

#include "procedural/canvas.h"
#include "procedural/noise.h"

#include <math.h>
#include <stdlib.h>

typedef struct lathe_arrays {
    dio_vec3 *positions;
    dio_vec2 *uvs;
    dio_rgba *colors;
    uint32_t *indices;
} lathe_arrays;

void *procedural_alloc(dio_scene *scene, size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) dio_scene_fail(scene, DIO_ERROR_MEMORY, "out of memory for a built-in scene");
    return memory;
}

dio_quat procedural_yaw(float angle) {
    return (dio_quat){0, sinf(angle / 2), 0, cosf(angle / 2)};
}

dio_rgba procedural_mix(dio_rgba from, dio_rgba to, float share) {
    float t = saturate(share);
    return (dio_rgba){from.r + t * (to.r - from.r), from.g + t * (to.g - from.g),
                      from.b + t * (to.b - from.b), from.a + t * (to.a - from.a)};
}

dio_material procedural_paint(dio_scene *scene, uint32_t rrggbb, float roughness) {
    return dio_material_create(
        scene, &(dio_material_desc){.color = dio_srgb(rrggbb), .roughness = roughness});
}

/* Returns whether any vertex is shaded. */
static bool turn_vertices(const lathe_desc *desc, const lathe_arrays *out) {
    bool shaded = false;
    for (size_t row = 0, at = 0; row < desc->point_count; row++) {
        lathe_point point = desc->outline[row];
        shaded |= point.shade > 0;
        for (uint32_t side = 0; side <= desc->sides; side++, at++) {
            /* The seam's two columns get the very same positions, so that they weld. */
            float angle = (float)(2 * DIO_PI * (side % desc->sides) / desc->sides);
            dio_vec3 position = {0, point.height, 0};
            if (point.radius > 0) {
                position.x = point.radius * sinf(angle);
                position.z = point.radius * cosf(angle);
            }
            out->positions[at] = desc->warp ? desc->warp(position, desc->seed) : position;
            out->uvs[at] = (dio_vec2){(float)side / (float)desc->sides,
                                      1 - (float)row / (float)(desc->point_count - 1)};
            out->colors[at] = (dio_rgba){1 - point.shade, 1 - point.shade, 1 - point.shade, 1};
        }
    }
    return shaded;
}

static uint32_t *put_triangle(uint32_t *out, uint32_t a, uint32_t b, uint32_t c) {
    out[0] = a;
    out[1] = b;
    out[2] = c;
    return out + 3;
}

/* Leaves out the triangles that have no area, which are those with an edge on the axis. */
static size_t join_vertices(const lathe_desc *desc, uint32_t *indices) {
    uint32_t *end = indices;
    for (uint32_t row = 0; row + 1 < desc->point_count; row++) {
        for (uint32_t side = 0; side < desc->sides; side++) {
            uint32_t low = row * (desc->sides + 1) + side, high = low + desc->sides + 1;
            if (desc->outline[row].radius > 0) end = put_triangle(end, low, low + 1, high);
            if (desc->outline[row + 1].radius > 0) end = put_triangle(end, low + 1, high + 1, high);
        }
    }
    return (size_t)(end - indices);
}

dio_mesh procedural_lathe(dio_scene *scene, const lathe_desc *desc) {
    size_t count = desc->point_count * (desc->sides + 1);
    lathe_arrays arrays = {procedural_alloc(scene, count, sizeof(dio_vec3)),
                           procedural_alloc(scene, count, sizeof(dio_vec2)),
                           procedural_alloc(scene, count, sizeof(dio_rgba)),
                           procedural_alloc(scene, 6 * count, sizeof(uint32_t))};
    dio_mesh mesh = {0};
    if (arrays.positions && arrays.uvs && arrays.colors && arrays.indices) {
        bool shaded = turn_vertices(desc, &arrays);
        size_t index_count = join_vertices(desc, arrays.indices);
        mesh = dio_mesh_create(scene, &(dio_mesh_desc){.vertex_count = count,
                                                       .positions = arrays.positions,
                                                       .uvs = {arrays.uvs},
                                                       .colors = shaded ? arrays.colors : NULL,
                                                       .index_count = index_count,
                                                       .indices = arrays.indices,
                                                       .smooth = desc->smooth});
    }
    free(arrays.positions);
    free(arrays.uvs);
    free(arrays.colors);
    free(arrays.indices);
    return mesh;
}

static dio_vec3 add_lumps(dio_vec3 p, uint32_t seed) {
    float wave[6];
    for (uint32_t k = 0; k < 6; k++) wave[k] = 3 + 4 * (float)random_property(seed, k);
    float lumps = sinf(wave[0] * p.x + wave[1]) * sinf(wave[2] * p.y + wave[3]) *
                  sinf(wave[4] * p.z + wave[5]);
    float radius = 1 + 0.25f * lumps;
    return (dio_vec3){1.15f * radius * p.x, 0.85f * radius * p.y, 0.8f * radius * p.z};
}

dio_mesh procedural_blob(dio_scene *scene, uint32_t sides, uint32_t rings, uint32_t seed) {
    lathe_point *outline = procedural_alloc(scene, rings + 1, sizeof *outline);
    if (!outline) return (dio_mesh){0};
    for (uint32_t ring = 0; ring <= rings; ring++) {
        float angle = (float)(DIO_PI * ring / rings);
        outline[ring] = (lathe_point){ring < rings ? sinf(angle) : 0, -cosf(angle)};
    }
    dio_mesh mesh = procedural_lathe(scene, &(lathe_desc){outline, rings + 1, sides, .smooth = true,
                                                          .warp = add_lumps, .seed = seed});
    free(outline);
    return mesh;
}

dio_texture procedural_texture(dio_scene *scene, uint32_t size, bool linear, texel_formula *formula,
                               uint32_t seed) {
    canvas sheet;
    if (!canvas_start(scene, size, &sheet)) return (dio_texture){0};
    for (uint32_t y = 0; y < size; y++)
        for (uint32_t x = 0; x < size; x++)
            canvas_put(
                &sheet, x, y,
                formula(((float)x + 0.5f) / (float)size, ((float)y + 0.5f) / (float)size, seed));
    return canvas_finish(scene, &sheet, linear);
}
