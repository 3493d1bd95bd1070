/* Packets that borrow, made into one block. */
#include "base/hash.h"
#include "base/hash_table.h"
#include "base/parallel.h"
#include "packet/mesh_fields.h"
#include "packet/sections.h"

#include <diorama/memory.h>

typedef struct packet_copy {
    const dio_packet *from;
    char *to; /* null while only measuring */
    size_t size;
    uint64_t array_key; /* of the record's next array. Zero: it shares none */
    hash_table placed;  /* from such a key to an offset in the copy */
    bool failed;
    bool takes_all; /* and not only what is borrowed */
} packet_copy;

/* Only equal records share arrays, since a checker bounds its work by the packet's size. */
static void take_array(packet_copy *copy, dio_offset *offset, size_t size) {
    if (copy->takes_all ? !*offset : !dio_packet_borrows(copy->from, *offset)) return;
    dio_offset borrowed = *offset;
    if (copy->array_key) copy->array_key = hash_combine(copy->array_key, borrowed);
    *offset = (uintptr_t)hash_table_find(&copy->placed, copy->array_key);
    if (*offset) return;
    *offset = copy->size;
    copy->size += ROUND_UP(size, OFFSET_ALIGNMENT);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the table holds a number */
    void *place = (void *)(uintptr_t)*offset;
    copy->failed |= copy->array_key && !hash_table_set(&copy->placed, copy->array_key, place);
    if (!copy->to) return;
    parallel_copy(copy->to + *offset, dio_packet_at(copy->from, borrowed), size);
    memset(copy->to + *offset + size, 0, copy->size - *offset - size);
}

static void take_texture(packet_copy *copy, dio_packet_texture *texture) {
    dio_texture_desc desc = dio_packet_texture_desc(copy->from, texture);
    copy->array_key = texture->content;
    take_array(copy, &texture->pixels, dio_texture_size(&desc));
    texture->prepared = 0;
}

static void take_environment(packet_copy *copy, dio_packet_environment *sky) {
    copy->array_key = 0;
    take_array(copy, &sky->pixels, (size_t)sky->width * sky->height * sizeof(dio_rgb));
    sky->prepared = 0;
}

static void take_mesh(packet_copy *copy, dio_packet_mesh *mesh) {
    size_t count = mesh->vertex_count;
    copy->array_key = mesh->content;
    take_array(copy, &mesh->positions, count * sizeof(dio_vec3));
    take_array(copy, &mesh->normals, count * sizeof(dio_vec3));
    take_array(copy, &mesh->tangents, count * sizeof(dio_vec4));
    for (size_t set = 0; set < 2; set++)
        take_array(copy, &mesh->uvs[set], count * sizeof(dio_vec2));
    take_array(copy, &mesh->colors, count * sizeof(dio_rgba));
    take_array(copy, &mesh->scalars, count * sizeof(float));
    take_array(copy, &mesh->indices, mesh->index_count * sizeof(uint32_t));
    take_array(copy, &mesh->heights, count * sizeof(float));
    take_array(copy, &mesh->joints, count * mesh->influences * sizeof(uint16_t));
    take_array(copy, &mesh->weights, count * mesh->influences * sizeof(float));
    for (const target_array *array = target_arrays; array < target_arrays + VERTEX_ARRAYS; array++)
        take_array(copy, (dio_offset *)((char *)mesh + array->in_packet),
                   count * mesh->target_count * array->item_size);
    if (dio_packet_borrows(copy->from, mesh->lods)) mesh->lods = mesh->lods_size = 0;
}

static size_t take_lone_mesh(const dio_packet *packet, dio_packet_mesh mesh, char *to) {
    const size_t record_at = ROUND_UP(sizeof *packet, OFFSET_ALIGNMENT);
    const uint64_t content = mesh.content;
    packet_copy copy = {packet, to, record_at + ROUND_UP(sizeof mesh, OFFSET_ALIGNMENT),
                        .takes_all = true};
    mesh.content = mesh.lods = mesh.lods_size = 0;
    take_mesh(&copy, &mesh);
    mesh.content = content;
    if (!to) return copy.size;
    *(dio_packet *)to = (dio_packet){.size = copy.size, .meshes = {record_at, 1}};
    memcpy(to + record_at, &mesh, sizeof mesh);
    return copy.size;
}

dio_packet *packet_of_mesh(const dio_packet *packet, const dio_packet_mesh *mesh) {
    char *made = dio_malloc(take_lone_mesh(packet, *mesh, NULL));
    if (made) take_lone_mesh(packet, *mesh, made);
    return (dio_packet *)made;
}

#define TAKE_ALL(section, type, take)                                                              \
    for (size_t i = 0; i < packet->section.count; i++) {                                           \
        size_t at = packet->section.offset + i * sizeof(type);                                     \
        type record = *(const type *)dio_packet_at(packet, at);                                    \
        take(&copy, &record);                                                                      \
        if (to) memcpy(to + at, &record, sizeof record);                                           \
    }

static size_t take_borrowed(const dio_packet *packet, char *to) {
    packet_copy copy = {packet, to, packet->size};
    TAKE_ALL(textures, dio_packet_texture, take_texture)
    TAKE_ALL(meshes, dio_packet_mesh, take_mesh)
    TAKE_ALL(environments, dio_packet_environment, take_environment)
    hash_table_clear(&copy.placed);
    if (to) ((dio_packet *)to)->size = copy.size;
    return copy.failed ? 0 : copy.size;
}

size_t dio_packet_copy(const dio_packet *packet, void *copy, size_t capacity) {
    size_t size = packet ? take_borrowed(packet, NULL) : 0;
    if (size == 0 || !copy || size > capacity) return size;
    parallel_copy(copy, packet, packet->size);
    return take_borrowed(packet, copy);
}
