/* A point on a mesh: its maps and its base colour. */
#ifndef DIORAMA_TRACE_SURFACE_H
#define DIORAMA_TRACE_SURFACE_H

#include "trace/ray_query.h"

typedef struct surface_point {
    const stored_mesh *mesh;
    const dio_material_desc *material;
    const dio_override_desc *override; /* never null */
    const float *morph_weights;        /* null if it is not morphed */
    uint32_t vertices[3];              /* lines and points repeat their last */
    dio_point weights;                 /* of those */
    dio_point derivatives[2];          /* how the weights change from one pixel to the next */
} surface_point;

/* With no primitive chosen yet. */
surface_point surface_of(const replica *scene, const dio_packet_object *object);
void surface_choose(surface_point *at, uint32_t primitive);

bool surface_is_pickable(const surface_point *at);
bool surface_casts_shadows(const surface_point *at);

/* `texture` is the map's own, or what overrides it. */
texture_lookup surface_lookup(const surface_point *at, const dio_map *map, dio_texture texture);
dio_rgba surface_read_map(const ray_query *p, const surface_point *at, const dio_map *map);

/* Of a material with a layer mask. They sum to 1. */
void surface_layer_shares(const ray_query *p, const surface_point *at, float shares[4]);

/* Neither blended nor with holes. */
bool surface_is_opaque(const surface_point *at);

/* False if it has none. A cap has only its object's. */
bool surface_scalar(const surface_point *at, bool on_cap, float *out);

/* Whether the query's colour map gives its colour. */
bool surface_is_mapped(const ray_query *p, const surface_point *at, bool on_cap);

/* Of the whole solid, with no hatching. */
dio_rgba surface_cap_color(const ray_query *p, const surface_point *at);

/* Linear, with straight alpha, which is zero in a hole. */
dio_rgba surface_color(const ray_query *p, const surface_point *at);

#endif
