/* A small level editor on GLFW. Shapes are placed under the cursor and edited with the gizmo.
 *
 * Click: select   Drag: orbit   Right drag: pan   Scroll: zoom   W E R: move, rotate, scale
 * Ctrl: snap   1 2 3: add a shape under the cursor   D: duplicate   Delete   S: save level.txt */
#include <diorama/diorama.h>
#include <diorama/vulkan_window.h>

/* After Vulkan's header, so that it declares its Vulkan calls. */
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <math.h>
#include <stdio.h>

enum { SHAPES = 3 };

static const char *const shape_names[SHAPES] = {"box", "ball", "pillar"};

typedef struct editor {
    GLFWwindow *window;
    dio_scene *scene;
    dio_engine *engine;
    dio_view view;
    dio_viewport viewport;
    dio_object_desc shapes[SHAPES];
    dio_object level, selected;
    dio_gizmo gizmo;
    dio_vec2 cursor, pressed_at;
    bool left, right, changed;
} editor;

static void report(const dio_error *error, void *user) {
    (void)user;
    fprintf(stderr, "%s\n", error->message);
}

static void choose(editor *e, dio_object object) {
    if (dio_object_exists(e->scene, e->selected))
        dio_override_clear(e->scene, e->selected, DIO_FIELD_OUTLINE);
    e->selected = object;
    dio_override_desc outline = {.fields = DIO_FIELD_OUTLINE, .outline = dio_srgb(0xff9a1f)};
    if (!dio_is_null(object)) dio_override(e->scene, object, &outline);
    dio_gizmo_place(&e->gizmo, e->scene, !dio_is_null(object), &object);
}

static dio_pick pick(const editor *e) {
    dio_pick_desc where = dio_pick_desc_at(e->cursor, 0);
    dio_pick found = {0};
    dio_view_pick(e->engine, e->view, &where, &found);
    if (!found.hit) found.position = dio_viewport_point(&e->viewport, e->cursor);
    return found;
}

/* The gizmo hears of every move and press, and acts only on those that concern its handles. */
static void feed_gizmo(editor *e) {
    bool snap = glfwGetKey(e->window, GLFW_KEY_LEFT_CONTROL) == GLFW_PRESS;
    e->gizmo.move_step = snap ? 0.5 : 0;
    e->gizmo.rotate_step = snap ? DIO_PI / 12 : 0;
    e->gizmo.scale_step = snap ? 0.25 : 0;
    dio_gizmo_handle before = e->gizmo.handle;
    dio_gizmo_change change =
        dio_gizmo_update(&e->gizmo, &e->viewport, (dio_gizmo_mouse){e->cursor, e->left});
    dio_gizmo_apply(e->scene, 1, &e->selected, &change);
    e->changed |= change.changed || e->gizmo.handle != before;
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    editor *e = glfwGetWindowUserPointer(window);
    int width, height;
    glfwGetWindowSize(window, &width, &height);
    dio_window_area area = {0, 0, width, height};
    dio_vec2 now = dio_viewport_pixel(&e->viewport, area, x, y);
    dio_vec2 moved = {now.x - e->cursor.x, now.y - e->cursor.y};
    e->cursor = now;
    feed_gizmo(e);
    dio_point target = e->viewport.camera.target;
    if (e->left && !e->gizmo.dragging)
        dio_viewport_orbit(&e->viewport, target, -0.005 * moved.x, 0.005 * moved.y);
    if (e->right) dio_viewport_pan(&e->viewport, target, moved);
    e->changed |= e->left || e->right;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    editor *e = glfwGetWindowUserPointer(window);
    if (button == GLFW_MOUSE_BUTTON_RIGHT) e->right = action == GLFW_PRESS;
    if (button != GLFW_MOUSE_BUTTON_LEFT) return;
    e->left = action == GLFW_PRESS;
    if (e->left) e->pressed_at = e->cursor;
    bool clicked = !e->left && !e->gizmo.dragging &&
                   hypotf(e->cursor.x - e->pressed_at.x, e->cursor.y - e->pressed_at.y) < 4;
    feed_gizmo(e);
    if (clicked) choose(e, pick(e).object);
    e->changed = true;
}

static void on_scroll(GLFWwindow *window, double sideways, double notches) {
    (void)sideways;
    editor *e = glfwGetWindowUserPointer(window);
    dio_viewport_zoom(&e->viewport, pick(e).position, pow(0.9, notches));
    e->changed = true;
}

/* Shapes are a metre across, so this rests one against the surface under the cursor. */
static void add_under_cursor(editor *e, dio_object_desc desc) {
    dio_pick under = pick(e);
    desc.position =
        (dio_point){under.position.x + under.normal.x / 2, under.position.y + under.normal.y / 2,
                    under.position.z + under.normal.z / 2};
    choose(e, dio_object_create(e->scene, &desc));
}

/* A line for each object: its shape, position, rotation and scale. */
static void save(const editor *e, const char *path) {
    FILE *file = fopen(path, "w");
    dio_object_desc d;
    for (dio_object at = dio_object_first_child(e->scene, e->level);
         file && !dio_is_null(at) && dio_object_get(e->scene, at, &d);
         at = dio_object_next_sibling(e->scene, at))
        fprintf(file, "%s  %.3f %.3f %.3f  %g %g %g %g  %g %g %g\n", d.name, d.position.x,
                d.position.y, d.position.z, d.rotation.x, d.rotation.y, d.rotation.z, d.rotation.w,
                d.scale.x, d.scale.y, d.scale.z);
    if (!file || fclose(file) != 0) perror(path);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    editor *e = glfwGetWindowUserPointer(window);
    if (action != GLFW_PRESS || e->gizmo.dragging) return;
    dio_object_desc selected;
    bool any = !dio_is_null(e->selected) && dio_object_get(e->scene, e->selected, &selected);
    if (key == GLFW_KEY_W) e->gizmo.tool = DIO_GIZMO_MOVE;
    if (key == GLFW_KEY_E) e->gizmo.tool = DIO_GIZMO_ROTATE;
    if (key == GLFW_KEY_R) e->gizmo.tool = DIO_GIZMO_SCALE;
    if (key >= GLFW_KEY_1 && key < GLFW_KEY_1 + SHAPES)
        add_under_cursor(e, e->shapes[key - GLFW_KEY_1]);
    if (key == GLFW_KEY_D && any) add_under_cursor(e, selected);
    if (key == GLFW_KEY_DELETE && any && dio_object_destroy(e->scene, e->selected))
        choose(e, (dio_object){0});
    if (key == GLFW_KEY_S) save(e, "level.txt");
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
    e->changed = true;
}

static void on_damage(GLFWwindow *window) {
    ((editor *)glfwGetWindowUserPointer(window))->changed = true;
}

static void build_level(editor *e) {
    dio_mesh meshes[SHAPES] = {dio_mesh_box(e->scene, (dio_vec3){1, 1, 1}),
                               dio_mesh_sphere(e->scene, 0.5f),
                               dio_mesh_cylinder(e->scene, 0.3f, 1)};
    uint32_t colors[SHAPES] = {0x9aa0a8, 0x2a8c96, 0xe4ded2};
    e->level = dio_object_create(e->scene, NULL);
    for (int i = 0; i < SHAPES; i++) {
        dio_material_desc paint = {.color = dio_srgb(colors[i]), .roughness = 0.7f};
        e->shapes[i] = (dio_object_desc){meshes[i], dio_material_create(e->scene, &paint), e->level,
                                         .name = shape_names[i]};
    }
    dio_object_desc slab = e->shapes[0];
    slab.position.y = -0.1;
    slab.scale = (dio_vec3){10, 0.2f, 10};
    dio_object_create(e->scene, &slab);
}

static bool open_window(editor *e) {
    dio_vulkan_desc desc = {.on_error = report};
    desc.instance_extensions = glfwGetRequiredInstanceExtensions(&desc.instance_extension_count);
    e->engine = dio_vulkan_create(&desc);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    e->window = glfwCreateWindow(960, 600, "Level editor", NULL, NULL);
    VkSurfaceKHR surface;
    if (!e->engine || !e->window ||
        glfwCreateWindowSurface(dio_vulkan_instance(e->engine), e->window, NULL, &surface))
        return false;
    glfwSetWindowUserPointer(e->window, e);
    glfwSetCursorPosCallback(e->window, on_cursor);
    glfwSetMouseButtonCallback(e->window, on_button);
    glfwSetScrollCallback(e->window, on_scroll);
    glfwSetKeyCallback(e->window, on_key);
    glfwSetWindowRefreshCallback(e->window, on_damage);
    e->view = dio_view_create(e->engine, NULL);
    bool attached = dio_vulkan_attach_surface(e->engine, e->view, surface);
    if (dio_vulkan_notice(e->engine)) fprintf(stderr, "%s\n", dio_vulkan_notice(e->engine));
    return attached;
}

/* With nothing committed, each draw of a temporal view refines the last. */
static bool draw(editor *e) {
    int width, height;
    glfwGetFramebufferSize(e->window, &width, &height);
    e->changed |= (uint32_t)width != e->viewport.width || (uint32_t)height != e->viewport.height;
    e->viewport.width = (uint32_t)width;
    e->viewport.height = (uint32_t)height;
    if (e->changed) {
        dio_debug *overlay = dio_scene_debug(e->scene);
        dio_gizmo_draw(&e->gizmo, &e->viewport, overlay, 0);
        dio_debug_screen_text(overlay, (dio_vec2){0, 0},
                              "1 2 3 add   D duplicate   Delete   W E R tools   S save",
                              &(dio_text_style){.offset = {12, 10}});
        if (!dio_engine_apply(e->engine, dio_scene_commit(e->scene, 0))) return false;
        e->changed = false;
    }
    dio_view_desc view = {e->viewport.width, e->viewport.height, .temporal = true, .grid = true};
    return dio_view_update(e->engine, e->view, &view) &&
           dio_view_draw(e->engine, e->view, &e->viewport.camera);
}

int main(void) {
    editor e = {.scene = dio_scene_create(&(dio_scene_desc){.on_error = report}),
                .viewport.camera = {.eye = {0, 6, 10}, .fov = 0.8f}};
    build_level(&e);
    bool running = glfwInit() && open_window(&e);
    if (!running) fputs("no window could be opened\n", stderr);
    while (running && !glfwWindowShouldClose(e.window)) {
        running = draw(&e);
        (dio_view_is_refining(e.engine, e.view) ? glfwPollEvents : glfwWaitEvents)();
    }
    dio_engine_destroy(e.engine);
    dio_scene_destroy(e.scene);
    glfwTerminate();
    return !running;
}
