/* Two viewports in a Dear ImGui program that owns the device, the swapchain and the command buffer.
 * The viewports go into the window first, and the interface is drawn over them. Escape quits. */
#include "host_window.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_vulkan.h>

namespace {

struct viewport {
    const char *title;
    dio_camera camera;
    dio_view_desc settings;
    dio_view view;
    host_image target;
    int32_t left; /* in the window's pixels */
};

void fit_viewport(const host_window &window, viewport &port, uint32_t half) {
    uint32_t left = window.size.width * half / 2, right = window.size.width * (half + 1) / 2;
    VkExtent2D size = {right - left, window.size.height};
    port.left = int32_t(left);
    port.settings.width = size.width;
    port.settings.height = size.height;
    destroy_image(&window.host, port.target);
    port.target = create_image(&window.host, WINDOW_FORMAT, size, VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
}

void show_controls(viewport &port) {
    float points_per_pixel = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
    ImGui::SetNextWindowPos({float(port.left) * points_per_pixel + 8, 8});
    ImGui::Begin(port.title, nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::SliderFloat("Exposure", &port.settings.exposure, -3, 3, "%.1f",
                       ImGuiSliderFlags_AlwaysClamp);
    ImGui::Checkbox("Grid", &port.settings.grid);
    ImGui::End();
}

void draw_viewport(dio_engine *engine, const host_window &window, const viewport &port) {
    dio_view_update(engine, port.view, &port.settings);
    dio_view_draw(engine, port.view, &port.camera);
    dio_vulkan_target target = {
        port.target.image, WINDOW_FORMAT, {}, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    dio_vulkan_record_copy(engine, port.view, window.frame.commands, &target);

    /* The picture is now the program's own image, to use as it likes. */
    VkImageSubresourceLayers layers = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    VkImageCopy region = {
        layers, {}, layers, {port.left}, {port.settings.width, port.settings.height, 1}};
    vkCmdCopyImage(window.frame.commands, target.color, target.color_layout,
                   window.images[window.current].image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                   &region);
}

void draw_frame(dio_engine *engine, host_window &window, viewport (&ports)[2]) {
    ImGui_ImplVulkan_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    for (viewport &port : ports) show_controls(port);
    ImGui::Render();

    if (!window.begin_frame()) return;
    for (const viewport &port : ports) draw_viewport(engine, window, port);
    window.begin_pass();
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), window.frame.commands);
    window.end_frame();
}

VkDescriptorPool start_imgui(GLFWwindow *glfw, const host_window &window) {
    const dio_vulkan_host &host = window.host;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForVulkan(glfw, true);
    VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 8};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       nullptr,
                                       VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
                                       8,
                                       1,
                                       &size};
    ImGui_ImplVulkan_InitInfo info = {};
    info.Instance = host.instance;
    info.PhysicalDevice = host.physical_device;
    info.Device = host.device;
    info.QueueFamily = host.queue_family;
    info.Queue = host.queue;
    info.MinImageCount = info.ImageCount = 2;
    check(vkCreateDescriptorPool(host.device, &pool, nullptr, &info.DescriptorPool));
#if IMGUI_VERSION_NUM < 19000
    ImGui_ImplVulkan_Init(&info, window.pass);
    begin_commands(&host, window.frame);
    ImGui_ImplVulkan_CreateFontsTexture(window.frame.commands);
    finish_commands(&host, window.frame, VK_NULL_HANDLE);
#elif IMGUI_VERSION_NUM < 19030
    ImGui_ImplVulkan_Init(&info, window.pass);
#else
    info.RenderPass = window.pass;
    ImGui_ImplVulkan_Init(&info);
#endif
    return info.DescriptorPool;
}

void run(GLFWwindow *glfw, host_window &window, dio_engine *engine) {
    viewport ports[2] = {{"Perspective", {{0, 4, 5.5}, {0, 0.8, 0}}},
                         {"From above", {{0, 10, -0.9}, {0, 0, -0.9}, {}, 0, 7.5}}};
    for (viewport &port : ports) {
        port.settings.temporal = true;
        port.view = dio_view_create(engine, nullptr);
    }
    toys shown = create_toys();
    while (glfwWindowShouldClose(glfw) == 0 && glfwGetKey(glfw, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        int width, height;
        glfwPollEvents();
        glfwGetFramebufferSize(glfw, &width, &height);
        VkExtent2D size = {uint32_t(width), uint32_t(height)};
        if (width < 2 || height < 1) {
            glfwWaitEvents();
        } else if (window.out_of_date || size.width != window.size.width ||
                   size.height != window.size.height) {
            window.resize(size);
            for (uint32_t half = 0; half < 2; half++) fit_viewport(window, ports[half], half);
        } else {
            dio_engine_apply(engine, advance_toys(shown, glfwGetTime()));
            draw_frame(engine, window, ports);
        }
    }
    for (const viewport &port : ports) destroy_image(&window.host, port.target);
    dio_scene_destroy(shown.scene);
}

void run_in(GLFWwindow *glfw, const dio_vulkan_host &host) {
    VkSurfaceKHR surface;
    check(glfwCreateWindowSurface(host.instance, glfw, nullptr, &surface));
    host_window window(host, surface);
    VkDescriptorPool pool = start_imgui(glfw, window);

    dio_vulkan_desc desc = {};
    desc.on_error = quit_on_error;
    dio_engine *engine = dio_vulkan_create_in(&host, &desc);
    run(glfw, window, engine);
    dio_engine_destroy(engine);

    ImGui_ImplVulkan_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    vkDestroyDescriptorPool(host.device, pool, nullptr);
}

} // namespace

int main() {
    require(glfwInit() == GLFW_TRUE, "there is no display");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow *glfw = glfwCreateWindow(640, 360, "Diorama in Dear ImGui", nullptr, nullptr);
    require(glfw != nullptr, "cannot open a window");
    uint32_t extension_count;
    const char **extensions = glfwGetRequiredInstanceExtensions(&extension_count);
    dio_vulkan_host host =
        open_host(extension_count, extensions, glfwGetPhysicalDevicePresentationSupport);
    run_in(glfw, host);
    close_host(&host);
    glfwTerminate();
}
