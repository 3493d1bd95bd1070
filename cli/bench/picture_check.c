#include "bench/picture_check.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK = 8 };

/* Summed rather than averaged, so that a block cut by the edge weighs what it covers. */
static int block_error(const picture *tested, const picture *reference, size_t left, size_t top,
                       size_t side) {
    int sums[3] = {0};
    for (size_t y = top; y < top + side && y < tested->height; y++) {
        for (size_t x = left; x < left + side && x < tested->width; x++) {
            size_t at = 4 * (y * tested->width + x);
            for (int c = 0; c < 3; c++) sums[c] += tested->rgba[at + c] - reference->rgba[at + c];
        }
    }
    return abs(sums[0]) + abs(sums[1]) + abs(sums[2]);
}

/* Debug shapes and faint things have no id, so colour can count as well. */
static double covered_pixels(const picture *counted, bool by_color) {
    size_t covered = 0;
    for (size_t i = 0; i < (size_t)counted->width * counted->height; i++) {
        const uint8_t *rgb = counted->rgba + 4 * i;
        covered +=
            (counted->ids && counted->ids[i] != 0) ||
            (by_color && (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]) != counted->background);
    }
    return (double)covered;
}

double picture_mean_error(const picture *tested, const picture *reference, uint32_t block) {
    double error = 0;
    for (size_t top = 0; top < tested->height; top += block)
        for (size_t left = 0; left < tested->width; left += block)
            error += block_error(tested, reference, left, top, block);
    return error / (3.0 * 255 * tested->width * tested->height);
}

picture_difference picture_compare(const picture *tested, const picture *reference) {
    double pixels = (double)tested->width * tested->height;
    /* TAA spreads an edge's colour over more pixels than a still does. */
    double covered = covered_pixels(tested, !tested->temporal),
           expected = covered_pixels(reference, !tested->temporal);
    return (picture_difference){.mean_error = picture_mean_error(tested, reference, BLOCK),
                                .coverage_error = fabs(covered - expected) / fmax(expected, 1),
                                .covered = covered_pixels(tested, true) / pixels};
}

void picture_keep_worst(picture_difference *most, picture_difference difference) {
    most->mean_error = fmax(most->mean_error, difference.mean_error);
    most->coverage_error = fmax(most->coverage_error, difference.coverage_error);
    most->covered = fmax(most->covered, difference.covered);
}

bool picture_passes(picture_difference difference, bool temporal) {
    return difference.covered > 0 &&
           difference.mean_error < (temporal ? MOST_TEMPORAL_ERROR : MOST_MEAN_ERROR) &&
           difference.coverage_error <= MOST_COVERAGE_ERROR;
}
