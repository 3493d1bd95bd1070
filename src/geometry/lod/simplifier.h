/* meshoptimizer's simplifiers, which throw when memory runs out, made safe to call from C. */
#ifndef DIORAMA_GEOMETRY_LOD_SIMPLIFIER_H
#define DIORAMA_GEOMETRY_LOD_SIMPLIFIER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct simplifier_input {
    const uint32_t *indices;
    size_t triangle_count, target_count;
    const float *positions; /* three floats each */
    size_t vertex_count;
    bool sloppy; /* merge whatever is close, joined or not */
} simplifier_input;

#ifdef __cplusplus
extern "C" {
#endif

/* `indices` needs room for as many as came in. False when memory runs out. */
bool simplifier_run(const simplifier_input *input, uint32_t *indices, size_t *triangle_count);

#ifdef __cplusplus
}
#endif

#endif
