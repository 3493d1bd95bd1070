/* The viewer's window and its loop: draw when something changes, refine while idle, then sleep. */
#include "viewer/window.h"

#include "drawing/own_shader.h"
#include "support/console.h"
#include "viewer/busy.h"
#include "viewer/camera.h"
#include "viewer/document.h"
#include "viewer/history.h"
#include "viewer/keys.h"
#include "viewer/mouse.h"
#include "viewer/overlay.h"
#include "viewer/player.h"
#include "viewer/screenshot.h"
#include "viewer/selection.h"
#include "viewer/status.h"

#include <math.h>
#include <stdlib.h>

/* A frame that stalls, as on compiling a shader, does not make things jump. */
static const double longest_step = 0.5;

enum { SOFTWARE_IDLE_SAMPLES = 8 };

/* Most files then replace the last ones with no empty frame between. */
enum { UPLOAD_BUDGET = 256 << 20 };

static bool fail_in_glfw(const char *what) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return fail("cannot %s (%s); 'diorama render' needs no display", what,
                cause ? cause : "no cause given");
}

static void on_damage(GLFWwindow *window) {
    viewer_of(window)->stale = true;
}

static void on_resize(GLFWwindow *window, int width, int height) {
    viewer *v = viewer_of(window);
    camera_resize(v, (uint32_t)fmin(width, DIO_MAX_VIEW_SIZE),
                  (uint32_t)fmin(height, DIO_MAX_VIEW_SIZE));
    v->stale = true;
}

static void on_rescale(GLFWwindow *window, float across, float down) {
    viewer *v = viewer_of(window);
    v->scale = fminf(fmaxf(fmaxf(across, down), 1), 4);
    v->stale = true;
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
    viewer *v = viewer_of(window);
    if (!v->feed && count > 0) document_drop(v, (size_t)count, paths);
}

static void listen(viewer *v) {
    glfwSetWindowUserPointer(v->window, v);
    glfwSetWindowRefreshCallback(v->window, on_damage);
    glfwSetFramebufferSizeCallback(v->window, on_resize);
    glfwSetWindowContentScaleCallback(v->window, on_rescale);
    glfwSetDropCallback(v->window, on_drop);
    int width, height;
    float across, down;
    glfwGetFramebufferSize(v->window, &width, &height);
    glfwGetWindowContentScale(v->window, &across, &down);
    on_resize(v->window, width, height);
    on_rescale(v->window, across, down);
    mouse_listen(v);
    keys_listen(v);
}

static bool open_window(viewer *v) {
    if (!renderer_wait(&v->renderer)) return false;
    if (v->given->view.samples == 0 && renderer_is_software(&v->renderer))
        v->look.samples = SOFTWARE_IDLE_SAMPLES;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, v->given->view.width == 0);
    v->window = glfwCreateWindow((int)v->look.width, (int)v->look.height, "Diorama", NULL, NULL);
    if (!v->window) return fail_in_glfw("open a window");
    listen(v);

    dio_engine *engine = v->renderer.engine;
    v->view = dio_view_create(engine, &v->look);
    if (!renderer_check(&v->renderer, !dio_is_null(v->view))) return false;
    VkSurfaceKHR surface;
    if (glfwCreateWindowSurface(dio_vulkan_instance(engine), v->window, NULL, &surface))
        return fail_in_glfw("draw to the window");
    bool attached =
        dio_vulkan_set_vsync(engine, v->view, v->given->no_vsync ? DIO_VSYNC_OFF : DIO_VSYNC_ON) &&
        dio_vulkan_attach_surface(engine, v->view, surface);
    renderer_note_device(&v->renderer);
    return renderer_check(&v->renderer, attached);
}

static bool is_playing(const viewer *v) {
    bool moves = v->feed ? !v->feed_ended
                         : v->shown.update || v->player.clip_count > 0 ||
                               own_shader_info(v->shown.scene, v->shown.shader).uses_time;
    return moves && !v->paused && v->drag.kind != DRAG_SCRUB;
}

static bool advance(viewer *v) {
    double now = glfwGetTime(), step = fmin(now - v->ticked_at, longest_step);
    v->ticked_at = now;
    if (is_playing(v)) {
        v->clock += step;
        v->stale = true;
    }
    keys_fly(v, step);
    status_expire_notice(v);
    return document_watch(v);
}

static bool take_from_feed(viewer *v) {
    if (v->feed_ended) return true;
    feed_state state = v->feed(v->feed_user, &v->renderer, v->clock, &v->home);
    v->feed_ended = state == FEED_ENDED;
    if (!v->left_home) v->viewport.camera = v->home;
    return state != FEED_FAILED;
}

/* Widths are in points. */
static float in_pixels(const viewer *v, float width, float usual) {
    return fminf((width > 0 ? width : usual) * v->scale, DIO_MAX_STROKE_WIDTH);
}

static dio_view_desc present_look(const viewer *v) {
    dio_view_desc look = v->look;
    look.width = v->viewport.width;
    look.height = v->viewport.height;
    look.intrinsics = v->viewport.intrinsics;
    look.outline_width = 2 * v->scale;
    look.edges.width = in_pixels(v, look.edges.width, 1.5f);
    look.point_size = in_pixels(v, look.point_size, 1);
    look.line_width = in_pixels(v, look.line_width, 1);
    look.grid_style = camera_grid(v);
    if (!v->feed) look.effects[0] = subject_effect(&v->shown);
    look.time_passes = v->show_stats;
    return look;
}

/* Everything drawn over the scene lasts one commit, and refining commits nothing. */
static bool commit(viewer *v, bool with_overlay) {
    if (v->feed) return take_from_feed(v);
    dio_scene *scene = v->shown.scene;
    player_settle(v);
    /* Joints are read as at the last commit, so the pose needs one of its own first. */
    if ((v->show_skeleton || v->show_bounds) && !renderer_apply(&v->renderer, scene, v->clock))
        return false;
    if (!subject_advance(&v->shown, v->clock)) return false;
    selection_place_gizmo(v);
    if (with_overlay) overlay_draw(v);
    dio_view_desc look = present_look(v);
    if (!(with_overlay && (v->show_help || v->show_stats)) &&
        !subject_draw_legend(&v->shown, &look, v->scale))
        return false;
    return renderer_apply(&v->renderer, scene, v->clock);
}

static bool draw(viewer *v, dio_view view, const dio_view_desc *look) {
    dio_camera camera = camera_to_draw(v);
    return renderer_check(&v->renderer, dio_view_update(v->renderer.engine, view, look)) &&
           renderer_draw(&v->renderer, view, &camera);
}

/* Showing new figures is itself a change, so they are taken only from frames with another cause. */
static bool draw_frame(viewer *v) {
    bool measured = v->stale && v->show_stats;
    double start = glfwGetTime();
    if ((v->stale || v->stats_unshown) && !commit(v, true)) return false;
    v->stale = false;
    v->stats_unshown = measured;
    dio_view_desc look = present_look(v);
    if (!draw(v, v->view, &look)) return false;
    v->has_picture = true;
    if (!measured) return true;
    v->frame_ms = 1000 * (glfwGetTime() - start);
    return renderer_check(&v->renderer, dio_view_stats(v->renderer.engine, v->view, &v->stats));
}

/* A still of its own, with no text or gizmo, so that it is complete however the window looks. */
static bool take_screenshot(viewer *v) {
    dio_view_desc look = present_look(v);
    look.temporal = false;
    dio_view still = dio_view_create(v->renderer.engine, &look);
    bool drawn = commit(v, false) && draw(v, still, &look);
    if (drawn) screenshot_save(v, still);
    dio_view_destroy(v->renderer.engine, still);
    v->wants_screenshot = false;
    v->stale = true;
    return drawn;
}

static bool can_be_seen(const viewer *v) {
    return v->viewport.width > 0 && v->viewport.height > 0 &&
           !glfwGetWindowAttrib(v->window, GLFW_ICONIFIED);
}

static void sleep_until_needed(viewer *v) {
    if (v->document || v->requested || v->notice.expires > 0)
        glfwWaitEventsTimeout(WATCH_INTERVAL);
    else
        glfwWaitEvents();
    v->ticked_at = glfwGetTime();
}

static bool commit_plainly(void *v) {
    return commit(v, false);
}

/* A capture of it may take long to write. */
static bool send_new_scene(viewer *v) {
    if (!v->scene_unsent || glfwWindowShouldClose(v->window)) return true;
    v->scene_unsent = false;
    return busy_opening(v, v->title, commit_plainly, v);
}

static bool step(viewer *v) {
    if (!advance(v) || !send_new_scene(v)) return false;
    busy_end(v);
    if (glfwWindowShouldClose(v->window)) return true;
    bool wanted = v->stale || v->stats_unshown || v->wants_screenshot ||
                  dio_view_is_refining(v->renderer.engine, v->view);
    if (!wanted || !can_be_seen(v)) {
        sleep_until_needed(v);
        return true;
    }
    if ((v->wants_screenshot && !take_screenshot(v)) || !draw_frame(v)) return false;
    glfwPollEvents();
    return true;
}

/* Asked for a socket with no folder to look in, Wayland's library prints an error of its own. */
static bool start_glfw(void) {
#ifdef GLFW_PLATFORM_X11
    const char *socket = getenv("WAYLAND_DISPLAY");
    bool no_wayland = !getenv("XDG_RUNTIME_DIR") && !(socket && socket[0] == '/');
    if (no_wayland && glfwPlatformSupported(GLFW_PLATFORM_X11))
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    return glfwInit();
}

static bool can_present(VkInstance instance, VkPhysicalDevice device, uint32_t queue_family,
                        void *user) {
    (void)user;
    return glfwGetPhysicalDevicePresentationSupport(instance, device, queue_family);
}

bool window_prepare(dio_vulkan_desc *desc) {
    if (!start_glfw()) return fail_in_glfw("open a window");
    if (!glfwVulkanSupported()) return true; /* the engine will say what to install */
    desc->can_present = can_present;
    desc->instance_extensions = glfwGetRequiredInstanceExtensions(&desc->instance_extension_count);
    return desc->instance_extensions || fail_in_glfw("use Vulkan in a window");
}

/* The renderer starts first, so that files load meanwhile. */
static bool start(viewer *v, const options *given) {
    static const files no_files;
    *v = (viewer){.given = given, .files = &no_files, .look = still_view(given), .scale = 1};
    v->look.temporal = true;
    v->look.headlight = !given->no_headlight;
    v->viewport.z_up = given->view.z_up;
    camera_resize(v, v->look.width, v->look.height);
    dio_vulkan_desc desc = given->engine;
    desc.upload_budget = UPLOAD_BUDGET;
    if (!window_prepare(&desc)) return false;
    renderer_start(&v->renderer, &desc);
    v->renderer.capture_path = given->capture;
    return true;
}

static bool run_and_close(viewer *v, bool ready) {
    bool running = ready && open_window(v);
    progress_clear();
    if (running) {
        status_update_title(v);
        v->ticked_at = glfwGetTime();
    }
    while (running && !glfwWindowShouldClose(v->window)) running = step(v);

    if (v->window) glfwHideWindow(v->window); /* stopping may wait seconds for a shader */
    renderer_stop(&v->renderer);
    document_close(v->requested, false); /* its thread calls GLFW */
    glfwTerminate();
    document_close(v->document, running);
    dio_scene_destroy(v->blank_scene);
    history_clear(v);
    free(v->selection.items);
    free(v->hidden.items);
    return running;
}

const char *why_no_window(void) {
    return start_glfw() ? NULL : "there is no display";
}

bool window_show_files(const options *given) {
    viewer v;
    bool ready = start(&v, given) && document_open(&v, given);
    v.look.grid = true;
    return run_and_close(&v, ready);
}

bool window_show(const char *title, const subject *shown, dio_object selected,
                 const options *given) {
    viewer v;
    bool ready = start(&v, given);
    v.title = title;
    v.shown = *shown;
    v.clock = given->time;
    camera_find_home(&v, given);
    subject_style_view(shown, given, &v.look);
    if (!dio_is_null(selected)) selection_add(&v, selected);
    return run_and_close(&v, ready);
}

/* The tools get an empty scene to look at, which is never committed. */
bool window_play(const char *title, window_feed *feed, void *user, const options *given) {
    viewer v;
    bool ready = start(&v, given);
    v.title = title;
    v.feed = feed;
    v.feed_user = user;
    v.shown.scene = dio_scene_create(NULL);
    bool succeeded = run_and_close(&v, ready && (v.shown.scene || fail_for_memory()));
    dio_scene_destroy(v.shown.scene);
    return succeeded;
}
