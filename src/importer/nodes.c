#include "importer/nodes.h"

#include "importer/attachments.h"

node *nodes_add(import *im, node *parent, const char *name, matrix local) {
    enum { MAX_NODES = 1 << 21 };
    if (im->nodes.count == MAX_NODES)
        import_fail(DIO_ERROR_LIMIT, "has more than %d nodes", MAX_NODES);
    node *added = NEW(node, 1);
    *added = (node){name, parent, im->nodes.count, .local = local,
                    .world = parent ? PRODUCT(parent->world, local) : local};
    if (parent) PUSH(&parent->children, number((double)added->index));
    PUSH(&im->nodes, added);
    return added;
}

node *nodes_add_root(import *im, const char *name, const matrix *axes, bool z_up) {
    const matrix z_up_from_y_up = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    matrix local = matrix_scaling((dio_point){im->metres, im->metres, im->metres});
    if (axes) local = PRODUCT(z_up ? z_up_from_y_up : IDENTITY, *axes, local);
    return nodes_add(im, NULL, name, local);
}

node *nodes_holder(import *im, node *owner, matrix offset) {
    bool is_free = is_absent(owner->mesh) && is_absent(owner->camera) && !owner->light;
    return is_free && matrix_is_identity(offset) ? owner
                                                 : nodes_add(im, owner, owner->name, offset);
}

static json describe_matrix(import *im, matrix m) {
    if (matrix_is_identity(m)) return ABSENT;
    double values[16];
    matrix_to_columns(m, values);
    json *items, list = draft_list(im->draft, COUNT_OF(values), &items);
    for (size_t i = 0; i < list.count; i++) items[i] = number(values[i]);
    return list;
}

static json describe_extensions(import *im, const node *n, dio_bounds lit) {
    draft *d = im->draft;
    bool hidden = n->visibility && *n->visibility <= 0;
    if (!hidden && !n->light) return ABSENT;
    json source = n->light ? OBJECT(d, named("light", light_describe(im, n, lit))) : ABSENT;
    json visibility = hidden ? OBJECT(d, named("visible", flag(false))) : ABSENT;
    return OBJECT(d, named("KHR_lights_punctual", source),
                  named("KHR_node_visibility", visibility));
}

void nodes_describe(import *im) {
    if (im->draft->tables[GLTF_MESHES].items.count == 0 &&
        im->draft->tables[GLTF_ANIMATIONS].items.count == 0 && im->nodes.count < 2)
        REFUSE("has no meshes or clips");
    dio_bounds lit = light_subject(im);
    for (size_t i = 0; i < im->nodes.count; i++) {
        const node *n = im->nodes.items[i];
        json children = n->children.count > 0 ? LIST(im, n->children) : ABSENT;
        draft_add(im->draft, GLTF_NODES,
                  OBJECT(im->draft, named("name", string(n->name)), named("children", children),
                         named("matrix", describe_matrix(im, n->local)), named("mesh", n->mesh),
                         named("skin", n->skin), named("camera", n->camera),
                         named("extensions", describe_extensions(im, n, lit))));
    }
}
