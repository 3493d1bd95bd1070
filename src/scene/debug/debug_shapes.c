/* Debug shapes, built from the few kinds that a packet has. */
#include "base/camera.h"
#include "scene/state.h"

enum {
    ARROW_SPOKES = 4,
    CONE_SPOKES = 8,
    ARROW_SHAPES = 2 + ARROW_SPOKES,
    CAPSULE_SHAPES = 10,
    BOX_EDGES = 12
};

#define CHECK_POINT(ink, what, point) check_point(&(ink).list->about, what, point)
#define CHECK_LENGTH(ink, what, length)                                                            \
    settle_lengths(&(ink).list->about, what, (float *)&(length), sizeof(length))

/* A length that a tween has taken below zero becomes zero. */
static ALWAYS_INLINE bool settle_lengths(const subject *about, const char *what, float *lengths,
                                         size_t size) {
    if (!check_floats(about, what, lengths, size, -FLT_MAX, MAX_SCALE)) return false;
    for (size_t i = 0; i < size / sizeof *lengths; i++) lengths[i] = MAX(lengths[i], 0);
    return true;
}

/* For shapes worked out from points, which may be finite and yet too far apart. */
static bool check_and_finish(const pen *ink) {
    for (const dio_packet_shape *shape = ink->draft; shape < ink->draft + ink->count; shape++)
        if (!floats_within(shape->axes, sizeof shape->axes, MAX_SCALE) ||
            !points_are_finite(&shape->origin, 1))
            return REFUSE(&ink->list->about, DIO_ERROR_ARGUMENT, "the shape is more than %g across",
                          MAX_SCALE);
    return pen_finish(ink);
}

static bool check_affine(const subject *about, const dio_affine *transform) {
    return CHECK_GIVEN(about, transform, "the transform") &&
           check_point(about, "transform origin", transform->origin) &&
           CHECK_RANGE(about, "transform", transform->axes, -MAX_SCALE, MAX_SCALE);
}

static void add_line(pen *ink, dio_point from, dio_point to) {
    pen_add(ink, DIO_SHAPE_LINE, from)[0] = narrow(minus(to, from));
}

static void add_arc(pen *ink, dio_shape_kind kind, dio_point center, dio_point a, dio_point b) {
    dio_vec3 *axes = pen_add(ink, kind, center);
    axes[0] = narrow(a);
    axes[1] = narrow(b);
}

/* Two radii of a circle at right angles to each other, and a third along its normal. */
typedef struct ring {
    dio_point a, b, normal;
} ring;

static ring ring_around(dio_point direction, double radius) {
    dio_point normal = unit_or(direction, world_axis(1));
    /* Starting from an axis that is far from the normal keeps the radii exact. */
    dio_point a = unit_or(across(world_axis(fabs(normal.x) < 0.9 ? 0 : 2), normal), world_axis(0));
    return (ring){times(a, radius), times(cross(normal, a), radius), times(normal, radius)};
}

static dio_point ring_spoke(const ring *around, int spoke, int spoke_count) {
    double angle = 2 * DIO_PI * spoke / spoke_count;
    return plus(times(around->a, cos(angle)), times(around->b, sin(angle)));
}

static void add_cone(pen *ink, dio_point tip, dio_point base, double radius, int spoke_count) {
    ring around = ring_around(minus(tip, base), radius);
    add_arc(ink, DIO_SHAPE_CIRCLE, base, around.a, around.b);
    for (int i = 0; i < spoke_count; i++)
        add_line(ink, tip, plus(base, ring_spoke(&around, i, spoke_count)));
}

/* Its head is a cone, which shows barbs from the side and a ring from either end. */
static void add_arrow(pen *ink, dio_point from, dio_point to) {
    dio_point head = times(minus(to, from), 0.2);
    add_line(ink, from, to);
    add_cone(ink, to, minus(to, head), 0.35 * length_of(head), ARROW_SPOKES);
}

bool dio_debug_line(dio_debug *list, dio_point from, dio_point to, const dio_debug_style *style) {
    pen ink;
    if (!pen_begin(&ink, list, 1, style) || !CHECK_POINT(ink, "line start", from) ||
        !CHECK_POINT(ink, "line end", to))
        return false;
    add_line(&ink, from, to);
    return check_and_finish(&ink);
}

bool dio_debug_polyline(dio_debug *list, size_t count, const dio_point *points, bool closed,
                        const dio_debug_style *style) {
    size_t lines = count == 0 || (closed && count > 2) ? count : count - 1;
    pen ink;
    if (!pen_begin(&ink, list, lines, style) ||
        (count > 0 && !CHECK_GIVEN(&list->about, points, "the array of points")))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!points_are_finite(&points[i], 1))
            return REFUSE(&list->about, DIO_ERROR_ARGUMENT, "polyline point %zu is not finite", i);
    for (size_t i = 0; i < lines; i++) add_line(&ink, points[i], points[i + 1 < count ? i + 1 : 0]);
    return check_and_finish(&ink);
}

bool dio_debug_arrow(dio_debug *list, dio_point from, dio_point to, const dio_debug_style *style) {
    pen ink;
    if (!pen_begin(&ink, list, ARROW_SHAPES, style) || !CHECK_POINT(ink, "arrow start", from) ||
        !CHECK_POINT(ink, "arrow end", to))
        return false;
    add_arrow(&ink, from, to);
    return check_and_finish(&ink);
}

bool dio_debug_cross(dio_debug *list, dio_point center, float size, const dio_debug_style *style) {
    pen ink;
    if (!pen_begin(&ink, list, 3, style) || !CHECK_POINT(ink, "cross center", center) ||
        !CHECK_LENGTH(ink, "cross size", size))
        return false;
    for (int i = 0; i < 3; i++) {
        dio_point half = times(world_axis(i), 0.5 * size);
        add_line(&ink, minus(center, half), plus(center, half));
    }
    return check_and_finish(&ink);
}

bool dio_debug_axes(dio_debug *list, const dio_affine *transform, float size,
                    const dio_debug_style *style) {
    static const dio_rgb colors[3] = {{1, 0.03f, 0.03f}, {0.03f, 0.8f, 0.03f}, {0.03f, 0.15f, 1}};
    pen ink;
    if (!pen_begin(&ink, list, 3 * ARROW_SHAPES, style) || !check_affine(&list->about, transform) ||
        !CHECK_LENGTH(ink, "size of axes", size))
        return false;
    for (int i = 0; i < 3; i++) {
        ink.color = (dio_rgba){colors[i].r, colors[i].g, colors[i].b, ink.color.a};
        add_arrow(&ink, transform->origin, affine_point(transform, times(world_axis(i), size)));
    }
    return check_and_finish(&ink);
}

bool dio_debug_box(dio_debug *list, dio_point center, dio_quat rotation, dio_vec3 size,
                   const dio_debug_style *style) {
    dio_quat turn = quat_argument(&rotation);
    pen ink;
    if (!pen_begin(&ink, list, 1, style) || !CHECK_POINT(ink, "box center", center) ||
        !CHECK_FINITE(&list->about, "box rotation", turn) || !CHECK_LENGTH(ink, "box size", size))
        return false;
    dio_vec3 half = {size.x / 2, size.y / 2, size.z / 2};
    pose_axes(turn, half, pen_add(&ink, DIO_SHAPE_BOX, center));
    return pen_finish(&ink);
}

bool dio_debug_affine_box(dio_debug *list, const dio_affine *transform,
                          const dio_debug_style *style) {
    pen ink;
    if (!pen_begin(&ink, list, 1, style) || !check_affine(&list->about, transform)) return false;
    dio_vec3 *axes = pen_add(&ink, DIO_SHAPE_BOX, transform->origin);
    for (int i = 0; i < 3; i++) axes[i] = narrow(times(widen(transform->axes[i]), 0.5));
    return pen_finish(&ink);
}

bool dio_debug_bounds(dio_scene *scene, dio_object object, const dio_debug_style *style) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    dio_bounds bounds = dio_object_bounds(scene, object);
    if (bounds.min.x > bounds.max.x) return !style || check_style(&scene->debug.about, style);
    return dio_debug_box(&scene->debug, times(plus(bounds.min, bounds.max), 0.5), (dio_quat){0},
                         narrow(minus(bounds.max, bounds.min)), style);
}

bool dio_debug_skeleton(dio_scene *scene, dio_object character, const dio_debug_style *style) {
    subject about;
    uint32_t index = character_of(scene, character, &about);
    pen ink;
    if (!index || !pen_begin(&ink, &scene->debug, character_rig(scene, index)->joint_count, style))
        return false;
    dio_affine world = object_world(scene, character.index);
    const stored_rig *rig = character_pose(scene, index);
    for (uint32_t joint = 0; joint < rig->joint_count; joint++) {
        uint32_t parent = rig->joints[joint].parent;
        if (parent != DIO_NO_JOINT)
            add_line(&ink, affine_point(&world, rig_output(rig, parent).origin),
                     affine_point(&world, rig_output(rig, joint).origin));
    }
    return check_and_finish(&ink);
}

bool dio_debug_sphere(dio_debug *list, dio_point center, float radius,
                      const dio_debug_style *style) {
    pen ink;
    if (!pen_begin(&ink, list, 1, style) || !CHECK_POINT(ink, "sphere center", center) ||
        !CHECK_LENGTH(ink, "sphere radius", radius))
        return false;
    pen_add(&ink, DIO_SHAPE_BUBBLE, center)->x = radius;
    return pen_finish(&ink);
}

bool dio_debug_wire_sphere(dio_debug *list, dio_point center, float radius,
                           const dio_debug_style *style) {
    pen ink;
    if (!pen_begin(&ink, list, 3, style) || !CHECK_POINT(ink, "wire sphere center", center) ||
        !CHECK_LENGTH(ink, "wire sphere radius", radius))
        return false;
    for (int i = 0; i < 3; i++)
        add_arc(&ink, DIO_SHAPE_CIRCLE, center, times(world_axis(i), radius),
                times(world_axis((i + 1) % 3), radius));
    return pen_finish(&ink);
}

bool dio_debug_circle(dio_debug *list, dio_point center, dio_vec3 normal, float radius,
                      const dio_debug_style *style) {
    pen ink;
    if (!pen_begin(&ink, list, 1, style) || !CHECK_POINT(ink, "circle center", center) ||
        !CHECK_FINITE(&list->about, "circle normal", normal) ||
        !CHECK_LENGTH(ink, "circle radius", radius))
        return false;
    ring around = ring_around(widen(normal), radius);
    add_arc(&ink, DIO_SHAPE_CIRCLE, center, around.a, around.b);
    return pen_finish(&ink);
}

static void add_dome(pen *ink, dio_point center, const ring *around, dio_point outward) {
    add_arc(ink, DIO_SHAPE_CIRCLE, center, around->a, around->b);
    add_arc(ink, DIO_SHAPE_HALF_CIRCLE, center, around->a, outward);
    add_arc(ink, DIO_SHAPE_HALF_CIRCLE, center, around->b, outward);
}

bool dio_debug_capsule(dio_debug *list, dio_point from, dio_point to, float radius,
                       const dio_debug_style *style) {
    pen ink;
    if (!pen_begin(&ink, list, CAPSULE_SHAPES, style) || !CHECK_POINT(ink, "capsule start", from) ||
        !CHECK_POINT(ink, "capsule end", to) || !CHECK_LENGTH(ink, "capsule radius", radius))
        return false;
    ring around = ring_around(minus(to, from), radius);
    add_dome(&ink, from, &around, times(around.normal, -1));
    add_dome(&ink, to, &around, around.normal);
    for (int i = 0; i < 4; i++) {
        dio_point spoke = ring_spoke(&around, i, 4);
        add_line(&ink, plus(from, spoke), plus(to, spoke));
    }
    return check_and_finish(&ink);
}

bool dio_debug_cone(dio_debug *list, dio_point tip, dio_point base, float radius,
                    const dio_debug_style *style) {
    pen ink;
    if (!pen_begin(&ink, list, 1 + CONE_SPOKES, style) || !CHECK_POINT(ink, "cone tip", tip) ||
        !CHECK_POINT(ink, "cone base", base) || !CHECK_LENGTH(ink, "cone radius", radius))
        return false;
    add_cone(&ink, tip, base, radius, CONE_SPOKES);
    return check_and_finish(&ink);
}

bool dio_debug_screen_rectangle(dio_debug *list, dio_vec2 place, dio_vec2 offset, dio_vec2 size,
                                const dio_debug_style *style) {
    pen ink;
    if (!pen_begin(&ink, list, 1, style) || !CHECK_FINITE(&list->about, "rectangle place", place) ||
        !CHECK_RANGE(&list->about, "rectangle offset", offset, -FARTHEST_PIXEL, FARTHEST_PIXEL) ||
        !CHECK_RANGE(&list->about, "rectangle size", size, 0, FARTHEST_PIXEL))
        return false;
    ink.on_top = true;
    dio_vec3 *axes = pen_add(&ink, DIO_SHAPE_SCREEN_RECTANGLE, (dio_point){place.x, place.y});
    axes[0] = (dio_vec3){roundf(offset.x), roundf(offset.y)};
    axes[1] = (dio_vec3){roundf(size.x), roundf(size.y)};
    return pen_finish(&ink);
}

/* The corners, in order round the view, of what a camera sees at `depth`. */
static void view_corners(const dio_camera *camera, float aspect, double depth,
                         dio_point corners[4]) {
    dio_point ahead = unit_or(minus(camera->target, camera->eye), (dio_point){0, 0, -1});
    dio_point right = camera_right(camera, ahead, false);
    dio_point up = cross(right, ahead);
    camera_window seen = camera_window_of(camera, (dio_intrinsics){0}, aspect, 1);
    double scale = camera->ortho_height > 0 ? 1 : depth;
    dio_point middle = step_along(camera->eye, ahead, depth);
    dio_point x = times(right, scale * seen.width / 2), y = times(up, scale * seen.height / 2);
    for (int i = 0; i < 4; i++)
        corners[i] = plus(middle, plus(times(x, i % 3 ? 1 : -1), times(y, i < 2 ? -1 : 1)));
}

bool dio_debug_frustum(dio_debug *list, const dio_camera *camera, float aspect,
                       const dio_debug_style *style) {
    pen ink;
    if (!pen_begin(&ink, list, BOX_EDGES, style) ||
        !CHECK_GIVEN(&list->about, camera, "the camera") || !check_camera(&list->about, camera) ||
        !CHECK_RANGE(&list->about, "aspect", aspect, FLT_MIN, FLT_MAX))
        return false;
    double distance = length_of(minus(camera->target, camera->eye));
    double usual_near = camera->ortho_height > 0 ? 0 : fmin(distance / 1000, 0.01);
    dio_point near[4], far[4];
    view_corners(camera, aspect, camera->near_clip != 0 ? camera->near_clip : usual_near, near);
    view_corners(camera, aspect, camera->far_clip > 0 ? camera->far_clip : distance, far);
    for (int i = 0; i < 4; i++) {
        add_line(&ink, near[i], near[(i + 1) % 4]);
        add_line(&ink, far[i], far[(i + 1) % 4]);
        add_line(&ink, near[i], far[i]);
    }
    return check_and_finish(&ink);
}
