/* Meshes that share their arrays, within a scene and between scenes. */
#include "base/blob.h"
#include "base/hash.h"
#include "scene/state.h"

/* Where each array lies in the mesh's two blobs, counted from one, or zero. */
typedef struct array_places {
    uint64_t of[2 * VERTEX_ARRAYS + 4];
} array_places;

static uint64_t place_in(const char *block, const void *array) {
    return offset_in_copy(block, 1, array);
}

static array_places places_of(const stored_mesh *mesh) {
    const dio_mesh_desc *desc = &mesh->desc;
    const char *block = mesh->block, *deforming = mesh->deforms.block;
    array_places places = {{place_in(block, desc->indices), place_in(block, mesh->terrain.heights),
                            place_in(deforming, desc->joints), place_in(deforming, desc->weights)}};
    vertex_arrays arrays = vertex_arrays_of(desc);
    for (size_t i = 0; i < VERTEX_ARRAYS; i++) {
        places.of[4 + 2 * i] = place_in(block, arrays.of[i].items);
        places.of[5 + 2 * i] = place_in(deforming, mesh->deforms.offsets[i]);
    }
    return places;
}

/* Packed files hold it, so what goes into it must not change. */
uint64_t mesh_hash(const stored_mesh *mesh) {
    const dio_mesh_desc *desc = &mesh->desc;
    if (!blob_key(mesh->block) || (mesh->deforms.block && !blob_key(mesh->deforms.block))) return 0;
    array_places places = places_of(mesh);
    uint64_t facts[] = {blob_key(mesh->block), blob_key(mesh->deforms.block),
                        desc->vertex_count,    desc->index_count,
                        desc->topology,        desc->dynamic,
                        desc->influences,      desc->target_count,
                        mesh->terrain.columns, hash_content(&places, sizeof places)};
    float extent[] = {mesh->terrain.width, mesh->terrain.depth};
    uint64_t hash =
        hash_combine(hash_content(facts, sizeof facts), hash_content(extent, sizeof extent));
    return desc->scalars ? hash_combine(hash, place_in(mesh->block, desc->scalars)) : hash;
}

static const void *moved(const void *array, const char *from, const char *to) {
    return array ? to + ((const char *)array - from) : NULL;
}

static void move_arrays(stored_mesh *mesh, const char *to) {
    dio_mesh_desc *desc = &mesh->desc;
    const char *from = mesh->block;
    desc->positions = moved(desc->positions, from, to);
    desc->normals = moved(desc->normals, from, to);
    desc->tangents = moved(desc->tangents, from, to);
    for (size_t set = 0; set < 2; set++) desc->uvs[set] = moved(desc->uvs[set], from, to);
    desc->colors = moved(desc->colors, from, to);
    desc->scalars = moved(desc->scalars, from, to);
    desc->indices = moved(desc->indices, from, to);
    mesh->terrain.heights = moved(mesh->terrain.heights, from, to);
    mesh->block = to;
}

static void move_deformation(stored_mesh *mesh, const char *to) {
    const char *from = mesh->deforms.block;
    mesh->desc.joints = moved(mesh->desc.joints, from, to);
    mesh->desc.weights = moved(mesh->desc.weights, from, to);
    for (size_t which = 0; which < VERTEX_ARRAYS; which++) {
        mesh->deforms.offsets[which] = moved(mesh->deforms.offsets[which], from, to);
        for (size_t i = 0; i < mesh->desc.target_count; i++) {
            dio_morph_target *target = (dio_morph_target *)&mesh->desc.targets[i];
            target_set_offsets(target, which, moved(target_offsets_of(target, which), from, to));
        }
    }
    mesh->deforms.block = to;
}

/* The old blobs are held until nothing points into them. */
void mesh_intern(stored_mesh *mesh) {
    const void *arrays = blob_retain(mesh->block), *deforming = blob_retain(mesh->deforms.block);
    move_arrays(mesh, blob_intern(arrays));
    move_deformation(mesh, blob_intern(deforming));
    blob_release(arrays);
    blob_release(deforming);
    mesh->content = mesh_hash(mesh);
}

static bool build_shared(const subject *about, const void *given, stored_mesh *mesh) {
    const stored_mesh *source = given;
    const char *name = mesh->desc.name;
    *mesh = *source;
    mesh->desc.name = name;
    mesh->terrain.name = source->terrain.heights ? name : NULL;
    blob_retain(mesh->block);
    blob_retain(mesh->lods);
    return deformation_share(mesh, source) || REFUSE_MEMORY(about);
}

dio_mesh mesh_share(dio_scene *scene, const stored_mesh *source) {
    return mesh_create((subject){scene, "mesh", source->desc.name}, build_shared, source);
}
