#include "ray_caster.h"

#include "blends.h"

#include <stdlib.h>

/* In pixels: eight steps of the 1/256 grid that rasterisers snap to. */
#define EDGE_MARGIN (1.0 / 32)

/* Of the depth, or of a metre if that is more: many roundings of a float. */
#define DEPTH_MARGIN 1e-4

enum { SPIRAL_RAYS = 500 };

/* An object or a billboard in world space. */
typedef struct solid {
    uint32_t id;
    bool double_sided, mirrored, additive;
    dio_rgba color;
    vector centre;
    double radius;
    size_t corner_count;
    vector *corners;
} solid;

typedef struct crossing {
    const solid *solid;
    double depth;
} crossing;

typedef struct caster {
    dio_camera camera;
    const picture *picture;
    double near_clip, far_clip, levels;
    size_t solid_count;
    solid *solids;
    crossing *crossings; /* room for one with every triangle */
} caster;

typedef struct hit {
    uint32_t id;
    double depth;
    dio_rgb color;
} hit;

typedef struct basis {
    vector right, up, ahead;
} basis;

static basis basis_of(dio_camera camera) {
    vector ahead = unit(minus(camera.target, camera.eye));
    vector upward = length_of(widen(camera.up)) > 0 ? widen(camera.up) : (vector){0, 1, 0};
    vector right = unit(cross(ahead, upward));
    return (basis){right, cross(right, ahead), ahead};
}

/* The metres from the top of the view to its bottom, at a depth. */
static double view_height(dio_camera camera, double depth) {
    if (camera.ortho_height > 0) return camera.ortho_height;
    return 2 * depth * tan((camera.fov > 0 ? camera.fov : DIO_PI / 3) / 2);
}

ray camera_ray(dio_camera camera, uint32_t width, uint32_t height, double x, double y) {
    basis view = basis_of(camera);
    vector in_heights =
        plus(times(view.right, (x - width / 2.0) / height), times(view.up, 0.5 - y / height));
    vector aside = times(in_heights, view_height(camera, 1));
    if (camera.ortho_height > 0) return (ray){plus(camera.eye, aside), view.ahead};
    return (ray){camera.eye, plus(view.ahead, aside)};
}

vector place_in_view(dio_camera camera, uint32_t width, uint32_t height, vector point) {
    basis view = basis_of(camera);
    vector offset = minus(point, camera.eye);
    double scale = height / view_height(camera, dot(offset, view.ahead));
    return (vector){width / 2.0 + scale * dot(offset, view.right),
                    height / 2.0 - scale * dot(offset, view.up), 0};
}

static double near_clip_of(dio_camera camera) {
    if (camera.near_clip != 0 || camera.ortho_height > 0) return camera.near_clip;
    return fmin(length_of(minus(camera.target, camera.eye)) / 1000, 0.01);
}

static bool is_shown(dio_scene *scene, dio_object object) {
    dio_object_desc desc = {.parent = object};
    while (!desc.hidden && !dio_is_null(desc.parent))
        assert_true(dio_object_get(scene, desc.parent, &desc));
    return !desc.hidden;
}

static vector turned_by(const dio_affine *world, vector local) {
    return plus(times(widen(world->axes[0]), local.x),
                plus(times(widen(world->axes[1]), local.y), times(widen(world->axes[2]), local.z)));
}

static void set_corner(solid *s, size_t corner, vector offset) {
    s->corners[corner] = plus(s->centre, offset);
    s->radius = fmax(s->radius, length_of(offset));
}

static solid make_solid(rig *r, dio_object object, const dio_object_desc *desc) {
    dio_mesh_desc mesh = {0};
    dio_material_desc material = {0};
    dio_affine world = {0};
    assert_true(dio_mesh_get(r->scene, desc->mesh, &mesh));
    assert_true(dio_object_world(r->scene, object, &world));
    if (!dio_is_null(desc->material)) dio_material_get(r->scene, desc->material, &material);
    if (material.alpha_mode != DIO_ALPHA_BLEND) material.color.a = 1;

    vector x = widen(world.axes[0]), y = widen(world.axes[1]), z = widen(world.axes[2]);
    solid s = {.id = object.index,
               .double_sided = material.double_sided,
               .mirrored = dot(cross(x, y), z) < 0,
               .color = material.color,
               .centre = world.origin,
               .corner_count = mesh.indices ? mesh.index_count : mesh.vertex_count};
    s.corners = rig_allocate(r, s.corner_count, sizeof *s.corners);
    for (size_t i = 0; i < s.corner_count; i++) {
        dio_vec3 local = mesh.positions[mesh.indices ? mesh.indices[i] : i];
        set_corner(&s, i, turned_by(&world, widen(local)));
    }
    return s;
}

/* The picture's right and up before it is rolled, each one unit of its size long. */
static basis face_eye(const caster *c, const dio_sprite_desc *sprite, vector position,
                      vector axis) {
    basis b = basis_of(c->camera);
    vector from_eye = minus(position, c->camera.eye);
    if (sprite->facing != DIO_FACING_CAMERA) {
        b.up = sprite->facing == DIO_FACING_AXIS ? unit(axis) : (vector){0, 1, 0};
        b.right = unit(cross(c->camera.ortho_height > 0 ? b.ahead : from_eye, b.up));
    }
    double per_pixel = view_height(c->camera, dot(from_eye, b.ahead)) / c->picture->height;
    double scale = sprite->pixel_size ? per_pixel : 1;
    return (basis){times(b.right, scale), times(b.up, scale)};
}

static dio_rgba billboard_color(const dio_sprite_desc *sprite, dio_rgba tint) {
    float alpha =
        sprite->blending == DIO_BLENDING_CUTOUT ? (float)(tint.a >= sprite->alpha_cutoff) : tint.a;
    return (dio_rgba){tint.r * sprite->color.r, tint.g * sprite->color.g, tint.b * sprite->color.b,
                      alpha};
}

static solid make_card(rig *r, const caster *c, dio_billboard billboard,
                       const dio_billboard_desc *desc) {
    dio_sprite_desc sprite = {0};
    dio_affine world = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    assert_true(dio_sprite_get(r->scene, desc->sprite, &sprite));
    if (!dio_is_null(desc->parent)) dio_object_world(r->scene, desc->parent, &world);

    const dio_vec2 square[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    solid s = {.id = id_of(billboard),
               .double_sided = true,
               .additive = sprite.blending == DIO_BLENDING_ADDITIVE,
               .color = billboard_color(&sprite, desc->tint),
               .centre = plus(world.origin, turned_by(&world, desc->position)),
               .corner_count = COUNT_OF(square),
               .corners = rig_allocate(r, COUNT_OF(square), sizeof(vector))};
    vector axis = length_of(widen(desc->axis)) > 0 ? widen(desc->axis) : (vector){0, 1, 0};
    basis b = face_eye(c, &sprite, s.centre, turned_by(&world, axis));
    double cosine = cosf(desc->roll), sine = sinf(desc->roll);
    for (size_t i = 0; i < s.corner_count; i++) {
        double x = (square[i].x / 2 - sprite.pivot.x) * desc->size.x;
        double y = (square[i].y / 2 - sprite.pivot.y) * desc->size.y;
        set_corner(&s, i,
                   plus(times(b.right, x * cosine - y * sine), times(b.up, x * sine + y * cosine)));
    }
    return s;
}

static void gather_objects(rig *r, caster *c) {
    for (uint32_t index = 1, left = dio_scene_count(r->scene).objects; left; index++) {
        dio_object object = dio_object_at(r->scene, index);
        if (dio_is_null(object)) continue;
        left--;
        dio_object_desc desc = {0};
        assert_true(dio_object_get(r->scene, object, &desc));
        if (!dio_is_null(desc.mesh) && is_shown(r->scene, object))
            c->solids[c->solid_count++] = make_solid(r, object, &desc);
    }
}

static void gather_billboards(rig *r, caster *c) {
    for (uint32_t index = 1, left = dio_scene_count(r->scene).billboards; left; index++) {
        dio_billboard billboard = dio_billboard_at(r->scene, index);
        if (dio_is_null(billboard)) continue;
        left--;
        dio_billboard_desc desc = {0};
        assert_true(dio_billboard_get(r->scene, billboard, &desc));
        if (!desc.hidden && is_shown(r->scene, desc.parent))
            c->solids[c->solid_count++] = make_card(r, c, billboard, &desc);
    }
}

static caster make_caster(rig *r, const picture *p, dio_camera camera, double levels) {
    dio_scene_counts counts = dio_scene_count(r->scene);
    caster c = {.camera = camera,
                .picture = p,
                .near_clip = near_clip_of(camera),
                .far_clip = camera.far_clip > 0 ? camera.far_clip : INFINITY,
                .levels = levels,
                .solids = rig_allocate(r, counts.objects + counts.billboards, sizeof(solid))};
    gather_objects(r, &c);
    gather_billboards(r, &c);
    size_t triangles = 0;
    for (size_t i = 0; i < c.solid_count; i++) triangles += c.solids[i].corner_count / 3;
    c.crossings = rig_allocate(r, triangles, sizeof *c.crossings);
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

static size_t find_crossings(const caster *c, ray line) {
    vector way = unit(line.direction);
    size_t count = 0;
    for (const solid *s = c->solids; s < c->solids + c->solid_count; s++) {
        if (length_of(cross(minus(s->centre, line.origin), way)) > s->radius) continue;
        for (size_t i = 0; i < s->corner_count; i += 3) {
            double depth = depth_of_triangle(s, &s->corners[i], line);
            if (depth >= c->near_clip && depth <= c->far_clip && depth < INFINITY)
                c->crossings[count++] = (crossing){s, depth};
        }
    }
    return count;
}

static int farthest_first(const void *a, const void *b) {
    double p = ((const crossing *)a)->depth, q = ((const crossing *)b)->depth;
    return (p < q) - (p > q);
}

static hit cast(const caster *c, double x, double y) {
    ray line = camera_ray(c->camera, c->picture->width, c->picture->height, x, y);
    size_t count = find_crossings(c, line);
    qsort(c->crossings, count, sizeof *c->crossings, farthest_first);
    hit seen = {0, INFINITY};
    for (const crossing *at = c->crossings; at < c->crossings + count; at++) {
        const solid *s = at->solid;
        seen.color = s->additive ? added(s->color, seen.color) : over(s->color, seen.color);
        if (!s->additive && s->color.a >= 0.5f) seen = (hit){s->id, at->depth, seen.color};
    }
    return seen;
}

static double levels_between(dio_rgb a, dio_rgb b) {
    return fmax(
        fabs(srgb_level(a.r) - srgb_level(b.r)),
        fmax(fabs(srgb_level(a.g) - srgb_level(b.g)), fabs(srgb_level(a.b) - srgb_level(b.b))));
}

/* Whether `seen` lies among the hits on its object, on a spiral out from the pixel's centre.
 * It is dense so as to find slivers, and the steep last part of an outline. */
static bool is_plausible(const caster *c, uint32_t x, uint32_t y, hit seen) {
    double nearest = INFINITY, farthest = -INFINITY;
    double margin = seen.id ? DEPTH_MARGIN * fmax(fabs(seen.depth), 1) : 0;
    bool color_found = false;
    for (int i = 0; i < SPIRAL_RAYS; i++) {
        double reach = EDGE_MARGIN * i / SPIRAL_RAYS, angle = i * DIO_PI * (3 - sqrt(5));
        hit h = cast(c, x + 0.5 + reach * cos(angle), y + 0.5 + reach * sin(angle));
        color_found = color_found || levels_between(h.color, seen.color) <= c->levels;
        if (h.id != seen.id) continue;
        nearest = fmin(nearest, h.depth);
        farthest = fmax(farthest, h.depth);
        if (color_found && seen.depth >= nearest - margin && seen.depth <= farthest + margin)
            return true;
    }
    return false;
}

static void print_hit(const char *role, hit h) {
    print_error("  %s id %u at %.9g, colour %.1f %.1f %.1f\n", role, h.id, h.depth,
                srgb_level(h.color.r), srgb_level(h.color.g), srgb_level(h.color.b));
}

void check_rays(rig *r, const picture *p, dio_camera camera, double levels, const char *file,
                int line) {
    caster c = make_caster(r, p, camera, levels);
    size_t wrong = 0;
    for (size_t i = 0; i < pixel_count(p); i++) {
        uint32_t x = (uint32_t)(i % p->width), y = (uint32_t)(i / p->width);
        hit seen = {p->ids[i], p->depth[i], linear_color(p->color[i])};
        if (is_plausible(&c, x, y, seen) || wrong++ >= 3) continue;
        print_error("pixel %u, %u\n", x, y);
        print_hit("has", seen);
        print_hit("but its ray meets", cast(&c, x + 0.5, y + 0.5));
    }
    if (wrong) fail_with_picture(p, file, line, "%zu pixels disagree with their rays", wrong);
}
