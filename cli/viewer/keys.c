#include "viewer/keys.h"

#include "support/points.h"
#include "viewer/camera.h"
#include "viewer/history.h"
#include "viewer/mouse.h"
#include "viewer/player.h"
#include "viewer/section.h"
#include "viewer/selection.h"
#include "viewer/status.h"

#include <ctype.h>
#include <math.h>

static const double seconds_per_step = 1.0 / 30, fast_flight = 4;

/* Esc undoes one thing at a time, and then closes the window. */
static void back_out(viewer *v) {
    if (v->drag.kind != DRAG_NONE)
        mouse_cancel_drag(v);
    else if (v->show_help)
        v->show_help = false;
    else if (v->notice.is_error)
        v->notice = (notice){0};
    else if (v->selection.count > 0)
        selection_clear(v);
    else
        glfwSetWindowShouldClose(v->window, GLFW_TRUE);
}

static bool camera_key(viewer *v, int key, bool shift) {
    switch (key) {
    case 'F': camera_frame_selection(v); break;
    case GLFW_KEY_HOME: camera_go_home(v); break;
    case '1': camera_look_from(v, shift ? DIO_SIDE_BACK : DIO_SIDE_FRONT); break;
    case '3': camera_look_from(v, shift ? DIO_SIDE_LEFT : DIO_SIDE_RIGHT); break;
    case '7': camera_look_from(v, shift ? DIO_SIDE_BOTTOM : DIO_SIDE_TOP); break;
    case '5': camera_toggle_projection(v); break;
    default: return false;
    }
    return true;
}

static void edit(viewer *v, edit_kind kind, const char *name, void (*change)(viewer *)) {
    history_begin(v, kind, name);
    change(v);
    history_end(v);
}

/* The selection makes way, so that the gizmo goes to the plane. */
static void add_section(viewer *v) {
    dio_bounds chosen = selection_bounds(v);
    section_add(v, bounds_are_empty(chosen) ? v->viewport.camera.target : bounds_centre(chosen));
    selection_clear(v);
}

static void toggle_cutaway(viewer *v) {
    if (section_count(v) > 0) v->look.section.cutaway = !v->look.section.cutaway;
}

static bool editing_key(viewer *v, int key, bool shift) {
    switch (key) {
    case 'W': v->gizmo.tool = DIO_GIZMO_MOVE; break;
    case 'E': v->gizmo.tool = DIO_GIZMO_ROTATE; break;
    case 'R': v->gizmo.tool = DIO_GIZMO_SCALE; break;
    case 'L': v->gizmo.local = !v->gizmo.local; break;
    case 'P': selection_take_parents(v); break;
    case 'H': edit(v, EDIT_VISIBILITY, "hide", selection_hide); break;
    case 'I': edit(v, EDIT_VISIBILITY, "isolate", selection_isolate); break;
    case 'U': edit(v, EDIT_VISIBILITY, "show all", selection_show_all); break;
    case 'X':
        edit(v, EDIT_SECTION, shift ? "remove a section" : "add a section",
             shift ? section_remove : add_section);
        break;
    case 'V': edit(v, EDIT_SECTION, "flip a section", section_flip); break;
    case 'O': edit(v, EDIT_SECTION, "cutaway", toggle_cutaway); break;
    default: return false;
    }
    v->gizmo.handle = DIO_HANDLE_NONE;
    return true;
}

static void widen_strokes(viewer *v, float pixels) {
    dio_view_desc *look = &v->look;
    look->point_size = fminf(fmaxf(fmaxf(look->point_size, 1) + pixels, 1), DIO_MAX_STROKE_WIDTH);
    look->line_width = fminf(fmaxf(fmaxf(look->line_width, 1) + pixels, 1), DIO_MAX_STROKE_WIDTH);
    status_tell(v, "Points %g, lines %g", (double)look->point_size, (double)look->line_width);
}

static void next_hidden_lines(viewer *v) {
    dio_edge_style *style = &v->look.edges;
    style->hidden = (style->hidden + 1) % (DIO_HIDDEN_SOLID + 1);
    if (style->kind == DIO_EDGES_NONE && v->look.mode != DIO_MODE_DRAWING)
        style->kind = DIO_EDGES_FEATURE;
}

static void next_color_map(viewer *v) {
    static const char *const names[] = {"No colour map", "Viridis",      "Inferno",
                                        "Turbo",         "Cool to warm", "Grey"};
    dio_color_map *map = &v->look.scalars.map;
    *map = (*map + 1) % (DIO_COLOR_MAP_GREY + 1);
    if (!v->feed && !v->shown.scalars.map) {
        *map = DIO_COLOR_MAP_NONE;
        status_tell(v, "There are no scalars: open the file with --scalars NAME");
    } else {
        status_tell(v, "%s", names[*map]);
    }
}

static bool display_key(viewer *v, int key, bool shift) {
    enum { MODES = DIO_MODE_DRAWING + 1 };
    switch (key) {
    case 'G': v->look.grid = !v->look.grid; break;
    case 'B': v->show_bounds = !v->show_bounds; break;
    case 'K': v->show_skeleton = !v->show_skeleton; break;
    case 'M': v->look.mode = (v->look.mode + (shift ? MODES - 1 : 1)) % MODES; break;
    case 'C': v->look.freeze_culling = !v->look.freeze_culling; break;
    case 'N': v->look.edges.kind = (v->look.edges.kind + 1) % (DIO_EDGES_ALL + 1); break;
    case 'J': next_hidden_lines(v); break;
    case 'Y': next_color_map(v); break;
    case GLFW_KEY_LEFT_BRACKET: widen_strokes(v, -1); break;
    case GLFW_KEY_RIGHT_BRACKET: widen_strokes(v, 1); break;
    case 'T': v->show_stats = !v->show_stats; break;
    case GLFW_KEY_SPACE: v->paused = !v->paused; break;
    case GLFW_KEY_F1: v->show_help = !v->show_help; break;
    case GLFW_KEY_F5: v->wants_reload = true; break;
    case GLFW_KEY_F12: v->wants_screenshot = true; break;
    default: return false;
    }
    return true;
}

static bool clip_key(viewer *v, int key) {
    size_t count = v->player.clip_count, current = v->player.current;
    if (count == 0) return false;
    switch (key) {
    case GLFW_KEY_UP: player_choose(v, (current + count - 1) % count); break;
    case GLFW_KEY_DOWN: player_choose(v, (current + 1) % count); break;
    case GLFW_KEY_LEFT:
    case GLFW_KEY_RIGHT:
        v->paused = true;
        player_seek(v, player_time(v) + (key == GLFW_KEY_LEFT ? -1 : 1) * seconds_per_step);
        break;
    default: return false;
    }
    return true;
}

/* Over an old picture, Esc may be meant for a selection or an error that is already gone. */
static void key_while_opening(viewer *v, int key) {
    if (key == GLFW_KEY_ESCAPE && !v->has_picture) glfwSetWindowShouldClose(v->window, GLFW_TRUE);
    if (key == GLFW_KEY_F5) v->wants_reload = true;
}

/* GLFW names keys by their places on a US keyboard; the help names letters as they are printed. */
static int printed_key(int key, int scancode) {
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) return '0' + key - GLFW_KEY_KP_0;
    const char *name = glfwGetKeyName(key, scancode);
    return name && isalpha((unsigned char)*name) ? toupper((unsigned char)*name) : key;
}

static void on_key(GLFWwindow *window, int place, int scancode, int action, int modifiers) {
    viewer *v = viewer_of(window);
    int key = printed_key(place, scancode);
    bool shift = modifiers & GLFW_MOD_SHIFT, pressed = action == GLFW_PRESS;
    if (action == GLFW_RELEASE) return;
    if (v->opening) {
        if (pressed) key_while_opening(v, key);
    } else if (key == GLFW_KEY_ESCAPE && pressed) {
        back_out(v);
    } else if (v->drag.kind != DRAG_NONE) {
        return;
    } else if (modifiers & GLFW_MOD_CONTROL && (key == 'Z' || key == 'Y')) {
        (key == 'Y' || shift ? history_redo : history_undo)(v);
    } else if (!clip_key(v, key)) {
        if (!pressed || modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)) return;
        if (!camera_key(v, key, shift) && !editing_key(v, key, shift) &&
            !display_key(v, key, shift))
            return;
    }
    v->stale = true;
    status_update_title(v);
}

void keys_listen(viewer *v) {
    glfwSetKeyCallback(v->window, on_key);
}

static int balance(const viewer *v, int more, int less) {
    return (glfwGetKey(v->window, more) == GLFW_PRESS) -
           (glfwGetKey(v->window, less) == GLFW_PRESS);
}

/* It takes two seconds to reach the target, so the speed suits a scene of any size. */
void keys_fly(viewer *v, double seconds) {
    if (v->drag.kind != DRAG_LOOK) return;
    int right = balance(v, GLFW_KEY_D, GLFW_KEY_A), up = balance(v, GLFW_KEY_E, GLFW_KEY_Q);
    int ahead = balance(v, GLFW_KEY_W, GLFW_KEY_S);
    if (right == 0 && up == 0 && ahead == 0) return;
    dio_viewport_set_orthographic(&v->viewport, false);
    v->on_axis = false;
    double step = seconds / 2 * point_distance(v->viewport.camera.eye, v->viewport.camera.target);
    if (glfwGetKey(v->window, GLFW_KEY_LEFT_SHIFT) == GLFW_PRESS) step *= fast_flight;
    dio_viewport_fly(&v->viewport, right * step, up * step, ahead * step);
    camera_moved(v);
}
