/* Draws meshes' edges as lines, tested against the opaque surfaces. Shading lays them over those.
 */
#include "vulkan/passes/passes.h"

_Static_assert(HIDDEN_REMOVED == DIO_HIDDEN_REMOVED && HIDDEN_DASHED == DIO_HIDDEN_DASHED,
               "passed as is");

dio_rgb drawing_paper(const dio_view_desc *desc) {
    dio_rgba color = desc->background_color;
    return desc->background == DIO_BACKGROUND_COLOR
               ? (dio_rgb){MIN(color.r, 1), MIN(color.g, 1), MIN(color.b, 1)}
               : (dio_rgb){1, 1, 1};
}

static dio_rgba edge_color(const dio_view_desc *desc) {
    const float MID_GREY = 0.18f;
    dio_rgba given = desc->edges.color;
    if (given.r + given.g + given.b + given.a > 0) return given;
    dio_rgb paper = drawing_paper(desc);
    bool is_dark = desc->mode == DIO_MODE_DRAWING &&
                   0.2126f * paper.r + 0.7152f * paper.g + 0.0722f * paper.b < MID_GREY;
    return is_dark ? (dio_rgba){1, 1, 1, 1} : (dio_rgba){0, 0, 0, 1};
}

void plan_edges(frame *f) {
    const dio_edge_style *style = &f->desc->edges;
    if (!view_has_edges(f->desc) || !frame_has(f, FRAME_HAS_OBJECTS)) return;
    f->features |= FEATURE_EDGES;
    f->sizes[BUFFER_EDGE_TEXELS] = frame_pixels(f) * sizeof(uint64_t);
    dio_rgba color = edge_color(f->desc);
    f->values.edge_style = (gpu_edge_style){.color = {color.r, color.g, color.b},
                                            .opacity = color.a,
                                            .width = style->width,
                                            .crease_cosine = cosf(style->crease_angle),
                                            .draws_all = style->kind == DIO_EDGES_ALL,
                                            .hidden = style->hidden};
    put_rgb(f->values.edge_style.paper, drawing_paper(f->desc), 1);
}

void pass_edges(frame *f) {
    if (!(f->features & FEATURE_EDGES)) return;
    feature_set features =
        FEATURES_OF_DEFORMING | FEATURE_SOCKETS | FEATURE_OVERRIDES | FEATURE_SECTIONS;
    frame_begin_pass(f, "edges");
    frame_run_step(f, (program){&shader_list_edge_objects_comp, features}, 0,
                   DIVIDE_UP(f->load.objects, LARGE_GROUP));
    frame_run_list(f, (program){&shader_draw_edges_comp, features | FEATURE_UNPICKABLE}, 0,
                   LIST(edge_objects));
    frame_end_pass(f);
}
