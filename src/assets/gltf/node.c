/* A node with one primitive draws it itself. With several, or with instances, it is followed by a
 * child of the same name for each primitive of each instance. */
#include "assets/gltf/node.h"

#include "assets/gltf/attachments.h"
#include "assets/gltf/hierarchy.h"
#include "assets/gltf/mesh.h"
#include "assets/gltf/transform.h"

typedef struct gltf_node {
    element source; /* a node, or a mesh that stands in for one */
    const char *name;
    uint32_t place, parent; /* in the model's nodes, counted from 1 */
    const gltf_mesh *mesh;
    const gltf_instances *instances;
} gltf_node;

static size_t copy_count(const gltf_node *node) {
    return node->instances ? node->instances->count : 1;
}

static bool draws_itself(const gltf_node *node) {
    return node->mesh && node->mesh->count == 1 && !node->instances;
}

static void add_node(gltf_layout *layout, gltf_node node) {
    /* Capping the copies keeps the product from overflowing, and still leaves it too large. */
    size_t copies = MIN(copy_count(&node), DIO_MAX_OBJECTS);
    size_t count = 1 + (node.mesh && !draws_itself(&node) ? copies * node.mesh->count : 0);
    node.name = gltf_string(node.source, "name", NULL);
    node.place = (uint32_t)layout->model_node_count + 1;
    layout->nodes[layout->count++] = node;
    layout->model_node_count += count;
    if (layout->model_node_count >= DIO_MAX_OBJECTS)
        gltf_fail(node.source, DIO_ERROR_LIMIT, "the model would have more than %u objects",
                  DIO_MAX_OBJECTS);
    else
        gltf_charge(node.source,
                    count * (sizeof(dio_model_node) + (node.name ? strlen(node.name) : 0)));
}

static void add_linked_node(gltf *file, gltf_layout *layout, gltf_link link) {
    gltf_node node = {.source = gltf_at(file, GLTF_NODES, link.node),
                      .parent = link.parent ? layout->nodes[link.parent - 1].place : 0};
    node.mesh = gltf_mesh_from(gltf_reference(node.source, "mesh", GLTF_MESHES));
    if (node.mesh && node.mesh->count > 0) node.instances = gltf_instances_of(node.source);
    add_node(layout, node);
}

static void add_bare_mesh(gltf_layout *layout, element mesh) {
    add_node(layout, (gltf_node){.source = mesh, .mesh = gltf_mesh_from(mesh)});
}

bool gltf_plan_layout(gltf *file, gltf_layout *out) {
    gltf_hierarchy hierarchy;
    if (!gltf_walk_scene(file, &hierarchy)) return false;
    size_t count = hierarchy.count > 0 ? hierarchy.count : gltf_count(file, GLTF_MESHES);
    if (count == 0)
        return gltf_fail(gltf_root(file), DIO_ERROR_FORMAT, "has no nodes or meshes to show");

    *out =
        (gltf_layout){.name = hierarchy.name, .nodes = gltf_take(file, count, sizeof(gltf_node))};
    for (size_t i = 0; i < count && gltf_ok(file); i++) {
        if (hierarchy.count > 0)
            add_linked_node(file, out, hierarchy.links[i]);
        else
            add_bare_mesh(out, gltf_at(file, GLTF_MESHES, i));
    }
    if (file->jobs.count == 0) gltf_notice(gltf_root(file), "the scene has no mesh to draw");
    return gltf_ok(file);
}

static void set_primitive(dio_model_node *out, gltf_primitive primitive) {
    out->mesh = *primitive.mesh;
    out->material = *primitive.material;
}

/* The first primitive's children are placed, and the others copy them. */
static void describe_children(const gltf_node *node, dio_model_node *children) {
    size_t copies = copy_count(node);
    if (node->instances) gltf_place_instances(node->source, node->instances, children);
    for (size_t i = 0; i < copies * node->mesh->count; i++) {
        children[i] = children[i % copies];
        children[i].parent = node->place;
        children[i].name = node->name;
        set_primitive(&children[i], node->mesh->primitives[i / copies]);
    }
}

static void describe_node(const gltf_node *node, dio_model_node *out) {
    out->parent = node->parent;
    out->name = node->name;
    gltf_place_node(node->source, out);
    out->camera = gltf_camera_of(node->source);
    out->light = gltf_light_of(node->source);
    if (draws_itself(node))
        set_primitive(out, node->mesh->primitives[0]);
    else if (node->mesh)
        describe_children(node, out + 1);
}

bool gltf_describe_model(gltf *file, const gltf_layout *layout, dio_model_desc *out) {
    dio_model_node *nodes = gltf_take(file, layout->model_node_count, sizeof *nodes);
    for (size_t i = 0; i < layout->count && gltf_ok(file); i++)
        describe_node(&layout->nodes[i], &nodes[layout->nodes[i].place - 1]);
    *out = (dio_model_desc){layout->name, layout->model_node_count, nodes, .owns_parts = true};
    return gltf_ok(file);
}
