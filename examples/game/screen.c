/* The views, the loading screen and the HUD. */
#include "game.h"
#include "procedural/sky.h"

#include "grade.glsl.h"

enum { MAP_PIXELS = 192, HUD_POINTS = 400 }; /* from top to bottom */

void screen_create(game *g, const dio_vulkan_desc *desc, int width, int height) {
    g->engine = dio_vulkan_create(desc);
    g->look = (dio_view_desc){width, height, 8, .temporal = true, .tonemap = DIO_TONEMAP_ACES};
    g->look.auto_exposure = 1, g->look.bloom = 0.06f, g->look.layers = WORLD_LAYER | HERO_LAYER;
    g->look.effects[0] = dio_shader_create(g->scene, grade_glsl);
    g->look.no_indirect_light = strstr(dio_engine_device(g->engine), "llvmpipe"); /* too slow */
    g->warm_view = dio_view_create(g->engine, &g->look);
    dio_view_desc plain = {width, height, .exposure = 1, .background = DIO_BACKGROUND_COLOR};
    plain.no_shadows = plain.no_ambient_occlusion = plain.no_indirect_light = true;
    plain.layers = EMPTY_LAYER;
    g->view = dio_view_create(g->engine, &plain);
    plain.width = plain.height = MAP_PIXELS, plain.layers = MAP_LAYER;
    plain.no_occlusion = true; /* from above, little is hidden */
    plain.target = g->map = dio_texture_create_target(g->scene, "minimap");
    g->map_view = dio_view_create(g->engine, &plain);
}

static void draw_bar(game *g, float y, float share) {
    dio_hud_panel_desc bar = {{{0.5f, y}, {-70}, {140, 10}}, .corner_radius = 5};
    bar.color = dio_srgb(0x383044);
    dio_hud_panel(g->scene, &bar);
    bar.box.size.x *= share, bar.color = dio_srgb(0xff9020);
    if (share > 0) dio_hud_panel(g->scene, &bar);
}

static void draw_text(game *g, const char *text, float y, float size) {
    dio_hud_text_desc style = {{{0.5f, y}, .align = {0.5f, 0.5f}}, .size = size, .outline = true};
    dio_hud_text(g->scene, text, &style);
}

/* The share of pipelines that are ready. `warm_view` has the game's look, and is never drawn. */
static float prewarm(game *g) {
    dio_prewarming world, map;
    dio_vulkan_prewarm(g->engine, g->warm_view, &world);
    dio_vulkan_prewarm(g->engine, g->map_view, &map);
    return (float)(world.ready + map.ready) / (float)(world.total + map.total);
}

static void draw_loading(game *g, float done) {
    dio_hud_set_scale(g->scene, fminf(fmaxf(0.25f, (float)g->look.height / HUD_POINTS), 16));
    draw_text(g, "E M B E R S", 0.42f, 44);
    draw_bar(g, 0.6f, done);
    dio_engine_apply(g->engine, dio_scene_commit(g->scene, g->time));
    dio_view_draw(g->engine, g->view, &(dio_camera){.eye = {0, 0, 1}});
}

/* The loading screen is first drawn over an empty scene, whose pipelines are quick to compile. */
void screen_load(game *g, void (*between_frames)(void)) {
    sky_set_evening(g->scene);
    draw_loading(g, 0);
    dio_daylight dusk = {{0.85f, -0.3f, -0.45f}, {3.6f, 2, 1}, .environment_exposure = -0.7f};
    dio_scene_set_daylight(g->scene, &dusk);
    dio_scene_set_fog(g->scene, &(dio_fog){.density = 0.003f, .falloff = 20});
    effects_create(g), land_create(g), temple_create(g), play_create(g);
    dio_material_create(g->scene, &(dio_material_desc){.color_map = {g->blot}}); /* to pre-warm */
    dio_engine_apply(g->engine, dio_scene_commit(g->scene, 0));
    for (float done; (done = prewarm(g)) < 1; draw_loading(g, done))
        if (between_frames) between_frames();
}

void screen_draw(game *g) {
    dio_hud_set_scale(g->scene, fminf(fmaxf(0.25f, (float)g->look.height / HUD_POINTS), 16));
    const char *goal = g->gathered < EMBERS ? "Gather the embers" : "Light the temple's braziers";
    if (g->lit == EMBERS) goal = "The way to the cloister is open";
    draw_text(g, g->gathered ? goal : "WASD walks, Shift runs, the arrows look round", 0.91f, 15);
    draw_bar(g, 0.945f, (float)(g->gathered + g->lit) / (2 * EMBERS));
    dio_hud_box corner = {.anchor = {1, 0}, .offset = {-108, 12}, .size = {96, 96}};
    dio_hud_panel(g->scene, &(dio_hud_panel_desc){corner, .texture = g->map, .corner_radius = 48});
    dio_engine_apply(g->engine, dio_scene_commit(g->scene, g->time));
    effects_footprints(g);

    dio_camera chase = play_camera(g), overhead = {g->position, g->position, .ortho_height = 50};
    overhead.eye.y += 20, overhead.up = dio_point_subtract(chase.target, chase.eye);
    dio_view_update(g->engine, g->view, &g->look);
    dio_view_draw_many(g->engine, 2, (dio_draw[]){{g->view, chase}, {g->map_view, overhead}});
}
