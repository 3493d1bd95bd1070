/* What lets a mesh change shape: its joints, weights and morph targets. */
#ifndef DIORAMA_SCENE_RESOURCES_DEFORMATION_H
#define DIORAMA_SCENE_RESOURCES_DEFORMATION_H

#include "scene/commit/packet_writer.h"
#include "scene/containers/names.h"

typedef struct target_extent {
    dio_bounds offsets, moved; /* the boxes around its offsets, and the vertices at full weight */
} target_extent;

/* All zero for a rigid mesh. Boxes are in the mesh's space, around the vertices that are drawn. */
typedef struct deformation {
    const char *block;                  /* a blob, laid out as in a packet */
    const void *offsets[VERTEX_ARRAYS]; /* each has those of every target in turn, or is null */
    name_list target_names;
    uint32_t joint_limit;    /* above every joint that the mesh names */
    dio_bounds *joint_boxes; /* of the vertices that each joint moves */
    target_extent *target_extents;
} deformation;

typedef struct stored_mesh stored_mesh;

/* deformation.c */

/* The mesh has its other arrays already. It can be cleared even if memory runs out. */
bool deformation_store(stored_mesh *mesh, const dio_mesh_desc *given);

/* For a mesh that is a plain copy of `source`: gives it its own of what that owns. Likewise. */
bool deformation_share(stored_mesh *mesh, const stored_mesh *source);
void deformation_free(stored_mesh *mesh);
void deformation_write(const stored_mesh *mesh, packet_writer *writer, dio_packet_mesh *record);

/* deformed_bounds.c */

/* Works out the boxes. False when memory runs out. */
bool deformation_measure(stored_mesh *mesh);

/* A box around how far these morph weights move any vertex. */
dio_bounds morph_offsets(const stored_mesh *mesh, const float *weights);

/* A box around the whole mesh, whose own is `rest`, under these morph weights. */
dio_bounds morphed_bounds(const stored_mesh *mesh, const dio_bounds *rest, const float *weights);

#endif
