/* Finds where one surface lies close under another, as a body does in its clothes or the ground
 * under a road. Simplifying either by more than the gap would let the lower one show through. */
#ifndef DIORAMA_GEOMETRY_CLEARANCE_CLEARANCE_H
#define DIORAMA_GEOMETRY_CLEARANCE_CLEARANCE_H

#include "base/transform.h"
#include "geometry/geometry.h"
#include "geometry/spatial/bvh.h"

/* Surfaces count as layers up to this share of the smaller one's size apart. */
#define OVERLAP_REACH 0.1f

typedef struct surface_sample {
    dio_point position;
    dio_vec3 normal;
    float radius, share; /* of the part of the surface that it stands for; of the whole area */
} surface_sample;

/* What searching a mesh's finest level needs. All zero is not built. */
typedef struct surface_index {
    const geometry *mesh;
    bvh meshlets;
    ARRAY(surface_sample) samples;
    double area;
    bool is_sheet; /* open and facing mostly one way, so it may be seen from behind */
} surface_index;

/* `mesh` must outlast the index. False when memory runs out. */
bool surface_index_build(const geometry *mesh, surface_index *out);
void surface_index_free(surface_index *index);

/* A part of a surface that has a layer near it, in the surface's own space. */
typedef struct contact {
    vec3s center;
    float radius;
    float side;             /* of a square of the area that is seen of it */
    float clearance;        /* the largest LOD error that is sure to keep the two layers apart */
    uint32_t unsafe_levels; /* a bit for each that may not */
} contact;

typedef ARRAY(contact) contact_list;

/* Fills a list for each surface, or leaves both empty if they are not layers. With the same index
 * twice and a null transform, it finds the layers within a mesh. False when memory runs out. */
bool contacts_find(const surface_index *smaller, const surface_index *larger,
                   const transform *larger_from_smaller, contact_list out[2]);

/* layer_errors.c. Raises the overlap_error of the mesh's levels and groups to what these contacts
 * ask, and reorders the contacts. False when memory runs out. */
bool contacts_raise_overlap_errors(contact_list *contacts, geometry *mesh);

#endif
