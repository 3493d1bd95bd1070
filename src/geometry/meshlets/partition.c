#include "geometry/meshlets/partition.h"

#include "base/parallel.h"

#include <diorama/memory.h>

#include <string.h>

enum { ITEMS_PER_JOB = 1 << 14, MOST_SUBTREES = 64 };

static int longest_axis(const partition_item *items, span node) {
    box bounds = box_empty();
    for (size_t i = node.begin; i < node.end; i++) box_include(&bounds, items[i].position);
    vec3s size = glms_vec3_sub(bounds.high, bounds.low);
    if (size.x >= size.y && size.x >= size.z) return 0;
    return size.y >= size.z ? 1 : 2;
}

/* Moves the items below `limit` to the front, with no branch to mispredict, and returns their end.
 */
static size_t gather_below(partition_item *items, span range, int axis, float limit) {
    size_t below = range.begin;
    for (size_t i = range.begin; i < range.end; i++) {
        partition_item item = items[i];
        bool is_below = items[i].position.raw[axis] < limit;
        items[i] = items[below];
        items[below] = item;
        below += is_below;
    }
    return below;
}

/* The median of three items at scattered places, so that no regular order is a slow case. */
static float choose_pivot(const partition_item *items, span range, int axis, uint64_t *seed) {
    float v[3];
    for (int i = 0; i < 3; i++) {
        *seed = *seed * 6364136223846793005u + 1;
        size_t offset = (size_t)((*seed >> 32) * (range.end - range.begin) >> 32);
        v[i] = items[range.begin + offset].position.raw[axis];
    }
    return glm_clamp(v[2], MIN(v[0], v[1]), MAX(v[0], v[1]));
}

/* Quickselect along the longest axis. Returns where the second half begins. */
static size_t split(partition_item *items, span node, size_t run) {
    size_t middle = partition_middle(node, run);
    int axis = longest_axis(items, node);
    uint64_t seed = node.end;
    while (node.begin < middle && middle < node.end) {
        float pivot = choose_pivot(items, node, axis, &seed);
        size_t cut = gather_below(items, node, axis, pivot);
        if (cut == node.begin) {
            cut = gather_below(items, node, axis, nextafterf(pivot, INFINITY));
            if (cut >= middle || cut == node.begin) break; /* the middle is among equals */
        }
        *(cut <= middle ? &node.begin : &node.end) = cut;
    }
    return middle;
}

/* Nodes are numbered as in a binary heap, from 1. */
typedef struct tree_top {
    partition_item *items;
    size_t run, row;
    span nodes[2 * MOST_SUBTREES];
} tree_top;

static void split_row(void *context, size_t begin, size_t end) {
    tree_top *top = context;
    for (size_t n = top->row + begin; n < top->row + end; n++) {
        size_t middle = split(top->items, top->nodes[n], top->run);
        top->nodes[2 * n] = (span){top->nodes[n].begin, middle};
        top->nodes[2 * n + 1] = (span){middle, top->nodes[n].end};
    }
}

static void split_subtrees(void *context, size_t begin, size_t end) {
    const tree_top *top = context;
    span stack[PARTITION_DEPTH];
    for (size_t n = top->row + begin; n < top->row + end; n++) {
        stack[0] = top->nodes[n];
        for (size_t depth = 1; depth > 0;) {
            span node = stack[--depth];
            if (node.end - node.begin <= top->run) continue;
            size_t middle = split(top->items, node, top->run);
            stack[depth++] = (span){middle, node.end};
            stack[depth++] = (span){node.begin, middle};
        }
    }
}

void partition(partition_item *items, size_t count, size_t run) {
    tree_top top = {.items = items, .run = run, .row = 1, .nodes[1] = {0, count}};
    for (; top.row < MOST_SUBTREES && count / top.row > ITEMS_PER_JOB; top.row *= 2)
        parallel_for(top.row, 1, split_row, &top);
    parallel_for(top.row, 1, split_subtrees, &top);
}

typedef struct triangle_order {
    uint32_t *indices, *labels;
    const gpu_corner *corners;
    partition_item *items;
} triangle_order;

static void find_centers(void *context, size_t begin, size_t end) {
    const triangle_order *order = context;
    for (size_t t = begin; t < end; t++) {
        vec3s p[3];
        for (int k = 0; k < 3; k++)
            p[k] = vector_of(order->corners[order->indices[3 * t + k]].position);
        order->items[t] = (partition_item){triangle_center(p[0], p[1], p[2]), (uint32_t)t};
    }
}

/* A sorted item has just the room for its triangle's three indices and its label. */
static void fetch_triangles(void *context, size_t begin, size_t end) {
    const triangle_order *order = context;
    for (partition_item *item = order->items + begin; item < order->items + end; item++) {
        memcpy(&item->position, &order->indices[3 * (size_t)item->id], sizeof(uint32_t[3]));
        if (order->labels) item->id = order->labels[item->id];
    }
}

static void put_triangles_back(void *context, size_t begin, size_t end) {
    const triangle_order *order = context;
    for (size_t t = begin; t < end; t++) {
        memcpy(&order->indices[3 * t], &order->items[t].position, sizeof(uint32_t[3]));
        if (order->labels) order->labels[t] = order->items[t].id;
    }
}

bool partition_triangles(uint32_t *indices, size_t count, const gpu_corner *corners, size_t run,
                         uint32_t *labels) {
    if (count == 0) return true;
    triangle_order order = {.corners = corners, .items = dio_malloc(count * sizeof *order.items)};
    order.indices = indices;
    order.labels = labels;
    if (!order.items) return false;
    parallel_for(count, ITEMS_PER_JOB, find_centers, &order);
    partition(order.items, count, run);
    parallel_for(count, ITEMS_PER_JOB, fetch_triangles, &order);
    parallel_for(count, ITEMS_PER_JOB, put_triangles_back, &order);
    dio_free(order.items);
    return true;
}
