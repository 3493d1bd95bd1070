/* The poses in which LODs are judged: the mild bends, then each morph target alone. */
#ifndef DIORAMA_GEOMETRY_LOD_POSES_H
#define DIORAMA_GEOMETRY_LOD_POSES_H

#include "geometry/lod/bends.h"
#include "geometry/lod/patch.h"

/* Zero for a surface that never changes shape. */
size_t poses_count(const surface *read);

/* Writes where each pose takes a vertex that rests at `position`, all in the patch's space. */
void poses_place(const patch *p, size_t vertex, vec3s position, vec3s *posed);

/* A guide is a shape to simplify in: at rest, or with something of every pose, so that what the
 * poses need is kept. The first is the one to use if there is time for only one. */
enum { MOST_GUIDES = MILD_BENDS + 1 };

size_t poses_guide_count(const patch *p);
vec3s poses_guide(const patch *p, size_t guide, size_t vertex);

/* The area that the triangles cover, averaged over views and strong bends; zero without a skin.
 * False when memory runs out. */
bool poses_bent_area(const patch *p, triangle_list triangles, const vec3s *positions, float *area);

#endif
