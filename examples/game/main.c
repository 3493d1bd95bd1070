/* Plays the game in a window, or with --tour walks through it unseen and times the frames. */
#include "game.h"
#include "procedural/sky.h"

#include <diorama/vulkan_window.h> /* before GLFW, which then declares its Vulkan calls */

#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TOUR_SECONDS = 16, TOUR_PICTURES = 5, MAX_FRAMES = 100000 };

static void quit_on_error(const dio_error *error, void *user) {
    (void)user, fprintf(stderr, "game: %s\n", error->message), exit(1);
}

static bool can_present(VkInstance instance, VkPhysicalDevice device, uint32_t family, void *user) {
    return (void)user, glfwGetPhysicalDevicePresentationSupport(instance, device, family);
}

/* The loading screen is first drawn over an empty scene, whose pipelines are quick to compile. */
static void load(game *g, void (*between_frames)(void)) {
    sky_set_evening(g->scene);
    screen_draw_loading(g, 0);
    dio_daylight dusk = {{0.85f, -0.3f, -0.45f}, {3.6f, 2, 1}, .environment_exposure = -0.7f};
    dio_scene_set_daylight(g->scene, &dusk);
    dio_scene_set_fog(g->scene, &(dio_fog){.density = 0.003f, .falloff = 20});
    effects_create(g), land_create(g), temple_create(g), play_create(g);
    dio_engine_apply(g->engine, dio_scene_commit(g->scene, 0));
    for (float done; (done = screen_prewarm(g)) < 1; screen_draw_loading(g, done))
        if (between_frames) between_frames();
}

static float axis(GLFWwindow *window, int plus, int minus) {
    return (float)(glfwGetKey(window, plus) - glfwGetKey(window, minus));
}

static void run_window(game *g, int width, int height) {
    glfwInit(), glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow *window = glfwCreateWindow(width, height, "Embers", NULL, NULL);
    if (!window) quit_on_error(&(dio_error){.message = "cannot open a window; try --tour"}, NULL);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, true); /* a tap within a slow frame still counts */
    dio_vulkan_desc desc = {.on_error = quit_on_error, .can_present = can_present};
    desc.instance_extensions = glfwGetRequiredInstanceExtensions(&desc.instance_extension_count);
    screen_create(g, &desc, width, height);
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    glfwCreateWindowSurface(dio_vulkan_instance(g->engine), window, NULL, &surface);
    dio_vulkan_attach_surface(g->engine, g->view, surface);
    load(g, glfwPollEvents);
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        controls input = {axis(window, 'D', 'A'), axis(window, 'W', 'S'),
                          2.2f * axis(window, GLFW_KEY_LEFT, GLFW_KEY_RIGHT),
                          glfwGetKey(window, GLFW_KEY_LEFT_SHIFT)};
        play_step(g, input, fminf((float)glfwGetTime(), 0.15f)); /* too short to cross a wall */
        glfwSetTime(0);
        glfwGetFramebufferSize(window, &width, &height);
        g->look.width = width, g->look.height = height;
        screen_draw(g);
        glfwWaitEventsTimeout(width > 0 ? 0 : 0.1);
    }
}

/* Steers past each ember, through the door and past each brazier. */
static controls follow_route(game *g, int *reached) {
    static const dio_point route[] = {{-1, 0, 5.5},   {2.6, 0, 1},   {0.8, 0, -4.5}, {0, 0, -12},
                                      {-0.8, 0, -17}, {0.9, 0, -18}, {-0.8, 0, -21}, {0.7, 0, -22}};
    if (*reached == LENGTH_OF(route)) return (controls){0};
    dio_vec3 way = dio_point_subtract(route[*reached], g->position);
    float bearing = atan2f(-way.x, -way.z) - g->camera_heading;
    *reached += hypotf(way.x, way.z) < 0.4f;
    float turn = 0.25f * bearing - 0.5f * g->camera_heading;
    return (controls){-sinf(bearing), cosf(bearing), turn, .run = g->position.z > -15};
}

static double milliseconds(void) {
    struct timespec now;
    return timespec_get(&now, TIME_UTC), 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The frames share the tour's time evenly, so 960 of them step at 60 Hz. */
static void run_tour(game *g, int width, int height, int frames) {
    static double times[MAX_FRAMES];
    screen_create(g, &(dio_vulkan_desc){.on_error = quit_on_error}, width, height);
    load(g, NULL);
    screen_draw(g), dio_view_wait(g->engine, g->view); /* allocates the view */
    int steps = (60 * TOUR_SECONDS + frames - 1) / frames, saved = 0, reached = 0;
    float step = TOUR_SECONDS / (float)(frames * steps);
    for (int frame = 0; frame < frames; frame++) {
        for (int i = 0; i < steps; i++) play_step(g, follow_route(g, &reached), step);
        double start = milliseconds();
        screen_draw(g), dio_view_wait(g->engine, g->view);
        times[frame] = milliseconds() - start;
        if ((frame + 1) * TOUR_PICTURES / frames == saved) continue;
        char path[32];
        snprintf(path, sizeof path, "game_%d.png", saved = (frame + 1) * TOUR_PICTURES / frames);
        dio_view_save_png(g->engine, g->view, path);
    }
    qsort(times, frames, sizeof *times, ascending);
    printf("%s: median %.2f ms, worst %.2f ms; %d of %d braziers lit\n",
           dio_engine_device(g->engine), times[frames / 2], times[frames - 1], g->lit, EMBERS);
}

int main(int argc, char **argv) {
    bool is_tour = argc == 4 && !strcmp(argv[1], "--tour");
    int width = 1280, height = 720, frames = is_tour ? atoi(argv[3]) : 1;
    bool is_sized =
        argc == 2 + 2 * is_tour && sscanf(argv[1 + is_tour], "%5dx%5d", &width, &height) == 2;
    if ((argc > 1 && !is_sized) || width < 1 || height < 1 || frames < 1 || frames > MAX_FRAMES)
        return fprintf(stderr, "usage: game [WxH]\n       game --tour WxH FRAMES\n"), 2;

    game g = {dio_scene_create(&(dio_scene_desc){.on_error = quit_on_error})};
    is_tour ? run_tour(&g, width, height, frames) : run_window(&g, width, height);
    dio_engine_destroy(g.engine); /* and with it the surface, before its window */
    dio_scene_destroy(g.scene), glfwTerminate();
}
