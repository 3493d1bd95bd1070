/* Normals from smoothing groups. Faces are weighted by their angles, as in Thürmer and Wüthrich,
 * "Computing Vertex Normals from Polygonal Facets", 1998. */
#include "assets/obj/content.h"
#include "base/vector.h"

#include <diorama/memory.h>

#include <assert.h>

/* A bound on the search at one position, which keeps the work linear. */
enum { MAX_GROUPS_AT_POSITION = 32 };

/* What goes with each normal that is made. */
typedef struct made_normal {
    uint32_t smoothing_group;
    uint32_t previous; /* the index of the one made before it at the same position */
} made_normal;

typedef struct smoother {
    obj_content *content;
    size_t stated_count; /* of the file's own normals, which come first */
    ARRAY(made_normal) made;
    uint32_t *latest; /* for each position, the index of the last normal made there */
} smoother;

static dio_point position_of(const smoother *s, const obj_corner *corner) {
    return s->content->positions.items[corner->position - 1];
}

static dio_point face_normal(const smoother *s, const obj_corner *corners, size_t count) {
    dio_point sum = {0}, from = position_of(s, corners);
    for (size_t i = 2; i < count; i++)
        sum = plus(sum, cross(minus(position_of(s, &corners[i - 1]), from),
                              minus(position_of(s, &corners[i]), from)));
    return unit_or(sum, (dio_point){0});
}

static double angle_at(const smoother *s, const obj_corner *corners, size_t count, size_t i) {
    dio_point at = position_of(s, &corners[i]);
    dio_point back = minus(position_of(s, &corners[(i + count - 1) % count]), at),
              ahead = minus(position_of(s, &corners[(i + 1) % count]), at);
    return atan2(length_of(cross(back, ahead)), dot(back, ahead));
}

/* Returns its index, or zero when memory runs out. */
static uint32_t add_normal(smoother *s, dio_point normal, made_normal made) {
    bool ok = ARRAY_PUSH(&s->made, made) && ARRAY_PUSH(&s->content->normals, narrow(normal));
    return ok ? (uint32_t)s->content->normals.count : 0;
}

/* The two sides of a sheet share positions and a group, but their normals would cancel. */
static bool faces_away(dio_vec3 sum, dio_point normal) {
    return dot(widen(sum), normal) < -0.7 * length_of(widen(sum));
}

static uint32_t smooth_normal(smoother *s, uint32_t position, uint32_t group, dio_point normal,
                              double weight) {
    uint32_t *latest = &s->latest[position], index = *latest;
    for (int tries = 0; index > 0 && tries < MAX_GROUPS_AT_POSITION; tries++) {
        assert(s->made.items);
        const made_normal *made = &s->made.items[index - 1 - s->stated_count];
        dio_vec3 *sum = &s->content->normals.items[index - 1];
        if (made->smoothing_group == group && !faces_away(*sum, normal)) {
            *sum = narrow(step_along(widen(*sum), normal, weight));
            return index;
        }
        index = made->previous;
    }
    return *latest = add_normal(s, times(normal, weight), (made_normal){group, *latest});
}

static bool complete_polygon(smoother *s, obj_shape shape, obj_corner *corners) {
    size_t count = shape.corner_count;
    dio_point normal = face_normal(s, corners, count);
    uint32_t flat = 0;
    for (size_t i = 0; i < count; i++) {
        if (corners[i].normal > 0) continue;
        if (shape.smoothing_group > 0)
            corners[i].normal = smooth_normal(s, corners[i].position, shape.smoothing_group, normal,
                                              angle_at(s, corners, count, i));
        else
            corners[i].normal = flat = flat > 0 ? flat : add_normal(s, normal, (made_normal){0});
        if (corners[i].normal == 0) return false;
    }
    return true;
}

static bool needs_normals(const obj_content *content) {
    bool any_lacks = false, any_shaded = false;
    const obj_corner *corner = content->corners.items;
    for (size_t i = 0; i < content->shapes.count; i++) {
        obj_shape shape = content->shapes.items[i];
        for (const obj_corner *end = corner + shape.corner_count; corner < end; corner++) {
            any_lacks |= shape.corner_count > 2 && corner->normal == 0;
            any_shaded |=
                shape.corner_count > 2 && (corner->normal > 0 || shape.smoothing_group > 0);
        }
    }
    return any_lacks && any_shaded;
}

bool obj_complete_normals(gltf *file, obj_content *content) {
    if (!needs_normals(content)) return true;
    smoother s = {content, content->normals.count,
                  .latest = dio_calloc(content->positions.count + 1, sizeof *s.latest)};
    bool ok = s.latest != NULL;
    obj_corner *corners = content->corners.items;
    for (size_t i = 0; ok && i < content->shapes.count; i++) {
        obj_shape shape = content->shapes.items[i];
        ok = shape.corner_count < 3 || complete_polygon(&s, shape, corners);
        corners += shape.corner_count;
    }
    for (size_t i = s.stated_count; i < content->normals.count; i++)
        content->normals.items[i] =
            narrow(unit_or(widen(content->normals.items[i]), (dio_point){0}));
    dio_free(s.made.items);
    dio_free(s.latest);
    return ok || gltf_fail_for_memory(file);
}
