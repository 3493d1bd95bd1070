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
        pane.material =
            dio_material_create(scene, &(dio_material_desc){.color = colors[i],
                                                            .roughness = 0.1f,
                                                            .alpha_mode = DIO_ALPHA_BLEND,
                                                            .double_sided = true});
        dio_object_create(scene, &pane);
    }
    dio_object_create(scene, &(dio_object_desc){.mesh = dio_mesh_torus(scene, 0.9f, 0.15f)});

    save_picture(scene, (dio_view_desc){0},
                 (dio_camera){.eye = {0.3, 1.3, 2.7}, .target = {0, -0.2, 0}}, "glass.png");
    dio_scene_destroy(scene);
    return 0;
}
