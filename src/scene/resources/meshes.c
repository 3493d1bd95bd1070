/* Checking, storing and sending meshes. */
#include "base/blob.h"
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

bool meshes_init(mesh_store *meshes) {
    return resource_pool_init(&meshes->pool, "mesh", 0, (pool_column)POOL_COLUMN(meshes->items));
}

static void clear_mesh(stored_mesh *mesh) {
    blob_release(mesh->block);
    blob_release(mesh->lods);
    deformation_free(mesh);
    shared_release(mesh->desc.name);
    *mesh = (stored_mesh){0};
}

void meshes_free(mesh_store *meshes) {
    FOR_EACH_IN(index, &meshes->pool.ids.taken) clear_mesh(&meshes->items[index]);
    pool_free(&meshes->pool.ids);
}

void mesh_release(dio_scene *scene, uint32_t index) {
    if (!resource_release(&scene->meshes.pool, index)) return;
    stored_mesh *mesh = &scene->meshes.items[index];
    const void *blobs[] = {mesh->block, mesh->deforms.block, mesh->lods};
    for (size_t i = 0; mesh->is_borrowed && i < COUNT_OF(blobs); i++)
        trash_hold(&scene->freed, blobs[i]);
    clear_mesh(mesh);
}

static size_t arrays_size(const dio_mesh_desc *desc) {
    vertex_arrays arrays = vertex_arrays_of(desc);
    size_t size = padded_size(desc->index_count, sizeof(uint32_t));
    for (const vertex_array *array = arrays.of; array < arrays.of + VERTEX_ARRAYS; array++)
        if (array->items) size += padded_size(desc->vertex_count, array->item_size);
    return size + (desc->scalars ? padded_size(desc->vertex_count, sizeof(float)) : 0);
}

/* Copies an array to `end`, and moves that on. */
static const void *pack(char **end, const void *items, size_t count, size_t item_size) {
    if (!items) return NULL;
    char *copy = *end;
    copy_padded(copy, items, count * item_size);
    *end += padded_size(count, item_size);
    return copy;
}

static bool pack_arrays(stored_mesh *mesh, const dio_mesh_desc *given) {
    char *end = blob_create(arrays_size(given), NULL);
    if (!end) return false;
    mesh->block = end;
    dio_mesh_desc *own = &mesh->desc;
    size_t count = own->vertex_count = given->vertex_count;
    own->index_count = given->index_count;
    own->positions = pack(&end, given->positions, count, sizeof(dio_vec3));
    own->normals = pack(&end, given->normals, count, sizeof(dio_vec3));
    own->tangents = pack(&end, given->tangents, count, sizeof(dio_vec4));
    own->uvs[0] = pack(&end, given->uvs[0], count, sizeof(dio_vec2));
    own->uvs[1] = pack(&end, given->uvs[1], count, sizeof(dio_vec2));
    own->colors = pack(&end, given->colors, count, sizeof(dio_rgba));
    own->indices = pack(&end, given->indices, given->index_count, sizeof(uint32_t));
    own->scalars = pack(&end, given->scalars, count, sizeof(float));
    return true;
}

static bool store_geometry(stored_mesh *mesh, const dio_mesh_desc *given) {
    if (mesh_corner_count(given) == 0) return true;
    if (!given->smooth || given->normals || given->topology != DIO_TOPOLOGY_TRIANGLES)
        return pack_arrays(mesh, given);
    dio_vec3 *normals = dio_malloc(given->vertex_count * sizeof *normals);
    dio_mesh_desc smoothed = *given;
    smoothed.normals = normals;
    bool stored = normals && mesh_smooth_normals(given, normals) && pack_arrays(mesh, &smoothed);
    dio_free(normals);
    return stored;
}

static bool build_geometry(const subject *about, const void *given, stored_mesh *mesh) {
    const dio_mesh_desc *desc = given;
    if (!check_mesh(about, desc)) return false;
    mesh->desc.topology = desc->topology;
    mesh->desc.smooth = desc->smooth;
    mesh->desc.dynamic = desc->dynamic;
    return (store_geometry(mesh, desc) && deformation_store(mesh, desc)) || REFUSE_MEMORY(about);
}

static bool build_named(const subject *about, mesh_builder *build, const void *desc,
                        stored_mesh *mesh) {
    *mesh = (stored_mesh){.desc.name = shared_text(about->name)};
    if (about->name && !mesh->desc.name) return REFUSE_MEMORY(about);
    if (build(about, desc, mesh)) return true;
    clear_mesh(mesh);
    return false;
}

dio_mesh mesh_create(subject about, mesh_builder *build, const void *desc) {
    dio_scene *scene = about.scene;
    stored_mesh mesh;
    if (!scene || !check_room(&about, &scene->meshes.pool.ids, 1) ||
        !build_named(&about, build, desc, &mesh))
        return (dio_mesh){0};
    uint32_t index = resource_take(&scene->meshes.pool);
    scene->meshes.items[index] = mesh;
    return POOL_ID(dio_mesh, &scene->meshes.pool.ids, index);
}

bool mesh_update(subject about, dio_mesh mesh, mesh_builder *build, const void *desc) {
    dio_scene *scene = about.scene;
    if (!SCENE_HAS(scene, meshes.pool.ids, mesh)) return false;
    stored_mesh *stored = &scene->meshes.items[mesh.index], fresh;
    if (!about.name) about.name = stored->desc.name;
    if (!build_named(&about, build, desc, &fresh)) return false;
    if (fresh.deforms.joint_limit != stored->deforms.joint_limit ||
        fresh.desc.target_count != stored->desc.target_count)
        objects_rebind(&scene->objects, mesh.index);
    clear_mesh(stored);
    *stored = fresh;
    index_set_add(&scene->meshes.pool.ids.changed, mesh.index);
    return true;
}

dio_mesh dio_mesh_create(dio_scene *scene, const dio_mesh_desc *desc) {
    dio_mesh_desc given = desc ? *desc : (dio_mesh_desc){0};
    return mesh_create((subject){scene, "mesh", given.name}, build_geometry, &given);
}

bool dio_mesh_update(dio_scene *scene, dio_mesh mesh, const dio_mesh_desc *desc) {
    dio_mesh_desc given = desc ? *desc : (dio_mesh_desc){0};
    return mesh_update((subject){scene, "mesh", given.name}, mesh, build_geometry, &given);
}

bool dio_mesh_get(dio_scene *scene, dio_mesh mesh, dio_mesh_desc *out) {
    if (!SCENE_HAS(scene, meshes.pool.ids, mesh)) return false;
    const stored_mesh *stored = &scene->meshes.items[mesh.index];
    const subject *about = &(subject){scene, "mesh", stored->desc.name};
    if (!CHECK_GIVEN(about, out, "out")) return false;
    if (stored->terrain.heights)
        return REFUSE(about, DIO_ERROR_ARGUMENT, "it is a terrain, which dio_terrain_get reads");
    *out = stored->desc;
    return true;
}

bool dio_mesh_destroy(dio_scene *scene, dio_mesh mesh) {
    if (!SCENE_HAS(scene, meshes.pool.ids, mesh)) return false;
    pool_retire(&scene->meshes.pool.ids, mesh.index);
    mesh_release(scene, mesh.index);
    return true;
}

static void write_mesh(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    const stored_mesh *mesh = &scene->meshes.items[index];
    const dio_mesh_desc *desc = &mesh->desc;
    const dio_terrain_desc *terrain = &mesh->terrain;
    writer->array_key = mesh->content;
    dio_offset block = packet_attach(writer, mesh->block, mesh->is_borrowed);
    *(dio_packet_mesh *)record = (dio_packet_mesh){
        .index = index,
        .vertex_count = (uint32_t)(desc->vertex_count + terrain_height_count(terrain)),
        .index_count = (uint32_t)desc->index_count,
        .topology = (uint16_t)desc->topology,
        .dynamic = desc->dynamic,
        .positions = offset_in_copy(mesh->block, block, desc->positions),
        .normals = offset_in_copy(mesh->block, block, desc->normals),
        .tangents = offset_in_copy(mesh->block, block, desc->tangents),
        .uvs = {offset_in_copy(mesh->block, block, desc->uvs[0]),
                offset_in_copy(mesh->block, block, desc->uvs[1])},
        .colors = offset_in_copy(mesh->block, block, desc->colors),
        .scalars = offset_in_copy(mesh->block, block, desc->scalars),
        .indices = offset_in_copy(mesh->block, block, desc->indices),
        .heights = offset_in_copy(mesh->block, block, terrain->heights),
        .columns = terrain->columns,
        .rows = terrain->rows,
        .width = terrain->width,
        .depth = terrain->depth,
        .content = mesh->content,
        .lods = packet_attach(writer, mesh->lods, mesh->is_borrowed),
        .lods_size = blob_size(mesh->lods),
    };
    deformation_write(mesh, writer, record);
}

dio_section meshes_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->meshes.pool.ids, sizeof(dio_packet_mesh), write_mesh};
    return packet_write_pool(scene, writer, &section);
}
