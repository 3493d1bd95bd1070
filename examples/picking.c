/* Balls that share one material, each tinted by an override. The one in the middle of the picture
 * is picked, and given a rim light and an outline. */
#include "picture.h"

enum { COLUMNS = 9, ROWS = 7, COUNT = COLUMNS * ROWS };

static void add_balls(dio_scene *scene) {
    dio_point places[COUNT];
    dio_rgb tints[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int x = i % COLUMNS - 4, z = i / COLUMNS - 4;
        places[i] = (dio_point){x, 0, z};
        tints[i] = (dio_rgb){0.45f + 0.1f * (float)x, 0.2f, 0.3f - 0.12f * (float)z};
    }
    dio_object balls[COUNT];
    dio_object_desc ball = {.mesh = dio_mesh_sphere(scene, 0.4f)};
    dio_object_create_many(scene, COUNT, &ball, &(dio_transform_arrays){.positions = places},
                           balls);
    dio_override_many(scene, COUNT, balls, NULL, &(dio_override_arrays){.multiplies = tints});
}

static void highlight(dio_scene *scene, dio_object object) {
    dio_override(scene, object,
                 &(dio_override_desc){.fields = DIO_FIELD_RIM | DIO_FIELD_OUTLINE,
                                      .rim = {.color = {1, 0.6f, 0.2f}, .intensity = 3},
                                      .outline = dio_srgb(0xff9a1f)});
}

int main(void) {
    dio_scene *scene = create_scene();
    add_balls(scene);

    dio_engine *engine = dio_vulkan_create(&(dio_vulkan_desc){.on_error = quit_on_error});
    dio_view view = dio_view_create(engine, &(dio_view_desc){640, 360, .samples = 2});
    dio_camera camera = {.eye = {1.5, 5, 6}, .fov = 0.55f};
    dio_engine_apply(engine, dio_scene_commit(scene, 0));
    dio_view_draw(engine, view, &camera);

    dio_pick found;
    dio_view_pick(engine, view, &(dio_pick_desc){320, 180}, &found);
    if (found.hit) {
        printf("Picked a ball %.2f m away\n", found.depth);
        highlight(scene, found.object);
    }

    dio_engine_apply(engine, dio_scene_commit(scene, 0));
    dio_view_draw(engine, view, &camera);
    dio_view_save_png(engine, view, "picking.png");
    dio_engine_destroy(engine);
    dio_scene_destroy(scene);
    return 0;
}
