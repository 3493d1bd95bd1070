/* Lists of debug shapes, and the pen that drawing calls add to them with. */
#ifndef DIORAMA_SCENE_DEBUG_DEBUG_LIST_H
#define DIORAMA_SCENE_DEBUG_DEBUG_LIST_H

#include "scene/debug/persistent_shapes.h"

#include <diorama/debug.h>

typedef struct queued_shape {
    dio_packet_shape shape;
    lifetime life;
} queued_shape;

/* Checked text, yet to be laid out. */
typedef struct label {
    const char *text;
    dio_shape_kind kind;
    dio_point origin;
    dio_text_style style;
    double tick;
} label;

struct dio_debug {
    /* The one-frame shapes lie where a packet's first section does, so that a commit can build its
     * packet round them and copy none. */
    packet_writer frame;
    size_t frame_count;
    double tick; /* NaN until it is set */
    subject about;

    /* The scene's own list passes persistent shapes and text straight on. Others keep them. */
    persistent_store *persistent;
    ARRAY(queued_shape) queued;
    ARRAY(label) labels; /* each one's text is a shared block */
    dio_error first_error;
};

/* A null scene makes it a worker's list. The list may not move afterwards. */
void debug_list_init(dio_debug *list, dio_scene *scene);
void debug_list_free(dio_debug *list);

/* Forgets what it holds and its tick, but keeps its memory. */
void debug_list_empty(dio_debug *list);

static inline size_t debug_frame_size(size_t count) {
    return PACKET_HEADER_SIZE + count * sizeof(dio_packet_shape);
}

/* The list has a buffer. */
static inline dio_packet_shape *debug_frame_shapes(const dio_debug *list) {
    return (dio_packet_shape *)(list->frame.bytes.items + PACKET_HEADER_SIZE);
}

static inline bool check_shape_limit(const dio_debug *list, size_t count) {
    size_t kept = list->persistent ? list->persistent->ids.live_count
                                   : list->queued.count + list->labels.count;
    return count <= DIO_MAX_DEBUG_SHAPES - list->frame_count - kept ||
           REFUSE(&list->about, DIO_ERROR_LIMIT, "the count of shapes is limited to %u at once",
                  DIO_MAX_DEBUG_SHAPES);
}

__attribute__((cold)) bool debug_grow(dio_debug *list, size_t size);

/* Makes room for `count` shapes after the one-frame ones. */
static inline bool debug_reserve(dio_debug *list, size_t count) {
    size_t size = debug_frame_size(list->frame_count + count);
    return check_shape_limit(list, count) &&
           (size <= list->frame.bytes.capacity || debug_grow(list, size));
}

static inline bool check_style(const subject *about, const dio_debug_style *style) {
    if (!CHECK_FINITE(about, "color", style->color) ||
        !CHECK_RANGE(about, "width", style->width, -FLT_MAX, WIDEST_LINE))
        return false;
    if (style->duration >= 0 && style->duration <= DBL_MAX) return true;
    record_range_error(about, "duration", true, style->duration, 0, DBL_MAX);
    return false;
}

/* One call's shapes are drafted after the one-frame shapes, and count only once it is finished. So
 * a call that fails part of the way adds nothing. */
typedef struct pen {
    dio_debug *list;
    dio_packet_shape *draft;
    size_t count;
    dio_rgba color;
    float width;
    bool on_top;
    double duration, tick;
    uint32_t group;
} pen;

/* Checks the style, which may be null, and makes room for up to `most` shapes. */
static ALWAYS_INLINE bool pen_begin(pen *ink, dio_debug *list, size_t most,
                                    const dio_debug_style *style) {
    static const dio_debug_style plain = {0};
    if (!style) style = &plain;
    if (!list || !check_style(&list->about, style) || !debug_reserve(list, most)) return false;
    *ink = (pen){
        .list = list,
        .draft = debug_frame_shapes(list) + list->frame_count,
        .color = clamp_color(color_or_white(style->color)),
        .width = style->width != 0 ? MAX(style->width, FLT_MIN) : 1.5f,
        .on_top = style->on_top,
        .duration = style->duration,
        .tick = list->tick,
        .group = style->group,
    };
    return true;
}

/* Returns the shape's axes, which are zero, to be filled in. */
static inline dio_vec3 *pen_add(pen *ink, dio_shape_kind kind, dio_point origin) {
    dio_packet_shape *shape = &ink->draft[ink->count++];
    prefetch_ahead(shape);
    prefetch_ahead(&shape->color);
    shape->origin = origin;
    memset(shape->axes, 0, sizeof shape->axes);
    shape->index = 0;
    shape->color = ink->color;
    shape->width = ink->width;
    shape->kind = (uint16_t)kind;
    shape->on_top = ink->on_top;
    return shape->axes;
}

/* Keeps the first `count` shapes of the draft beyond a commit. */
bool debug_keep(dio_debug *list, size_t count, lifetime life);

static inline bool pen_finish(const pen *ink) {
    if (ink->duration > 0 || ink->group)
        return debug_keep(ink->list, ink->count, (lifetime){ink->duration, ink->tick, ink->group});
    ink->list->frame_count += ink->count;
    return true;
}

#endif
