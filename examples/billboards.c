/* A spiral of soft, see-through dots from one sprite and one array call. None needs sorting. */
#include "picture.h"

#include <math.h>
#include <string.h>

enum { SIZE = 64, COUNT = 1500 };

static dio_texture create_dot(dio_scene *scene) {
    uint8_t pixels[SIZE][SIZE][4];
    memset(pixels, 255, sizeof pixels);
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            double from_centre = hypot(2 * x + 1 - SIZE, 2 * y + 1 - SIZE) / SIZE;
            pixels[y][x][3] = (uint8_t)(255 * fmax(0, 1 - from_centre * from_centre));
        }
    }
    return dio_texture_create(
        scene, &(dio_texture_desc){.width = SIZE, .height = SIZE, .pixels = pixels[0][0]});
}

int main(void) {
    dio_point positions[COUNT];
    dio_rgba tints[COUNT];
    for (int i = 0; i < COUNT; i++) {
        float t = (float)i / COUNT, radius = 4 * sqrtf(t);
        positions[i] =
            (dio_point){radius * cos(2.4 * i), 0.6 * cosf(2 * radius), radius * sin(2.4 * i)};
        tints[i] = (dio_rgba){1 - t, 0.3f, t, 0.8f};
    }

    dio_scene *scene = create_scene();
    dio_sprite dot = dio_sprite_create(
        scene, &(dio_sprite_desc){.texture = create_dot(scene), .facing = DIO_FACING_CAMERA});
    dio_billboard_create_many(
        scene, COUNT, &(dio_billboard_desc){.sprite = dot, .size = {0.22f, 0.22f}},
        &(dio_billboard_arrays){.positions = positions, .tints = tints}, NULL);

    save_picture(scene, (dio_view_desc){.background = DIO_BACKGROUND_COLOR},
                 (dio_camera){.eye = {0, 4.5, 6}, .target = {0, -0.8, 0}}, "billboards.png");
    dio_scene_destroy(scene);
    return 0;
}
