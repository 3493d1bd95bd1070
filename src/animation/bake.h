/* How finely a clip is baked into rows of matrices, so that all of an engine's stay in a budget. */
#ifndef DIORAMA_ANIMATION_BAKE_H
#define DIORAMA_ANIMATION_BAKE_H

#include "base/array.h"

#include <math.h>

enum {
    BAKED_ROWS_A_SECOND = 120,
    LEAST_TRUSTED_ROWS_A_SECOND = 15,
    BAKE_BUDGET = 512 << 20, /* bytes */
    BAKE_SHARES = 32         /* a clip may take one part in this many of what is left */
};

/* At least two, for the clip's ends, whatever has been baked before. */
static inline size_t bake_palette_count(float duration, size_t row_size, size_t baked_bytes) {
    size_t affordable = (BAKE_BUDGET - MIN(baked_bytes, BAKE_BUDGET)) / BAKE_SHARES / row_size;
    double wanted = ceil((double)duration * BAKED_ROWS_A_SECOND);
    return 1 + (size_t)fmax(fmin(wanted, (double)affordable), 1);
}

/* Whether a limb may swing out and back between two rows, so that their error cannot be measured.
 */
static inline bool bake_is_sparse(float duration, size_t row_count) {
    return (float)(row_count - 1) < duration * LEAST_TRUSTED_ROWS_A_SECOND;
}

#endif
