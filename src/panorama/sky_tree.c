#include "panorama/sky_tree.h"

#include "base/array.h"
#include "base/parallel.h"

#include <diorama/memory.h>

/* Eight by four roots, each halved six times. */
enum {
    ROOT_COLUMNS = 8,
    ROOTS = 32,
    DEPTH = 6,
    COLUMNS = ROOT_COLUMNS << DEPTH,
    ROWS = COLUMNS / 2
};

/* Radians. A larger source is soft enough for the prefiltered levels to show it well. */
#define LARGEST_SUN 0.06f

static size_t level_start(int level) {
    return ROOTS * (((size_t)1 << 2 * level) - 1) / 3;
}

static sky_cell *leaf_at(const sky_tree *tree, size_t x, size_t y) {
    size_t index = (y >> DEPTH) * ROOT_COLUMNS + (x >> DEPTH);
    for (int bit = DEPTH - 1; bit >= 0; bit--)
        index = 4 * index + 2 * (y >> bit & 1) + (x >> bit & 1);
    return &tree->cells[level_start(DEPTH) + index];
}

static float sum_of(vec3s light) {
    return light.x + light.y + light.z;
}

vec3s panorama_direction(double u, double v) {
    float around = (float)((u - 0.5) * 2 * DIO_PI), down = (float)(v * DIO_PI);
    return (vec3s){{cosf(around) * sinf(down), cosf(down), sinf(around) * sinf(down)}};
}

typedef struct leaf_job {
    const dio_environment_desc *panorama;
    sky_tree *tree;
} leaf_job;

typedef struct leaf_sums {
    double light[3], u, v; /* the last two are weighted by the light */
} leaf_sums;

/* Texels count by how much of them lies in each leaf, so no light is lost at any size. */
static void add_row(const dio_rgb *row, size_t width, double top, double bottom,
                    leaf_sums *leaves) {
    double band = 2 * DIO_PI * (cos(top * DIO_PI) - cos(bottom * DIO_PI));
    for (size_t x = 0, leaf = 0, from = 0; x < width;) {
        size_t texel_end = (x + 1) * COLUMNS, leaf_end = (leaf + 1) * width;
        size_t to = MIN(texel_end, leaf_end);
        double unit = 1.0 / (double)(width * COLUMNS), area = band * (double)(to - from) * unit;
        double light[] = {row[x].r * area, row[x].g * area, row[x].b * area};
        for (int c = 0; c < 3; c++) leaves[leaf].light[c] += light[c];
        leaves[leaf].u += (light[0] + light[1] + light[2]) * (double)(from + to) * unit / 2;
        leaves[leaf].v += (light[0] + light[1] + light[2]) * (top + bottom) / 2;
        x += to == texel_end;
        leaf += to == leaf_end;
        from = to;
    }
}

static sky_cell leaf_from(const leaf_sums *sums, double x, double y) {
    double total = sums->light[0] + sums->light[1] + sums->light[2];
    vec3s middle = panorama_direction((x + 0.5) / COLUMNS, (y + 0.5) / ROWS);
    return (sky_cell){
        {{(float)sums->light[0], (float)sums->light[1], (float)sums->light[2]}},
        total > 0 ? panorama_direction(sums->u / total, sums->v / total) : middle,
        middle,
        (float)(2 * DIO_PI / COLUMNS * (cos(y / ROWS * DIO_PI) - cos((y + 1) / ROWS * DIO_PI)))};
}

static void fill_leaves(void *context, size_t begin, size_t end) {
    const leaf_job *job = context;
    size_t width = job->panorama->width, height = job->panorama->height;
    for (size_t y = begin; y < end; y++) {
        leaf_sums leaves[COLUMNS] = {0};
        for (size_t row = y * height / ROWS; row * ROWS < (y + 1) * height; row++)
            add_row(job->panorama->pixels + row * width, width,
                    fmax((double)row / (double)height, (double)y / ROWS),
                    fmin((double)(row + 1) / (double)height, (double)(y + 1) / ROWS), leaves);
        for (size_t x = 0; x < COLUMNS; x++)
            *leaf_at(job->tree, x, y) = leaf_from(&leaves[x], (double)x, (double)y);
    }
}

#define FOR_EACH_LEAF(leaf, tree)                                                                  \
    for (sky_cell * (leaf) = (tree)->cells + level_start(DEPTH);                                   \
         (leaf) < (tree)->cells + level_start(DEPTH + 1); (leaf)++)

/* Divides by a power of two, so that half floats hold the cells' light whatever its units. */
static void normalize(sky_tree *tree) {
    double total = 0;
    FOR_EACH_LEAF (leaf, tree) total += (double)leaf->light.x + leaf->light.y + leaf->light.z;
    total = fmax(total, ldexp(sum_of(tree->sun.light), -60)); /* lest the sun's overflow */
    double stops = total > 0 ? round(log2(total * tree->scale / (3 * 4 * DIO_PI))) : 0;
    float scale = exp2f((float)fmin(fmax(stops, -100), 100)), factor = tree->scale / scale;
    FOR_EACH_LEAF (leaf, tree) leaf->light = glms_vec3_scale(leaf->light, factor);
    tree->sun.light = glms_vec3_scale(tree->sun.light, factor);
    tree->scale = scale;
}

static float radiance_of(const sky_cell *cell) {
    return sum_of(cell->light) / cell->solid_angle;
}

/* In the ring just outside where a sun about this direction could reach. */
static vec3s radiance_around(const sky_tree *tree, vec3s direction) {
    vec3s light = {0};
    float solid_angle = 0;
    FOR_EACH_LEAF (leaf, tree) {
        float away = glms_vec3_distance(leaf->middle, direction);
        if (away <= LARGEST_SUN || away > 1.5f * LARGEST_SUN) continue;
        light = glms_vec3_add(light, leaf->light);
        solid_angle += leaf->solid_angle;
    }
    return glms_vec3_scale(light, 1 / solid_angle);
}

/* Takes what stands out from its surroundings around the brightest leaf. */
static void extract_sun(sky_tree *tree) {
    const float least_contrast = 32;
    const sky_cell *peak = leaf_at(tree, 0, 0);
    FOR_EACH_LEAF (leaf, tree)
        if (radiance_of(leaf) > radiance_of(peak)) peak = leaf;
    vec3s at = peak->centroid, surroundings = radiance_around(tree, at), moment = {0};
    if (!(radiance_of(peak) > least_contrast * sum_of(surroundings))) return;
    sky_sun *sun = &tree->sun;
    float spread = 0;
    FOR_EACH_LEAF (leaf, tree) {
        if (glms_vec3_distance(leaf->middle, at) > LARGEST_SUN) continue;
        vec3s kept = glms_vec3_minv(leaf->light, glms_vec3_scale(surroundings, leaf->solid_angle));
        vec3s taken = glms_vec3_sub(leaf->light, kept), offset = glms_vec3_sub(leaf->centroid, at);
        sun->light = glms_vec3_add(sun->light, taken);
        moment = glms_vec3_muladds(offset, sum_of(taken), moment);
        spread += sum_of(taken) * glms_vec3_norm2(offset);
        leaf->light = kept;
    }
    vec3s shift = glms_vec3_scale(moment, 1 / sum_of(sun->light));
    sun->direction = glms_vec3_normalize(glms_vec3_add(at, shift));
    /* A disc's mean square distance from its middle is half the square of its radius. */
    sun->radius = sqrtf(2 * fmaxf(spread / sum_of(sun->light) - glms_vec3_norm2(shift), 0));
}

/* The directions are means, and so shorter than a unit, which makes sums of cosines exact. */
static sky_cell join(const sky_cell children[4]) {
    sky_cell all = {0};
    for (const sky_cell *child = children; child < children + 4; child++) {
        all.light = glms_vec3_add(all.light, child->light);
        all.centroid = glms_vec3_muladds(child->centroid, sum_of(child->light), all.centroid);
        all.middle = glms_vec3_muladds(child->middle, child->solid_angle, all.middle);
        all.solid_angle += child->solid_angle;
    }
    all.middle = glms_vec3_scale(all.middle, 1 / all.solid_angle);
    all.centroid =
        isnormal(sum_of(all.light)) ? glms_vec3_divs(all.centroid, sum_of(all.light)) : all.middle;
    return all;
}

bool sky_tree_build(const dio_environment_desc *panorama, sky_tree *out) {
    *out = (sky_tree){dio_malloc(level_start(DEPTH + 1) * sizeof(sky_cell)), .scale = 1};
    if (!out->cells) return false;
    parallel_for(ROWS, ROWS / 16, fill_leaves, &(leaf_job){panorama, out});
    normalize(out);
    extract_sun(out);
    normalize(out); /* the sun may have outweighed the rest by more than half floats span */
    for (int level = DEPTH - 1; level >= 0; level--)
        for (size_t i = 0; i < (size_t)ROOTS << 2 * level; i++)
            out->cells[level_start(level) + i] = join(&out->cells[level_start(level + 1) + 4 * i]);
    return true;
}

/* The distribution at the half vector, times the cosine, up to a constant. */
static float lobe_at(float cosine, float alpha_squared) {
    float spread = (1 - cosine) + (1 + cosine) * alpha_squared;
    return fmaxf(cosine, 0) / (spread * spread);
}

/* Whether a cell of this size is large beside the lobe's width plus its distance from the peak. A
 * wide lobe reaches the horizon, where it has a crease. */
static bool must_open(float size, float cosine, float alpha) {
    const float opening = 0.4f, largest_in_wide_lobe = 0.2f, largest_at_horizon = 0.05f;
    if (size * size > opening * opening * (2 - 2 * cosine + 4 * alpha * alpha)) return true;
    if (alpha < 0.5f || cosine < -0.7f * size) return false;
    return size > (cosine < 0.7f * size ? largest_at_horizon : largest_in_wide_lobe);
}

vec3s sky_tree_gather(const sky_tree *tree, vec3s direction, float alpha) {
    vec3s light = {0};
    float weight = 0, size = 2 * (float)DIO_PI / ROOT_COLUMNS;
    for (size_t index = 0, level = 0, start = 0; level > 0 || index < ROOTS; index++) {
        const sky_cell *cell = &tree->cells[start + index];
        float cosine = glms_vec3_dot(direction, cell->middle);
        if (level < DEPTH && must_open(size, cosine, alpha)) {
            start = level_start((int)++level), size /= 2;
            index = 4 * index - 1;
            continue;
        }
        float at_centroid = lobe_at(glms_vec3_dot(direction, cell->centroid), alpha * alpha);
        light = glms_vec3_muladds(cell->light, at_centroid, light);
        weight += lobe_at(cosine, alpha * alpha) * cell->solid_angle;
        for (; level > 0 && index % 4 == 3; index /= 4)
            start = level_start((int)--level), size *= 2;
    }
    return glms_vec3_scale(light, 1 / weight);
}
