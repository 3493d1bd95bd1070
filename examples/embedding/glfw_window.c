/* A view in a GLFW window. Escape quits. */
#include "toys.h"

#include <diorama/vulkan_window.h> /* before GLFW, which then declares its Vulkan calls */

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static bool can_present(VkInstance instance, VkPhysicalDevice device, uint32_t family, void *user) {
    (void)user;
    return glfwGetPhysicalDevicePresentationSupport(instance, device, family);
}

int main(void) {
    require(glfwInit(), "there is no display");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow *window = glfwCreateWindow(640, 360, "Diorama in GLFW", NULL, NULL);
    require(window, "cannot open a window");

    dio_vulkan_desc desc = {.on_error = quit_on_error, .can_present = can_present};
    desc.instance_extensions = glfwGetRequiredInstanceExtensions(&desc.instance_extension_count);
    dio_engine *engine = dio_vulkan_create(&desc);
    dio_view view = dio_view_create(engine, NULL);
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    glfwCreateWindowSurface(dio_vulkan_instance(engine), window, NULL, &surface);
    dio_vulkan_attach_surface(engine, view, surface);
    if (dio_vulkan_notice(engine)) fprintf(stderr, "%s\n", dio_vulkan_notice(engine));

    toys shown = create_toys();
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        dio_view_update(engine, view, &(dio_view_desc){width, height, .temporal = true});
        dio_engine_apply(engine, advance_toys(shown, glfwGetTime()));
        dio_view_draw(engine, view, &TOYS_CAMERA);
        glfwPollEvents();
    }

    dio_engine_destroy(engine); /* and with it the surface, before its window */
    dio_scene_destroy(shown.scene);
    glfwTerminate();
    return 0;
}
