/* Plays examples/game with no window while levels come and go, the view is resized and shaders are
 * reloaded. It prints memory and times for each tenth of the run:
 *     game_soak WxH FRAMES */
#include "game.h"

#include "system/clock.h"
#include "system/program.h"

#include <stdio.h>
#include <stdlib.h>

/* Frames of each cycle. A surface's pipelines take seconds to compile, so it changes less often. */
enum { CYCLE = 500, RELOAD_AT = 100, RESIZE_AT = 250, UNLOAD_AT = 400, CYCLES_FOR_A_SURFACE = 10 };

typedef struct soak {
    game g;
    uint32_t width, height;
    dio_shader surface;
    dio_asset *loading;
    dio_model level;
    dio_object root;
} soak;

static void quit_on_error(const dio_error *error, void *user) {
    (void)user, fprintf(stderr, "game_soak: %s\n", error->message), exit(1);
}

/* No two are alike, so no cache has them. */
static dio_shader_code compile(const char *function, int number) {
    char source[128];
    dio_error error;
    snprintf(source, sizeof source, "void %s it) { it.color.r *= 1 - %d * 1e-6; }", function,
             number);
    dio_shader_code code = dio_shader_compile(source, "soak", &error);
    if (!code.data) quit_on_error(&error, NULL);
    return code;
}

static bool changes_surface(int frame) {
    return frame / CYCLE % CYCLES_FOR_A_SURFACE == 0;
}

/* Returns what it did, or what is going on. */
static const char *disturb(soak *s, int frame, dio_shader_code reloaded) {
    dio_scene *scene = s->g.scene;
    if (frame % CYCLE == 0 && !s->loading && dio_is_null(s->root))
        s->loading = dio_asset_start(&(dio_asset_desc){.build = hall_create_with_gate});
    if (reloaded.data) {
        dio_shader_update(scene, changes_surface(frame) ? s->surface : s->g.look.effects[0],
                          reloaded);
        return "a reload";
    }
    if (frame % CYCLE == RESIZE_AT) {
        uint32_t eighths = 8 - (uint32_t)(frame / CYCLE + 1) % 3;
        s->g.look.width = s->width * eighths / 8, s->g.look.height = s->height * eighths / 8;
        return "a resize";
    }
    if (frame % CYCLE == UNLOAD_AT && !dio_is_null(s->root)) {
        dio_object_destroy(scene, s->root), dio_model_destroy(scene, s->level);
        s->root = (dio_object){0};
        return "an unload";
    }
    if (!s->loading || !dio_asset_poll(s->loading).is_done) return "play";
    s->level = dio_model_adopt(scene, s->loading);
    s->root = dio_spawn(scene, s->level, &(dio_spawn_desc){.position = {20, 0, 0}});
    dio_asset_destroy(s->loading), s->loading = NULL;
    return "a load";
}

static void run_tenth(soak *s, int first, int end) {
    const double DROPPED_MS = 1000.0 / 60;
    double total = 0, worst = 0;
    const char *worst_event = "";
    int dropped = 0;
    for (int frame = first; frame < end; frame++) {
        dio_shader_code code = {0};
        if (frame % CYCLE == RELOAD_AT)
            code = compile(changes_surface(frame) ? "surface(inout dio_surface"
                                                  : "effect(inout dio_pixel",
                           frame);
        double start = clock_seconds();
        const char *event = disturb(s, frame, code);
        play_step(&s->g, (controls){.ahead = 1, .turn = 0.8f}, 1.0f / 60);
        screen_draw(&s->g), dio_view_wait(s->g.engine, s->g.view);
        double ms = 1e3 * (clock_seconds() - start);
        total += ms, dropped += ms > DROPPED_MS;
        if (ms > worst) worst = ms, worst_event = event;
        dio_shader_code_destroy(code);
    }
    dio_stats stats;
    dio_view_stats(s->g.engine, s->g.view, &stats);
    printf("to %6d: host %4zu MB, GPU %4zu MB, mean %.2f ms, %d over 16.7, worst %.1f (%s)\n", end,
           heap_bytes() >> 20, (size_t)(stats.gpu_bytes >> 20), total / (end - first), dropped,
           worst, worst_event);
    fflush(stdout);
}

int main(int argc, char **argv) {
    int width, height, frames = argc == 3 ? atoi(argv[2]) : 0;
    if (frames < 10 || sscanf(argv[1], "%5dx%5d", &width, &height) != 2)
        return fprintf(stderr, "usage: game_soak WxH FRAMES\n"), 2;
    static soak s;
    s = (soak){{dio_scene_create(&(dio_scene_desc){.on_error = quit_on_error})}, width, height};
    dio_scene *scene = s.g.scene;
    screen_create(&s.g, &(dio_vulkan_desc){.on_error = quit_on_error}, width, height);
    dio_shader_code code = compile("surface(inout dio_surface", 0);
    s.surface = dio_shader_create(scene, code);
    dio_shader_code_destroy(code);
    dio_object_create(
        scene,
        &(dio_object_desc){dio_mesh_sphere(scene, 1),
                           dio_material_create(scene, &(dio_material_desc){.shader = s.surface})});
    screen_load(&s.g, NULL);
    screen_draw(&s.g), dio_view_wait(s.g.engine, s.g.view); /* allocates the view */
    for (int tenth = 0; tenth < 10; tenth++)
        run_tenth(&s, frames / 10 * tenth, frames / 10 * (tenth + 1));
    dio_asset_destroy(s.loading), dio_asset_destroy(s.g.cloister);
    dio_engine_destroy(s.g.engine), dio_scene_destroy(scene);
    return 0;
}
