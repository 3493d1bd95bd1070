#include "drawing/subject.h"

#include "drawing/own_shader.h"
#include "drawing/stage.h"
#include "support/console.h"

#include <diorama/scene.h>

static bool has_lights(const files *loaded) {
    for (size_t i = 0; i < loaded->root_count; i++) {
        dio_model_desc model = files_model(loaded, i);
        for (size_t node = 0; node < model.node_count; node++)
            if (model.nodes[node].light) return true;
    }
    return false;
}

bool subject_of_files(const files *loaded, const options *given, subject *out) {
    *out = (subject){.scene = loaded->scene,
                     .shader = loaded->shader,
                     .bounds = stage_bounds(loaded, given),
                     .needs_headlight =
                         !given->no_headlight && !given->environment && !has_lights(loaded)};
    return (!given->camera || files_find_carrier(loaded, given->camera, &out->carrier)) &&
           (!given->ground || stage_add_ground(out->scene, out->bounds, given->view.z_up));
}

dio_shader subject_effect(const subject *shown) {
    return own_shader_info(shown->scene, shown->shader).stages & DIO_STAGE_EFFECT ? shown->shader
                                                                                  : (dio_shader){0};
}

bool subject_advance(const subject *shown, double time) {
    if (!shown->update) return true;
    shown->update(shown->scene, time);
    return dio_scene_status(shown->scene) == DIO_OK || fail("%s", dio_scene_error(shown->scene));
}

shot subject_shot(const subject *shown, const options *given, const dio_view_desc *view) {
    dio_camera carried;
    bool is_carried =
        !dio_is_null(shown->carrier) && dio_object_camera(shown->scene, shown->carrier, &carried);
    return shot_of_bounds(given, shown->bounds, is_carried ? &carried : shown->preset, view);
}
