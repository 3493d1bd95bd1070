#include "drawing/subject.h"

#include "drawing/own_shader.h"
#include "drawing/stage.h"
#include "support/console.h"
#include "support/points.h"

#include <diorama/scene.h>

static bool has_lights(const files *loaded) {
    for (size_t i = 0; i < loaded->root_count; i++) {
        dio_model_desc model = files_model(loaded, i);
        for (size_t node = 0; node < model.node_count; node++)
            if (model.nodes[node].light) return true;
    }
    return false;
}

static bool choose_scalars(subject *shown, const options *given) {
    dio_scalar_style *style = &shown->scalars;
    *style = given->view.scalars;
    style->map = DIO_COLOR_MAP_VIRIDIS + given->color_map;
    shown->legend = given->no_legend ? NULL : given->scalars;
    if (!dio_scene_fit_scalars(shown->scene, style))
        return fail("%s: no vertices have %s \"%s\"", given->operands[0],
                    style->logarithmic ? "values above zero for" : "a property or attribute",
                    given->scalars);
    if (given->range.given) style->low = given->range.low, style->high = given->range.high;
    return true;
}

bool subject_of_files(const files *loaded, const options *given, subject *out) {
    *out = (subject){.scene = loaded->scene,
                     .shader = loaded->shader,
                     .bounds = stage_bounds(loaded, given),
                     .needs_headlight =
                         !given->no_headlight && !given->environment && !has_lights(loaded)};
    return (!given->camera || files_find_carrier(loaded, given->camera, &out->carrier)) &&
           (!given->scalars || choose_scalars(out, given)) &&
           (!given->ground || stage_add_ground(out->scene, out->bounds, given->view.z_up));
}

dio_shader subject_effect(const subject *shown) {
    return own_shader_info(shown->scene, shown->shader).stages & DIO_STAGE_EFFECT ? shown->shader
                                                                                  : (dio_shader){0};
}

/* A plane's point is the nearest to the middle, which is where the viewer puts its gizmo. */
void subject_style_view(const subject *shown, const options *given, dio_view_desc *view) {
    dio_point middle =
        bounds_are_empty(shown->bounds) ? (dio_point){0} : bounds_centre(shown->bounds);
    for (uint32_t i = 0; i < given->planes.count; i++) {
        dio_point n = given->planes.items[i].normal;
        double away =
            given->planes.items[i].distance - (n.x * middle.x + n.y * middle.y + n.z * middle.z);
        view->section.planes[i] =
            (dio_section_plane){point_add(middle, n, given->planes.items[i].is_centred ? 0 : away),
                                {(float)n.x, (float)n.y, (float)n.z}};
    }
    view->scalars = shown->scalars;
}

bool subject_draw_legend(const subject *shown, const dio_view_desc *view, float scale) {
    const float MOST_HEIGHT = 240;
    if (!shown->legend || view->scalars.map == DIO_COLOR_MAP_NONE) return true;
    dio_legend_desc legend = {shown->legend,
                              .height = fminf((float)view->height / scale / 2, MOST_HEIGHT)};
    return (dio_hud_set_scale(shown->scene, scale) &&
            dio_hud_legend(shown->scene, &view->scalars, &legend)) ||
           fail("%s", dio_scene_error(shown->scene));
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
