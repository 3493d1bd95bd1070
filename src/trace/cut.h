/* What section planes cut away along a ray, by the rules of the Vulkan engine's sections.glsl. */
#ifndef DIORAMA_TRACE_CUT_H
#define DIORAMA_TRACE_CUT_H

#include "trace/ray_query.h"

static inline bool query_cuts(const ray_query *p) {
    return p->styled_by && p->styled_by->planes.count > 0;
}

static inline bool query_cuts_layers(const ray_query *p, uint32_t layers) {
    return query_cuts(p) &&
           !((layers ? layers : DIO_DEFAULT_LAYER) & p->styled_by->desc->section.uncut_layers);
}

/* Metres by which planes cut deeper there, so that a face in one is cut away all over. */
double cutting_margin(const ray_query *p, double depth);

/* For a position in the world, which is at that depth. */
bool is_cut_away(const ray_query *p, dio_point position, double depth);

/* Where a ray passes from what is cut away into what is kept. */
typedef struct section_crossing {
    double depth;
    double cut_until; /* a little deeper, by the margin */
    dio_point normal;
} section_crossing;

/* False if it does not, between its clips. */
bool find_crossing(const ray_query *p, section_crossing *out);

#endif
