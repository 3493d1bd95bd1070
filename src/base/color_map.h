/* Colour maps, on which the legend and the engines must agree. */
#ifndef DIORAMA_BASE_COLOR_MAP_H
#define DIORAMA_BASE_COLOR_MAP_H

#include <diorama/engineering.h>

enum { COLOR_STOP_COUNT = 17 };

/* Evenly spaced sRGB colours as 0xRRGGBB, to be interpolated as they are. Not for no map. */
const uint32_t *color_map_stops(dio_color_map map);

/* The name of a member that is out of range, or null. */
const char *scalar_style_fault(const dio_scalar_style *style);

/* A value, or its log2, is (value - start) * rate along the map, which runs from 0 to 1. */
typedef struct scalar_axis {
    double start, rate;
} scalar_axis;

scalar_axis scalar_axis_of(const dio_scalar_style *style);

/* The linear colour at that share of the way along a valid style's map. */
dio_rgba color_map_at(const dio_scalar_style *style, double share);

#endif
