#include "importer/collada/controllers.h"

#include <diorama/memory.h>

#include <stdio.h>
#include <stdlib.h>

static void add_morphs(const collada *doc, collada_mesh *mesh, const xml *tag) {
    const xml *targets = xml_child(tag, "targets");
    const source *ids = collada_required_source(doc, targets, "MORPH_TARGET");
    const source *weights = collada_required_source(doc, targets, "MORPH_WEIGHT");
    mesh->morph_weights = weights->numbers;
    for (size_t i = 0; i < ids->count; i++) {
        const xml *target = collada_require(doc, source_name(ids, i), "geometry");
        PUSH(&mesh->g.morphs,
             ((morph){collada_name(target), source_place(weights, i, 0), 0, 1, 1}));
        collada_add_target(doc, mesh, target, same_text(xml_attribute(tag, "method"), "RELATIVE"));
    }
}

static void add_joints(const collada *doc, geometry *g, const xml *tag) {
    const source *names = collada_required_source(doc, tag, "JOINT");
    const source *binds = collada_source(doc, collada_input(tag, "INV_BIND_MATRIX"));
    for (size_t i = 0; i < names->count; i++) {
        double rows[16];
        for (size_t c = 0; c < 16; c++)
            rows[c] = binds ? source_number(binds, i, c, c % 5 == 0) : c % 5 == 0;
        PUSH(&g->joints, ((joint){source_name(names, i), matrix_from_rows(rows)}));
    }
}

static size_t offset_of(const xml *tag, const char *semantic) {
    return strtoull(xml_attribute(collada_input(tag, semantic), "offset"), NULL, 10) > 0;
}

/* Each point has a run of pairs, of a joint and a weight. A joint of -1 leaves it where it is. */
static void add_influences(const collada *doc, collada_mesh *mesh, const xml *tag) {
    const source *weights = collada_required_source(doc, tag, "WEIGHT");
    size_t joint_at = offset_of(tag, "JOINT"), weight_at = offset_of(tag, "WEIGHT");
    index_list counts = {0}, pairs = {0};
    collada_add_indices(xml_child(tag, "vcount"), &counts);
    collada_add_indices(xml_child(tag, "v"), &pairs);
    size_t *starts = NEW(size_t, counts.count + 1);
    for (size_t i = 0; i < counts.count; i++)
        starts[i + 1] = starts[i] + 2 * (size_t)counts.items[i];
    if (starts[counts.count] > pairs.count)
        REFUSE("the skin of \"%s\" is damaged: it has too few weights", mesh->g.name);
    for (size_t i = 0; i < mesh->g.parts.count; i++) {
        part *p = &mesh->g.parts.items[i];
        for (uint32_t v = 0; v < p->vertex_count; v++) {
            size_t point = mesh->origins.items[i].points.items[v];
            if (point >= counts.count) continue;
            for (size_t at = starts[point]; at < starts[point + 1]; at += 2) {
                uint32_t joint_number = pairs.items[at + joint_at];
                if (joint_number >= mesh->g.joints.count) continue;
                double weight = source_number(weights, pairs.items[at + weight_at], 0, 0);
                PUSH(&p->influences, ((influence){v, joint_number, (float)weight}));
            }
        }
    }
    dio_free(counts.items);
    dio_free(pairs.items);
    dio_free(starts);
}

static const xml *source_of(const collada *doc, const xml *tag) {
    const char *url = xml_attribute(tag, "source");
    const xml *controller = collada_find(doc, url, "controller");
    return controller && controller != tag->parent ? controller
                                                   : collada_require(doc, url, "geometry");
}

/* Blender writes a morph for a mesh with shape keys, but instances only the mesh. */
static const xml *morph_of(const collada *doc, const xml *tag) {
    if (doc->blender_version == 0 || !xml_is(tag, "geometry")) return xml_child(tag, "morph");
    char url[FILENAME_MAX];
    snprintf(url, sizeof url, "#%s", xml_attribute(tag, "id"));
    const name_entry *found = name_index_first(&doc->morphs, url);
    return found ? found->item : NULL;
}

/* A skin may bend a morph, and either has a geometry beneath it. */
static collada_mesh *read_controller(const collada *doc, const xml *tag) {
    xml *skin = xml_child(tag, "skin");
    if (skin) tag = source_of(doc, skin);
    const xml *morph_tag = morph_of(doc, tag);
    if (morph_tag) tag = source_of(doc, morph_tag);
    if (!xml_is(tag, "geometry"))
        REFUSE("controller \"%s\" is not a skin, a morph, or a skin of a morph", collada_name(tag));
    collada_mesh *mesh = collada_read_mesh(doc, tag, !skin && !morph_tag);
    if (morph_tag) add_morphs(doc, mesh, morph_tag);
    if (skin) add_joints(doc, &mesh->g, xml_child(skin, "joints"));
    if (mesh->g.joints.count > 0) add_influences(doc, mesh, xml_child(skin, "vertex_weights"));
    mesh->skin = skin;
    geometry_finish(doc->im, &mesh->g);
    return mesh;
}

collada_mesh *collada_mesh_of(const collada *doc, xml *tag) {
    if (!tag->made) tag->made = read_controller(doc, tag);
    return tag->made;
}

matrix collada_bind_shape(const collada_mesh *mesh) {
    const number_list *rows = collada_numbers(xml_child(mesh->skin, "bind_shape_matrix"));
    return rows->count >= 16 ? matrix_from_rows(rows->items) : IDENTITY;
}
