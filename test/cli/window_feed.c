/* For window.sh: plays packets in a window. A blue square a metre wide jumps a metre to the right
 * after a quarter of a second, seen at 20 pixels to the metre. */
#include "viewer/window.h"

#include <diorama/diorama.h>

typedef struct recording {
    dio_scene *scene;
    dio_object square;
} recording;

static feed_state feed(void *user, const renderer *r, double time, dio_camera *camera) {
    const recording *played = user;
    bool ended = time >= 0.25;
    *camera = (dio_camera){.eye = {0, 0, 5}, .ortho_height = 6};
    dio_object_set_position(played->scene, played->square, (dio_point){ended, 0, 0});
    if (!renderer_apply(r, played->scene, time)) return FEED_FAILED;
    return ended ? FEED_ENDED : FEED_PLAYING;
}

int main(void) {
    dio_scene *scene = dio_scene_create(NULL);
    dio_material_desc blue = {.color = {0, 0, 1, 1}, .unlit = true};
    dio_object_desc square = {dio_mesh_quad(scene, 1, 1), dio_material_create(scene, &blue)};
    recording played = {scene, dio_object_create(scene, &square)};
    options given = {.view = {160, 120, 1, .tonemap = DIO_TONEMAP_NONE, .no_shadows = true,
                              .background = DIO_BACKGROUND_COLOR, .no_ambient_occlusion = true,
                              .no_indirect_light = true},
                     .engine.validate = true};
    bool succeeded = window_play("packets", feed, &played, &given);
    dio_scene_destroy(scene);
    return !succeeded;
}
