/* Checking, storing and sending a mesh's joints, weights and morph targets. */
#include "base/blob.h"
#include "scene/containers/shared.h"
#include "scene/resources/resources.h"

#include <diorama/memory.h>

static void normalize_weights(const float *given, size_t count, float *weights) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += given[i];
    for (size_t i = 0; i < count; i++) weights[i] = (float)(sum > 0 ? given[i] / sum : i == 0);
}

/* A joint with no weight may be any number in a file, so it does not count toward the limit. */
static void store_influences(stored_mesh *mesh, const dio_mesh_desc *given, uint16_t *joints,
                             float *weights) {
    size_t count = mesh->desc.vertex_count * given->influences;
    uint32_t limit = 0;
    for (size_t i = 0; i < count; i += given->influences)
        normalize_weights(given->weights + i, given->influences, weights + i);
    for (size_t i = 0; i < count; i++)
        if (weights[i] > 0) limit = MAX(limit, given->joints[i] + 1u);
    for (size_t i = 0; i < count; i++) joints[i] = given->joints[i] < limit ? given->joints[i] : 0;
    mesh->deforms.joint_limit = limit;
    mesh->desc.influences = given->influences;
    mesh->desc.joints = joints;
    mesh->desc.weights = weights;
}

static void store_offsets(stored_mesh *mesh, const dio_mesh_desc *given, size_t which,
                          char *array) {
    size_t size = mesh->desc.vertex_count * target_arrays[which].item_size;
    mesh->deforms.offsets[which] = array;
    for (size_t i = 0; i < given->target_count; i++, array += size) {
        const void *offsets = target_offsets_of(&given->targets[i], which);
        if (offsets)
            target_set_offsets((dio_morph_target *)&mesh->desc.targets[i], which,
                               memcpy(array, offsets, size));
    }
}

static bool store_target_names(stored_mesh *mesh, const dio_mesh_desc *given) {
    if (given->target_count == 0) return true;
    dio_morph_target *targets = dio_calloc(given->target_count, sizeof *targets);
    mesh->desc.targets = targets;
    if (!targets || !name_list_reserve(&mesh->deforms.target_names, given->target_count))
        return false;
    mesh->desc.target_count = given->target_count;
    for (size_t i = 0; i < given->target_count; i++) {
        if (given->targets[i].name && !(targets[i].name = shared_text(given->targets[i].name)))
            return false;
        name_list_add(&mesh->deforms.target_names, targets[i].name);
    }
    return true;
}

static size_t offsets_size(const dio_mesh_desc *given, size_t which) {
    for (size_t i = 0; i < given->target_count; i++)
        if (target_offsets_of(&given->targets[i], which))
            return padded_size(given->target_count * given->vertex_count,
                               target_arrays[which].item_size);
    return 0;
}

static bool store_arrays(stored_mesh *mesh, const dio_mesh_desc *given) {
    size_t count = given->vertex_count * given->influences;
    size_t weights_at = padded_size(count, sizeof(uint16_t));
    size_t at = weights_at + padded_size(count, sizeof(float)), size = at;
    for (size_t which = 0; which < VERTEX_ARRAYS; which++) size += offsets_size(given, which);
    if (size == 0) return true;
    char *block = blob_create(size, NULL);
    if (!block) return false;
    mesh->deforms.block = memset(block, 0, size);
    if (count > 0) store_influences(mesh, given, (uint16_t *)block, (float *)(block + weights_at));
    for (size_t which = 0; which < VERTEX_ARRAYS; at += offsets_size(given, which++))
        if (offsets_size(given, which)) store_offsets(mesh, given, which, block + at);
    return true;
}

bool deformation_store(stored_mesh *mesh, const dio_mesh_desc *given) {
    if (given->influences == 0 && given->target_count == 0) return true;
    return store_target_names(mesh, given) &&
           (mesh->desc.vertex_count == 0 || store_arrays(mesh, given)) && deformation_measure(mesh);
}

/* Null for null, and when memory runs out. */
static void *duplicate(const void *items, size_t size) {
    void *copy = items ? dio_malloc(size + 1) : NULL;
    return copy ? memcpy(copy, items, size) : NULL;
}

bool deformation_share(stored_mesh *mesh, const stored_mesh *source) {
    const deformation *from = &source->deforms;
    deformation *own = &mesh->deforms;
    size_t target_count = source->desc.target_count;
    blob_retain(own->block);
    own->target_names = (name_list){0};
    own->joint_boxes = duplicate(from->joint_boxes, from->joint_limit * sizeof(dio_bounds));
    own->target_extents = duplicate(from->target_extents, target_count * sizeof(target_extent));
    mesh->desc.targets = NULL;
    mesh->desc.target_count = 0;
    if (!own->joint_boxes != !from->joint_boxes || !own->target_extents != !from->target_extents ||
        !store_target_names(mesh, &source->desc))
        return false;
    for (size_t i = 0; i < target_count * VERTEX_ARRAYS; i++)
        target_set_offsets(
            (dio_morph_target *)&mesh->desc.targets[i / VERTEX_ARRAYS], i % VERTEX_ARRAYS,
            target_offsets_of(&source->desc.targets[i / VERTEX_ARRAYS], i % VERTEX_ARRAYS));
    return true;
}

void deformation_free(stored_mesh *mesh) {
    for (size_t i = 0; i < mesh->desc.target_count; i++) shared_release(mesh->desc.targets[i].name);
    dio_free((void *)mesh->desc.targets);
    name_list_free(&mesh->deforms.target_names);
    blob_release(mesh->deforms.block);
    dio_free(mesh->deforms.joint_boxes);
    dio_free(mesh->deforms.target_extents);
}

void deformation_write(const stored_mesh *mesh, packet_writer *writer, dio_packet_mesh *record) {
    const deformation *own = &mesh->deforms;
    dio_offset copy = packet_attach(writer, own->block, mesh->is_borrowed);
    record->influences = mesh->desc.influences;
    record->target_count = (uint32_t)mesh->desc.target_count;
    record->joints = offset_in_copy(own->block, copy, mesh->desc.joints);
    record->weights = offset_in_copy(own->block, copy, mesh->desc.weights);
    for (size_t which = 0; which < VERTEX_ARRAYS; which++)
        *(dio_offset *)((char *)record + target_arrays[which].in_packet) =
            offset_in_copy(own->block, copy, own->offsets[which]);
}
