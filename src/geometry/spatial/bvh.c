#include "geometry/spatial/bvh.h"

#include <diorama/memory.h>

bool bvh_build(size_t item_count, size_t leaf_size, bvh_item_box *box_of, const void *context,
               bvh *out) {
    size_t box_count = 2;
    while (box_count / 2 * leaf_size < item_count) box_count *= 2;
    *out = (bvh){dio_malloc(box_count * sizeof(box)), item_count, leaf_size};
    if (!out->boxes) return false;
    for (size_t n = 0; n < box_count; n++) out->boxes[n] = box_empty();

    bvh_node stack[PARTITION_DEPTH] = {bvh_root(out)};
    for (size_t depth = 1; depth > 0;) {
        bvh_node node = stack[--depth];
        if (!bvh_is_leaf(out, node)) {
            bvh_children(out, node, &stack[depth]);
            depth += 2;
            continue;
        }
        for (size_t item = node.items.begin; item < node.items.end; item++)
            box_merge(&out->boxes[node.number], box_of(context, item));
    }
    for (size_t n = box_count - 1; n > 1; n--)
        if (out->boxes[n].low.x <= out->boxes[n].high.x)
            box_merge(&out->boxes[n / 2], out->boxes[n]);
    return true;
}

void bvh_query_box(const bvh *tree, box bounds, bvh_query *out) {
    out->tree = tree;
    out->bounds = bounds;
    out->half_segment = glms_vec3_zero();
    out->stack[0] = bvh_root(tree);
    out->depth = 1;
}

void bvh_query_segment(const bvh *tree, vec3s middle, vec3s half_segment, bvh_query *out) {
    vec3s extent = glms_vec3_abs(half_segment);
    bvh_query_box(tree, (box){glms_vec3_sub(middle, extent), glms_vec3_add(middle, extent)}, out);
    out->half_segment = half_segment;
}

/* The separating axis test, on the three axes that are across both the segment and a box edge. */
static bool segment_misses(const bvh_query *query, box bounds) {
    const float rounding_margin = 1.001f;
    vec3s away = glms_vec3_sub(box_center(query->bounds), box_center(bounds));
    vec3s offsets = glms_vec3_cross(away, query->half_segment);
    vec3s extent = box_extent(bounds), along = glms_vec3_abs(query->half_segment);
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        float allowed = extent.raw[u] * along.raw[v] + extent.raw[v] * along.raw[u];
        if (fabsf(offsets.raw[axis]) > allowed * rounding_margin) return true;
    }
    return false;
}

bool bvh_next(bvh_query *query, span *items) {
    while (query->depth > 0) {
        bvh_node node = query->stack[--query->depth];
        box bounds = query->tree->boxes[node.number];
        if (!boxes_touch(bounds, query->bounds) || segment_misses(query, bounds)) continue;
        if (bvh_is_leaf(query->tree, node)) {
            *items = node.items;
            return true;
        }
        bvh_children(query->tree, node, &query->stack[query->depth]);
        query->depth += 2;
    }
    return false;
}
