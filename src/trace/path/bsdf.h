/* glTF's metallic-roughness model: a GGX lobe over a Lambertian one. The light that bounces among
 * microfacets is put back (Turquin, Practical Multiple Scattering Compensation for Microfacet
 * Models, 2019), and the diffuse lobe gets just what the other leaves, so a white surface loses
 * none. Colours are dio_points. */
#ifndef DIORAMA_TRACE_PATH_BSDF_H
#define DIORAMA_TRACE_PATH_BSDF_H

#include "trace/material.h"
#include "trace/path/sampler.h"

enum { ALBEDO_STEPS = 32 };

/* What GGX reflects in one bounce is f0 * x + y. By roughness, then by the root of the view's
 * cosine. */
typedef struct albedo_table {
    dio_vec2 terms[ALBEDO_STEPS][ALBEDO_STEPS];
} albedo_table;

/* A fresnel term with what multiplies it. */
typedef struct specular_lobe {
    dio_point f0, gain;
} specular_lobe;

/* For one point and one way to the eye. */
typedef struct bsdf {
    dio_point axes[3]; /* the last is the normal */
    dio_point to_eye;  /* in those */
    double alpha;
    dio_point diffuse;
    specular_lobe dielectric, metal;
    double specular_chance;
} bsdf;

typedef struct bsdf_value {
    dio_point reflected; /* times the cosine */
    double pdf;          /* that bsdf_sample gives this direction */
} bsdf_value;

void albedo_table_fill(albedo_table *table);

bsdf bsdf_at(const albedo_table *table, const material_point *at, dio_point to_eye);
bsdf_value bsdf_evaluate(const bsdf *self, dio_point to_light);
dio_point bsdf_sample(const bsdf *self, sample_2d random);

#endif
