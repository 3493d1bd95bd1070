#include "trace/search.h"

#include "trace/billboard.h"
#include "trace/cut.h"
#include "trace/object.h"
#include "trace/surface.h"

static bool is_ignored(const ray_query *p, uint32_t index) {
    for (size_t i = 0; i < p->ignored_count; i++)
        if (p->ignored[i].index == index &&
            p->ignored[i].generation == p->scene->objects.items[index].record.generation)
            return true;
    return false;
}

static void search_tree(ray_query *p, const box_index *index, const box_tree *tree,
                        const beam *path) {
    tree_walk walk;
    tree_walk_start(&walk, tree, path, p->from);
    double entry;
    for (const tree_box *leaf; (leaf = tree_walk_next(&walk, p->to, &entry));) {
        if (!box_index_holds(index, tree, leaf->item)) continue;
        if (index == &p->scene->billboard_boxes)
            query_billboard(p, leaf->item);
        else if (!is_ignored(p, leaf->item))
            query_object(p, leaf->item, entry);
    }
}

static void search_index(ray_query *p, const box_index *index, const beam *path) {
    search_tree(p, index, &index->recent, path);
    search_tree(p, index, &index->settled, path);
}

static bool search_objects(ray_query *p, uint32_t wanted) {
    p->wanted = wanted;
    p->count = 0;
    p->from = p->passed.order.id ? p->passed.order.depth - slack_at(p, p->passed.order.depth)
                                 : p->near_clip;
    p->to = p->far_clip;
    float widest = p->scene->widest_stroke;
    if (p->view)
        widest = fmaxf(widest, fmaxf(p->view->desc->point_size, p->view->desc->line_width));
    beam path = beam_widened(p->path, fmaxf(widest, 1));
    search_index(p, &p->scene->object_boxes, &path);
    return p->count > 0;
}

/* The faces along a ray, taken in order, to find the solid that holds a point of it. */
typedef struct face_walk {
    double cut_until;
    int open_winding;     /* of the open meshes before the point */
    bool is_open_decided; /* one has been met behind it */
    uint32_t entered[64]; /* the solids that the ray has entered behind it, and not yet left */
    size_t entered_count;
    uint32_t solid, open_mesh; /* that hold the point, or zero */
} face_walk;

/* Returns whether the ray leaves a solid that it did not enter. */
static bool take_solid_face(face_walk *walk, uint32_t id, bool is_back) {
    if (!is_back) {
        if (walk->entered_count < COUNT_OF(walk->entered))
            walk->entered[walk->entered_count++] = id;
        return false;
    }
    for (size_t i = 0; i < walk->entered_count; i++) {
        if (walk->entered[i] != id) continue;
        walk->entered[i] = walk->entered[--walk->entered_count];
        return false;
    }
    return true;
}

static double box_volume(const replica *scene, uint32_t id) {
    const stored_object *object = &scene->objects.items[id];
    dio_point size = box_size(scene->meshes.items[object->record.mesh].box);
    return fabs(volume_of(object->world_from_object.axes)) * size.x * size.y * size.z;
}

/* This and the next follow the Vulkan engine's fill_caps.comp. */
static uint32_t smaller_solid(const replica *scene, uint32_t a, uint32_t b) {
    const double ALIKE = 1.25;
    uint32_t first = MIN(a, b), later = MAX(a, b);
    return first && ALIKE * box_volume(scene, first) < box_volume(scene, later) ? first : later;
}

static void take_face(face_walk *walk, const ray_query *p, const fragment *face) {
    uint32_t id = face->order.id, mesh = p->scene->objects.items[id].record.mesh;
    bool is_back = dot(face->normal, p->line.direction) > 0,
         is_behind = face->depth > walk->cut_until;
    if (p->scene->meshes.items[mesh].is_solid) {
        if (is_behind && take_solid_face(walk, id, is_back))
            walk->solid = smaller_solid(p->scene, walk->solid, id);
        return;
    }
    if (!is_behind) walk->open_winding += is_back ? -1 : 1;
    if (is_behind && !walk->is_open_decided && is_back && walk->open_winding > 0)
        walk->open_mesh = id;
    walk->is_open_decided |= is_behind;
}

static uint32_t find_owner(ray_query faces, double cut_until) {
    face_walk walk = {cut_until};
    faces.counts_faces = faces.back_faces = true;
    faces.least_opacity = NEGLIGIBLE;
    faces.far_clip = INFINITY;
    for (faces.passed.order.id = 0; search_objects(&faces, QUERY_LAYERS);
         faces.passed = faces.found[faces.count - 1]) {
        for (uint32_t i = 0; i < faces.count; i++) take_face(&walk, &faces, &faces.found[i]);
        if (faces.count < QUERY_LAYERS) break;
    }
    return walk.solid ? walk.solid : walk.open_mesh;
}

static fragment find_cap(const ray_query *p) {
    section_crossing crossing = {0};
    if (p->styled_by->desc->section.no_caps || !find_crossing(p, &crossing)) return (fragment){0};
    uint32_t id = find_owner(*p, crossing.cut_until);
    if (id == 0) return (fragment){0};
    surface_point at = surface_of(p->scene, &p->scene->objects.items[id].record);
    return (fragment){{(float)crossing.depth, id},
                      crossing.depth,
                      surface_cap_color(p, &at),
                      crossing.normal,
                      .on_cap = true};
}

static void offer_cap(ray_query *p) {
    if (!p->has_sought_cap) p->cap = find_cap(p);
    p->has_sought_cap = true;
    if (p->cap.order.id && query_wants(p, &p->cap)) query_offer(p, &p->cap);
}

bool query_search(ray_query *p, uint32_t wanted) {
    search_objects(p, wanted);
    if (query_cuts(p)) offer_cap(p);
    if (p->view) search_index(p, &p->scene->billboard_boxes, &p->path);
    return p->count > 0;
}
