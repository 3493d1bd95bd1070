/* The default demo: robots at a fair by the lake, seen from a hill in an editor's viewport. */
#include "demos/festival.h"

#include "demos/dance.h"
#include "demos/demos.h"
#include "demos/fair_props.h"
#include "demos/forest.h"
#include "procedural/noise.h"

#include <math.h>

enum { MOST_DANCERS = 828 }; /* as many rings as the green holds */

/* Places are as green_point takes them. */
typedef struct place {
    double right, back;
    double height; /* above the ground or the lake */
    float size;
} place;

static const place hero_place = {2.5, 69.1, 0, 1};
static const place friends[] = {{-5.4, 67.4}, {-3.7, 68}, {-3.2, 65}, {6.2, 66.6}};
static const place tents[] = {{-36, -8, 0, 1.3f}, {-37, 4, 0, 1}, {-29, -22, 0, 1},
                              {35, -14, 0, 1.4f}, {37, -1, 0, 1}, {27, -25, 0, 1},
                              {-45, -17, 0, 1},   {46, -10, 0, 1}};
static const place boats[] = {
    {-42, -80, 0, 1}, {36, -130, 0, 1}, {-36, -190, 0, 1}, {78, -72, 0, 1}, {24, -290, 0, 1}};
static const place air_balloons[] = {
    {-62, -70, 24, 8}, {70, -150, 44, 8}, {-30, -300, 62, 8}, {150, -420, 70, 8}};

static dio_point locate(dio_scene *scene, dio_object land, place at) {
    dio_ground ground = {0};
    dio_terrain_ground(scene, land, green_point(at.right, at.back), &ground);
    ground.position.y = fmax(ground.position.y, 0) + at.height;
    return ground.position;
}

static void put(dio_scene *scene, dio_object land, dio_model model, place at) {
    dio_spawn(scene, model,
              &(dio_spawn_desc){.position = locate(scene, land, at),
                                .rotation = procedural_yaw(0.006f * (float)at.right - 0.3f),
                                .scale = {at.size, at.size, at.size}});
}

static void add_fair(dio_scene *scene, dio_object land) {
    fair_add_maypole(scene, GREEN_CENTRE, GREEN_RADIUS);
    for (uint32_t i = 0; i < LENGTH_OF(tents); i++)
        put(scene, land, fair_tent(scene, i % 3), tents[i]);
    dio_model boat = fair_boat(scene);
    for (uint32_t i = 0; i < LENGTH_OF(boats); i++) put(scene, land, boat, boats[i]);
    for (uint32_t i = 0; i < LENGTH_OF(air_balloons); i++)
        put(scene, land, fair_air_balloon(scene, i), air_balloons[i]);
}

/* They stand in knots, thinning out up the hill, and leave the hero some room. */
static void add_onlookers(troupe *robots, dio_object land, uint32_t count) {
    static const robot_clip clips[] = {ROBOT_IDLE, ROBOT_IDLE, ROBOT_CHEER, ROBOT_DANCE};
    for (uint32_t i = 0; count > 0; i++) {
        double radius = GREEN_RADIUS + 1 + 0.6 * pow(i, 0.57), angle = 2.39996 * i;
        place at = {radius * sin(angle), radius * cos(angle)};
        if (at.back < 8 || hypot(at.right - hero_place.right, at.back - hero_place.back) < 17 ||
            noise_at(at.right / 4 + 99, at.back / 4, 1) < 0.45)
            continue;
        dio_point foot = locate(robots->scene, land, at);
        double heading = atan2(GREEN_CENTRE.x - foot.x, GREEN_CENTRE.z - foot.z);
        float yaw = (float)(heading + 3 * (random_property(i, 0) - 0.5));
        troupe_add(robots, &(dio_spawn_desc){.position = foot, .rotation = procedural_yaw(yaw)},
                   clips[i % LENGTH_OF(clips)], robot_paint(i));
        count--;
    }
}

/* As an editor shows what is selected. */
static void mark_selected(dio_scene *scene, dio_object robot, dio_point foot) {
    dio_override(scene, robot,
                 &(dio_override_desc){DIO_FIELD_RIM | DIO_FIELD_OUTLINE,
                                      .rim = {{1, 0.5f, 0.12f}, 0.33f, 1.6f},
                                      .outline = dio_srgb(0xffa028)});
    dio_debug *list = dio_scene_debug(scene);
    dio_debug_style persistent = {.color = {1, 1, 1, 0.55f}, .width = 1.2f, .group = 1};
    dio_affine pose;
    if (!dio_object_world(scene, robot, &pose)) return;
    dio_debug_box(list, (dio_point){foot.x, foot.y + 0.82, foot.z}, procedural_yaw(0),
                  (dio_vec3){1.1f, 1.64f, 1.1f}, &persistent);
    dio_debug_axes(list, &pose, 0.65f,
                   &(dio_debug_style){.width = 2.5f, .on_top = true, .group = 1});
    dio_debug_text(list, (dio_point){foot.x, foot.y + 1.75, foot.z}, "hero",
                   &(dio_text_style){{.on_top = true, .group = 1}, 15, .align = {0.5f, 1}});
}

static void add_hero(troupe *robots, dio_object land) {
    for (uint32_t i = 0; i < LENGTH_OF(friends); i++)
        troupe_add(robots,
                   &(dio_spawn_desc){.position = locate(robots->scene, land, friends[i]),
                                     .rotation = procedural_yaw(0.9f - 0.2f * (float)i)},
                   i % 2 ? ROBOT_DANCE : ROBOT_CHEER, robot_paint(i + 1));
    dio_point foot = locate(robots->scene, land, hero_place);
    dio_object hero = dio_spawn(robots->scene, robots->robot,
                                &(dio_spawn_desc){.position = foot, .name = "hero"});
    dio_play(robots->scene, hero, &(dio_play_desc){.clip_index = ROBOT_WAVE});
    mark_selected(robots->scene, hero, foot);
}

void festival_build(dio_scene *scene, festival_size size) {
    uint32_t dancers = (uint32_t)fmin(0.75 * size.robots, MOST_DANCERS);
    troupe robots = troupe_create(scene);
    dance_create(&robots, GREEN_CENTRE, dancers);
    dio_object land = forest_create(scene, size.trees);
    if (dio_scene_status(scene) != DIO_OK) return;
    add_hero(&robots, land);
    add_onlookers(&robots, land, size.robots - dancers);
    add_fair(scene, land);
    meadow_grow(scene, land, locate(scene, land, (place){0, hero_place.back - 1}), size.props);
}

static void build(dio_scene *scene) {
    festival_build(scene, (festival_size){.props = 300000, .robots = 1300, .trees = 100000});
}

static void build_lighter(dio_scene *scene) {
    festival_build(scene, (festival_size){.props = 30000, .robots = 850, .trees = 40000});
}

const demo festival_demo = {
    .name = "festival",
    .summary = "robots at a lakeside fair, with every system at work",
    .camera = {.eye = {284.8, 14.6, 317.6}, .target = {250, 5.7, 250}, .fov = 0.84f},
    .grid =
        &(const dio_grid_style){
            .offset = 1.45, .spacing = 5, .color = {1, 1, 1, 0.55f}, .no_axes = true},
    .bloom = 0.04f,
    .build = build,
    .build_lighter = build_lighter,
    .update = dance_update,
};
