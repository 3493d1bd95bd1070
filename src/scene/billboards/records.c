/* From billboards to the records of a packet, and to bounds. */
#include "scene/state.h"

#include <string.h>

void billboards_mark_followers(dio_scene *scene, uint32_t object) {
    for (uint32_t index = object_extras_of(&scene->objects, object).first_billboard; index;
         index = scene->billboards.links.items[index].next)
        index_set_add(&scene->billboards.ids.changed, index);
}

static dio_vec3 unit_axis(dio_vec3 axis) {
    dio_point up = {0, 1, 0};
    return narrow(is_zero(widen(axis)) ? up : unit_or(widen(axis), up));
}

/* Fills in field by field, which leaves the padding zero. */
static void write_billboard(const dio_scene *scene, uint32_t index, dio_packet_billboard *out) {
    const stored_billboard *billboard = &scene->billboards.items[index];
    uint32_t parent = billboard_parent(&scene->billboards, index);
    memset(out, 0, sizeof *out);
    out->index = index;
    out->generation = pool_generation(&scene->billboards.ids, index);
    if (!billboard->sprite || billboard->hidden ||
        (parent && !index_set_has(&scene->objects.followed, parent)))
        return;
    out->sprite = billboard->sprite;
    out->parent = parent;
    out->position = billboard->position;
    out->start_time = billboard->start_time;
    out->size = billboard->size;
    out->tint = billboard->tint;
    out->roll = billboard->roll;
    out->axis = unit_axis(billboard->axis);
    out->frame = billboard->frame;
}

static void write_billboards(void *context, const uint32_t *indices, size_t count, size_t rank) {
    const section_work *work = context;
    dio_packet_billboard *records = (dio_packet_billboard *)work->records + rank;
    for (size_t i = 0; i < count; i++) write_billboard(work->store, indices[i], &records[i]);
}

dio_section billboards_write(dio_scene *scene, packet_writer *writer) {
    return packet_write_set(writer, packet_indices(writer, &scene->billboards.ids),
                            sizeof(dio_packet_billboard), write_billboards, scene);
}

/* From its position to its farthest corner, in metres. */
static double reach_of(const dio_sprite_desc *sprite, dio_vec2 size) {
    if (sprite->pixel_size) return 0;
    return length_of((dio_point){size.x * (0.5 + fabsf(sprite->pivot.x)),
                                 size.y * (0.5 + fabsf(sprite->pivot.y))});
}

static void add_if_shown(dio_scene *scene, uint32_t index, dio_bounds *bounds) {
    const stored_billboard *billboard = &scene->billboards.items[index];
    uint32_t parent = billboard_parent(&scene->billboards, index);
    if (billboard->hidden || !object_is_shown(&scene->objects, parent)) return;
    dio_point position = billboard->position;
    if (parent) {
        dio_affine world = object_world(scene, parent);
        position = affine_point(&world, position);
    }
    double reach = reach_of(&scene->sprites.items[billboard->sprite], billboard->size);
    bounds_add_point(bounds, minus(position, (dio_point){reach, reach, reach}));
    bounds_add_point(bounds, plus(position, (dio_point){reach, reach, reach}));
}

void billboards_add_bounds(dio_scene *scene, dio_bounds *bounds) {
    FOR_EACH_IN(index, &scene->billboards.ids.taken) add_if_shown(scene, index, bounds);
}
