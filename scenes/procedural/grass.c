#include "procedural/grass.h"

#include "procedural/noise.h"
#include "procedural/procedural.h"

#include <math.h>

enum { BLADES = 36 };

/* Each blade is two triangles back to back, so that both sides are lit as the ground is. */
dio_mesh grass_tuft(dio_scene *scene) {
    dio_vec3 points[6 * BLADES], normals[6 * BLADES];
    dio_rgba colors[6 * BLADES];
    for (int i = 0; i < 6 * BLADES; i++) {
        float side = (float[]){-1, 1, 0, 1, -1, 0}[i % 6], tip = side == 0;
        float out = (float)random_property(i / 6, 0) / 2, tall = (float)random_property(i / 6, 1);
        dio_vec3 corner = {0.016f * side, tip * (0.22f + 0.26f * tall), out + 0.12f * tip};
        points[i] = dio_quat_rotate(procedural_yaw(2.4f * floorf((float)i / 6)), corner);
        normals[i] = (dio_vec3){0, 1, 0};
        colors[i] = procedural_mix(dio_srgb(0x466428), dio_srgb(0xc0cc68), tip * (0.4f + tall));
    }
    return dio_mesh_create(scene, &(dio_mesh_desc){6 * BLADES, points, normals, .colors = colors});
}
