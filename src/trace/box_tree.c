#include "trace/box_tree.h"

#include <diorama/memory.h>

#include <stdlib.h>

static double part_of(dio_point p, int axis) {
    return axis == 0 ? p.x : axis == 1 ? p.y : p.z;
}

static double place_along(const tree_box *leaf, int axis) {
    return part_of(leaf->box.min, axis) + part_of(leaf->box.max, axis);
}

static void swap_leaves(tree_box *a, tree_box *b) {
    tree_box first = *a;
    *a = *b;
    *b = first;
}

/* Hoare's selection. Pivots are scattered, so that no regular order makes it slow. */
static void split_at(tree_box *leaves, int64_t low, int64_t high, int64_t middle, int axis) {
    for (uint64_t scatter = (uint64_t)high; low < high;) {
        scatter = scatter * 0x9E3779B97F4A7C15u + 1;
        double pivot = place_along(&leaves[low + (scatter >> 32) % (high - low + 1)], axis);
        int64_t left = low, right = high;
        while (left <= right) {
            while (place_along(&leaves[left], axis) < pivot) left++;
            while (place_along(&leaves[right], axis) > pivot) right--;
            if (left <= right) swap_leaves(&leaves[left++], &leaves[right--]);
        }
        if (middle > right) low = left;
        if (middle < left) high = right;
    }
}

static uint32_t middle_of(tree_span span) {
    return span.begin + (span.end - span.begin) / 2;
}

static void build_branch(box_tree *tree, tree_span span) {
    tree_box branch = {EMPTY_BOUNDS};
    dio_bounds middles = EMPTY_BOUNDS;
    for (uint32_t i = span.begin; i < span.end; i++) {
        const tree_box *leaf = &tree->leaves.items[i];
        branch.box = box_union(branch.box, leaf->box);
        branch.pixels = MAX(branch.pixels, leaf->pixels);
        middles = box_with(middles, box_middle(leaf->box));
    }
    dio_point size = box_size(middles);
    int longest = size.x >= MAX(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    split_at(tree->leaves.items, span.begin, span.end - 1, middle_of(span), longest);
    tree->branches.items[middle_of(span)] = branch;
}

bool box_tree_build(box_tree *tree) {
    tree->size = 0;
    if (!ARRAY_RESERVE(&tree->branches, tree->leaves.count)) return false;
    for (size_t i = 0; i < tree->leaves.count; i++)
        if (!box_is_empty(tree->leaves.items[i].box))
            swap_leaves(&tree->leaves.items[i], &tree->leaves.items[tree->size++]);
    tree_span spans[TREE_DEPTH] = {{0, tree->size}};
    for (size_t waiting = 1; waiting > 0;) {
        tree_span span = spans[--waiting];
        if (span.end - span.begin < 2) continue;
        build_branch(tree, span);
        spans[waiting++] = (tree_span){middle_of(span), span.end};
        spans[waiting++] = (tree_span){span.begin, middle_of(span)};
    }
    return true;
}

void box_tree_free(box_tree *tree) {
    dio_free(tree->leaves.items);
    dio_free(tree->branches.items);
    *tree = (box_tree){0};
}

static dio_bounds reach_of(const tree_box *node, const beam *path) {
    if (node->pixels == 0) return node->box;
    double widening = dot(minus(box_middle(node->box), path->line.origin), path->widening) +
                      dot(box_size(node->box), magnitudes(path->widening)) / 2;
    return box_grown(node->box, node->pixels * MAX(path->width + widening, 0));
}

static void clip_to_slab(double low, double high, double slowness, double *entry, double *exit) {
    double a = low * slowness, b = high * slowness;
    *entry = MAX(*entry, MIN(a, b));
    *exit = MIN(*exit, MAX(a, b));
}

/* Its entry is infinite if the beam misses it. */
static tree_span meet_span(const tree_walk *walk, uint32_t begin, uint32_t end) {
    tree_span span = {begin, end, walk->from};
    const tree_box *node = end - begin == 1 ? &walk->tree->leaves.items[begin]
                                            : &walk->tree->branches.items[middle_of(span)];
    dio_bounds box = reach_of(node, walk->path);
    dio_point low = minus(box.min, walk->path->line.origin);
    dio_point high = minus(box.max, walk->path->line.origin);
    double exit = INFINITY;
    clip_to_slab(low.x, high.x, walk->slowness.x, &span.entry, &exit);
    clip_to_slab(low.y, high.y, walk->slowness.y, &span.entry, &exit);
    clip_to_slab(low.z, high.z, walk->slowness.z, &span.entry, &exit);
    if (span.entry > exit) span.entry = INFINITY;
    return span;
}

static void wait_for(tree_walk *walk, tree_span span) {
    if (span.entry < INFINITY) walk->spans[walk->waiting++] = span;
}

/* Finite, since zero times infinity is no number. */
static double slowness_of(double speed) {
    return fabs(speed) > 1e-150 ? 1 / speed : 1e150;
}

void tree_walk_start(tree_walk *walk, const box_tree *tree, const beam *path, double from) {
    dio_point way = path->line.direction;
    walk->tree = tree;
    walk->path = path;
    walk->from = from;
    walk->waiting = 0;
    if (tree->size == 0) return;
    walk->slowness = (dio_point){slowness_of(way.x), slowness_of(way.y), slowness_of(way.z)};
    wait_for(walk, meet_span(walk, 0, tree->size));
}

const tree_box *tree_walk_next(tree_walk *walk, double to, double *entry) {
    while (walk->waiting > 0) {
        tree_span span = walk->spans[--walk->waiting];
        if (span.entry > to) continue;
        *entry = span.entry;
        if (span.end - span.begin == 1) return &walk->tree->leaves.items[span.begin];
        tree_span a = meet_span(walk, span.begin, middle_of(span));
        tree_span b = meet_span(walk, middle_of(span), span.end);
        wait_for(walk, a.entry < b.entry ? b : a);
        wait_for(walk, a.entry < b.entry ? a : b);
    }
    return NULL;
}
