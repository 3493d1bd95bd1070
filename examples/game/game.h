/* Embers: gather the embers in the meadow, and light the temple's braziers with them. */
#ifndef GAME_H
#define GAME_H

#include "procedural/grass.h"
#include "procedural/hall.h"
#include "procedural/noise.h"
#include "procedural/robot.h"

#include <math.h>
#include <string.h>

enum { WORLD_LAYER = 1, MAP_LAYER = 2, BOTH_LAYERS = 3, HERO_LAYER = 4, EMPTY_LAYER = 8 };
enum { EMBERS = 4, MAX_SOLIDS = 1024 };
#define WATER_LEVEL (-0.3)
#define FLOOR_LEVEL 0.06

typedef struct controls {
    float right, ahead; /* from -1 to 1, as the camera sees it */
    float turn;         /* of the camera, in radians a second to the left */
    bool run;
} controls;

typedef struct game {
    dio_scene *scene;
    dio_object terrain, hero, door, embers[EMBERS], braziers[EMBERS]; /* null once used */
    dio_object_desc brazier;
    dio_bounds solids[MAX_SOLIDS]; /* stop the hero and the camera */
    int solid_count, door_solid, gathered, lit;
    dio_asset *cloister;
    bool has_cloister;
    dio_sprite flame, spark;
    dio_texture blot, map;
    dio_point position;
    float speed, heading, camera_heading; /* headings are radians to the left of -Z */
    double time;
    dio_engine *engine;
    dio_view view, map_view, warm_view;
    dio_view_desc look; /* of `view`, once it has loaded */
} game;

void land_create(game *g);
dio_ground land_ground(game *g, dio_point point);
void temple_create(game *g);
void cloister_stream(game *g);
void effects_create(game *g);
void effects_fire(game *g, dio_object parent, float size, float intensity);
void effects_burst(game *g, dio_point position);
void effects_mark(game *g, dio_ground at, dio_vec2 size, float lifetime);
void effects_footprints(game *g);
void play_create(game *g);
void play_step(game *g, controls input, float seconds);
dio_camera play_camera(game *g);
void screen_create(game *g, const dio_vulkan_desc *desc, int width, int height);
void screen_load(game *g, void (*between_frames)(void));
void screen_draw(game *g);

#endif
