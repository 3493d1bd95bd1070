#include "importer/skins.h"

#include "assets/gltf/geometry.h"

#include <diorama/animation.h>
#include <diorama/memory.h>

static size_t most_influences(const part *p) {
    uint32_t *counts = NEW(uint32_t, p->vertex_count), most = 1;
    for (size_t i = 0; i < p->influences.count; i++)
        if (p->influences.items[i].weight > 0 && ++counts[p->influences.items[i].vertex] > most)
            most++;
    dio_free(counts);
    return most;
}

/* An array for each set, one after another. */
typedef struct influences {
    size_t vertex_count, width;
    uint16_t *joints;
    float *weights;
} influences;

static void replace_lightest(influences *table, size_t vertex, size_t joint_number, float weight) {
    size_t lightest = vertex * SET_WIDTH;
    for (size_t i = 1; i < table->width; i++) {
        size_t at = (i / SET_WIDTH * table->vertex_count + vertex) * SET_WIDTH + i % SET_WIDTH;
        if (table->weights[at] < table->weights[lightest]) lightest = at;
    }
    if (!(weight > table->weights[lightest])) return;
    table->joints[lightest] = (uint16_t)joint_number;
    table->weights[lightest] = weight;
}

static void fill_influences(geometry *g, const part *p, influences *table) {
    for (size_t i = 0; i < p->influences.count; i++) {
        influence each = p->influences.items[i];
        replace_lightest(table, each.vertex, each.joint, each.weight);
    }
    for (size_t v = 0; v < p->vertex_count; v++) {
        if (table->weights[v * SET_WIDTH] > 0) continue;
        replace_lightest(table, v, g->joints.count, 1);
        g->has_unweighted = true;
    }
}

static void add_influences(draft *d, geometry *g, part *p) {
    static const char *const keys[MAX_INFLUENCE_SETS][2] = {{"JOINTS_0", "WEIGHTS_0"},
                                                            {"JOINTS_1", "WEIGHTS_1"},
                                                            {"JOINTS_2", "WEIGHTS_2"},
                                                            {"JOINTS_3", "WEIGHTS_3"}};
    size_t count = p->vertex_count, most = most_influences(p);
    size_t sets = MIN(DIVIDE_UP(most, SET_WIDTH), MAX_INFLUENCE_SETS), width = sets * SET_WIDTH;
    influences table = {count, width, NEW(uint16_t, width * count), NEW(float, width *count)};
    fill_influences(g, p, &table);
    for (size_t set = 0; set < sets; set++) {
        size_t first = set * count * SET_WIDTH;
        accessor joints = {count, SET_WIDTH, COMPONENT_UINT16,
                           .data = (void *)(table.joints + first),
                           .stride = SET_WIDTH * sizeof *table.joints};
        PUSH(&p->attributes, named(keys[set][0], draft_accessor(d, joints)));
        PUSH(&p->attributes,
             named(keys[set][1], draft_float_accessor(d, table.weights + first, count, SET_WIDTH)));
    }
}

void skins_add_influences(import *im, geometry *g) {
    if (g->joints.count >= DIO_MAX_JOINTS)
        import_fail(DIO_ERROR_LIMIT, "mesh \"%s\" has %zu joints, but the limit is %u", g->name,
                    g->joints.count, DIO_MAX_JOINTS - 1);
    for (size_t p = 0; g->joints.count > 0 && p < g->parts.count; p++)
        add_influences(im->draft, g, &g->parts.items[p]);
}

void skins_bind(import *im, node *holder, matrix before_binding, matrix unweighted,
                joint_finder *find, const void *context) {
    const geometry *g = holder->geometry;
    if (g->joints.count == 0) return;
    draft *d = im->draft;
    json *joints, list = draft_list(d, g->joints.count + g->has_unweighted, &joints);
    float *binds = NEW(float, 16 * list.count);
    for (size_t i = 0; i < list.count; i++) {
        const joint *j = i < g->joints.count ? &g->joints.items[i] : NULL;
        joints[i] = number((double)(j ? find(context, j->name) : holder)->index);
        double columns[16];
        matrix_to_columns(j ? PRODUCT(j->inverse_bind, before_binding) : unweighted, columns);
        for (size_t c = 0; c < 16; c++) binds[16 * i + c] = (float)columns[c];
    }
    holder->skin = draft_add(
        d, GLTF_SKINS,
        OBJECT(d, named("joints", list),
               named("inverseBindMatrices", draft_float_accessor(d, binds, list.count, 16))));
}
