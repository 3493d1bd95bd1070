/* A block is tried as one line (mode 6), as a line and a lone channel (modes 4 and 5), and as two
 * lines (modes 1 and 3). Covariances choose the channel and the partitions. Each line starts along
 * its principal axis and is refined by least squares. */
#include "texture/bc7_encode.h"

#include "base/parallel.h"
#include "texture/bc7_write.h"

#include <float.h>
#include <math.h>
#include <pthread.h>

enum { ALPHA = 3, CHANNELS = 4, ROWS = BLOCK_SIDE };

/* A squared error that ends the search: 50 dB over three channels. */
#define SMALL_ERROR 31.0f

typedef struct texels {
    lanes values[CHANNELS][ROWS];
    int alpha; /* the channel that holds it */
    bool has_clear, has_solid;
} texels;

/* Those texels and channels that share a line. */
typedef struct subset {
    const texels *block;
    lanes members[ROWS]; /* 1 or 0 */
    int first, end;      /* channels */
} subset;

typedef struct spread {
    float count;
    lanes mean, covariance[CHANNELS]; /* summed over the texels; zero for other channels */
} spread;

typedef struct line {
    lanes ends[2], indices[ROWS], weights[ROWS];
    float error;
} line;

typedef struct candidate {
    bc7_block block;
    float error;
} candidate;

static ALWAYS_INLINE float sum_products(const lanes a[ROWS], const lanes b[ROWS]) {
    return lanes_sum(a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]);
}

static ALWAYS_INLINE spread spread_of(const subset *part) {
    spread made = {sum_products(part->members, part->members)};
    lanes offsets[CHANNELS][ROWS];
    for (int c = 0; c < CHANNELS; c++)
        made.mean[c] = sum_products(part->block->values[c], part->members) / made.count;
    for (int c = part->first; c < part->end; c++) {
        for (int row = 0; row < ROWS; row++)
            offsets[c][row] = (part->block->values[c][row] - made.mean[c]) * part->members[row];
        for (int k = part->first; k <= c; k++)
            made.covariance[c][k] = made.covariance[k][c] = sum_products(offsets[c], offsets[k]);
    }
    return made;
}

/* By power iteration, from the channel that varies most. Zero if none does. */
static ALWAYS_INLINE lanes principal_axis(const lanes covariance[CHANNELS]) {
    int widest = 0;
    for (int c = 1; c < CHANNELS; c++)
        if (covariance[c][c] > covariance[widest][widest]) widest = c;
    float scale = 1 / MAX(covariance[widest][widest], 0.01f);
    lanes axis = covariance[widest] * scale;
    for (int i = 0; i < 2; i++)
        axis = scale * (covariance[0] * axis[0] + covariance[1] * axis[1] +
                        covariance[2] * axis[2] + covariance[3] * axis[3]);
    return axis / sqrtf(lanes_sum(axis * axis) + 1e-12f);
}

static ALWAYS_INLINE lanes project(const subset *part, int row, lanes origin, lanes direction) {
    lanes sum = {0};
    for (int c = part->first; c < part->end; c++)
        sum += (part->block->values[c][row] - origin[c]) * direction[c];
    return sum;
}

static ALWAYS_INLINE void span_texels(const subset *part, const spread *own, lanes ends[2]) {
    lanes axis = principal_axis(own->covariance), low = {0}, high = {0};
    for (int row = 0; row < ROWS; row++) {
        lanes along = project(part, row, own->mean, axis) * part->members[row];
        low = lanes_min(low, along);
        high = lanes_max(high, along);
    }
    ends[0] = own->mean + axis * MIN(MIN(low[0], low[1]), MIN(low[2], low[3]));
    ends[1] = own->mean + axis * MAX(MAX(high[0], high[1]), MAX(high[2], high[3]));
}

static ALWAYS_INLINE void choose_indices(const subset *part, float last, line *fit) {
    lanes along = fit->ends[1] - fit->ends[0], errors = {0};
    float square = 1e-3f;
    for (int c = part->first; c < part->end; c++) square += along[c] * along[c];
    for (int row = 0; row < ROWS; row++) {
        lanes steps = project(part, row, fit->ends[0], along * (last / square)) + 0.5f;
        fit->indices[row] =
            lanes_truncate(lanes_min(lanes_max(steps, lanes_of(0)), lanes_of(last)));
        fit->weights[row] = lanes_truncate(fit->indices[row] * (BPTC_FULL_WEIGHT / last) + 0.5f) *
                            (1.0f / BPTC_FULL_WEIGHT);
        for (int c = part->first; c < part->end; c++) {
            lanes miss = lanes_truncate(fit->weights[row] * along[c] + (fit->ends[0][c] + 0.5f)) -
                         part->block->values[c][row];
            errors += miss * miss * part->members[row];
        }
    }
    fit->error = lanes_sum(errors);
}

/* By least squares, but what is clear or solid stays so. */
static ALWAYS_INLINE void choose_ends(const subset *part, const spread *own, line *fit) {
    float middle = sum_products(fit->weights, part->members) / own->count;
    lanes pulls[ROWS], slope = {0};
    for (int row = 0; row < ROWS; row++)
        pulls[row] = (fit->weights[row] - middle) * part->members[row];
    float square = sum_products(pulls, pulls);
    for (int c = part->first; c < part->end; c++)
        slope[c] = sum_products(pulls, part->block->values[c]);
    slope *= square > 1e-3f ? 1 / square : 0;
    fit->ends[0] = own->mean - slope * middle;
    fit->ends[1] = fit->ends[0] + slope;
    int alpha = part->block->alpha, lower = slope[alpha] < 0;
    if (part->block->has_clear) fit->ends[lower][alpha] = 0;
    if (part->block->has_solid) fit->ends[!lower][alpha] = UINT8_MAX;
}

/* Adds the subset's line to the candidate. */
static ALWAYS_INLINE void fit_line(const subset *part, int number, uint32_t plane, candidate *out) {
    float last = (float)((1 << bc7_index_bits(&out->block, plane)) - 1);
    spread own = spread_of(part);
    line fit, best = {.error = FLT_MAX};
    span_texels(part, &own, fit.ends);
    choose_indices(part, last, &fit);
    for (int round = 0; round < 2; round++) {
        choose_ends(part, &own, &fit);
        bc7_quantize(out->block.mode, fit.ends);
        choose_indices(part, last, &fit);
        if (fit.error < best.error) best = fit;
    }
    out->error += best.error;
    for (int i = 0; i < 2; i++)
        for (int c = part->first; c < CHANNELS; c++)
            out->block.endpoints[number][i][c] = best.ends[i][c];
    for (int row = 0; row < ROWS; row++) {
        lane_tests whole =
            __builtin_convertvector(best.indices[row] * part->members[row], lane_tests);
        for (int x = 0; x < BLOCK_SIDE; x++)
            out->block.indices[plane][BLOCK_SIDE * row + x] |= (uint8_t)whole[x];
    }
}

static ALWAYS_INLINE subset all_of(const texels *block, int first, int end) {
    const lanes ones = lanes_of(1);
    return (subset){block, {ones, ones, ones, ones}, first, end};
}

static void fit_colors(const texels *block, const lanes members[ROWS], int number, candidate *out) {
    fit_line(&(subset){block, {members[0], members[1], members[2], members[3]}, 0, ALPHA}, number,
             0, out);
}

static candidate as_one_line(const texels *block, bool is_opaque) {
    candidate made = {{.mode = 6}};
    subset all = all_of(block, 0, CHANNELS);
    if (is_opaque)
        fit_colors(block, all.members, 0, &made);
    else
        fit_line(&all, 0, 0, &made);
    return made;
}

/* The variance off a line is the trace less the largest eigenvalue, which the Frobenius norm is
 * close to. Steps along the line add this share of the variance there. */
#define SHARE_OF_4_STEPS 0.08f
#define SHARE_OF_8_STEPS 0.016f

/* About the errors of all but one channel, along their line and off it. */
static void estimate_without(const lanes covariance[CHANNELS], int lone, float *along, float *off) {
    float trace = 0, square = 0;
    for (int c = 0; c < CHANNELS; c++) {
        if (c == lone) continue;
        trace += covariance[c][c];
        square +=
            lanes_sum(covariance[c] * covariance[c]) - covariance[c][lone] * covariance[c][lone];
    }
    *along = sqrtf(MAX(square, 0));
    *off = trace - *along;
}

static candidate as_two_planes(const texels *block, int lone, uint8_t mode, bool selection) {
    texels rotated = *block;
    memcpy(rotated.values[ALPHA], block->values[lone], sizeof(lanes[ROWS]));
    memcpy(rotated.values[lone], block->values[ALPHA], sizeof(lanes[ROWS]));
    rotated.alpha = lone;
    candidate made = {{mode, 0, (uint8_t)((lone + 1) % CHANNELS), selection}};
    subset single = all_of(&rotated, ALPHA, CHANNELS);
    fit_colors(&rotated, single.members, 0, &made);
    fit_line(&single, 0, 1, &made);
    return made;
}

static void keep_better(candidate *best, candidate other) {
    if (other.error < best->error) *best = other;
}

static void try_two_planes(const texels *block, const spread *own, candidate *best) {
    int lone = ALPHA;
    float least = FLT_MAX, chosen_along = 0;
    for (int c = ALPHA; c >= 0; c--) {
        float along, off, alone = own->covariance[c][c];
        estimate_without(own->covariance, c, &along, &off);
        off += SHARE_OF_4_STEPS / 2 * MIN(along, alone) + SHARE_OF_8_STEPS / 2 * MAX(along, alone);
        if (off < least) least = off, lone = c, chosen_along = along;
    }
    if (least > best->error) return;
    keep_better(best, as_two_planes(block, lone, 4, chosen_along > own->covariance[lone][lone]));
    keep_better(best, as_two_planes(block, lone, 5, false));
}

enum { PARTITION_GROUPS = BPTC_PARTITIONS / LANE_COUNT, MOMENTS = 10 };

/* 1 where a texel is in the second subset: by partition, and with a partition in each lane. */
static lanes second_subsets[BPTC_PARTITIONS][ROWS], by_texel[PARTITION_GROUPS][BLOCK_TEXELS];

static void fill_partitions(void) {
    for (uint32_t p = 0; p < BPTC_PARTITIONS; p++)
        for (int i = 0; i < BLOCK_TEXELS; i++)
            second_subsets[p][i / BLOCK_SIDE][i % BLOCK_SIDE] =
                by_texel[p / LANE_COUNT][i][p % LANE_COUNT] = (float)(bptc_pattern(2, p)[i] - '0');
}

/* From the sums of 1, r, g, b, rr, gg, bb, rg, rb and gb. */
static ALWAYS_INLINE lanes estimate_line(const lanes m[MOMENTS]) {
    lanes r = m[1] / m[0], g = m[2] / m[0], b = m[3] / m[0];
    lanes rr = m[4] - r * m[1], gg = m[5] - g * m[2], bb = m[6] - b * m[3];
    lanes rg = m[7] - r * m[2], rb = m[8] - r * m[3], gb = m[9] - g * m[3];
    lanes norm = rr * rr + gg * gg + bb * bb + 2 * (rg * rg + rb * rb + gb * gb);
    for (int i = 0; i < LANE_COUNT; i++) norm[i] = sqrtf(norm[i]);
    return rr + gg + bb - (1 - SHARE_OF_8_STEPS) * norm;
}

static void estimate_partitions(const texels *block, lanes mean, float errors[BPTC_PARTITIONS]) {
    lanes moments[BLOCK_TEXELS][MOMENTS], totals[MOMENTS] = {0};
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        float r = block->values[0][i / 4][i % 4] - mean[0],
              g = block->values[1][i / 4][i % 4] - mean[1],
              b = block->values[2][i / 4][i % 4] - mean[2];
        const float own[MOMENTS] = {1, r, g, b, r * r, g * g, b * b, r * g, r * b, g * b};
        for (int m = 0; m < MOMENTS; m++) totals[m] += moments[i][m] = lanes_of(own[m]);
    }
    for (size_t group = 0; group < PARTITION_GROUPS; group++) {
        lanes first[MOMENTS], second[MOMENTS] = {0};
        for (int i = 1; i < BLOCK_TEXELS; i++)
            for (int m = 0; m < MOMENTS; m++) second[m] += moments[i][m] * by_texel[group][i];
        for (int m = 0; m < MOMENTS; m++) first[m] = totals[m] - second[m];
        lanes sum = estimate_line(first) + estimate_line(second);
        memcpy(errors + LANE_COUNT * group, &sum, sizeof sum);
    }
}

static candidate as_two_lines(const texels *block, uint8_t mode, uint8_t partition) {
    const lanes *second = second_subsets[partition];
    candidate made = {{mode, partition}};
    fit_colors(block, (lanes[]){1 - second[0], 1 - second[1], 1 - second[2], 1 - second[3]}, 0,
               &made);
    fit_colors(block, second, 1, &made);
    return made;
}

static void try_two_lines(const texels *block, const spread *own, candidate *best) {
    enum { TRIED = 2 };
    float errors[BPTC_PARTITIONS];
    estimate_partitions(block, own->mean, errors);
    for (int i = 0; i < TRIED; i++) {
        uint8_t chosen = 0;
        for (uint8_t p = 1; p < (uint8_t)BPTC_PARTITIONS; p++)
            if (errors[p] < errors[chosen]) chosen = p;
        if (errors[chosen] > best->error) return;
        errors[chosen] = FLT_MAX;
        keep_better(best, as_two_lines(block, 1, chosen));
        if (i == 0) keep_better(best, as_two_lines(block, 3, chosen));
    }
}

static void encode_block(uint8_t bytes[BLOCK_TEXELS][4], uint8_t *out) {
    if (same_bytes(bytes[0], bytes[1], sizeof(uint8_t[BLOCK_TEXELS - 1][4]))) {
        bc7_write_solid(bytes[0], out);
        return;
    }
    texels block = {.alpha = ALPHA};
    bool is_opaque = true;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        for (int c = 0; c < CHANNELS; c++) block.values[c][i / 4][i % 4] = bytes[i][c];
        block.has_clear |= bytes[i][ALPHA] == 0;
        block.has_solid |= bytes[i][ALPHA] == UINT8_MAX;
        is_opaque &= bytes[i][ALPHA] == UINT8_MAX;
    }
    candidate best = as_one_line(&block, is_opaque);
    if (best.error > SMALL_ERROR) {
        subset all = all_of(&block, 0, CHANNELS);
        spread own = spread_of(&all);
        if (is_opaque) try_two_lines(&block, &own, &best);
        if (best.error > SMALL_ERROR) try_two_planes(&block, &own, &best);
    }
    bc7_write(&best.block, out);
}

typedef struct encoding {
    const dio_texture_desc *level;
    uint8_t *out;
} encoding;

/* A block past the edge repeats the last texels. */
static void encode_range(void *context, size_t begin, size_t end) {
    const encoding *job = context;
    const size_t width = job->level->width, columns = DIVIDE_UP(width, BLOCK_SIDE);
    for (size_t block = begin; block < end; block++) {
        uint8_t bytes[BLOCK_TEXELS][4];
        for (size_t i = 0; i < BLOCK_TEXELS; i++) {
            size_t x = MIN(block % columns * BLOCK_SIDE + i % BLOCK_SIDE, width - 1);
            size_t y = MIN(block / columns * BLOCK_SIDE + i / BLOCK_SIDE, job->level->height - 1);
            memcpy(bytes[i], job->level->pixels + 4 * (y * width + x), 4);
        }
        encode_block(bytes, job->out + 16 * block);
    }
}

void level_encode_bc7(const dio_texture_desc *level, uint8_t *out) {
    enum { BLOCK_GRAIN = 512 };
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_partitions);
    parallel_for((size_t)DIVIDE_UP(level->width, BLOCK_SIDE) * DIVIDE_UP(level->height, BLOCK_SIDE),
                 BLOCK_GRAIN, encode_range, &(encoding){level, out});
}
