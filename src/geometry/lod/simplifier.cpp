#include "geometry/lod/simplifier.h"

#include <meshoptimizer.h>

#include <new>

static size_t simplify(const simplifier_input &in, uint32_t *indices) {
    const float whole_extent = 1;
    const size_t stride = sizeof(float[3]);
    if (in.sloppy)
        return meshopt_simplifySloppy(indices, in.indices, 3 * in.triangle_count, in.positions,
                                      in.vertex_count, stride, 3 * in.target_count, whole_extent,
                                      nullptr);
    return meshopt_simplify(indices, in.indices, 3 * in.triangle_count, in.positions,
                            in.vertex_count, stride, 3 * in.target_count, whole_extent, 0, nullptr);
}

bool simplifier_run(const simplifier_input *input, uint32_t *indices, size_t *triangle_count) {
    try {
        *triangle_count = simplify(*input, indices) / 3;
        return true;
    } catch (const std::bad_alloc &) {
        return false;
    }
}
