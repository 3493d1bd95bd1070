#include "trace/search.h"

#include "trace/billboard.h"
#include "trace/object.h"

static bool is_ignored(const ray_query *p, uint32_t index) {
    for (size_t i = 0; i < p->ignored_count; i++)
        if (p->ignored[i].index == index &&
            p->ignored[i].generation == p->scene->objects.items[index].record.generation)
            return true;
    return false;
}

static void search_tree(ray_query *p, const box_index *index, const box_tree *tree) {
    tree_walk walk;
    tree_walk_start(&walk, tree, &p->path, p->from);
    double entry;
    for (const tree_box *leaf; (leaf = tree_walk_next(&walk, p->to, &entry));) {
        if (!box_index_holds(index, tree, leaf->item)) continue;
        if (index == &p->scene->billboard_boxes)
            query_billboard(p, leaf->item);
        else if (!is_ignored(p, leaf->item))
            query_object(p, leaf->item, entry);
    }
}

static void search_index(ray_query *p, const box_index *index) {
    search_tree(p, index, &index->recent);
    search_tree(p, index, &index->settled);
}

bool query_search(ray_query *p, uint32_t wanted) {
    p->wanted = wanted;
    p->count = 0;
    p->from = p->passed.order.id ? p->passed.order.depth - slack_at(p, p->passed.order.depth)
                                 : p->near_clip;
    p->to = p->far_clip;
    search_index(p, &p->scene->object_boxes);
    if (p->view) search_index(p, &p->scene->billboard_boxes);
    return p->count > 0;
}
