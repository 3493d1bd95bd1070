/* A LOD that is too coarse for a gap is wrong over the whole area that has that gap. So its error
 * is raised until it is only chosen where that area is a few pixels. */
#include "base/parallel.h"
#include "geometry/clearance/clearance.h"

#include <diorama/memory.h>

#include <stdlib.h>

enum { CONTACTS_IN_LEAF = 4, GROUPS_PER_JOB = 1 << 14 };

/* The side, in pixels, of the area that may be at risk. Under half of that goes wrong. */
#define TOLERATED_SIDE 3

typedef struct contact_tree {
    const contact *contacts; /* by rising clearance */
    size_t count;
    double *areas; /* of the contacts before each, and of all */
    partition_item *order;
    bvh boxes;
    gpu_lod_group *groups;
} contact_tree;

static int compare_clearances(const void *a, const void *b) {
    float first = ((const contact *)a)->clearance, second = ((const contact *)b)->clearance;
    return (first > second) - (first < second);
}

static float error_of_area(double area) {
    return (float)fmin(sqrt(area) / TOLERATED_SIDE, FLT_MAX);
}

static float group_layer_error(const contact_tree *tree, float error) {
    size_t at_risk = 0;
    for (size_t end = tree->count; at_risk < end;) {
        size_t middle = (at_risk + end) / 2;
        if (tree->contacts[middle].clearance < error)
            at_risk = middle + 1;
        else
            end = middle;
    }
    return error_of_area(tree->areas[at_risk]);
}

static box box_of_contact(const void *context, size_t i) {
    const contact_tree *tree = context;
    const contact *one = &tree->contacts[tree->order[i].id];
    return box_around(one->center, one->radius);
}

/* A group's box and error hold those of the groups that it replaces, so it is at risk if they are.
 */
static bool is_at_risk(const contact_tree *tree, const gpu_lod_group *group) {
    bvh_query query;
    bvh_query_box(&tree->boxes, box_around(vector_of(group->center), group->radius), &query);
    for (span leaf; bvh_next(&query, &leaf);)
        for (size_t i = leaf.begin; i < leaf.end; i++)
            if (tree->contacts[tree->order[i].id].clearance < group->error &&
                boxes_touch(box_of_contact(tree, i), query.bounds))
                return true;
    return false;
}

static void raise_groups(void *context, size_t begin, size_t end) {
    const contact_tree *tree = context;
    for (gpu_lod_group *group = tree->groups + begin; group < tree->groups + end; group++)
        if (is_at_risk(tree, group))
            group->overlap_error = MAX(group->overlap_error, group_layer_error(tree, group->error));
}

static bool build_tree(contact_tree *tree) {
    tree->areas = dio_calloc(tree->count + 1, sizeof *tree->areas);
    tree->order = dio_malloc(tree->count * sizeof *tree->order);
    if (!tree->areas || !tree->order) return false;
    for (uint32_t i = 0; i < tree->count; i++) {
        tree->areas[i + 1] = tree->areas[i] + pow(tree->contacts[i].side, 2);
        tree->order[i] = (partition_item){tree->contacts[i].center, i};
    }
    partition(tree->order, tree->count, CONTACTS_IN_LEAF);
    return bvh_build(tree->count, CONTACTS_IN_LEAF, box_of_contact, tree, &tree->boxes);
}

static void raise_levels(const contact_list *contacts, geometry *mesh) {
    for (size_t l = 1; l < mesh->levels.count; l++) {
        double area = 0;
        for (size_t i = 0; i < contacts->count; i++)
            if (contacts->items[i].unsafe_levels >> l & 1) area += pow(contacts->items[i].side, 2);
        gpu_level *level = &mesh->levels.items[l];
        level->overlap_error =
            fmaxf(fmaxf(level->overlap_error, level[-1].overlap_error), error_of_area(area));
    }
}

bool contacts_raise_overlap_errors(contact_list *contacts, geometry *mesh) {
    if (contacts->count == 0) return true;
    qsort(contacts->items, contacts->count, sizeof(contact), compare_clearances);
    raise_levels(contacts, mesh);
    if (mesh->groups.count == 0) return true;
    contact_tree tree = {contacts->items, contacts->count, .groups = mesh->groups.items};
    bool ok = build_tree(&tree);
    if (ok) parallel_for(mesh->groups.count, GROUPS_PER_JOB, raise_groups, &tree);
    dio_free(tree.boxes.boxes);
    dio_free(tree.order);
    dio_free(tree.areas);
    return ok;
}
