/* The state of the viewer's window, and the calls between its parts. */
#ifndef DIORAMA_CLI_VIEWER_VIEWER_H
#define DIORAMA_CLI_VIEWER_VIEWER_H

#include "viewer/window.h"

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
    window_feed *feed;  /* or packets in its place */
    void *feed_user;
    bool feed_ended;

    document *requested; /* files that are waiting to be opened */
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

    bool show_help, show_stats, show_bounds, show_skeleton, wants_screenshot, wants_reload;
    dio_stats stats;
    double frame_ms;
    bool stats_unshown;
    notice notice;
} viewer;

static inline viewer *viewer_of(GLFWwindow *window) {
    return glfwGetWindowUserPointer(window);
}

/* busy.c. The first returns what the job does, and must not be called from a GLFW callback. The
 * second follows the last job of an opening. */
typedef bool busy_job(void *context);
bool busy_opening(viewer *v, const char *name, busy_job *job, void *context);
void busy_end(viewer *v);

/* camera.c */
void camera_find_home(viewer *v, const options *given);
void camera_go_home(viewer *v);
void camera_orbit(viewer *v, dio_point pivot, dio_vec2 pixels);
void camera_frame_selection(viewer *v);
void camera_look_from(viewer *v, dio_side side);
void camera_toggle_projection(viewer *v);
void camera_moved(viewer *v); /* call it after any other change to the viewport's camera */
dio_camera camera_to_draw(const viewer *v);
dio_grid_style camera_grid(const viewer *v);

/* document.c. Files that cannot be opened leave the viewer as it was, and showing why. A drop only
 * asks, and document_watch opens. */
bool document_open(viewer *v, const options *given);
void document_drop(viewer *v, size_t count, const char *const *paths);
void document_watch(viewer *v);
void document_close(document *closed, bool succeeded);
const files *document_files(const viewer *v); /* never null */

/* keys.c */
void keys_listen(viewer *v);
void keys_fly(viewer *v, double seconds);

/* mouse.c */
void mouse_listen(viewer *v);
void mouse_cancel_drag(viewer *v);

/* overlay.c */
void overlay_draw(viewer *v);
void overlay_update_title(viewer *v);
void overlay_title_opening(viewer *v, const char *name);
void overlay_tell(viewer *v, const char *format, ...) DIO_PRINTF(2, 3);
void overlay_warn(viewer *v, const char *message);
void overlay_expire_notice(viewer *v);

/* help.c */
void help_draw(const viewer *v);

/* player.c */
void player_start(viewer *v, const options *given); /* for newly opened files */
void player_resume(viewer *v);                      /* for the same files, read again */
void player_choose(viewer *v, size_t number);
void player_seek(viewer *v, double time);
void player_settle(viewer *v); /* before each commit */
dio_clip player_clip(const viewer *v, size_t number);
double player_time(const viewer *v);

/* screenshot.c */
void screenshot_save(viewer *v, dio_view view);

/* selection.c. Each drawn part stands for itself, but a skinned one for its character. */
void selection_add(viewer *v, dio_object part);
void selection_toggle(viewer *v, dio_object part);
void selection_clear(viewer *v);
void selection_take_parents(viewer *v);
void selection_hide(viewer *v);
void selection_isolate(viewer *v);
void selection_show_all(viewer *v);
void selection_place_gizmo(viewer *v);
dio_bounds selection_bounds(const viewer *v);
const char *selection_name(const viewer *v); /* of the last that was selected; there must be one */

/* timeline.c. Pressing says whether the cursor is on it. */
void timeline_draw(const viewer *v);
bool timeline_press(viewer *v);
void timeline_scrub(viewer *v);

#endif
