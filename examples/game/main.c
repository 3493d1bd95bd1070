/* The window, its keys and the loop. */
#include "game.h"

#include <diorama/vulkan_window.h> /* before GLFW, which then declares its Vulkan calls */

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

static void quit_on_error(const dio_error *error, void *user) {
    (void)user, fprintf(stderr, "game: %s\n", error->message), exit(1);
}

static bool can_present(VkInstance instance, VkPhysicalDevice device, uint32_t family, void *user) {
    return (void)user, glfwGetPhysicalDevicePresentationSupport(instance, device, family);
}

static float axis(GLFWwindow *window, int plus, int minus) {
    return (float)(glfwGetKey(window, plus) - glfwGetKey(window, minus));
}

static void run_window(game *g, int width, int height) {
    glfwInit(), glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow *window = glfwCreateWindow(width, height, "Embers", NULL, NULL);
    if (!window) quit_on_error(&(dio_error){.message = "cannot open a window"}, NULL);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, true); /* a tap within a slow frame still counts */
    dio_vulkan_desc desc = {.on_error = quit_on_error, .can_present = can_present};
    desc.instance_extensions = glfwGetRequiredInstanceExtensions(&desc.instance_extension_count);
    screen_create(g, &desc, width, height);
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    glfwCreateWindowSurface(dio_vulkan_instance(g->engine), window, NULL, &surface);
    dio_vulkan_attach_surface(g->engine, g->view, surface);
    screen_load(g, glfwPollEvents);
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

int main(int argc, char **argv) {
    int width = 1280, height = 720;
    bool is_sized = argc == 2 && sscanf(argv[1], "%5dx%5d", &width, &height) == 2;
    if ((argc > 1 && !is_sized) || width < 1 || height < 1)
        return fprintf(stderr, "usage: game [WxH]\n"), 2;

    game g = {dio_scene_create(&(dio_scene_desc){.on_error = quit_on_error})};
    run_window(&g, width, height);
    dio_engine_destroy(g.engine); /* and with it the surface, before its window */
    dio_asset_destroy(g.cloister), dio_scene_destroy(g.scene), glfwTerminate();
}
