#include "trace/replica.h"

#include "base/blob.h"
#include "base/hash.h"
#include "texture/decode.h"

#include <diorama/memory.h>

/* The table's entry for a record, or null with the failure noted. */
#define ENTRY(table, index)                                                                        \
    (ARRAY_EXTEND(&self->table, (size_t)(index) + 1) ? &self->table.items[index]                   \
                                                     : (in->failed = true, NULL))

static void free_rig(rig_view *rig) {
    dio_free((void *)rig->joints);
    dio_free((void *)rig->outputs);
    dio_free((void *)rig->weights);
}

static void free_clip(clip_view *clip) {
    dio_free((void *)clip->curves);
    dio_free((void *)clip->numbers);
}

static void free_pose(stored_pose *pose) {
    for (size_t i = 0; pose->tracks && i < pose->record.track_count; i++) {
        dio_free(pose->tracks[i].mask);
        dio_free(pose->tracks[i].values);
    }
    dio_free(pose->tracks);
    dio_free(pose->values);
    dio_free(pose->next_values);
    dio_free(pose->outputs);
}

void replica_clear(replica *self) {
    for (size_t i = 0; i < self->objects.count; i++) shape_free(self->objects.items[i].posed);
    for (size_t i = 0; i < self->textures.count; i++) blob_release(self->textures.items[i]);
    for (size_t i = 0; i < self->meshes.count; i++) stored_mesh_free(&self->meshes.items[i]);
    for (size_t i = 0; i < self->rigs.count; i++) free_rig(&self->rigs.items[i]);
    for (size_t i = 0; i < self->clips.count; i++) free_clip(&self->clips.items[i]);
    for (size_t i = 0; i < self->poses.count; i++) free_pose(&self->poses.items[i]);
    void *blocks[] = {self->panorama.pixels,       (void *)self->textures.items,
                      self->meshes.items,          self->materials.items,
                      self->overrides.items,       self->rigs.items,
                      self->clips.items,           self->poses.items,
                      self->objects.items,         self->lights.items,
                      self->sprites.items,         self->billboards.items,
                      self->watched_objects.items, self->watched_billboards.items};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) dio_free(blocks[i]);
    box_index_free(&self->object_boxes);
    box_index_free(&self->billboard_boxes);
    *self = (replica){.device = self->device, .panorama_changed = true};
}

/* What an engine was sent is shared only within that engine. */
static uint64_t sharing_key(uint64_t content, const void *table) {
    return content ? hash_combine((uintptr_t)table, content) : 0;
}

static void free_pixels(void *blob) {
    blob_release(((stored_texture *)blob)->level.pixels);
}

const stored_texture *stored_texture_create(dio_texture_desc level) {
    stored_texture *made = level.pixels ? blob_create(sizeof *made, free_pixels) : NULL;
    if (made)
        *made = (stored_texture){level, linear_of_bytes(level.linear)};
    else
        blob_release(level.pixels);
    return made;
}

static const stored_texture *copy_texture(const dio_packet *packet,
                                          const dio_packet_texture *record) {
    dio_texture_desc given = dio_packet_texture_desc(packet, record), level = given;
    level.format = decoded_format(given.format);
    if (level.format == given.format && dio_packet_borrows(packet, record->pixels))
        blob_retain(level.pixels);
    else if ((level.pixels = blob_create(level_size(&level), NULL)))
        level_decode(&given, (uint8_t *)level.pixels);
    return stored_texture_create(level);
}

static void take_texture(replica *self, packet_copier *in, const dio_packet_texture *record) {
    const stored_texture **entry = ENTRY(textures, record->index), *fresh = NULL;
    if (!entry) return;
    uint64_t key = sharing_key(record->content, &self->textures);
    if (record->width > 0 && !(fresh = blob_find(key))) {
        fresh = blob_register(copy_texture(in->packet, record), key);
        in->failed |= !fresh;
    }
    blob_release(*entry);
    *entry = fresh;
}

static void take_mesh(replica *self, packet_copier *in, const dio_packet_mesh *record) {
    stored_mesh *mesh = ENTRY(meshes, record->index);
    if (!mesh) return;
    stored_mesh_free(mesh);
    stored_mesh_fill(mesh, in, record, sharing_key(record->content, &self->meshes));
    mesh->changed = self->meshes_changed = true;
}

static void take_material(replica *self, packet_copier *in, const dio_packet_material *record) {
    dio_material_desc *material = ENTRY(materials, record->index);
    if (!material) return;
    self->shader_users += dio_is_null(material->shader) - dio_is_null(record->desc.shader);
    self->widest_stroke =
        fmaxf(self->widest_stroke, fmaxf(record->desc.point_size, record->desc.line_width));
    *material = record->desc;
}

static void take_override(replica *self, packet_copier *in, const dio_packet_override *record) {
    dio_override_desc *override = ENTRY(overrides, record->index);
    if (override) *override = record->desc;
}

static void take_rig(replica *self, packet_copier *in, const dio_packet_rig *record) {
    rig_view *rig = ENTRY(rigs, record->index);
    if (!rig) return;
    free_rig(rig);
    *rig = (rig_view){record->joint_count, record->output_count, record->weight_count};
    rig->joints = copier_copy(in, record->joints, rig->joint_count, sizeof *rig->joints);
    rig->outputs = copier_copy(in, record->outputs, rig->output_count, sizeof *rig->outputs);
    rig->weights = copier_copy(in, record->weights, rig->weight_count, sizeof *rig->weights);
}

static void take_clip(replica *self, packet_copier *in, const dio_packet_clip *record) {
    clip_view *clip = ENTRY(clips, record->index);
    if (!clip) return;
    free_clip(clip);
    *clip = (clip_view){record->duration};
    if (record->rig == 0) return;
    const rig_view *rig = &self->rigs.items[record->rig];
    size_t curves = 3 * (size_t)rig->joint_count + rig->weight_count;
    clip->curves = copier_copy(in, record->curves, curves, sizeof *clip->curves);
    clip->numbers = copier_copy(in, record->numbers, record->number_count, sizeof(float));
}

static void take_pose(replica *self, packet_copier *in, const dio_packet_pose *record) {
    stored_pose *pose = ENTRY(poses, record->index);
    if (!pose) return;
    free_pose(pose);
    *pose = (stored_pose){*record};
    if (record->rig == 0) return;
    const rig_view *rig = &self->rigs.items[record->rig];
    size_t values = pose_value_count(rig), factors = (size_t)rig->joint_count + rig->weight_count;
    pose->values = copier_allocate(in, values, sizeof(float));
    pose->next_values = copier_allocate(in, values, sizeof(float));
    pose->outputs = copier_allocate(in, rig->output_count, sizeof *pose->outputs);
    pose->tracks = copier_allocate(in, record->track_count, sizeof *pose->tracks);
    const dio_packet_track *tracks = dio_packet_at(in->packet, record->tracks);
    for (size_t i = 0; pose->tracks && i < record->track_count; i++)
        pose->tracks[i] =
            (stored_track){tracks[i], copier_copy(in, tracks[i].mask, factors, sizeof(float)),
                           copier_copy(in, tracks[i].values, values, sizeof(float))};
}

static stored_object *change_object(replica *self, packet_copier *in, uint32_t index) {
    stored_object *object = ENTRY(objects, index);
    if (!object) return NULL;
    in->failed |= !object->watched && !ARRAY_PUSH(&self->watched_objects, index);
    object->changed = object->watched = true;
    return object;
}

static void take_object(replica *self, packet_copier *in, const dio_packet_object *record) {
    stored_object *object = change_object(self, in, record->index);
    if (!object) return;
    object->record = *record;
    shape_free(atomic_exchange(&object->posed, NULL));
}

static void take_socket(replica *self, packet_copier *in, const dio_packet_socket *record) {
    stored_object *object = change_object(self, in, record->joint_from_object.index);
    if (object) object->socket = *record;
}

static void take_transform(replica *self, packet_copier *in, const dio_packet_transform *record) {
    take_socket(self, in, &(dio_packet_socket){*record});
}

static void take_panorama(replica *self, packet_copier *in, const dio_packet_environment *record) {
    size_t count = (size_t)record->width * record->height;
    dio_free(self->panorama.pixels);
    self->panorama_changed = true;
    self->panorama = (stored_panorama){record->width, record->height,
                                       copier_copy(in, record->pixels, count, sizeof(dio_rgb))};
}

static void take_light(replica *self, packet_copier *in, const dio_packet_light *record) {
    dio_packet_light *light = ENTRY(lights, record->index);
    if (light) *light = record->removed ? (dio_packet_light){0} : *record;
}

static void take_sprite(replica *self, packet_copier *in, const dio_packet_sprite *record) {
    dio_sprite_desc *sprite = ENTRY(sprites, record->index);
    if (!sprite) return;
    self->shader_users += dio_is_null(sprite->shader) - dio_is_null(record->desc.shader);
    self->sprites_changed |= sprite->pixel_size != record->desc.pixel_size ||
                             !same_bytes(&sprite->pivot, &record->desc.pivot, sizeof(dio_vec2));
    *sprite = record->desc;
}

static void take_billboard(replica *self, packet_copier *in, const dio_packet_billboard *record) {
    stored_billboard *billboard = ENTRY(billboards, record->index);
    if (!billboard) return;
    in->failed |= !billboard->watched && !ARRAY_PUSH(&self->watched_billboards, record->index);
    *billboard = (stored_billboard){*record, .changed = true, .watched = true};
}

#define TAKE_ALL(section, type, take)                                                              \
    for (size_t i = 0; i < packet->section.count && !in.failed; i++)                               \
    take(self, &in, (const type *)((const char *)packet + packet->section.offset) + i)

bool replica_apply(replica *self, const dio_packet *packet) {
    if (packet->base == 0) replica_clear(self);
    self->stale |= packet->version != packet->base || packet->time != self->time;
    self->time = packet->time;
    self->daylight = packet->daylight;
    for (int z_up = 0; z_up < 2; z_up++) self->skies[z_up] = daylight_colors(&self->daylight, z_up);
    packet_copier in = {packet, !ARRAY_EXTEND(&self->objects, packet->object_limit)};
    TAKE_ALL(textures, dio_packet_texture, take_texture);
    TAKE_ALL(meshes, dio_packet_mesh, take_mesh);
    TAKE_ALL(materials, dio_packet_material, take_material);
    TAKE_ALL(overrides, dio_packet_override, take_override);
    TAKE_ALL(rigs, dio_packet_rig, take_rig);
    TAKE_ALL(clips, dio_packet_clip, take_clip);
    TAKE_ALL(poses, dio_packet_pose, take_pose);
    TAKE_ALL(objects, dio_packet_object, take_object);
    TAKE_ALL(transforms, dio_packet_transform, take_transform);
    TAKE_ALL(sockets, dio_packet_socket, take_socket);
    TAKE_ALL(environments, dio_packet_environment, take_panorama);
    TAKE_ALL(lights, dio_packet_light, take_light);
    TAKE_ALL(sprites, dio_packet_sprite, take_sprite);
    TAKE_ALL(billboards, dio_packet_billboard, take_billboard);
    return !in.failed;
}
