/* The hero, the camera that follows, and the rules. */
#include "game.h"

#define PACE 1.35f /* of the clips, and so of the hero */
static const float walk = (float)ROBOT_WALK_SPEED, run = (float)ROBOT_RUN_SPEED;

/* A dot that only the minimap shows. It goes with its parent. */
static void add_marker(game *g, dio_object parent, uint32_t color) {
    dio_material_desc paint = {dio_srgb(color), .unlit = true};
    dio_object_desc dot = {dio_mesh_sphere(g->scene, 1.5f), dio_material_create(g->scene, &paint)};
    dot.parent = parent, dot.position.y = 9, dot.layers = MAP_LAYER;
    dio_object_create(g->scene, &dot);
}

static void add_hero(game *g) {
    const dio_blend_clip gaits[] = {{"idle"}, {"walk", {walk}}, {"run", {run}}};
    const dio_clip_event left[] = {{"walk", "left foot", 0.8f}, {"run", "left foot", 0.5f}};
    const dio_clip_event right[] = {{"walk", "right foot", 0.3f}, {"run", "right foot", 0.2f}};
    dio_model robot = robot_create(g->scene);
    dio_model_add_blend_space(g->scene, robot, &(dio_blend_space_desc){"gait", 3, gaits});
    dio_model_add_events(g->scene, robot, 2, left);
    dio_model_add_events(g->scene, robot, 2, right);
    g->position = (dio_point){-1.6, 0, 14.5};
    g->hero = dio_spawn(g->scene, robot, &(dio_spawn_desc){.position = g->position});
    dio_object_set_layers(g->scene, g->hero, HERO_LAYER); /* which decals leave out */
    dio_play(g->scene, g->hero, &(dio_play_desc){.blend_space = "gait", .speed = PACE});
    add_marker(g, g->hero, 0xffffff);
}

void play_create(game *g) {
    add_hero(g);
    const dio_point places[EMBERS] = {{-1.6, 0, 11}, {-1.5, 0, 5.5}, {3.5, 0, 1}, {0.6, 0, -4.5}};
    for (int i = 0; i < EMBERS; i++) {
        dio_ground ground = land_ground(g, places[i]);
        effects_mark(g, ground, (dio_vec2){2, 2}, 0);
        ground.position.y += 0.6;
        g->embers[i] = dio_object_create(g->scene, &(dio_object_desc){.position = ground.position});
        effects_fire(g, g->embers[i], 0.35f, 1);
        add_marker(g, g->embers[i], 0xff6020);
    }
}

static bool is_near(const dio_bounds *box, dio_point p, double margin) {
    return p.x > box->min.x - margin && p.x < box->max.x + margin && p.y > box->min.y - margin &&
           p.y < box->max.y + margin && p.z > box->min.z - margin && p.z < box->max.z + margin;
}

/* The hero keeps out of deep water, and within 60 m of the middle. */
static void try_move(game *g, dio_vec3 offset) {
    dio_point to = land_ground(g, dio_point_offset(g->position, offset)).position;
    if (to.y < WATER_LEVEL - 0.5 || hypot(to.x, to.z) > 60) return;
    for (const dio_bounds *box = g->solids; box < g->solids + g->solid_count; box++)
        if (is_near(box, (dio_point){to.x, to.y + 0.6, to.z}, 0.3)) return;
    g->position = to;
}

static bool is_in_reach(game *g, dio_object object, dio_affine *place) {
    return !dio_is_null(object) && dio_object_world(g->scene, object, place) &&
           dio_point_distance(place->origin, g->position) < 1.7;
}

static void apply_rules(game *g) {
    dio_affine place;
    for (int i = 0; i < EMBERS; i++) {
        if (is_in_reach(g, g->embers[i], &place)) {
            effects_burst(g, place.origin);
            dio_object_destroy(g->scene, g->embers[i]);
            g->embers[i] = (dio_object){0}, g->gathered++;
        }
        if (g->lit < g->gathered && is_in_reach(g, g->braziers[i], &place)) {
            effects_burst(g, place.origin);
            effects_fire(g, g->braziers[i], 0.55f, 3.5f);
            effects_mark(g, land_ground(g, place.origin), (dio_vec2){2, 2}, 0);
            g->braziers[i] = (dio_object){0};
            dio_play_desc cheer = {"cheer", .fade = 0.4f, .layer = 1, .mask_joint = "chest"};
            if (++g->lit == EMBERS) dio_play(g->scene, g->hero, &cheer);
        }
    }
    if (g->lit < EMBERS || !g->has_cloister || dio_is_null(g->door)) return;
    effects_burst(g, (dio_point){0, 1.5, -25.5}), dio_object_destroy(g->scene, g->door);
    g->door = (dio_object){0}, g->solids[g->door_solid] = (dio_bounds){{0, -9, 0}, {0, -9, 0}};
}

void play_step(game *g, controls input, float seconds) {
    float ease = 1 - expf(-9 * seconds), top = input.run ? run : walk;
    bool is_moving = input.right != 0 || input.ahead != 0;
    float turn = g->camera_heading + atan2f(-input.right, input.ahead) - g->heading;
    if (is_moving) g->heading += ease * remainderf(turn, 2 * (float)DIO_PI);
    g->speed += ease * ((is_moving ? top : 0) - g->speed);
    g->camera_heading += input.turn * seconds;
    g->time += seconds;

    /* One axis at a time, so that the hero slides along walls. */
    try_move(g, (dio_vec3){-sinf(g->heading) * PACE * g->speed * seconds, 0, 0});
    try_move(g, (dio_vec3){0, 0, -cosf(g->heading) * PACE * g->speed * seconds});
    dio_object_set_position(g->scene, g->hero, g->position);
    dio_object_set_rotation(g->scene, g->hero, procedural_yaw(g->heading + (float)DIO_PI));
    dio_playback_set_blend_position(g->scene, g->hero, 0, (dio_vec2){g->speed});
    cloister_stream(g), apply_rules(g);
}

/* The eye backs away from the hero's head until it nears something solid, and is never at it. */
dio_camera play_camera(game *g) {
    dio_point head = dio_point_offset(g->position, (dio_vec3){0, 1.5f, 0});
    dio_vec3 back = {0.02f * sinf(g->camera_heading), 0.0035f, 0.02f * cosf(g->camera_heading)};
    int steps = 220;
    for (const dio_bounds *box = g->solids; box < g->solids + g->solid_count; box++)
        for (int i = 0; i < steps && is_near(box, head, 4.6); i++)
            if (is_near(box, dio_point_offset(head, dio_vec3_scale(back, (float)i)), 0.1))
                steps = i;
    dio_point eye = dio_point_offset(head, dio_vec3_scale(back, (float)steps));
    eye.y = fmax(eye.y + 0.01, land_ground(g, eye).position.y + 0.6);
    return (dio_camera){eye, head, .fov = 0.95f};
}
