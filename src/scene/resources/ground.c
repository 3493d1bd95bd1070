/* Finding the ground on a terrain, and scattering spots over it. */
#include "scene/state.h"

enum { FIRST_TRIES = 65536, TRIES_A_SPOT = 1024 };

/* A point this share of the terrain beyond its edge is there by the rounding of a rotation. */
static const double edge_rounding = 1e-6;

/* A terrain as an object places it. */
typedef struct site {
    const mesh_store *meshes;
    uint32_t mesh;
    dio_affine world;
    dio_point up;
} site;

/* Looked up each time, as a density callback may have edited the scene. */
static const dio_terrain_desc *terrain_of(const site *place) {
    return &place->meshes->items[place->mesh].terrain;
}

static bool find_site(const subject *about, uint32_t object, site *place) {
    dio_scene *scene = about->scene;
    *place =
        (site){&scene->meshes, scene->objects.states[object].mesh, object_world(scene, object)};
    if (!terrain_of(place)->heights)
        return REFUSE(about, DIO_ERROR_ARGUMENT, "its mesh is not a terrain");
    place->up = unit_or(widen(place->world.axes[1]), (dio_point){0, 1, 0});
    return affine_determinant(&place->world) != 0 ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "it is scaled to zero, so it has no ground");
}

/* A triangle's height at a place in its cell, and its rise across the cell along X and Z. */
typedef struct facet {
    double height, rise_x, rise_z;
} facet;

/* `x` and `z` run from 0 to 1 across the cell. */
static facet facet_at(const dio_terrain_desc *terrain, uint32_t column, uint32_t row, double x,
                      double z) {
    const float *near = terrain->heights + (size_t)row * terrain->columns + column;
    const float *far = near + terrain->columns;
    /* The triangle's right angle is at one corner, with an edge along each axis. */
    bool forward = dio_terrain_splits_forward(column, row);
    int corner_x = forward ? x >= z : x + z > 1, corner_z = forward ? !corner_x : corner_x;
    const float *edge = corner_z ? far : near;
    double rise_x = (double)edge[1] - edge[0], rise_z = (double)far[corner_x] - near[corner_x];
    return (facet){edge[corner_x] + rise_x * (x - corner_x) + rise_z * (z - corner_z), rise_x,
                   rise_z};
}

/* `u` and `v` run from 0 to 1 across the terrain. */
static dio_ground ground_at(const site *place, double u, double v) {
    const dio_terrain_desc *terrain = terrain_of(place);
    double cells_x = terrain->columns - 1, cells_z = terrain->rows - 1;
    uint32_t column = MIN((uint32_t)(u * cells_x), terrain->columns - 2);
    uint32_t row = MIN((uint32_t)(v * cells_z), terrain->rows - 2);
    facet at = facet_at(terrain, column, row, u * cells_x - column, v * cells_z - row);

    const dio_affine *world = &place->world;
    dio_point along_x = affine_vector(world, (dio_point){terrain->width / cells_x, at.rise_x, 0});
    dio_point along_z = affine_vector(world, (dio_point){0, at.rise_z, terrain->depth / cells_z});
    dio_point normal = unit_or(cross(along_z, along_x), place->up);
    dio_point local = {(u - 0.5) * terrain->width, at.height, (v - 0.5) * terrain->depth};
    bool mirrored = dot(normal, place->up) < 0;
    return (dio_ground){affine_point(world, local), narrow(times(normal, mirrored ? -1 : 1))};
}

bool dio_terrain_ground(dio_scene *scene, dio_object object, dio_point point, dio_ground *out) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    site place;
    if (!CHECK_GIVEN(&about, out, "out") || !check_point(&about, "the point", point) ||
        !find_site(&about, object.index, &place))
        return false;
    dio_point local = affine_undo_vector(&place.world, minus(point, place.world.origin));
    double x = local.x / terrain_of(&place)->width, z = local.z / terrain_of(&place)->depth;
    bool within = fabs(x) <= 0.5 + edge_rounding && fabs(z) <= 0.5 + edge_rounding;
    if (within) *out = ground_at(&place, fmin(fmax(x + 0.5, 0), 1), fmin(fmax(z + 0.5, 0), 1));
    return within;
}

/* From 0 up to 1, by SplitMix64 (Steele, Lea and Flood, 2014). */
static double next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

/* The sine of the slope is exact near level ground, where the cosine is not. */
static bool qualifies(const site *place, const dio_scatter_desc *desc, double most_sine,
                      const dio_ground *ground, double chance) {
    if (length_of(cross(widen(ground->normal), place->up)) > most_sine) return false;
    return !desc->density || chance < desc->density(ground, desc->user);
}

size_t dio_terrain_scatter(dio_scene *scene, dio_object object, const dio_scatter_desc *desc,
                           size_t count, dio_point *positions, dio_vec3 *normals) {
    if (!SCENE_HAS(scene, objects.ids, object)) return 0;
    subject about = about_object(scene, object.index);
    dio_scatter_desc given = desc ? *desc : (dio_scatter_desc){0};
    site place;
    if ((count > 0 && !CHECK_GIVEN(&about, positions, "the array of positions")) ||
        !CHECK_NOT_NEGATIVE(&about, "max_slope", given.max_slope) ||
        !find_site(&about, object.index, &place))
        return 0;

    bool any_slope = given.max_slope == 0 || given.max_slope >= DIO_PI / 2;
    double most_sine = any_slope ? INFINITY : sinf(given.max_slope);
    uint64_t random = given.seed;
    size_t found = 0;
    for (size_t tries = 0;
         found < count && tries < FIRST_TRIES + TRIES_A_SPOT * found && terrain_of(&place)->heights;
         tries++) {
        double u = next_random(&random), v = next_random(&random);
        dio_ground ground = ground_at(&place, u, v);
        if (!qualifies(&place, &given, most_sine, &ground, next_random(&random))) continue;
        if (normals) normals[found] = ground.normal;
        positions[found++] = ground.position;
    }
    return found;
}
