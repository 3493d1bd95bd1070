/* Commits and snapshots. A snapshot leaves the record of changes alone, so the next commit repeats
 * whatever the snapshot had early, and suits engines that saw it and engines that did not. */
#include "packet/sections.h"
#include "scene/state.h"

/* Zero is kept for the base of a snapshot, even before the first commit. */
static uint64_t version_of(const dio_scene *scene) {
    return scene->commit_count + 1;
}

static dio_section frame_shapes_write(dio_scene *scene, packet_writer *writer) {
    (void)scene;
    return writer->frame_shapes;
}

/* Writes the sections, and returns the header that goes with them. The one-frame shapes come
 * first, and are the caller's to put in place. */
static dio_packet write_sections(dio_scene *scene, packet_writer *writer, bool snapshot,
                                 double time, size_t frame_shape_count) {
    properties_settle(scene, time);
    objects_settle(scene);
    packet_begin(writer, snapshot, time);
    dio_packet header = {
        .version = version_of(scene),
        .base = snapshot ? 0 : version_of(scene),
        .time = time,
        .object_limit = scene->objects.ids.limit,
        .scene = scene->identity,
    };
    sky_write_header(&scene->sky, &header);
    writer->frame_shapes = packet_section(writer, frame_shape_count, sizeof(dio_packet_shape));
#define WRITE_SECTION(NAME, member, ...) header.member = member##_write(scene, writer);
    PACKET_SECTIONS(WRITE_SECTION)
    return header;
}

static const dio_packet *finish(const subject *about, packet_writer *writer,
                                const dio_packet *header) {
    const dio_packet *packet = packet_finish(writer, header);
    if (packet) return packet;
    if (writer != &about->scene->debug.frame) packet_discard(writer);
    (void)REFUSE_MEMORY(about);
    return NULL;
}

static void forget_changes(dio_scene *scene) {
    pool *sent[] = {POOLS_SENT(scene)};
    for (size_t i = 0; i < COUNT_OF(sent); i++) index_set_clear(&sent[i]->changed);
    rigs_forget_changes(&scene->rigs);
    objects_forget_changes(&scene->objects);
    targets_forget_changes(&scene->targets);
    scene->sky.environment_changed = scene->hud.has_changed = false;
}

/* While there are one-frame shapes, two buffers take turns: a commit builds its packet in the one
 * that they were drawn into, and the next frame's are drawn into the other. */
static packet_writer *writer_for_commit(dio_scene *scene) {
    if (scene->debug.frame_count > 0 || scene->frame_shapes.count > 0) return &scene->debug.frame;
    packet_rest(&scene->debug.frame);
    return &scene->commit;
}

static void keep_as_last_commit(dio_scene *scene, packet_writer *writer, const dio_packet *packet) {
    packet_writer previous = scene->commit;
    scene->commit = *writer;
    *writer = previous;
    scene->frame_shapes = packet->frame_shapes;
    scene->time = packet->time;
    debug_list_empty(&scene->debug);
    scene->hud.is_uncommitted = false;
    persistent_start(&scene->persistent);
    debug_text_recycle(scene);
    characters_start(scene, packet->time);
}

const dio_packet *dio_scene_commit(dio_scene *scene, double time) {
    const subject *about = &(subject){scene, "commit"};
    if (!scene || !check_time(about, "time", time)) return NULL;
    packet_discard(&scene->snapshot);
    persistent_expire(&scene->persistent, time);
    if (!characters_prune(scene, time)) return (void)REFUSE_MEMORY(about), NULL;
    carried_advance(scene, time);
    hud_take_drawn(scene);

    packet_writer *writer = writer_for_commit(scene);
    dio_packet header =
        write_sections(scene, writer, scene->commit_count == 0, time, scene->debug.frame_count);
    bool changed = !packet_is_empty(writer) || scene->frame_shapes.count > 0;
    header.version += changed;
    header.first_commit = scene->commit_count == 0;
    const dio_packet *packet = finish(about, writer, &header);
    if (!packet) return NULL;

    keep_as_last_commit(scene, writer, packet);
    trash_empty(&scene->freed);
    scene->commit_count += changed;
    if (changed) forget_changes(scene);
    return packet;
}

const dio_packet *dio_scene_snapshot(dio_scene *scene) {
    if (!scene) return NULL;
    dio_packet header =
        write_sections(scene, &scene->snapshot, true, scene->time, scene->frame_shapes.count);
    if (header.frame_shapes.count > 0)
        copy_padded(packet_records(&scene->snapshot, header.frame_shapes),
                    packet_records(&scene->commit, scene->frame_shapes),
                    header.frame_shapes.count * sizeof(dio_packet_shape));
    return finish(&(subject){scene, "snapshot"}, &scene->snapshot, &header);
}
