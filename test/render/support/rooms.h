/* Closed rooms, and plain measures of the light in them. */
#ifndef DIORAMA_TEST_ROOMS_H
#define DIORAMA_TEST_ROOMS_H

#include "props.h"
#include "skies.h"

#include <float.h>

/* As plain_view, with shadows, indirect light and reflections. */
static inline dio_view_desc lit_view(uint32_t size) {
    dio_view_desc view = shadowed_view(size);
    view.no_indirect_light = false;
    return view;
}

/* With no highlight, and seen from both sides. */
static inline dio_material matte(rig *r, dio_rgb albedo, dio_rgb emission) {
    return dio_material_create(r->scene, &(dio_material_desc){{albedo.r, albedo.g, albedo.b, 1},
                                                              .roughness = 1,
                                                              .emissive = emission,
                                                              .double_sided = true,
                                                              .specular.factor = FLT_MIN});
}

static inline double mean_light(const picture *p) {
    double sum = 0;
    for (size_t i = 0; i < pixel_count(p); i++) sum += linear_light(p->color[i].g);
    return sum / (double)pixel_count(p);
}

static inline int brightest_level(const picture *p) {
    int most = 0;
    for (size_t i = 0; i < pixel_count(p); i++)
        most = MAX(most, MAX(p->color[i].r, MAX(p->color[i].g, p->color[i].b)));
    return most;
}

#endif
