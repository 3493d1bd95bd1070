#include "capture/draws.h"

#include "base/error.h"

#define STRUCT dio_camera
FIELD_TABLE(camera, PLAIN_ROW(eye), PLAIN_ROW(target), PLAIN_ROW(up), PLAIN_ROW(fov),
            PLAIN_ROW(ortho_height), PLAIN_ROW(near_clip), PLAIN_ROW(far_clip), PLAIN_ROW(world));
#undef STRUCT

#define PLANE_ROWS(i) PLAIN_ROW(planes[i].point), PLAIN_ROW(planes[i].normal)

#define STRUCT dio_section_style
FIELD_TABLE(section_style, PLANE_ROWS(0), PLANE_ROWS(1), PLANE_ROWS(2), PLANE_ROWS(3),
            PLANE_ROWS(4), PLANE_ROWS(5), FLAG_ROW(cutaway), FLAG_ROW(no_caps),
            FLAG_ROW(no_hatching), PLAIN_ROW(cap_color), PLAIN_ROW(uncut_layers));
#undef STRUCT

#define STRUCT dio_view_desc
FIELD_TABLE(settings, PLAIN_ROW(width), PLAIN_ROW(height), PLAIN_ROW(samples), FLAG_ROW(temporal),
            PLAIN_ROW(mode), PLAIN_ROW(tonemap), PLAIN_ROW(exposure), PLAIN_ROW(background),
            PLAIN_ROW(background_color), FLAG_ROW(z_up), FLAG_ROW(grid),
            PLAIN_ROW(grid_style.plane), PLAIN_ROW(grid_style.offset),
            PLAIN_ROW(grid_style.spacing), PLAIN_ROW(grid_style.color), PLAIN_ROW(grid_style.width),
            FLAG_ROW(grid_style.no_axes), FLAG_ROW(no_shadows), FLAG_ROW(no_ambient_occlusion),
            PLAIN_ROW(bloom), PLAIN_ROW(outline_width), PLAIN_ROW(pick_opacity),
            PLAIN_ROW(detail_error), FLAG_ROW(no_lod), FLAG_ROW(no_occlusion), FLAG_ROW(no_culling),
            FLAG_ROW(freeze_culling), FLAG_ROW(time_passes), FLAG_ROW(no_debug_shapes),
            PLAIN_ROW(target), PLAIN_ROW(layers), PLAIN_ROW(shadow_layers), FLAG_ROW(keeps_normals),
            PLAIN_ROW(auto_exposure), PLAIN_ROW(intrinsics), FLAG_ROW(no_indirect_light),
            FLAG_ROW(headlight), FLAG_ROW(no_hud), PLAIN_ROW(effects),
            STRUCT_ROW(section, section_style_fields), PLAIN_ROW(edges.kind),
            PLAIN_ROW(edges.hidden), PLAIN_ROW(edges.crease_angle), PLAIN_ROW(edges.width),
            PLAIN_ROW(edges.color), PLAIN_ROW(scalars.map), PLAIN_ROW(scalars.low),
            PLAIN_ROW(scalars.high), PLAIN_ROW(scalars.bands), FLAG_ROW(scalars.logarithmic),
            FLAG_ROW(scalars.unlit), PLAIN_ROW(point_size), PLAIN_ROW(line_width),
            PLAIN_ROW(quality), PLAIN_ROW(render_scale), PLAIN_ROW(budget_ms));
#undef STRUCT

#define STRUCT recorded_draw
FIELD_TABLE(draw, PLAIN_ROW(view), STRUCT_ROW(camera, camera_fields),
            STRUCT_ROW(settings, settings_fields), PLAIN_ROW(onto), PLAIN_ROW(x), PLAIN_ROW(y),
            FLAG_ROW(only_drawn_onto));
#undef STRUCT

bool draws_check(const recorded_draw *draws, size_t count, dio_error *error) {
    for (const recorded_draw *draw = draws; draw < draws + count; draw++) {
        if (fields_find_bad_flag(&draw_fields, draw))
            return error_set(error, DIO_ERROR_FORMAT, "is damaged: a draw cannot be read");
        if (draw->view - 1 >= DIO_MAX_CAPTURE_VIEWS || draw->onto > DIO_MAX_CAPTURE_VIEWS)
            return error_set(error, DIO_ERROR_FORMAT, "is damaged: there is no view %u",
                             MAX(draw->view, draw->onto));
    }
    return main_draw(draws, count) ||
           error_set(error, DIO_ERROR_FORMAT, "is damaged: a frame has no picture");
}

const recorded_draw *main_draw(const recorded_draw *draws, size_t count) {
    const recorded_draw *found = NULL;
    for (const recorded_draw *draw = draws; draw < draws + count; draw++) {
        bool fills_target = !dio_is_null(draw->settings.target);
        if (!draw->onto && (!fills_target || !found || !dio_is_null(found->settings.target)))
            found = draw;
    }
    return found;
}
