/* The geometry that an object shows: its mesh's, or its own when a pose deforms it. */
#ifndef DIORAMA_TRACE_SHAPE_H
#define DIORAMA_TRACE_SHAPE_H

#include "trace/replica.h"

/* One for each target of the object's mesh, or null if no pose gives them. */
const float *shape_morph_weights(const replica *scene, const dio_packet_object *object);

/* For an object with a mesh, in its own space. It needs no vertex to be posed. */
dio_bounds shape_box(const replica *scene, const stored_object *object);

typedef enum vertex_direction { VERTEX_NORMAL, VERTEX_TANGENT } vertex_direction;

/* As posed, of unit length and in the object's space. The mesh must have that kind. */
dio_point shape_direction(const replica *scene, const stored_object *object, size_t vertex,
                          vertex_direction kind);

/* Builds the mesh's shape, if the object uses that. False when memory runs out. */
bool shape_prepare(replica *scene, const stored_object *object);

/* Any thread may ask. Null, with the scene's short_of_memory set, on failure. */
const shape *shape_of(replica *scene, stored_object *object);

/* World from the object's shape. */
static inline transform world_from_shape(const stored_object *object) {
    return object->flat ? translation(object->world_from_object.origin) : object->world_from_object;
}

#endif
