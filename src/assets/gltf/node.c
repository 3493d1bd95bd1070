/* A node with one primitive draws it itself. With several, or with instances, it is followed by a
 * child of the same name for each primitive of each instance. A node with shear is preceded by a
 * parent with no name. */
#include "assets/gltf/node.h"

#include "assets/gltf/animation.h"
#include "assets/gltf/attachments.h"
#include "assets/gltf/hierarchy.h"
#include "assets/gltf/skin.h"
#include "assets/gltf/transform.h"
#include "assets/gltf/variants.h"

static size_t copy_count(const gltf_node *node) {
    return node->instances ? node->instances->count : 1;
}

static bool draws_itself(const gltf_node *node) {
    return node->mesh && node->mesh->count == 1 && !node->instances;
}

size_t gltf_part_count(const gltf_node *node) {
    /* Capping the copies keeps the product from overflowing, and still leaves it too large. */
    return node->mesh ? MIN(copy_count(node), DIO_MAX_OBJECTS) * node->mesh->count : 0;
}

gltf_part gltf_part_at(const gltf_node *node, size_t index) {
    return (gltf_part){&node->mesh->primitives[index / copy_count(node)],
                       draws_itself(node) ? node->place - 1 : node->place + (uint32_t)index};
}

const gltf_node *gltf_find_node(const gltf_layout *layout, element node) {
    uint32_t found = node.value ? layout->node_of[node.index] : 0;
    return found ? &layout->nodes[found - 1] : NULL;
}

static size_t bytes_of_each_copy(const gltf_node *node) {
    size_t variants = gltf_count(node->source.file, GLTF_VARIANTS);
    size_t lists =
        node->mesh ? node->mesh->target_count * sizeof(float) + variants * sizeof(dio_material) : 0;
    return sizeof(dio_model_node) + (node->name ? strlen(node->name) : 0) + lists;
}

static void add_node(gltf_layout *layout, gltf_node node) {
    size_t count = 1 + node.sheared + (draws_itself(&node) ? 0 : gltf_part_count(&node));
    node.name = gltf_string(node.source, "name", NULL);
    node.place = (uint32_t)layout->model_node_count + 1 + node.sheared;
    layout->nodes[layout->count++] = node;
    layout->model_node_count += count;
    if (layout->model_node_count >= DIO_MAX_OBJECTS)
        gltf_fail(node.source, DIO_ERROR_LIMIT, "the model would have more than %u objects",
                  DIO_MAX_OBJECTS);
    else
        gltf_charge_each(node.source, count, bytes_of_each_copy(&node));
}

static void add_linked_node(gltf *file, gltf_layout *layout, gltf_link link) {
    gltf_node node = {.source = gltf_at(file, GLTF_NODES, link.node),
                      .parent = link.parent ? layout->nodes[link.parent - 1].place : 0,
                      .outside = link.outside};
    node.sheared = gltf_has_shear(node.source);
    if (!link.outside) node.mesh = gltf_mesh_from(gltf_reference(node.source, "mesh", GLTF_MESHES));
    if (node.mesh && node.mesh->count > 0) {
        node.instances = gltf_instances_of(node.source);
        node.skin = gltf_skin_of(node.source);
    }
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

    *out = (gltf_layout){.name = hierarchy.name,
                         .nodes = gltf_take(file, count, sizeof(gltf_node)),
                         .node_of = hierarchy.link_of};
    for (size_t i = 0; i < count && gltf_ok(file); i++) {
        if (hierarchy.count > 0)
            add_linked_node(file, out, hierarchy.links[i]);
        else
            add_bare_mesh(out, gltf_at(file, GLTF_MESHES, i));
    }
    gltf_plan_clips(file, out);
    if (!file->geometry_tree) gltf_remark(gltf_root(file), "the scene has no mesh to draw");
    return gltf_ok(file);
}

static void describe_skinning(const gltf_node *node, const gltf_shape *shape, dio_model_node *out) {
    if (!node->skin || shape->joints_needed == 0) return;
    out->skin = node->skin->place;
    if (shape->joints_needed > node->skin->joints->count)
        gltf_fail(node->source, DIO_ERROR_FORMAT,
                  "its mesh uses joint %u, but skin %u has %u joints", shape->joints_needed - 1,
                  node->skin->source.index, node->skin->joints->count);
}

static void describe_parts(const gltf_node *node, dio_model_node *nodes) {
    const float *weights = gltf_morph_weights(node->source, node->mesh);
    for (size_t i = 0; i < gltf_part_count(node); i++) {
        gltf_part part = gltf_part_at(node, i);
        dio_model_node *out = &nodes[part.position];
        out->mesh = part.primitive->shape->id;
        out->material = *part.primitive->material;
        out->variant_materials = part.primitive->variant_materials;
        if (part.primitive->has_targets) out->morph_weights = weights;
        describe_skinning(node, part.primitive->shape, out);
    }
}

/* The first primitive's children are placed, and the others copy them. */
static void place_children(const gltf_node *node, dio_model_node *children) {
    if (node->instances) gltf_place_instances(node->source, node->instances, children);
    for (size_t i = 0; i < gltf_part_count(node); i++) {
        children[i] = children[i % copy_count(node)];
        children[i].parent = node->place;
        children[i].name = node->name;
    }
}

static bool is_hidden(element node) {
    element visibility = gltf_extension(node, "KHR_node_visibility");
    return gltf_has(visibility, "visible") && !gltf_flag(visibility, "visible");
}

static void describe_node(const gltf_node *node, dio_model_node *nodes) {
    dio_model_node *out = &nodes[node->place - 1];
    if (node->sheared) out[-1].parent = node->parent;
    out->parent = node->sheared ? node->place - 1 : node->parent;
    out->name = node->name;
    gltf_place_node(node->source, out);
    if (node->outside) return;
    out->hidden = is_hidden(node->source);
    out->camera = gltf_camera_of(node->source);
    out->light = gltf_light_of(node->source);
    if (!node->mesh) return;
    if (!draws_itself(node)) place_children(node, out + 1);
    describe_parts(node, nodes);
}

static const bool *find_moved_nodes(gltf *file, const dio_model_desc *model) {
    bool *moved = gltf_take(file, model->node_count, sizeof *moved);
    for (size_t c = 0; moved && c < model->clip_count; c++)
        for (size_t i = 0; i < model->clips[c].channel_count; i++) {
            const dio_channel *channel = &model->clips[c].channels[i];
            if (channel->property <= DIO_PROPERTY_SCALE) moved[channel->node] = true;
        }
    return moved;
}

/* A clip replaces a node's own transform, so none of that may lie in its parent. glTF forbids such
 * a node a matrix. */
static void describe_shear(gltf *file, const gltf_layout *layout, const dio_model_desc *model,
                           dio_model_node *nodes) {
    const bool *moved = NULL;
    for (const gltf_node *node = layout->nodes; node < layout->nodes + layout->count; node++) {
        if (!node->sheared || !gltf_ok(file)) continue;
        if (!moved && !(moved = find_moved_nodes(file, model))) return;
        dio_model_node *out = &nodes[node->place - 1];
        if (moved[node->place - 1])
            gltf_notice(node->source, "shear is left out of nodes that a clip moves");
        else
            gltf_place_sheared_node(node->source, out - 1, out);
    }
}

bool gltf_describe_model(gltf *file, const gltf_layout *layout, dio_model_desc *out) {
    dio_model_node *nodes = gltf_take(file, layout->model_node_count, sizeof *nodes);
    for (size_t i = 0; i < layout->count && gltf_ok(file); i++)
        describe_node(&layout->nodes[i], nodes);
    *out = (dio_model_desc){layout->name, layout->model_node_count, nodes, .owns_parts = true};
    gltf_describe_skins(file, layout, out);
    gltf_describe_clips(file, layout, out);
    describe_shear(file, layout, out, nodes);
    gltf_describe_variants(file, out);
    return gltf_ok(file);
}
