/* What overrides can do, on a row of robots that all share one material. */
#include "demos/demos.h"
#include "procedural/robot.h"

#include <math.h>

typedef enum effect { OUTLINE, RIM, GHOSTS, FLASH, DISSOLVE, EFFECTS } effect;
enum { GHOST_COUNT = 3 };

static const struct {
    const char *name;
    robot_clip clip;
    float yaw;
    dio_override_desc look;
} exhibits[EFFECTS] = {
    [OUTLINE] = {"outline", ROBOT_WAVE, 0.3f, {DIO_FIELD_OUTLINE, .outline = {1, 0.35f, 0.02f, 1}}},
    [RIM] = {"scrolling rim",
             ROBOT_IDLE,
             0.2f,
             {DIO_FIELD_RIM | DIO_FIELD_MULTIPLY, .multiply = {0.05f, 0.03f, 0.1f},
              .rim = {{0.6f, 0.15f, 1},
                      0.6f,
                      9,
                      .noise = 0.95f,
                      .noise_scale = 2,
                      .noise_scroll = {0, 0.4f}}}},
    [GHOSTS] = {"ghostly clones",
                ROBOT_RUN,
                1.25f,
                {DIO_FIELD_MULTIPLY, .multiply = {0.25f, 0.7f, 1}}},
    [FLASH] = {"hit flash", ROBOT_DANCE, -0.2f},
    [DISSOLVE] = {"dissolve", ROBOT_CHEER, -0.3f},
};

static const double places[EFFECTS] = {-3.1, -1.8, 0.75, 2, 3.3};

/* Each is the runner a moment earlier. */
static void add_ghosts(dio_scene *scene, dio_model robot, dio_object runner) {
    for (int i = 1; i <= GHOST_COUNT; i++) {
        dio_object ghost =
            dio_spawn(scene, robot, &(dio_spawn_desc){runner, .position = {0, 0, -0.55 * i}});
        dio_play(scene, ghost, &(dio_play_desc){.clip_index = ROBOT_RUN, .offset = 0.75 - 0.1 * i});
        dio_override(scene, ghost,
                     &(dio_override_desc){DIO_FIELD_OPACITY | DIO_FIELD_RIM | DIO_FIELD_NO_SHADOW,
                                          .opacity = 0.36f / (float)i,
                                          .rim = {{0.1f, 0.7f, 1}, 0.45f, 7}, .no_shadow = true});
    }
}

static void add_exhibit(dio_scene *scene, dio_model robot, effect which) {
    dio_object one = dio_spawn(scene, robot,
                               &(dio_spawn_desc){.position = {places[which], 0, 0},
                                                 .rotation = procedural_yaw(exhibits[which].yaw),
                                                 .name = exhibits[which].name});
    dio_play(scene, one, &(dio_play_desc){.clip_index = exhibits[which].clip, .offset = 0.75});
    dio_override(scene, one, &exhibits[which].look);
    if (which == GHOSTS) add_ghosts(scene, robot, one);
    dio_debug_text(dio_scene_debug(scene),
                   (dio_point){places[which] - (which == GHOSTS) * 0.7, 0, 0.7},
                   exhibits[which].name,
                   &(dio_text_style){{.on_top = true, .group = 1}, 18, .align = {0.5f, -0.5f}});
}

static void build(dio_scene *scene) {
    dio_scene_set_daylight(scene, &(dio_daylight){.sun_direction = {0.5f, -0.7f, -0.5f},
                                                  .sun = {2.6f, 2.45f, 2.3f},
                                                  .zenith = {0.02f, 0.03f, 0.07f},
                                                  .horizon = {0.07f, 0.085f, 0.15f},
                                                  .ground = {0.05f, 0.06f, 0.09f}});
    dio_scene_set_fog(scene, &(dio_fog){.density = 0.02f});
    dio_object_create(scene, &(dio_object_desc){dio_mesh_plane(scene, 1000, 1000),
                                                procedural_paint(scene, 0x404858, 0.7f)});
    dio_model robot = robot_create(scene);
    for (effect each = 0; each < EFFECTS; each++) add_exhibit(scene, robot, each);
}

static void restyle(dio_scene *scene, effect which, const dio_override_desc *look) {
    dio_override(scene, dio_object_find(scene, (dio_object){0}, exhibits[which].name), look);
}

static void update(dio_scene *scene, double time) {
    float flash = (float)exp(-5 * fmod(fabs(time), 1.2));
    restyle(scene, FLASH,
            &(dio_override_desc){DIO_FIELD_MULTIPLY | DIO_FIELD_RIM,
                                 .multiply = {1, 1 - 0.8f * flash, 1 - 0.85f * flash},
                                 .rim = {{1, 0.12f, 0.05f}, 0.6f, 8 * flash}});
    float gone = saturate(0.3f + 0.7f * (float)sin(0.9 * time));
    restyle(scene, DISSOLVE,
            &(dio_override_desc){DIO_FIELD_DISSOLVE,
                                 .dissolve = {gone, 1.5f, 0.06f, {5, 1.1f, 0.08f}}});
}

const demo effects_demo = {
    .name = "effects",
    .summary = "outlines, rim light, ghosts, a hit flash and dissolving, all as overrides",
    .camera = {.eye = {0.1, 2.2, 8.8}, .target = {0.1, 0.8, 0}, .fov = 0.49f},
    .bloom = 0.12f,
    .build = build,
    .update = update,
};
