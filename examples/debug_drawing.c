/* A ball on the grid, with its bounds, its reach, its velocity and a label drawn over it. */
#include "picture.h"

int main(void) {
    dio_scene *scene = create_scene();
    dio_point centre = {0, 0.5, 0}, next = {2, 1.5, 0};
    dio_object ball = dio_object_create(
        scene, &(dio_object_desc){.mesh = dio_mesh_sphere(scene, 0.5f), .position = centre});

    /* These last for one commit, so a program draws them again each frame. */
    dio_debug *debug = dio_scene_debug(scene);
    dio_debug_bounds(scene, ball, &(dio_debug_style){.color = dio_srgb(0xffd24a)});
    dio_debug_sphere(debug, centre, 1.2f, &(dio_debug_style){.color = dio_srgb(0x40c8ff)});
    dio_debug_arrow(debug, centre, next, &(dio_debug_style){.width = 3, .on_top = true});
    dio_debug_text(debug, next, "2.2 m/s", &(dio_text_style){.align = {0, 1}, .offset = {6, 0}});

    /* This one stays for five seconds of scene time. */
    dio_debug_cross(debug, (dio_point){-2, 0.3, 1}, 0.6f,
                    &(dio_debug_style){.color = dio_srgb(0xff6a5a), .duration = 5});

    dio_view_desc look = {
        .grid = true, .background = DIO_BACKGROUND_COLOR, .background_color = dio_srgb(0x182030)};
    save_picture(scene, look, (dio_camera){.eye = {1.6, 2.2, 4}, .target = centre},
                 "debug_drawing.png");
    dio_scene_destroy(scene);
    return 0;
}
