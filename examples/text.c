/* Names over three balls and a heading on the screen, in the built-in font or in the one given:
 *     text [FONT.ttf] */
#include "picture.h"

int main(int argc, char **argv) {
    dio_scene *scene = create_scene();
    add_floor(scene, 0x5d6b7a);
    dio_debug *debug = dio_scene_debug(scene);
    dio_font font = argc > 1 ? dio_font_load(scene, argv[1]) : (dio_font){0};
    dio_debug_screen_text(debug, (dio_vec2){0, 0}, "Planets\nand their gravity",
                          &(dio_text_style){.size = 26, .font = font, .offset = {18, 14}});

    const char *labels[] = {"Vénus\n8.9 m/s²", "Γη\n9.8 m/s²", "Марс\n3.7 m/s²"};
    const uint32_t colors[] = {0xe6c27a, 0x3f7fd9, 0xc4532d};
    for (int i = 0; i < 3; i++) {
        double x = 1.7 * (i - 1);
        dio_object_create(scene, &(dio_object_desc){.mesh = dio_mesh_sphere(scene, 0.5f),
                                                    .material = create_paint(scene, colors[i]),
                                                    .position = {x, 0.5, 0}});
        dio_debug_text(debug, (dio_point){x, 1.1, 0}, labels[i],
                       &(dio_text_style){.size = 18, .font = font, .align = {0.5f, 1}});
    }

    save_picture(scene, (dio_view_desc){0},
                 (dio_camera){.eye = {0, 2.9, 2.7}, .target = {0, 0.9, 0}}, "text.png");
    dio_scene_destroy(scene);
    return 0;
}
