/* The scene's debug list, workers' lists, and moving one into the other. */
#include "base/parallel.h"
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

void debug_list_init(dio_debug *list, dio_scene *scene) {
    *list = (dio_debug){
        .tick = NAN,
        .about = {scene, "debug drawing", .sink = scene ? NULL : &list->first_error},
        .persistent = scene ? &scene->persistent : NULL,
    };
}

void debug_list_empty(dio_debug *list) {
    for (size_t i = 0; i < list->labels.count; i++) shared_release(list->labels.items[i].text);
    list->frame_count = list->queued.count = list->labels.count = 0;
    list->tick = NAN;
    list->first_error.code = DIO_OK;
}

void debug_list_free(dio_debug *list) {
    debug_list_empty(list);
    packet_discard(&list->frame);
    dio_free(list->queued.items);
    dio_free(list->labels.items);
}

dio_debug *dio_scene_debug(dio_scene *scene) {
    return scene ? &scene->debug : NULL;
}

dio_debug *dio_debug_create(void) {
    dio_debug *list = dio_malloc(sizeof *list);
    if (list) debug_list_init(list, NULL);
    return list;
}

void dio_debug_destroy(dio_debug *list) {
    if (!list || list->persistent) return;
    debug_list_free(list);
    dio_free(list);
}

bool dio_debug_set_time(dio_debug *list, double time) {
    if (!list || !check_time(&list->about, "time", time)) return false;
    list->tick = time;
    return true;
}

bool dio_debug_clear(dio_scene *scene, uint32_t group) {
    if (!scene) return false;
    if (group == 0) scene->debug.frame_count = 0;
    persistent_clear(&scene->persistent, group);
    return true;
}

bool debug_grow(dio_debug *list, size_t size) {
    return ARRAY_RESERVE(&list->frame.bytes, size) || REFUSE_MEMORY(&list->about);
}

bool debug_keep(dio_debug *list, size_t count, lifetime life) {
    const dio_packet_shape *draft = debug_frame_shapes(list) + list->frame_count;
    if (list->persistent) {
        if (!persistent_reserve(&list->about, list->persistent, count, 1)) return false;
        for (size_t i = 0; i < count; i++) persistent_add(list->persistent, &draft[i], &life);
        return true;
    }
    if (!ARRAY_RESERVE(&list->queued, list->queued.count + count))
        return REFUSE_MEMORY(&list->about);
    for (size_t i = 0; i < count; i++)
        list->queued.items[list->queued.count++] = (queued_shape){draft[i], life};
    return true;
}

static size_t most_groups(const dio_debug *list) {
    size_t runs = 0;
    for (size_t i = 0; i < list->queued.count; i++)
        runs += i == 0 || list->queued.items[i].life.group != list->queued.items[i - 1].life.group;
    return runs;
}

/* All or none. */
static bool move_shapes(dio_debug *own, const dio_debug *list) {
    if (!check_shape_limit(own, list->frame_count + list->queued.count) ||
        !debug_reserve(own, list->frame_count) ||
        !persistent_reserve(&own->about, own->persistent, list->queued.count, most_groups(list)))
        return false;
    if (list->frame_count > 0)
        parallel_copy(debug_frame_shapes(own) + own->frame_count, debug_frame_shapes(list),
                      list->frame_count * sizeof(dio_packet_shape));
    own->frame_count += list->frame_count;
    for (size_t i = 0; i < list->queued.count; i++)
        persistent_add(own->persistent, &list->queued.items[i].shape, &list->queued.items[i].life);
    return true;
}

bool dio_debug_submit(dio_scene *scene, dio_debug *list) {
    if (!scene || !CHECK_GIVEN(&scene->debug.about, list, "the list")) return false;
    if (list->persistent)
        return REFUSE(&scene->debug.about, DIO_ERROR_ARGUMENT,
                      "only a list from dio_debug_create can be submitted");
    bool moved = move_shapes(&scene->debug, list);
    for (size_t i = 0; i < list->labels.count; i++)
        moved &= debug_text_draw(scene, &list->labels.items[i]);
    if (list->first_error.code != DIO_OK)
        moved = dio_scene_fail(scene, list->first_error.code, "%s", list->first_error.message);
    debug_list_empty(list);
    return moved;
}
