/* The game after a fixed walk, so that two builds of it can be compared. It writes game.png. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

static void quit_on_error(const dio_error *error, void *user) {
    (void)user, fprintf(stderr, "game: %s\n", error->message), exit(1);
}

enum { WIDTH = 320, HEIGHT = 180, FRAMES = 12 };

static int compare_with(const uint8_t *ours, const char *path) {
    dio_image theirs;
    dio_error error;
    if (!dio_image_load(path, &theirs, &error)) quit_on_error(&error, NULL);
    double mean = 0;
    for (size_t i = 0; i < 4 * WIDTH * HEIGHT; i++) mean += abs(ours[i] - theirs.pixels[i]);
    mean /= 3 * WIDTH * HEIGHT;
    dio_image_destroy(&theirs);
    printf("The two pictures differ by %.3f levels of 255 on average.\n", mean);
    return mean > 1;
}

/* With another build's picture as its argument, it fails unless its own is the same. */
int main(int argc, char **argv) {
    static uint8_t pixels[4 * WIDTH * HEIGHT];
    game g = {dio_scene_create(&(dio_scene_desc){.on_error = quit_on_error})};
    screen_create(&g, &(dio_vulkan_desc){.on_error = quit_on_error}, WIDTH, HEIGHT);
    screen_load(&g, NULL);
    for (int frame = 0; frame < FRAMES; frame++) {
        play_step(&g, (controls){.ahead = 1}, 0.05f);
        screen_draw(&g);
    }
    dio_view_save_png(g.engine, g.view, "game.png");
    dio_view_read_color(g.engine, g.view, pixels);
    dio_engine_destroy(g.engine), dio_asset_destroy(g.cloister), dio_scene_destroy(g.scene);
    return argc > 1 && compare_with(pixels, argv[1]);
}
