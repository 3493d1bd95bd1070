#include "ray_caster.h"

/* In pixels: eight steps of the 1/256 grid that rasterisers snap to. */
#define EDGE_MARGIN (1.0 / 32)

/* Of the depth, or of a metre if that is more: many roundings of a float. */
#define DEPTH_MARGIN 1e-4

enum { SPIRAL_RAYS = 500 };

/* An object in world space. */
typedef struct solid {
    uint32_t id;
    bool double_sided, mirrored;
    vector centre;
    double radius;
    size_t corner_count;
    vector *corners;
} solid;

typedef struct caster {
    dio_camera camera;
    const picture *picture;
    double near_clip, far_clip;
    size_t solid_count;
    solid *solids;
} caster;

typedef struct hit {
    uint32_t id;
    double depth;
} hit;

ray camera_ray(dio_camera camera, uint32_t width, uint32_t height, double x, double y) {
    vector ahead = unit(minus(camera.target, camera.eye));
    vector upward = length(widen(camera.up)) > 0 ? widen(camera.up) : (vector){0, 1, 0};
    vector right = unit(cross(ahead, upward)), up = cross(right, ahead);
    vector in_heights = plus(times(right, (x - width / 2.0) / height), times(up, 0.5 - y / height));
    if (camera.ortho_height > 0)
        return (ray){plus(camera.eye, times(in_heights, camera.ortho_height)), ahead};
    double fov = camera.fov > 0 ? camera.fov : DIO_PI / 3;
    return (ray){camera.eye, plus(ahead, times(in_heights, 2 * tan(fov / 2)))};
}

static double near_clip_of(dio_camera camera) {
    if (camera.near_clip != 0 || camera.ortho_height > 0) return camera.near_clip;
    return fmin(length(minus(camera.target, camera.eye)) / 1000, 0.01);
}

static bool is_shown(dio_scene *scene, dio_object object) {
    dio_object_desc desc = {.parent = object};
    while (!desc.hidden && !dio_is_null(desc.parent))
        assert_true(dio_object_get(scene, desc.parent, &desc));
    return !desc.hidden;
}

static solid make_solid(rig *r, dio_object object, const dio_object_desc *desc) {
    dio_mesh_desc mesh = {0};
    dio_material_desc material = {0};
    dio_affine world = {0};
    assert_true(dio_mesh_get(r->scene, desc->mesh, &mesh));
    assert_true(dio_object_world(r->scene, object, &world));
    if (!dio_is_null(desc->material)) dio_material_get(r->scene, desc->material, &material);

    vector x = widen(world.axes[0]), y = widen(world.axes[1]), z = widen(world.axes[2]);
    solid s = {.id = object.index,
               .double_sided = material.double_sided,
               .mirrored = dot(cross(x, y), z) < 0,
               .centre = world.origin,
               .corner_count = mesh.indices ? mesh.index_count : mesh.vertex_count};
    s.corners = rig_allocate(r, s.corner_count, sizeof *s.corners);
    for (size_t i = 0; i < s.corner_count; i++) {
        dio_vec3 local = mesh.positions[mesh.indices ? mesh.indices[i] : i];
        vector offset = plus(times(x, local.x), plus(times(y, local.y), times(z, local.z)));
        s.corners[i] = plus(s.centre, offset);
        s.radius = fmax(s.radius, length(offset));
    }
    return s;
}

static caster make_caster(rig *r, const picture *p, dio_camera camera) {
    uint32_t left = dio_scene_count(r->scene).objects;
    caster c = {.camera = camera,
                .picture = p,
                .near_clip = near_clip_of(camera),
                .far_clip = camera.far_clip > 0 ? camera.far_clip : INFINITY,
                .solids = rig_allocate(r, left, sizeof(solid))};
    for (uint32_t index = 1; left; index++) {
        dio_object object = dio_object_at(r->scene, index);
        if (dio_is_null(object)) continue;
        left--;
        dio_object_desc desc = {0};
        assert_true(dio_object_get(r->scene, object, &desc));
        if (!dio_is_null(desc.mesh) && is_shown(r->scene, object))
            c.solids[c.solid_count++] = make_solid(r, object, &desc);
    }
    return c;
}

/* Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection". Infinity for a miss. */
static double depth_of_triangle(const solid *s, const vector corners[3], ray line) {
    vector first = minus(corners[1], corners[0]), second = minus(corners[2], corners[0]);
    vector across = cross(line.direction, second);
    double facing = dot(first, across);
    if (facing == 0 || (!s->double_sided && (facing < 0) != s->mirrored)) return INFINITY;
    vector from_corner = minus(line.origin, corners[0]);
    double u = dot(from_corner, across) / facing;
    if (u < 0 || u > 1) return INFINITY;
    vector turned = cross(from_corner, first);
    double v = dot(line.direction, turned) / facing;
    return v < 0 || u + v > 1 ? INFINITY : dot(second, turned) / facing;
}

static hit cast(const caster *c, double x, double y) {
    ray line = camera_ray(c->camera, c->picture->width, c->picture->height, x, y);
    vector way = unit(line.direction);
    hit nearest = {0, INFINITY};
    for (const solid *s = c->solids; s < c->solids + c->solid_count; s++) {
        if (length(cross(minus(s->centre, line.origin), way)) > s->radius) continue;
        for (size_t i = 0; i < s->corner_count; i += 3) {
            double depth = depth_of_triangle(s, &s->corners[i], line);
            if (depth >= c->near_clip && depth <= c->far_clip && depth < nearest.depth)
                nearest = (hit){s->id, depth};
        }
    }
    return nearest;
}

/* Whether `seen` lies among the hits on its object, on a spiral out from the pixel's centre.
 * It is dense so as to find slivers, and the steep last part of an outline. */
static bool is_plausible(const caster *c, uint32_t x, uint32_t y, hit seen) {
    double nearest = INFINITY, farthest = -INFINITY;
    double margin = seen.id ? DEPTH_MARGIN * fmax(fabs(seen.depth), 1) : 0;
    for (int i = 0; i < SPIRAL_RAYS; i++) {
        double reach = EDGE_MARGIN * i / SPIRAL_RAYS, angle = i * DIO_PI * (3 - sqrt(5));
        hit h = cast(c, x + 0.5 + reach * cos(angle), y + 0.5 + reach * sin(angle));
        if (h.id != seen.id) continue;
        nearest = fmin(nearest, h.depth);
        farthest = fmax(farthest, h.depth);
        if (seen.depth >= nearest - margin && seen.depth <= farthest + margin) return true;
    }
    return false;
}

void check_rays(rig *r, const picture *p, dio_camera camera, const char *file, int line) {
    caster c = make_caster(r, p, camera);
    size_t wrong = 0;
    for (size_t i = 0; i < pixel_count(p); i++) {
        uint32_t x = (uint32_t)(i % p->width), y = (uint32_t)(i / p->width);
        hit seen = {p->ids[i], p->depth[i]};
        if (is_plausible(&c, x, y, seen) || wrong++ >= 3) continue;
        hit wanted = cast(&c, x + 0.5, y + 0.5);
        print_error("pixel %u, %u has id %u at %.9g, but its ray meets id %u at %.9g\n", x, y,
                    seen.id, seen.depth, wanted.id, wanted.depth);
    }
    if (wrong) fail_with_picture(p, file, line, "%zu pixels disagree with their rays", wrong);
}
