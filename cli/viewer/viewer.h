/* The state of the viewer's window. */
#ifndef DIORAMA_CLI_VIEWER_VIEWER_H
#define DIORAMA_CLI_VIEWER_VIEWER_H

#include "viewer/feed.h"

#include <diorama/diorama.h>
#include <diorama/vulkan_window.h>

/* After Vulkan's header, so that it declares its Vulkan calls. */
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

/* Seconds between looks at the files. */
#define WATCH_INTERVAL 0.25

typedef struct object_list {
    dio_object *items;
    size_t count, capacity;
} object_list;

/* The clips of all the files, numbered as one list. */
typedef struct player {
    size_t clip_count, current;
    double started; /* on the viewer's clock */
    bool moved;     /* the scene has yet to hear where it is */
} player;

typedef enum drag_kind {
    DRAG_NONE,
    DRAG_UNDECIDED, /* still a click */
    DRAG_ORBIT,
    DRAG_PAN,
    DRAG_LOOK,
    DRAG_BOX,
    DRAG_GIZMO,
    DRAG_SCRUB
} drag_kind;

typedef struct drag {
    drag_kind kind;
    int button, modifiers;
    dio_vec2 start;    /* pixels */
    dio_point grabbed; /* what was under the cursor */
} drag;

typedef struct notice {
    char text[sizeof(dio_error)];
    bool is_error;
    double expires; /* on GLFW's clock. Zero: it stays */
} notice;

typedef struct document document;
typedef struct history history;

typedef struct viewer {
    const options *given;
    GLFWwindow *window;
    float scale; /* pixels to a point of text and panels */
    renderer renderer;
    dio_view view;
    dio_view_desc look;
    bool stale; /* something has changed since the last commit */

    const char *title;
    subject shown;
    document *document; /* the files behind `shown`, if any */
    const files *files; /* its contents. Never null */
    window_feed *feed;  /* or packets in its place */
    void *feed_user;
    bool feed_ended;

    document *requested;    /* files that are being opened */
    dio_scene *blank_scene; /* shown while the window `awaits_files`, its first */
    bool awaits_files;
    bool opening;      /* another thread may be using the scene and the engine, so input must not */
    bool scene_unsent; /* the engine has yet to see the document's scene */
    bool has_picture;

    double clock, ticked_at; /* the scene's time, and when that was on GLFW's clock */
    bool paused;
    player player;

    dio_viewport viewport;
    dio_camera home;
    bool left_home;
    bool on_axis, was_perspective; /* in an axis view, and what came before it */

    dio_vec2 cursor; /* pixels */
    drag drag;
    object_list selection, hidden;
    dio_gizmo gizmo;
    history *history; /* null before the first edit */

    bool show_help, show_stats, show_bounds, show_skeleton, wants_screenshot, wants_reload;
    dio_stats stats;
    double frame_ms;
    bool stats_unshown;
    notice notice;
} viewer;

static inline viewer *viewer_of(GLFWwindow *window) {
    return glfwGetWindowUserPointer(window);
}

#endif
