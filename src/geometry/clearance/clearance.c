/* Casts a short ray each way from each sample of the smaller surface, with the intersection test of
 * Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", 1997. */
#include "geometry/clearance/clearance.h"

#include "geometry/meshlets/meshlets.h"

/* Fewer are taken for surfaces that only happen to graze each other. */
enum { FEWEST_CONTACTS = 4 };

/* In a tangle of long triangles every box is near every ray, so a ray gives up after this many. */
enum { MOST_MESHLETS_A_RAY = 32 };

/* The cosine of 25 degrees. Surfaces that cross more steeply only shift the line where they meet.
 */
#define LEAST_PARALLEL 0.9

/* Each of the two layers may stray by twice its error: see measure_error. */
#define GAP_PER_ERROR 4

/* As a share of the ray's length, the distance within which a sample finds its own triangle. */
#define SELF_DISTANCE 1e-7

/* From `middle - half` to `middle + half`, in the space of the mesh that it is cast at. */
typedef struct segment {
    dio_point middle, half;
    dio_point normal;      /* that a triangle must be parallel to, */
    const dio_point *axes; /* in the space that has these axes in the mesh's */
    double least_cosine;
    bool either_facing;    /* a triangle that faces the other way counts too */
    double least_distance; /* in units of `half` */
} segment;

typedef struct hit {
    double distance; /* from the middle, in units of `half`. Infinite: nothing was hit */
    double cosine;
    dio_point normal; /* of the triangle */
} hit;

static void try_triangle(const segment *ray, const dio_point corners[3], hit *nearest) {
    dio_point first = minus(corners[1], corners[0]), second = minus(corners[2], corners[0]);
    dio_point normal = cross(first, second), away = minus(ray->middle, corners[0]);
    dio_point turned = cross(ray->half, away);
    double along = dot(ray->half, normal), sign = along < 0 ? -1 : 1;
    double u = sign * dot(second, turned), v = -sign * dot(first, turned);
    if (!(u >= 0 && v >= 0 && u + v <= sign * along) || along == 0) return;

    double distance = -dot(away, normal) / along, size = fabs(distance);
    if (size > 1 || size < ray->least_distance || size >= fabs(nearest->distance)) return;
    double cosine = dot(ray->normal, unit(dots(ray->axes, normal)));
    if (ray->either_facing) cosine = fabs(cosine);
    if (cosine >= ray->least_cosine) *nearest = (hit){distance, cosine, unit(normal)};
}

static void try_meshlet(const geometry *mesh, size_t m, const segment *ray, hit *nearest) {
    const gpu_meshlet *meshlet = &mesh->meshlets.items[m];
    for (size_t t = 0; t < meshlet->triangle_count; t++) {
        dio_point corners[3];
        meshlet_triangle(mesh, meshlet, t, corners);
        try_triangle(ray, corners, nearest);
    }
}

static hit cast_at_finest(const surface_index *index, const segment *ray) {
    bvh_query query;
    bvh_query_segment(&index->meshlets, vector_of_point(ray->middle), vector_of_point(ray->half),
                      &query);
    hit nearest = {INFINITY};
    span leaf;
    for (int tried = 0; tried < MOST_MESHLETS_A_RAY && bvh_next(&query, &leaf); tried++)
        try_meshlet(index->mesh, leaf.begin, ray, &nearest);
    return nearest;
}

static hit cast_at_level(const geometry *mesh, gpu_level level, const segment *ray) {
    box bounds = box_empty();
    box_include(&bounds, vector_of_point(minus(ray->middle, ray->half)));
    box_include(&bounds, vector_of_point(plus(ray->middle, ray->half)));
    hit nearest = {INFINITY};
    for (size_t m = level.first_meshlet; m < level.first_meshlet + level.meshlet_count; m++)
        if (boxes_touch(bounds, meshlet_box(&mesh->meshlets.items[m])))
            try_meshlet(mesh, m, ray, &nearest);
    return nearest;
}

/* A point of one layer, in its own space. */
typedef struct layer_point {
    dio_point position, normal;
    double gap, slope; /* to the other layer */
} layer_point;

/* A level's error is that of its worst point, so most of it lies far closer. It may stray by half
 * the gap or, where the layers cross, by what shifts their meeting no farther than its error. */
static bool strays_too_far(const geometry *mesh, gpu_level level, const layer_point *point) {
    transform same = translation((dio_point){0});
    double tolerated = fmax(point->gap / 2, point->slope * level.error);
    segment ray = {point->position, times(point->normal, tolerated), point->normal, same.axes};
    return isinf(cast_at_level(mesh, level, &ray).distance);
}

/* Only a mesh without groups keeps its coarser levels on the CPU: see geometry_trim. */
static contact contact_at(const geometry *mesh, const layer_point *point, double radius,
                          double side) {
    contact made = {vector_of_point(point->position), (float)radius, (float)side,
                    (float)(point->gap / GAP_PER_ERROR)};
    for (size_t l = 1; l < mesh->levels.count; l++) {
        gpu_level level = mesh->levels.items[l];
        if (made.clearance < level.error &&
            (mesh->groups.count > 0 || strays_too_far(mesh, level, point)))
            made.unsafe_levels |= 1u << l;
    }
    return made;
}

typedef struct search {
    const surface_index *smaller, *larger;
    transform larger_from_smaller;
    bool within_mesh;
} search;

static double largest_stretch(const transform *by) {
    return fmax(length_of(by->axes[0]), fmax(length_of(by->axes[1]), length_of(by->axes[2])));
}

static bool try_sample(const search *s, const surface_sample *sample, contact_list out[2]) {
    const transform *placed = &s->larger_from_smaller;
    double reach = OVERLAP_REACH * (double)s->smaller->mesh->own_size;
    dio_point normal = widen(sample->normal);
    segment ray = {.middle = transformed(placed, sample->position),
                   .half = combined(placed->axes, times(normal, reach)),
                   .normal = normal,
                   .axes = placed->axes,
                   .least_cosine = LEAST_PARALLEL,
                   .either_facing = s->smaller->is_sheet,
                   .least_distance = s->within_mesh ? SELF_DISTANCE : 0};
    hit found = cast_at_finest(s->larger, &ray);
    if (isinf(found.distance)) return true;

    /* A convex surface shows a quarter of its area. */
    double side = sqrt(sample->share * s->smaller->area / (s->smaller->is_sheet ? 1 : 4));
    double slope = tan(acos(fmin(found.cosine, 1)));
    layer_point own = {sample->position, normal, fabs(found.distance) * reach * found.cosine,
                       slope};
    if (!ARRAY_PUSH(&out[0], contact_at(s->smaller->mesh, &own, sample->radius, side)))
        return false;
    if (s->within_mesh) return true; /* the other layer has samples of its own */

    double stretch = largest_stretch(placed);
    layer_point other = {step_along(ray.middle, ray.half, found.distance), found.normal,
                         fabs(found.distance * dot(ray.half, found.normal)), slope};
    return ARRAY_PUSH(
        &out[1], contact_at(s->larger->mesh, &other, sample->radius * stretch, side * stretch));
}

bool contacts_find(const surface_index *smaller, const surface_index *larger,
                   const transform *larger_from_smaller, contact_list out[2]) {
    search s = {smaller, larger,
                larger_from_smaller ? *larger_from_smaller : translation((dio_point){0}),
                !larger_from_smaller};
    for (size_t i = 0; i < smaller->samples.count; i++)
        if (!try_sample(&s, &smaller->samples.items[i], out)) return false;
    if (out[0].count < FEWEST_CONTACTS) out[0].count = out[1].count = 0;
    return true;
}
