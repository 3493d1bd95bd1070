/* The robot's mesh: pebbles of different proportions, of which the long ones bend. */
#include "procedural/robot_rig.h"

#include <math.h>
#include <stdlib.h>

typedef enum finish { SHELL, TRIM, VISOR, LIGHT, FINISHES } finish;

typedef struct pebble {
    dio_vec3 centre, radii; /* one that is off the middle has a mirror image */
    float squareness;       /* 2 is an ellipsoid, and more is nearer a box */
    uint32_t sides, rings;
    finish finish;
    joint lower, upper; /* what moves its two ends */
} pebble;

static const pebble pebbles[] = {
    {{0, 1.23f, 0}, {0.25f, 0.19f, 0.21f}, 3, 24, 16, SHELL, HEAD, HEAD},
    {{0, 1.225f, 0.115f}, {0.2f, 0.125f, 0.115f}, 3.4f, 24, 12, VISOR, HEAD, HEAD},
    {{0.08f, 1.235f, 0.222f}, {0.03f, 0.05f, 0.014f}, 2.4f, 8, 8, LIGHT, HEAD, HEAD},
    {{0.245f, 1.22f, 0}, {0.04f, 0.08f, 0.08f}, 2.4f, 8, 8, TRIM, HEAD, HEAD},
    {{0, 1.46f, 0}, {0.009f, 0.06f, 0.009f}, 4, 4, 4, TRIM, HEAD, AERIAL},
    {{0, 1.53f, 0}, {0.03f, 0.03f, 0.03f}, 2, 8, 5, LIGHT, AERIAL, AERIAL},
    {{0, 1.03f, 0}, {0.075f, 0.05f, 0.075f}, 2.5f, 8, 4, TRIM, CHEST, HEAD},
    {{0, 0.83f, 0}, {0.2f, 0.19f, 0.155f}, 2.7f, 20, 14, SHELL, SPINE, CHEST},
    {{0, 0.88f, 0.147f}, {0.035f, 0.035f, 0.015f}, 2, 8, 6, LIGHT, CHEST, CHEST},
    {{0, 0.85f, -0.16f}, {0.13f, 0.125f, 0.07f}, 4, 12, 8, TRIM, CHEST, CHEST},
    {{0, 0.62f, 0}, {0.16f, 0.09f, 0.12f}, 2.5f, 12, 6, TRIM, HIPS, SPINE},
    {{0.24f, 0.92f, 0}, {0.075f, 0.078f, 0.078f}, 2, 10, 7, SHELL, ARM, ARM},
    {{0.26f, 0.73f, 0}, {0.038f, 0.2f, 0.038f}, 3, 6, 9, TRIM, FOREARM, ARM},
    {{0.265f, 0.62f, 0}, {0.06f, 0.085f, 0.06f}, 2.6f, 10, 7, SHELL, FOREARM, FOREARM},
    {{0.27f, 0.5f, 0}, {0.045f, 0.06f, 0.055f}, 2.3f, 8, 6, TRIM, HAND, HAND},
    {{0.1f, 0.35f, 0}, {0.052f, 0.26f, 0.052f}, 3, 6, 9, TRIM, SHIN, THIGH},
    {{0.1f, 0.2f, 0}, {0.075f, 0.115f, 0.078f}, 2.7f, 10, 7, SHELL, SHIN, SHIN},
    {{0.1f, 0.055f, 0.04f}, {0.08f, 0.055f, 0.135f}, 2.9f, 12, 7, SHELL, FOOT, FOOT},
};

enum { MOST_VERTICES = 4096 };

typedef struct body {
    dio_vec3 positions[MOST_VERTICES];
    dio_vec2 uvs[MOST_VERTICES];
    uint16_t joints[MOST_VERTICES][2];
    float weights[MOST_VERTICES][2];
    uint32_t indices[6 * MOST_VERTICES];
    uint32_t vertex_count, index_count;
} body;

/* The point of the unit pebble at these shares of the way round it and up it. */
static dio_vec3 surface(float squareness, float around, float up) {
    float turn = 2 * (float)DIO_PI * around, rise = (float)DIO_PI * up;
    float radius = up < 1 ? sinf(rise) : 0;
    dio_vec3 p = {radius * sinf(turn), -cosf(rise), radius * cosf(turn)};
    float sum =
        powf(fabsf(p.x), squareness) + powf(fabsf(p.y), squareness) + powf(fabsf(p.z), squareness);
    float reach = powf(sum, -1 / squareness);
    return (dio_vec3){reach * p.x, reach * p.y, reach * p.z};
}

static void add_vertex(body *out, const pebble *part, dio_vec3 unit, bool mirrored) {
    uint32_t at = out->vertex_count++;
    out->positions[at] = (dio_vec3){
        (mirrored ? -1.0f : 1) * part->centre.x + part->radii.x * unit.x,
        part->centre.y + part->radii.y * unit.y, part->centre.z + part->radii.z * unit.z};
    out->uvs[at] = (dio_vec2){((float)part->finish + 0.5f) / FINISHES, 0.5f};
    out->joints[at][0] = (uint16_t)(mirrored ? mirror_joint(part->lower) : part->lower);
    out->joints[at][1] = (uint16_t)(mirrored ? mirror_joint(part->upper) : part->upper);
    out->weights[at][1] = part->lower == part->upper ? 0 : saturate(0.5f + 1.2f * unit.y);
    out->weights[at][0] = 1 - out->weights[at][1];
}

static void add_triangle(body *out, uint32_t a, uint32_t b, uint32_t c) {
    out->indices[out->index_count++] = a;
    out->indices[out->index_count++] = b;
    out->indices[out->index_count++] = c;
}

static void add_pebble(body *out, const pebble *part, bool mirrored) {
    uint32_t sides = part->sides, rings = part->rings;
    for (uint32_t ring = 0; ring <= rings; ring++) {
        uint32_t row = out->vertex_count;
        for (uint32_t side = 0; side < sides; side++) {
            dio_vec3 unit =
                surface(part->squareness, (float)side / (float)sides, (float)ring / (float)rings);
            add_vertex(out, part, unit, mirrored);
            uint32_t here = row + side, next = row + (side + 1) % sides;
            if (ring > 0 && ring < rings) {
                add_triangle(out, here, next, here + sides);
                add_triangle(out, next, here, next - sides);
            }
        }
    }
}

dio_mesh robot_body(dio_scene *scene) {
    body *made = procedural_alloc(scene, 1, sizeof *made);
    if (!made) return (dio_mesh){0};
    for (size_t i = 0; i < LENGTH_OF(pebbles); i++) {
        add_pebble(made, &pebbles[i], false);
        if (pebbles[i].centre.x > 0) add_pebble(made, &pebbles[i], true);
    }
    dio_mesh mesh = dio_mesh_create(scene, &(dio_mesh_desc){.vertex_count = made->vertex_count,
                                                            .positions = made->positions,
                                                            .uvs = {made->uvs},
                                                            .influences = 2,
                                                            .joints = made->joints[0],
                                                            .weights = made->weights[0],
                                                            .index_count = made->index_count,
                                                            .indices = made->indices,
                                                            .smooth = true});
    free(made);
    return mesh;
}

/* A texel for each finish. */
static dio_map swatches(dio_scene *scene, const uint8_t texels[FINISHES][4], bool linear) {
    return (dio_map){
        dio_texture_create(scene, &(dio_texture_desc){FINISHES, 1, texels[0], linear}),
        {.magnify = DIO_FILTER_NEAREST, .minify = DIO_FILTER_NEAREST, .mipmaps = DIO_MIPMAPS_NONE}};
}

dio_material robot_material(dio_scene *scene) {
    static const uint8_t colors[FINISHES][4] = {
        {245, 245, 245, 255}, {66, 68, 76, 255}, {10, 12, 18, 255}, {0, 0, 0, 255}};
    static const uint8_t roughnesses[FINISHES][4] = {
        {0, 95, 0, 255}, {0, 150, 0, 255}, {0, 50, 0, 255}, {0, 255, 0, 255}};
    static const uint8_t glows[FINISHES][4] = {
        {0, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}, {255, 255, 255, 255}};
    return dio_material_create(
        scene, &(dio_material_desc){.roughness = 1,
                                    .emissive = {0.5f, 1.8f, 2.4f},
                                    .color_map = swatches(scene, colors, false),
                                    .metal_rough_map = swatches(scene, roughnesses, true),
                                    .emissive_map = swatches(scene, glows, false)});
}
