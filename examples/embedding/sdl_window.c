/* A view in an SDL2 window. Escape quits. */
#include "toys.h"

#include <diorama/vulkan_window.h>

#include <SDL.h>
#include <SDL_vulkan.h>

static bool is_asked_to_quit(void) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return true;
    return false;
}

static dio_engine *create_engine(SDL_Window *window) {
    const char *extensions[16];
    unsigned count = SDL_arraysize(extensions);
    require(SDL_Vulkan_GetInstanceExtensions(window, &count, extensions), "SDL cannot use Vulkan");
    return dio_vulkan_create(&(dio_vulkan_desc){.instance_extension_count = count,
                                                .instance_extensions = extensions,
                                                .on_error = quit_on_error});
}

int main(void) {
    require(SDL_Init(SDL_INIT_VIDEO) == 0, "there is no display");
    SDL_Window *window =
        SDL_CreateWindow("Diorama in SDL", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 640,
                         360, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    require(window, SDL_GetError());

    dio_engine *engine = create_engine(window);
    dio_view view = dio_view_create(engine, NULL);
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    SDL_Vulkan_CreateSurface(window, dio_vulkan_instance(engine), &surface);
    dio_vulkan_attach_surface(engine, view, surface);
    if (dio_vulkan_notice(engine)) fprintf(stderr, "%s\n", dio_vulkan_notice(engine));

    toys shown = create_toys();
    while (!is_asked_to_quit()) {
        int width, height;
        SDL_Vulkan_GetDrawableSize(window, &width, &height);
        dio_view_update(engine, view, &(dio_view_desc){width, height, .temporal = true});
        dio_engine_apply(engine, advance_toys(shown, SDL_GetTicks() / 1000.0));
        dio_view_draw(engine, view, &TOYS_CAMERA);
    }

    dio_engine_destroy(engine); /* and with it the surface, before its window */
    dio_scene_destroy(shown.scene);
    SDL_Quit();
    return 0;
}
