/* A time counts only with its picture: this compares a view with one that takes no shortcuts. */
#ifndef DIORAMA_CLI_BENCH_PICTURE_CHECK_H
#define DIORAMA_CLI_BENCH_PICTURE_CHECK_H

#include <stdbool.h>
#include <stdint.h>

#define MOST_MEAN_ERROR 0.02
#define MOST_TEMPORAL_ERROR 0.03
#define MOST_ID_ERROR 0.001
#define MOST_COVERAGE_ERROR 0.05

/* Colour and ids as a view reads them back. */
typedef struct picture {
    uint32_t width, height;
    uint32_t background; /* 0xRRGGBB */
    uint8_t *rgba;
    uint32_t *ids; /* null for a picture from a file, where colour alone counts */
    bool temporal;
} picture;

typedef struct picture_difference {
    double mean_error;     /* of red, green and blue averaged over 8 x 8 blocks; 1 is full scale */
    double coverage_error; /* in the number of covered pixels, over the reference's */
    double covered; /* the share of the tested pixels that have an id or are not the background */
} picture_difference;

/* The two are of one size. */
picture_difference picture_compare(const picture *tested, const picture *reference);

/* Its mean_error alone, over blocks of this many pixels a side. */
double picture_mean_error(const picture *tested, const picture *reference, uint32_t block);

void picture_keep_worst(picture_difference *most, picture_difference difference);

/* A picture of nothing fails, however well it agrees. */
bool picture_passes(picture_difference difference, bool temporal);

#endif
