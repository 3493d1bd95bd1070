#include "window.h"

#include "console.h"
#include "shot.h"
#include "still.h"

#include <diorama/scene.h>
#include <diorama/vulkan_window.h>

/* After Vulkan's header, so that it declares its Vulkan calls. */
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <math.h>

static const double radians_per_point = 0.005, zoom_per_notch = 0.9, seconds_until_idle = 0.25;

enum { SOFTWARE_IDLE_SAMPLES = 4 };

typedef enum freshness { PICTURE_STALE, PICTURE_ROUGH, PICTURE_REFINED } freshness;

typedef struct viewer {
    GLFWwindow *window;
    renderer renderer;
    dio_view view;
    dio_view_desc desc; /* as it is when idle */
    shot shot;
    freshness picture;
    double drawn_at;
    double cursor_x, cursor_y;
    dio_scene *scene;
    demo_update *update;
    bool paused;
    double time, ticked_at; /* on the scene's clock, and when that was on GLFW's */
} viewer;

static void move_camera(viewer *v, shot moved) {
    v->shot = moved;
    v->picture = PICTURE_STALE;
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    viewer *v = glfwGetWindowUserPointer(window);
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        shot turned = shot_turn(v->shot, (v->cursor_x - x) * radians_per_point);
        move_camera(v, shot_tilt(turned, (y - v->cursor_y) * radians_per_point));
    }
    v->cursor_x = x;
    v->cursor_y = y;
}

static void on_scroll(GLFWwindow *window, double sideways, double notches) {
    (void)sideways;
    viewer *v = glfwGetWindowUserPointer(window);
    move_camera(v, shot_zoom(v->shot, pow(zoom_per_notch, notches)));
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    viewer *v = glfwGetWindowUserPointer(window);
    if (action != GLFW_PRESS) return;
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
    if (key == GLFW_KEY_SPACE) {
        v->paused = !v->paused;
        v->ticked_at = glfwGetTime();
    }
}

static void on_damage(GLFWwindow *window) {
    viewer *v = glfwGetWindowUserPointer(window);
    v->picture = PICTURE_STALE;
}

static void on_resize(GLFWwindow *window, int width, int height) {
    (void)width, (void)height;
    on_damage(window);
}

static bool fail_in_glfw(const char *what) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return fail("cannot %s (%s); -o writes a picture instead", what,
                cause ? cause : "no cause given");
}

static bool open_window(viewer *v, const char *title) {
    char caption[256];
    snprintf(caption, sizeof caption, "%s - Diorama", title);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    v->window = glfwCreateWindow((int)v->desc.width, (int)v->desc.height, caption, NULL, NULL);
    if (!v->window) return fail_in_glfw("open a window");
    glfwSetWindowUserPointer(v->window, v);
    glfwGetCursorPos(v->window, &v->cursor_x, &v->cursor_y);
    glfwSetCursorPosCallback(v->window, on_cursor);
    glfwSetScrollCallback(v->window, on_scroll);
    glfwSetKeyCallback(v->window, on_key);
    glfwSetWindowRefreshCallback(v->window, on_damage);
    glfwSetFramebufferSizeCallback(v->window, on_resize);
    return true;
}

static bool start_renderer(viewer *v, dio_vulkan_desc desc) {
    desc.instance_extensions = glfwGetRequiredInstanceExtensions(&desc.instance_extension_count);
    if (!desc.instance_extensions) return fail_in_glfw("use Vulkan in a window");
    renderer_start(&v->renderer, &desc);
    return renderer_wait(&v->renderer);
}

static bool attach_view(viewer *v) {
    dio_engine *engine = v->renderer.engine;
    v->view = dio_view_create(engine, &v->desc);
    if (!renderer_check(&v->renderer, !dio_is_null(v->view))) return false;
    VkSurfaceKHR surface;
    if (glfwCreateWindowSurface(dio_vulkan_instance(engine), v->window, NULL, &surface))
        return fail_in_glfw("draw to the window");
    return renderer_check(&v->renderer, dio_vulkan_attach_surface(engine, v->view, surface));
}

static bool draw(viewer *v, freshness quality) {
    int width, height;
    glfwGetFramebufferSize(v->window, &width, &height);
    dio_view_desc desc = v->desc;
    desc.width = (uint32_t)width;
    desc.height = (uint32_t)height;
    if (quality == PICTURE_ROUGH) desc.samples = 1;
    v->picture = desc.samples == v->desc.samples ? PICTURE_REFINED : PICTURE_ROUGH;

    bool drawn =
        renderer_check(&v->renderer, dio_view_update(v->renderer.engine, v->view, &desc)) &&
        renderer_draw(&v->renderer, v->view, &v->shot.camera);
    v->drawn_at = glfwGetTime();
    return drawn;
}

static bool animate(viewer *v) {
    if (!v->update || v->paused) return true;
    double now = glfwGetTime();
    v->time += now - v->ticked_at;
    v->ticked_at = now;
    v->picture = PICTURE_STALE;
    v->update(v->scene, v->time);
    if (dio_scene_status(v->scene) != DIO_OK) return fail("%s", dio_scene_error(v->scene));
    return renderer_apply(&v->renderer, v->scene, v->time);
}

/* Draws one sample while things change, all of them once they have stopped, and then sleeps. */
static bool step(viewer *v) {
    double until_idle = v->drawn_at + seconds_until_idle - glfwGetTime();
    if (v->picture == PICTURE_REFINED) {
        glfwWaitEvents();
    } else if (v->picture == PICTURE_ROUGH && until_idle > 0) {
        glfwWaitEventsTimeout(until_idle);
    } else {
        if (!draw(v, v->picture == PICTURE_STALE ? PICTURE_ROUGH : PICTURE_REFINED)) return false;
        glfwPollEvents();
    }
    return true;
}

const char *why_no_window(void) {
    return glfwInit() ? NULL : "there is no display";
}

bool window_show(const char *title, dio_scene *scene, const dio_camera *preset, demo_update *update,
                 const options *given) {
    if (!glfwInit()) return fail_in_glfw("open a window");
    viewer v = {.desc = still_view(given), .scene = scene, .update = update};
    v.shot = shot_compose(given, scene, preset, &v.desc);
    v.shot.pivot = v.shot.camera.target;

    bool running = start_renderer(&v, given->engine) && renderer_apply(&v.renderer, scene, 0) &&
                   open_window(&v, title) && attach_view(&v);
    if (running && given->view.samples == 0 && renderer_is_software(&v.renderer))
        v.desc.samples = SOFTWARE_IDLE_SAMPLES;
    progress_clear();
    v.ticked_at = glfwGetTime();
    while (running && !glfwWindowShouldClose(v.window)) running = animate(&v) && step(&v);

    renderer_stop(&v.renderer);
    glfwTerminate();
    return running;
}
