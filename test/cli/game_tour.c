/* Walks through examples/game with no window, saves pictures on the way, and times the frames:
 *     game_tour WxH FRAMES
 * It fails unless the hero lights every brazier and reaches the far end of the second level. */
#include "game.h"

#include "system/clock.h"

#include <stdio.h>
#include <stdlib.h>

enum { TOUR_SECONDS = 21, TOUR_PICTURES = 7, MAX_FRAMES = 100000 };

static void quit_on_error(const dio_error *error, void *user) {
    (void)user, fprintf(stderr, "game_tour: %s\n", error->message), exit(1);
}

/* Steers past each ember, past each brazier, and on into the cloister. */
static controls follow_route(game *g, size_t *reached) {
    static const dio_point route[] = {{-1, 0, 5.5},   {2.6, 0, 1},   {0.8, 0, -4.5}, {0, 0, -12},
                                      {-0.8, 0, -17}, {0.9, 0, -18}, {-0.8, 0, -21}, {0.7, 0, -22},
                                      {0, 0, -27},    {0, 0, -44}};
    if (*reached == LENGTH_OF(route)) return (controls){0};
    dio_vec3 way = dio_point_subtract(route[*reached], g->position);
    float bearing = atan2f(-way.x, -way.z) - g->camera_heading;
    *reached += hypotf(way.x, way.z) < 0.4f;
    float turn = 0.25f * bearing - 0.5f * g->camera_heading;
    return (controls){-sinf(bearing), cosf(bearing), turn, .run = fabs(g->position.z + 19) > 4};
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The tour outruns the clock, so the hero waits at the door for as long as it is shut. */
static void play_frame(game *g, int frames, size_t *reached) {
    int steps = (60 * TOUR_SECONDS + frames - 1) / frames;
    for (int i = 0; i < steps; i++) {
        if (g->lit == EMBERS) dio_asset_wait(g->cloister, NULL);
        play_step(g, follow_route(g, reached), TOUR_SECONDS / (float)(frames * steps));
    }
}

static void run_tour(game *g, int frames) {
    static double times[MAX_FRAMES];
    double worst_streaming = 0;
    size_t reached = 0;
    screen_draw(g), dio_view_wait(g->engine, g->view); /* allocates the view */
    for (int frame = 0, saved = 0; frame < frames; frame++) {
        dio_streaming uploads;
        dio_vulkan_streaming(g->engine, &uploads);
        bool had_cloister = g->has_cloister && uploads.is_done;
        double start = clock_seconds();
        play_frame(g, frames, &reached);
        screen_draw(g), dio_view_wait(g->engine, g->view);
        times[frame] = 1e3 * (clock_seconds() - start);
        if (g->cloister && !had_cloister) worst_streaming = fmax(worst_streaming, times[frame]);
        if ((frame + 1) * TOUR_PICTURES / frames == saved) continue;
        char path[32];
        snprintf(path, sizeof path, "game_%d.png", saved = (frame + 1) * TOUR_PICTURES / frames);
        dio_view_save_png(g->engine, g->view, path);
    }
    double total = 0;
    for (int frame = 0; frame < frames; frame++) total += times[frame];
    qsort(times, frames, sizeof *times, ascending);
    printf("%s: median %.2f ms, mean %.2f, worst %.2f, worst while the second level loads %.2f\n",
           dio_engine_device(g->engine), times[frames / 2], total / frames, times[frames - 1],
           worst_streaming);
}

int main(int argc, char **argv) {
    int width, height, frames = argc == 3 ? atoi(argv[2]) : 0;
    if (frames < 1 || frames > MAX_FRAMES || sscanf(argv[1], "%5dx%5d", &width, &height) != 2)
        return fprintf(stderr, "usage: game_tour WxH FRAMES\n"), 2;
    game g = {dio_scene_create(&(dio_scene_desc){.on_error = quit_on_error})};
    screen_create(&g, &(dio_vulkan_desc){.on_error = quit_on_error}, width, height);
    screen_load(&g, NULL);
    run_tour(&g, frames);
    bool has_finished = g.lit == EMBERS && g.position.z < -43;
    if (!has_finished)
        printf("%d braziers are lit, and the hero is at z = %.1f\n", g.lit, g.position.z);
    dio_engine_destroy(g.engine), dio_asset_destroy(g.cloister), dio_scene_destroy(g.scene);
    return !has_finished;
}
