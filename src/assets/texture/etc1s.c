/* ETC1S, the subset of ETC1 with one base colour and one intensity table for the whole block. */
#include "base/array.h"
#include "texture/bc7_write.h"

/* A block's four colours, from the darkest, and which each texel has. */
typedef struct palette {
    uint8_t colors[4][4];
    uint32_t selectors;
} palette;

static ALWAYS_INLINE palette palette_of(const uint8_t *block) {
    static const int16_t modifiers[8][4] = {
        {-8, -2, 2, 8},     {-17, -5, 5, 17},   {-29, -9, 9, 29},     {-42, -13, 13, 42},
        {-60, -18, 18, 60}, {-80, -24, 24, 80}, {-106, -33, 33, 106}, {-183, -47, 47, 183},
    };
    etc1s_block own;
    memcpy(&own, block, sizeof own);
    palette made = {.selectors = load_le32(own.selectors)};
    for (int i = 0; i < 4; i++) {
        for (int c = 0; c < 3; c++) {
            int value = replicate_bits(own.color[c], 5) + modifiers[own.intensity & 7][i];
            made.colors[i][c] = (uint8_t)MIN(MAX(value, 0), 255);
        }
        made.colors[i][3] = 255;
    }
    return made;
}

void decode_etc1s(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    palette own = palette_of(block);
    for (int i = 0; i < BLOCK_TEXELS; i++)
        memcpy(texels[i], own.colors[own.selectors >> 2 * i & 3], 4);
}

void decode_etc1s_alpha(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    uint8_t alphas[BLOCK_TEXELS][4];
    decode_etc1s(block, texels);
    decode_etc1s(block + sizeof(etc1s_block), alphas);
    for (int i = 0; i < BLOCK_TEXELS; i++) texels[i][3] = alphas[i][1];
}

/* The colours of a palette that texels have. They lie on a line, unless some were clamped. */
typedef struct ramp {
    uint32_t selectors;
    lanes colors[4], counts;
    int first, last;
} ramp;

static ALWAYS_INLINE ramp ramp_of(const palette *own, bool is_alpha) {
    ramp made = {own->selectors};
    uint32_t counts = 0;
    for (int i = 0; i < BLOCK_TEXELS; i++) counts += 1u << 8 * (own->selectors >> 2 * i & 3);
    made.first = __builtin_ctz(counts) / 8;
    made.last = 3 - __builtin_clz(counts) / 8;
    for (int i = 0; i < 4; i++) {
        const uint8_t *color = own->colors[i];
        made.colors[i] =
            is_alpha ? (lanes){0, 0, 0, color[1]} : (lanes){color[0], color[1], color[2]};
        made.counts[i] = (float)(counts >> 8 * i & 0xFF);
    }
    return made;
}

/* The nearest of a line's steps to each colour. */
static ALWAYS_INLINE lanes steps_along(const ramp *own, lanes from, lanes to, float last_step) {
    lanes along = to - from, products[4];
    for (int i = 0; i < 4; i++) products[i] = (own->colors[i] - from) * along;
    transpose_lanes(products);
    lanes steps = (products[0] + products[1] + products[2] + products[3]) *
                  (last_step / MAX(lanes_sum(along * along), 1));
    return lanes_truncate(lanes_min(lanes_max(steps + 0.5f, lanes_of(0)), lanes_of(last_step)));
}

/* Gives the indices, and the ends that suit them best by least squares. */
static ALWAYS_INLINE void fit_ramp(const ramp *own, float last_step, lanes ends[2],
                                   uint8_t indices[BLOCK_TEXELS]) {
    /* Three colours are about evenly spaced, so they take three of four steps. */
    bool is_whole = last_step == 3 && own->last - own->first == 2;
    lanes steps = steps_along(own, own->colors[is_whole ? 0 : own->first],
                              own->colors[is_whole ? 3 : own->last], last_step);
    lane_tests whole = __builtin_convertvector(steps, lane_tests);
    const uint8_t of_selector[] = {(uint8_t)whole[0], (uint8_t)whole[1], (uint8_t)whole[2],
                                   (uint8_t)whole[3]};
    for (int i = 0; i < BLOCK_TEXELS; i++) indices[i] = of_selector[own->selectors >> 2 * i & 3];

    float middle = lanes_sum(steps * own->counts) / BLOCK_TEXELS;
    lanes pulls = (steps - middle) * own->counts, mean = {0}, slope = {0};
    for (int i = 0; i < 4; i++) {
        mean += own->colors[i] * (own->counts[i] / BLOCK_TEXELS);
        slope += own->colors[i] * pulls[i];
    }
    slope /= MAX(lanes_sum(pulls * (steps - middle)), 0.5f);
    ends[0] = mean - slope * middle;
    ends[1] = mean + slope * (last_step - middle);
}

/* Mode 6 has the finer steps, and mode 5 the second plane that a varying alpha needs. */
static ALWAYS_INLINE void transcode(const uint8_t *block, bool has_alpha, uint8_t *out) {
    palette colors = palette_of(block), alphas = {{{0, 255}}};
    if (has_alpha) alphas = palette_of(block + sizeof(etc1s_block));
    ramp color = ramp_of(&colors, false), alpha = ramp_of(&alphas, true);
    lanes least = alpha.colors[alpha.first], most = alpha.colors[alpha.last];
    bool varies = least[3] != most[3];
    if (color.first == color.last && !varies) {
        colors.colors[color.first][3] = (uint8_t)least[3];
        bc7_write_solid(colors.colors[color.first], out);
        return;
    }
    bc7_block made = {.mode = varies ? 5 : 6};
    lanes *ends = made.endpoints[0], alpha_ends[2] = {least, most};
    fit_ramp(&color, varies ? 3 : 15, ends, made.indices[0]);
    if (varies) fit_ramp(&alpha, 3, alpha_ends, made.indices[1]);
    /* What is clear or solid stays so. */
    ends[0] += least[3] == 0 ? least : alpha_ends[0];
    ends[1] += most[3] == 255 ? most : alpha_ends[1];
    bc7_quantize(made.mode, ends);
    bc7_write(&made, out);
}

void transcode_etc1s(const uint8_t *block, uint8_t *out) {
    transcode(block, false, out);
}

void transcode_etc1s_alpha(const uint8_t *block, uint8_t *out) {
    transcode(block, true, out);
}
