/* Three panes that pass through one another. No order of drawing them would be right everywhere,
 * so each pixel has its own. */
#include "picture.h"

int main(void) {
    dio_scene *scene = create_scene();
    const dio_rgba colors[] = {
        {0.9f, 0.1f, 0.1f, 0.5f}, {0.1f, 0.8f, 0.2f, 0.5f}, {0.1f, 0.3f, 1, 0.5f}};
    dio_object_desc pane = {.mesh = dio_mesh_quad(scene, 3, 1.6f)};
    for (int i = 0; i < 3; i++) {
        pane.rotation = dio_rotation((dio_vec3){0, 1, 0}, (float)(i * DIO_PI / 3));
        dio_material_desc tinted = {.color = colors[i],
                                    .roughness = 0.1f,
                                    .alpha_mode = DIO_ALPHA_BLEND,
                                    .double_sided = true};
        pane.material = dio_material_create(scene, &tinted);
        dio_object_create(scene, &pane);
    }
    dio_object_create(scene, &(dio_object_desc){.mesh = dio_mesh_torus(scene, 0.9f, 0.15f)});

    dio_view_desc look = {.grid = true,
                          .grid_style = {.offset = -0.8, .spacing = 0.25},
                          .background = DIO_BACKGROUND_COLOR,
                          .background_color = dio_srgb(0xf4f2ec)};
    save_picture(scene, look,
                 (dio_camera){.eye = {0.9, 2.6, 4.6}, .target = {0, -0.2, 0}, .fov = 0.6f},
                 "glass.png");
    dio_scene_destroy(scene);
    return 0;
}
