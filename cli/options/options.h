/* Every option of every command. To add one: a field here, and a line in the table of options.c. */
#ifndef DIORAMA_CLI_OPTIONS_OPTIONS_H
#define DIORAMA_CLI_OPTIONS_OPTIONS_H

#include "options/values.h"

#include <diorama/vulkan.h>

/* A command takes the options of the groups that it names. */
enum {
    OPTIONS_PICTURE = 1 << 0,
    OPTIONS_STILL = 1 << 1,
    OPTIONS_FILES = 1 << 2,
    OPTIONS_CAMERA = 1 << 3,
    OPTIONS_LOOK = 1 << 4,
    OPTIONS_BENCH = 1 << 5,
    OPTIONS_JSON = 1 << 6,
    OPTIONS_ENGINE = 1 << 7,
    OPTIONS_FILE_CAMERA = 1 << 8,
    OPTIONS_STAGE = 1 << 9,
    OPTIONS_GROUND = 1 << 10,
    OPTIONS_TIME = 1 << 11,
    OPTIONS_FRAMES = 1 << 12,
    OPTIONS_PICK = 1 << 13,
    OPTIONS_CAPTURE = 1 << 14,
    OPTIONS_REPLAY = 1 << 15,
    OPTIONS_DEVICES = 1 << 16,
    OPTIONS_COMPILE = 1 << 17,
    OPTIONS_WINDOW = 1 << 18,
    OPTIONS_PACK = 1 << 19
};

enum { MOST_BENCH_VIEWS = 16 };

typedef enum bench_look { LOOK_ALL, LOOK_BARE, LOOK_DEFAULT } bench_look;

typedef enum engine_kind { ENGINE_VULKAN, ENGINE_TRACE, ENGINE_PATH } engine_kind;

/* What was not given is zero or null. Text points into the program's arguments. */
typedef struct options {
    char **operands;
    size_t operand_count;
    bool help;

    dio_view_desc view;
    dio_vulkan_desc engine;
    engine_kind engine_kind;
    const char *capture;
    bool unlimited, trust, no_vsync;

    const char *output, *ids, *depth, *normals;
    uint32_t turntable;
    bool stats, json;

    const char *root;
    bool strict, lossless;

    const char *scene, *camera;
    optional_point eye, target;
    float fov, ortho_height;

    const char *clip, *variant, *environment, *shader;
    float environment_rotation;
    bool ground, no_headlight;
    float turbidity;
    optional_point sun;

    plane_list planes;
    const char *scalars;
    unsigned color_map; /* counts from the first */
    optional_span range;
    bool no_legend;

    double time, fps;
    number_range frame_range;

    optional_pixel at;
    uint32_t radius;

    uint32_t count, frames, views;
    bench_look look;
    const char *monkey, *walker, *level, *product;
    bool passes, no_check;

    bool for_window;
} options;

/* Reads the null-terminated `arguments`, moving the operands to their front. */
bool options_parse(options *out, const char *command_name, unsigned groups, char **arguments);

void options_print_help(unsigned groups);

/* The view that was asked for, at this size if none was. */
dio_view_desc options_view(const options *given, uint32_t width, uint32_t height);

bool options_want_exr(const options *given);

/* The numbers of the pictures that --frames or --turntable ask for; otherwise 0 alone. */
number_range options_frames(const options *given);

#endif
