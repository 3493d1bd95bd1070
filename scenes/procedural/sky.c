#include "procedural/sky.h"

#include "procedural/noise.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 3072, HEIGHT = WIDTH / 2 };

static const dio_vec3 to_sun = {-0.85f, 0.43f, 0.3f};

/* Above zero inside a cloud, at a point of a layer one unit overhead. */
static float cloud_depth(float x, float z, int octaves) {
    return (float)noise_at(1.5f * x + 44.5f, 1.5f * z + 61, octaves) - 0.52f;
}

static dio_rgba over_clouds(dio_rgba clear, dio_vec3 way, float sunward) {
    /* The layer curves down, so that it does not crowd into the horizon. */
    float reach = 1.5f / (way.y + 0.16f), x = reach * way.x, z = reach * way.z;
    float depth = cloud_depth(x, z, 6);
    if (depth <= 0) return clear;
    float screen = cloud_depth(0.96f * x + 0.1f * to_sun.x, 0.96f * z + 0.1f * to_sun.z, 4);
    dio_rgba lit =
        procedural_mix((dio_rgba){1.15f, 0.9f, 0.74f}, (dio_rgba){1.9f, 1.3f, 0.75f}, sunward);
    dio_rgba cloud = procedural_mix((dio_rgba){0.46f, 0.46f, 0.6f}, lit,
                                    0.75f + 5 * (depth - screen) - 2 * depth);
    return procedural_mix(clear, cloud, smooth_step(6 * depth) * smooth_step(9 * way.y));
}

static dio_rgba radiance(dio_vec3 way) {
    float facing = 0.5f + 0.5f * (way.x * to_sun.x + way.y * to_sun.y + way.z * to_sun.z);
    float sunward = facing * facing;
    dio_rgba horizon = procedural_mix((dio_rgba){0.55f, 0.64f, 0.8f}, (dio_rgba){2.1f, 1.25f, 0.5f},
                                      1.3f * sunward - 0.15f);
    if (way.y < 0) return procedural_mix(horizon, (dio_rgba){0.22f, 0.22f, 0.13f}, -6 * way.y);
    dio_rgba blue =
        procedural_mix((dio_rgba){0.12f, 0.38f, 0.78f}, (dio_rgba){0.14f, 0.28f, 0.66f}, 2 * way.y);
    float haze = way.y / (0.15f + 0.17f * sunward);
    dio_rgba light =
        over_clouds(procedural_mix(blue, horizon, expf(-haze * sqrtf(haze))), way, sunward);

    /* A dusky zenith leaves the shadows deep. */
    return procedural_mix(light, (dio_rgba){0.04f, 0.1f, 0.28f},
                          0.85f * smooth_step((way.y - 0.22) / 0.4));
}

void sky_set_evening(dio_scene *scene) {
    dio_scene_set_daylight(scene,
                           &(dio_daylight){.sun_direction = {-to_sun.x, -to_sun.y, -to_sun.z},
                                           .sun = {6.6f, 4.7f, 2.7f}});
    dio_rgb *pixels = procedural_alloc(scene, (size_t)WIDTH * HEIGHT, sizeof *pixels);
    if (!pixels) return;
    for (int row = 0; row < HEIGHT; row++) {
        float down = (float)DIO_PI * ((float)row + 0.5f) / HEIGHT;
        float level = sinf(down), up = cosf(down);
        for (int column = 0; column < WIDTH; column++) {
            float turn = 2 * (float)DIO_PI * (((float)column + 0.5f) / WIDTH - 0.5f);
            dio_rgba light = radiance((dio_vec3){level * cosf(turn), up, level * sinf(turn)});
            pixels[row * WIDTH + column] = (dio_rgb){light.r, light.g, light.b};
        }
    }
    dio_scene_set_environment(scene, &(dio_environment_desc){WIDTH, HEIGHT, pixels});
    free(pixels);
}
