/* Commits and snapshots. A snapshot leaves the record of changes alone, so the next commit repeats
 * whatever the snapshot had early, and suits engines that saw it and engines that did not. */
#include "scene/state.h"

/* Zero is kept for the base of a snapshot, even before the first commit. */
static uint64_t version_of(const dio_scene *scene) {
    return scene->commit_count + 1;
}

/* Writes the sections, and returns the header that goes with them. */
static dio_packet write_sections(dio_scene *scene, packet_writer *writer, bool snapshot) {
    objects_settle(scene);
    packet_begin(writer, snapshot);
    dio_packet header = {
        .version = version_of(scene),
        .base = snapshot ? 0 : version_of(scene),
        .time = scene->time,
        .daylight = scene->daylight,
        .object_limit = scene->objects.ids.limit,
    };
    header.daylight.sun_direction =
        narrow(unit_or(widen(scene->daylight.sun_direction), (dio_point){0}));
    header.textures = textures_write(scene, writer);
    header.meshes = meshes_write(scene, writer);
    header.materials = materials_write(scene, writer);
    header.objects = objects_write(&scene->objects, writer);
    header.transforms = objects_write_transforms(&scene->objects, writer);
    header.lights = lights_write(scene, writer);
    header.sprites = sprites_write(scene, writer);
    header.billboards = billboards_write(scene, writer);
    return header;
}

static const dio_packet *finish(const subject *about, packet_writer *writer,
                                const dio_packet *header) {
    const dio_packet *packet = packet_finish(writer, header);
    if (packet) return packet;
    packet_discard(writer);
    (void)REFUSE_MEMORY(about);
    return NULL;
}

static void forget_changes(dio_scene *scene) {
    index_set_clear(&scene->textures.pool.ids.changed);
    index_set_clear(&scene->meshes.pool.ids.changed);
    index_set_clear(&scene->materials.pool.ids.changed);
    index_set_clear(&scene->objects.ids.changed);
    index_set_clear(&scene->objects.unsent_transforms);
    index_set_clear(&scene->lights.ids.changed);
    index_set_clear(&scene->sprites.pool.ids.changed);
    index_set_clear(&scene->billboards.ids.changed);
}

const dio_packet *dio_scene_commit(dio_scene *scene, double time) {
    const subject *about = &(subject){scene, "commit"};
    if (!scene || !check_time(about, "time", time)) return NULL;
    packet_discard(&scene->snapshot);

    dio_packet header = write_sections(scene, &scene->commit, scene->commit_count == 0);
    bool changed = !packet_is_empty(&scene->commit);
    header.version += changed;
    header.time = time;
    const dio_packet *packet = finish(about, &scene->commit, &header);
    if (!packet) return NULL;

    scene->time = time;
    scene->commit_count += changed;
    if (changed) forget_changes(scene);
    return packet;
}

const dio_packet *dio_scene_snapshot(dio_scene *scene) {
    if (!scene) return NULL;
    dio_packet header = write_sections(scene, &scene->snapshot, true);
    return finish(&(subject){scene, "snapshot"}, &scene->snapshot, &header);
}
