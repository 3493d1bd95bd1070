#include "assets/gltf/shape.h"

#include "assets/gltf/draco.h"
#include "assets/gltf/extensions.h"
#include "assets/gltf/jobs.h"
#include "assets/gltf/view.h"

#include <stdio.h>

/* Primitives with the same source, such as one shape in several materials, share one of these. */
typedef struct shared_geometry {
    geometry_source source; /* first, as the key */
    gltf *file;
    arena memory;
    dio_mesh_desc desc;
    gltf_shape shape;
} shared_geometry;

static uint32_t joints_needed_by(const dio_mesh_desc *mesh) {
    uint32_t needed = 0;
    for (size_t i = 0; i < mesh->vertex_count * mesh->influences; i++)
        needed = MAX(needed, mesh->joints[i] + 1u);
    return needed;
}

static bool build_arrays(void *part, dio_error *error) {
    shared_geometry *geometry = part;
    geometry_source source = geometry->source;
#if DIORAMA_DRACO
    if (source.draco.bytes.data && !gltf_draco_expand(&source, &geometry->memory, error))
        return false;
#endif
    if (!gltf_geometry_build(&source, &geometry->memory, &geometry->desc, &geometry->shape.changes,
                             error))
        return false;
    geometry->shape.joints_needed = joints_needed_by(&geometry->desc);
    return true;
}

static bool create_mesh(void *part, dio_scene *scene) {
    shared_geometry *geometry = part;
    selection *chosen = &geometry->shape.changes.chosen;
    if (chosen->entries && geometry->file->purpose == GLTF_FOR_PACKING) {
        uint32_t *kept = gltf_take(geometry->file, chosen->count, sizeof *kept);
        chosen->entries = kept ? memcpy(kept, chosen->entries, chosen->count * sizeof *kept) : NULL;
    }
    geometry->shape.id = dio_mesh_create(scene, &geometry->desc);
    return !dio_is_null(geometry->shape.id);
}

static void release_arrays(void *part) {
    arena_free(&((shared_geometry *)part)->memory);
}

static int compare_sources(const void *a, const void *b) {
    return memcmp(a, b, sizeof(geometry_source));
}

static bool check_size(element primitive, const geometry_source *source) {
    size_t vertices = gltf_geometry_vertex_count(source),
           indices = gltf_geometry_index_count(source);
    if (vertices <= DIO_MAX_MESH_VERTICES && indices <= DIO_MAX_MESH_INDICES) return true;
    return gltf_fail(primitive, DIO_ERROR_LIMIT,
                     "has %zu vertices and %zu indices, but the limits are %u and %u", vertices,
                     indices, DIO_MAX_MESH_VERTICES, DIO_MAX_MESH_INDICES);
}

static const gltf_shape *queue_geometry(element primitive, const geometry_source *source,
                                        const char *name) {
    static const gltf_job_type job = {build_arrays, create_mesh, release_arrays};
    gltf *file = primitive.file;
    shared_geometry *known = search_tree_find(file->geometry_tree, source, compare_sources);
    if (known) return &known->shape;

    size_t bytes = gltf_geometry_bytes(source) + (name ? strlen(name) : 0);
    if (!check_size(primitive, source) || !gltf_charge(primitive, bytes)) return NULL;
    shared_geometry *geometry = gltf_take(file, 1, sizeof *geometry);
    if (!geometry) return NULL;
    *geometry = (shared_geometry){.source = *source, .file = file, .desc.name = name};
    if (!search_tree_add(&file->geometry_tree, &file->memory, geometry, compare_sources))
        gltf_fail_for_memory(file);
    gltf_queue((gltf_job){&job, geometry, primitive, bytes});
    return &geometry->shape;
}

static const accessor *read_attribute(element attributes, const char *key, size_t least,
                                      size_t most, const geometry_source *source) {
    const accessor *values = gltf_accessor(attributes, key, least, most);
    size_t vertex_count = source->attributes[ATTRIBUTE_POSITION]->count;
    if (values && values->count != vertex_count)
        gltf_fail(attributes, DIO_ERROR_FORMAT, "%s has %zu entries, but POSITION has %zu", key,
                  values->count, vertex_count);
    return values;
}

typedef struct attribute_form {
    char key[32];
    size_t least, most; /* components */
} attribute_form;

static attribute_form numbered_form(const char *stem, size_t n, size_t least, size_t most) {
    attribute_form form = {.least = least, .most = most};
    snprintf(form.key, sizeof form.key, "%s_%zu", stem, n);
    return form;
}

static attribute_form form_of(attribute a, const size_t texcoords[2]) {
    switch (a) {
    case ATTRIBUTE_POSITION: return (attribute_form){"POSITION", 3, 3};
    case ATTRIBUTE_NORMAL: return (attribute_form){"NORMAL", 3, 3};
    case ATTRIBUTE_TANGENT: return (attribute_form){"TANGENT", 4, 4};
    case ATTRIBUTE_UV_0:
    case ATTRIBUTE_UV_1: return numbered_form("TEXCOORD", texcoords[a - ATTRIBUTE_UV_0], 2, 2);
    case ATTRIBUTE_COLOR: return (attribute_form){"COLOR_0", 3, 4};
    default:
        return numbered_form(a < ATTRIBUTE_WEIGHTS_0 ? "JOINTS" : "WEIGHTS",
                             (a - ATTRIBUTE_JOINTS_0) % MAX_INFLUENCE_SETS, SET_WIDTH, SET_WIDTH);
    }
}

static void check_influence_sets(element attributes, const geometry_source *source) {
    for (int set = 0; set < MAX_INFLUENCE_SETS; set++)
        if (!source->attributes[ATTRIBUTE_JOINTS_0 + set] !=
            !source->attributes[ATTRIBUTE_WEIGHTS_0 + set])
            gltf_fail(attributes, DIO_ERROR_FORMAT, "JOINTS_%d and WEIGHTS_%d must come together",
                      set, set);
    if (gltf_has(attributes, numbered_form("JOINTS", MAX_INFLUENCE_SETS, 0, 0).key))
        gltf_fail(attributes, DIO_ERROR_LIMIT, "a vertex may have at most %u joints",
                  DIO_MAX_INFLUENCES);
}

const char *gltf_scalars_attribute(gltf *file) {
    const char *name = file->desc.scalars;
    if (!name || name[0] == '_') return name;
    size_t size = strlen(name) + sizeof "_";
    char *key = gltf_take(file, size, 1);
    if (key) snprintf(key, size, "_%s", name);
    return key;
}

/* Some files leave out the underscore. */
static const char *scalars_key(element attributes) {
    const char *key = gltf_scalars_attribute(attributes.file);
    return key && gltf_has(attributes, key) ? key : attributes.file->desc.scalars;
}

static void read_attributes(const gltf_shape_request *request, geometry_source *source) {
    element attributes = gltf_object(request->primitive, "attributes");
    for (attribute a = 0; a < ATTRIBUTE_SCALARS; a++) {
        attribute_form form = form_of(a, request->texcoords);
        if (a != ATTRIBUTE_POSITION)
            source->attributes[a] =
                read_attribute(attributes, form.key, form.least, form.most, source);
    }
    const char *scalars = scalars_key(attributes);
    if (scalars)
        source->attributes[ATTRIBUTE_SCALARS] = read_attribute(attributes, scalars, 1, 1, source);
    check_influence_sets(attributes, source);
}

static void read_compression(const gltf_shape_request *request, geometry_source *source) {
    element draco = gltf_extension(request->primitive, DRACO_EXTENSION);
    if (!draco.value) return;
    if (!DIORAMA_DRACO) {
        if (!source->attributes[ATTRIBUTE_POSITION]->data)
            gltf_fail(request->primitive, DIO_ERROR_UNSUPPORTED,
                      "needs " DRACO_EXTENSION ", and the file has no fallback: build Diorama with "
                      "Draco, or decompress it with 'gltf-transform copy'");
        return;
    }
    const gltf_view *view = gltf_view_of(draco);
    if (view) source->draco.bytes = view->bytes;
    element ids = gltf_object(draco, "attributes");
    gltf_require(ids, "POSITION");
    for (attribute a = 0; a < ATTRIBUTE_COUNT; a++) {
        attribute_form form = form_of(a, request->texcoords);
        const char *key = a == ATTRIBUTE_SCALARS ? scalars_key(ids) : form.key;
        if (key && gltf_has(ids, key)) source->draco.ids[a] = 1 + gltf_integer(ids, key, 0);
    }
}

/* Extras are free-form, so nothing in them is an error. */
static const char *target_name(element mesh, size_t target) {
    const json *names = json_member(json_member(mesh.value, "extras"), "targetNames");
    if (!names || names->type != JSON_ARRAY || target >= names->count) return NULL;
    return names->items[target].type == JSON_STRING ? names->items[target].string : NULL;
}

static void read_offsets(element target, const size_t texcoords[2], const geometry_source *source,
                         morph_source *out) {
    for (attribute a = 0; a < PLAIN_ATTRIBUTE_COUNT; a++) {
        attribute_form form = form_of(a, texcoords);
        if (a == ATTRIBUTE_TANGENT) form.least = form.most = 3; /* its sign does not morph */
        out->offsets[a] = read_attribute(target, form.key, form.least, form.most, source);
    }
}

static void read_targets(const gltf_shape_request *request, geometry_source *source) {
    element target = request->primitive;
    const json *list = gltf_array(target, "targets");
    if (list->count == 0) return;
    morph_source *targets = gltf_take(target.file, request->target_count, sizeof *targets);
    target.key = "targets";
    for (size_t t = 0; t < request->target_count && gltf_ok(target.file); t++) {
        target.value = t < list->count ? &list->items[t] : NULL;
        read_offsets(target, request->texcoords, source, &targets[t]);
        const char *name = targets[t].name = target_name(request->mesh, t);
        gltf_charge(target, 2 * sizeof *targets + (name ? strlen(name) : 0));
    }
    source->target_count = request->target_count;
    source->targets = targets;
}

/* False if the primitive draws nothing, or on failure. */
static bool read_outline(element primitive, geometry_source *out) {
    gltf_require(primitive, "attributes");
    const accessor *positions =
        gltf_accessor(gltf_object(primitive, "attributes"), "POSITION", 3, 3);
    *out = (geometry_source){
        .attributes[ATTRIBUTE_POSITION] = positions,
        .indices = gltf_index_accessor(primitive, "indices"),
        .mode = gltf_integer(primitive, "mode", MODE_TRIANGLES),
    };
    if (out->mode > MODE_TRIANGLE_FAN)
        return gltf_fail(primitive, DIO_ERROR_FORMAT, "mode cannot be %zu", out->mode);
    if (positions && gltf_geometry_index_count(out) > 0) return gltf_ok(primitive.file);
    gltf_notice(primitive, "primitives with no positions or no whole shape are left out");
    return false;
}

bool gltf_has_shape(element primitive) {
    return read_outline(primitive, &(geometry_source){0});
}

const gltf_shape *gltf_shape_from(const gltf_shape_request *request) {
    geometry_source source;
    if (!read_outline(request->primitive, &source)) return NULL;
    read_attributes(request, &source);
    source.tangents = request->tangents;
    read_compression(request, &source);
    read_targets(request, &source);
    if (!gltf_ok(request->primitive.file)) return NULL;
    return queue_geometry(request->primitive, &source, gltf_string(request->mesh, "name", NULL));
}
