/* The colour map that shading puts scalars through. */
#include "base/color_map.h"
#include "vulkan/passes/passes.h"

_Static_assert(COLOR_MAP_STOPS == COLOR_STOP_COUNT, "copied whole");

void plan_scalars(frame *f) {
    const dio_scalar_style *style = &f->desc->scalars;
    if (style->map == DIO_COLOR_MAP_NONE) return;
    f->features |= FEATURE_SCALARS;
    scalar_axis axis = scalar_axis_of(style);
    gpu_color_map *out = &f->values.color_map;
    *out = (gpu_color_map){.start = (float)axis.start,
                           .rate = (float)axis.rate,
                           .bands = (float)style->bands,
                           .is_logarithmic = style->logarithmic,
                           .is_unlit = style->unlit};
    memcpy(out->stops, color_map_stops(style->map), sizeof out->stops);
}
