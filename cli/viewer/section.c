#include "viewer/section.h"

#include "support/points.h"
#include "viewer/status.h"

#include <math.h>

/* A capture's may have unused ones among them. */
uint32_t section_count(const viewer *v) {
    uint32_t count = DIO_MAX_SECTION_PLANES;
    while (count > 0 && dio_vec3_length(v->look.section.planes[count - 1].normal) == 0) count--;
    return count;
}

/* Or null. */
static dio_section_plane *newest(viewer *v) {
    return section_count(v) > 0 ? &v->look.section.planes[section_count(v) - 1] : NULL;
}

static bool is_in_use(const viewer *v, dio_vec3 axis) {
    for (uint32_t i = 0; i < section_count(v); i++)
        if (dio_vec3_dot(axis, dio_vec3_normalize(v->look.section.planes[i].normal)) > 0.999f)
            return true;
    return false;
}

void section_add(viewer *v, dio_point point) {
    static const dio_vec3 axes[] = {{0, 0, 1},  {1, 0, 0},  {0, 1, 0},
                                    {0, 0, -1}, {-1, 0, 0}, {0, -1, 0}};
    uint32_t count = section_count(v);
    if (count == DIO_MAX_SECTION_PLANES) {
        status_tell(v, "There can be only %u section planes", count);
        return;
    }
    dio_vec3 to_eye = dio_point_subtract(v->viewport.camera.eye, v->viewport.camera.target);
    float nearest = -INFINITY;
    for (const dio_vec3 *axis = axes; axis < axes + sizeof axes / sizeof *axes; axis++) {
        if (is_in_use(v, *axis) || dio_vec3_dot(*axis, to_eye) <= nearest) continue;
        nearest = dio_vec3_dot(*axis, to_eye);
        v->look.section.planes[count] = (dio_section_plane){point, *axis};
    }
}

void section_remove(viewer *v) {
    dio_section_plane *plane = newest(v);
    if (plane) *plane = (dio_section_plane){0};
}

void section_flip(viewer *v) {
    dio_section_plane *plane = newest(v);
    if (plane) plane->normal = dio_vec3_scale(plane->normal, -1);
}

bool section_has_gizmo(const viewer *v) {
    return v->selection.count == 0 && !v->feed && section_count(v) > 0;
}

/* Its local Z is the normal. */
void section_place_gizmo(viewer *v) {
    const dio_section_plane *plane = newest(v);
    if (!plane || v->gizmo.dragging) return;
    v->gizmo.shown = true;
    v->gizmo.frame = dio_affine_from_trs(
        plane->point, dio_quat_between((dio_vec3){0, 0, 1}, plane->normal), (dio_vec3){1, 1, 1});
}

void section_follow_gizmo(viewer *v, const dio_gizmo_change *change) {
    dio_section_plane *plane = newest(v);
    if (!plane || !change->changed) return;
    dio_vec3 axis = dio_point_subtract(change->axis, (dio_point){0});
    plane->point = point_add(plane->point, change->offset, 1);
    if (change->angle != 0)
        plane->normal = dio_quat_rotate(dio_rotation(axis, (float)change->angle), plane->normal);
}
