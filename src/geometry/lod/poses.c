#include "geometry/lod/poses.h"

#include "geometry/lod/silhouette.h"

#include <diorama/memory.h>

static size_t bend_count(const surface *read) {
    return read->bends ? MILD_BENDS : 0;
}

size_t poses_count(const surface *read) {
    return bend_count(read) + read->deformation.target_count;
}

static uint32_t origin_of(const patch *p, size_t vertex) {
    return p->surface->origins.items[p->corners[vertex].vertex];
}

static vec3s bend(const patch *p, size_t vertex, vec3s position, size_t pose) {
    const surface *read = p->surface;
    float ratio = p->space.scale / read->space.scale;
    vec3s point = add_scaled(to_unit_space(read->space, p->space.origin.raw), position, ratio);
    influence list[DIO_MAX_INFLUENCES];
    size_t count = deformation_influences(&read->deformation, origin_of(p, vertex), list);
    for (const influence *i = list; i < list + count; i++) {
        vec3s moved = glms_mat4_mulv3(read->bends[i->joint].poses[pose], point, 1);
        position = add_scaled(position, glms_vec3_sub(moved, point),
                              (float)i->weight / WHOLE_WEIGHT / ratio);
    }
    return position;
}

void poses_place(const patch *p, size_t vertex, vec3s position, vec3s *posed) {
    const deformation *d = &p->surface->deformation;
    size_t origin = origin_of(p, vertex);
    for (size_t pose = 0; pose < bend_count(p->surface); pose++)
        *posed++ = bend(p, vertex, position, pose);
    for (size_t t = 0; t < d->target_count; t++) {
        vec3s offset = vector_of(d->offsets[origin * d->target_count + t].position);
        posed[t] = glms_vec3_add(position, glms_vec3_divs(offset, p->space.scale));
    }
}

size_t poses_guide_count(const patch *p) {
    return p->surface->bends ? MOST_GUIDES : p->pose_count ? 2 : 1;
}

/* Targets have unequal weights, so that opposite ones do not cancel. */
vec3s poses_guide(const patch *p, size_t guide, size_t vertex) {
    const float golden_ratio = 0.618034f;
    vec3s rest = p->positions[vertex];
    if (guide == poses_guide_count(p) - 1) return rest;
    const vec3s *posed = &p->posed[vertex * p->pose_count];
    vec3s mixed = p->surface->bends ? posed[guide] : rest;
    for (size_t t = bend_count(p->surface); t < p->pose_count; t++)
        mixed = add_scaled(mixed, glms_vec3_sub(posed[t], rest),
                           1 - fmodf((float)t * golden_ratio, 1) / 2);
    return mixed;
}

bool poses_bent_area(const patch *p, triangle_list triangles, const vec3s *positions, float *area) {
    *area = 0;
    if (!p->surface->bends) return true;
    vec3s *bent = dio_calloc(p->vertex_count, sizeof *bent);
    if (!bent) return false;
    for (size_t pose = MILD_BENDS; pose < BEND_POSES; pose++) {
        for (const uint32_t *v = triangles.indices; v < triangles.indices + 3 * triangles.count;
             v++)
            bent[*v] = bend(p, *v, positions[*v], pose);
        *area += silhouette_measure(triangles, bent).mean / STRONG_BENDS;
    }
    dio_free(bent);
    return true;
}
