#include "assets/gltf/mesh.h"

#include "assets/gltf/geometry.h"
#include "assets/gltf/jobs.h"
#include "assets/gltf/material.h"

#include <search.h>
#include <stdio.h>

/* Primitives with the same source, such as one shape in several materials, share one of these. */
typedef struct shared_geometry {
    geometry_source source; /* first, as the key */
    arena memory;
    dio_mesh_desc desc;
    dio_mesh id;
} shared_geometry;

static bool build_arrays(void *part, dio_error *error) {
    shared_geometry *geometry = part;
    return gltf_geometry_build(&geometry->source, &geometry->memory, &geometry->desc, error);
}

static bool create_mesh(void *part, dio_scene *scene) {
    shared_geometry *geometry = part;
    geometry->id = dio_mesh_create(scene, &geometry->desc);
    return !dio_is_null(geometry->id);
}

static void release_arrays(void *part) {
    arena_free(&((shared_geometry *)part)->memory);
}

static void destroy_mesh(void *part, dio_scene *scene) {
    const shared_geometry *geometry = part;
    if (!dio_is_null(geometry->id)) dio_mesh_destroy(scene, geometry->id);
}

static int compare_sources(const void *a, const void *b) {
    return memcmp(a, b, sizeof(geometry_source));
}

void gltf_forget_geometry(gltf *file) {
    while (file->geometry_tree)
        tdelete(*(void **)file->geometry_tree, &file->geometry_tree, compare_sources);
}

static bool check_size(element primitive, const geometry_source *source) {
    size_t vertices = gltf_geometry_vertex_count(source),
           indices = gltf_geometry_index_count(source);
    if (vertices <= DIO_MAX_MESH_VERTICES && indices <= DIO_MAX_MESH_INDICES) return true;
    return gltf_fail(primitive, DIO_ERROR_LIMIT,
                     "has %zu vertices and %zu indices, but the limits are %u and %u", vertices,
                     indices, DIO_MAX_MESH_VERTICES, DIO_MAX_MESH_INDICES);
}

static const dio_mesh *queue_geometry(element primitive, const geometry_source *source,
                                      const char *name) {
    static const gltf_job_type job = {build_arrays, create_mesh, release_arrays, destroy_mesh};
    gltf *file = primitive.file;
    shared_geometry **known = tfind(source, &file->geometry_tree, compare_sources);
    if (known) return &(*known)->id;

    size_t bytes = gltf_geometry_bytes(source) + (name ? strlen(name) : 0);
    if (!check_size(primitive, source) || !gltf_charge(primitive, bytes)) return NULL;
    shared_geometry *geometry = gltf_take(file, 1, sizeof *geometry);
    if (!geometry) return NULL;
    *geometry = (shared_geometry){.source = *source, .desc.name = name};
    if (!tsearch(geometry, &file->geometry_tree, compare_sources)) gltf_fail_for_memory(file);
    gltf_queue((gltf_job){&job, geometry, primitive, bytes});
    return &geometry->id;
}

static const accessor *read_attribute(element attributes, const char *key, size_t least,
                                      size_t most, size_t vertex_count) {
    const accessor *values = gltf_accessor(attributes, key, least, most);
    if (values && values->count != vertex_count)
        gltf_fail(attributes, DIO_ERROR_FORMAT, "%s has %zu entries, but POSITION has %zu", key,
                  values->count, vertex_count);
    return values;
}

static void read_shading_attributes(element attributes, const gltf_material *material,
                                    const accessor **out) {
    size_t count = out[ATTRIBUTE_POSITION]->count;
    out[ATTRIBUTE_NORMAL] = read_attribute(attributes, "NORMAL", 3, 3, count);
    out[ATTRIBUTE_TANGENT] = read_attribute(attributes, "TANGENT", 4, 4, count);
    out[ATTRIBUTE_COLOR] = read_attribute(attributes, "COLOR_0", 3, 4, count);
    for (int set = 0; set < 2; set++) {
        char key[32];
        snprintf(key, sizeof key, "TEXCOORD_%zu", material->texcoords[set]);
        out[ATTRIBUTE_UV_0 + set] = read_attribute(attributes, key, 2, 2, count);
    }
}

/* False if the primitive draws nothing, or on failure. */
static bool read_shape(element primitive, geometry_source *out) {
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

static void add_primitive(element primitive, const char *name, gltf_mesh *mesh) {
    geometry_source source;
    if (!read_shape(primitive, &source)) return;
    const gltf_material *material = gltf_material_of(primitive);
    if (!material) return;
    read_shading_attributes(gltf_object(primitive, "attributes"), material, source.attributes);
    mesh->primitives[mesh->count++] =
        (gltf_primitive){queue_geometry(primitive, &source, name), &material->id};
}

static void read_mesh(element item, void *part) {
    gltf_mesh *mesh = part;
    const char *name = gltf_string(item, "name", NULL);
    const json *primitives = gltf_array(item, "primitives");
    gltf_require(item, "primitives");
    mesh->primitives = gltf_take(item.file, primitives->count, sizeof *mesh->primitives);
    for (uint32_t i = 0; i < primitives->count && gltf_ok(item.file); i++) {
        element primitive = item;
        primitive.value = &primitives->items[i];
        primitive.primitive = 1 + i;
        add_primitive(primitive, name, mesh);
    }
}

const gltf_mesh *gltf_mesh_from(element item) {
    return gltf_once(item, sizeof(gltf_mesh), read_mesh);
}
