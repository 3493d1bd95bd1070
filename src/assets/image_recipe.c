#include "assets/image_recipe.h"

#include "assets/image.h"
#include "base/array.h"

#include <diorama/memory.h>

#include <assert.h>
#include <math.h>

enum { RED, GREEN, BLUE, ALPHA, CHANNELS };

size_t image_recipe_input_count(const image_recipe *recipe) {
    size_t count = 0;
    while (count < MAX_RECIPE_INPUTS && recipe->inputs[count].role != INPUT_NONE) count++;
    return count;
}

static size_t pixel_count(const dio_image *image) {
    return (size_t)image->width * image->height;
}

/* Texels of the input that one side of the result spans. An input that repeats many times across
 * the result would make it huge, so then some detail is given up. */
static uint32_t texels_along(const recipe_input *input, const dio_image *image, int side) {
    const float most = fmaxf(4096, (float)MAX(image->width, image->height));
    const uv_matrix *to = &input->input_from_result;
    float span =
        hypotf(to->m[0][side] * (float)image->width, to->m[1][side] * (float)image->height);
    return (uint32_t)fmaxf(fminf(roundf(span), most), 1);
}

dio_image image_recipe_measure(const image_recipe *recipe, const recipe_pictures *pictures) {
    dio_image size = {0};
    for (size_t i = 0; i < image_recipe_input_count(recipe); i++) {
        size.width = MAX(size.width, texels_along(&recipe->inputs[i], &pictures->inputs[i], 0));
        size.height = MAX(size.height, texels_along(&recipe->inputs[i], &pictures->inputs[i], 1));
    }
    return size;
}

static uint32_t wrapped(int64_t at, uint32_t size, dio_wrap wrap) {
    assert(size > 0);
    if (at >= 0 && at < size) return (uint32_t)at;
    if (wrap == DIO_WRAP_CLAMP) return at < 0 ? 0 : size - 1;
    int64_t period = wrap == DIO_WRAP_MIRROR ? 2 * (int64_t)size : size;
    at = (at % period + period) % period;
    return (uint32_t)(at < size ? at : period - 1 - at);
}

static const uint8_t *texel(const dio_image *image, const dio_wrap wraps[2], int64_t x, int64_t y) {
    size_t row = wrapped(y, image->height, wraps[1]);
    return image->pixels + CHANNELS * (row * image->width + wrapped(x, image->width, wraps[0]));
}

static uint8_t to_byte(float value) {
    return (uint8_t)(value + 0.5f);
}

/* The bound keeps a wild transform from overflowing an integer. */
static double texel_coordinate(const float row[3], double u, double v, uint32_t size) {
    double at = (row[0] * u + row[1] * v + row[2]) * size - 0.5;
    return fabs(at) < 0x1p40 ? at : 0;
}

static void sample_bilinear(const recipe_input *input, const dio_image *image, double u, double v,
                            uint8_t *out) {
    double x = texel_coordinate(input->input_from_result.m[0], u, v, image->width),
           y = texel_coordinate(input->input_from_result.m[1], u, v, image->height);
    int64_t left = (int64_t)floor(x), top = (int64_t)floor(y);
    float across = (float)(x - (double)left), down = (float)(y - (double)top), sum[CHANNELS] = {0};
    for (int corner = 0; corner < 4; corner++) {
        const uint8_t *from = texel(image, input->wraps, left + corner % 2, top + corner / 2);
        float weight = (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down);
        for (int c = 0; c < CHANNELS; c++) sum[c] += weight * (float)from[c];
    }
    for (int c = 0; c < CHANNELS; c++) out[c] = to_byte(sum[c]);
}

static bool is_aligned(const recipe_input *input, const dio_image *image, const dio_image *result) {
    const float(*m)[3] = input->input_from_result.m;
    return image->width == result->width && image->height == result->height && m[0][0] == 1 &&
           m[0][1] == 0 && m[0][2] == 0 && m[1][0] == 0 && m[1][1] == 1 && m[1][2] == 0;
}

/* The input with one texel for each of the result's. It has no pixels if memory runs out. */
static dio_image resample(const recipe_input *input, const dio_image *image,
                          const dio_image *result) {
    dio_image copy = {result->width, result->height, dio_malloc(image_byte_count(result))};
    uint8_t *out = copy.pixels;
    for (uint32_t y = 0; copy.pixels && y < copy.height; y++)
        for (uint32_t x = 0; x < copy.width; x++, out += CHANNELS)
            sample_bilinear(input, image, (x + 0.5) / copy.width, (y + 0.5) / copy.height, out);
    return copy;
}

static bool has_alpha(const dio_image *image) {
    for (size_t i = 0; i < pixel_count(image); i++)
        if (image->pixels[CHANNELS * i + ALPHA] < UINT8_MAX) return true;
    return false;
}

/* Luminance has the weights of ITU-R BT.709, in 256ths. */
static uint8_t level_of(const recipe_input *input, const uint8_t *pixel) {
    assert(pixel);
    return input->levels[input->channel == CHANNEL_LUMINANCE
                             ? (54 * pixel[RED] + 183 * pixel[GREEN] + 19 * pixel[BLUE]) >> 8
                             : pixel[input->channel - CHANNEL_RED]];
}

/* Levels this near to clear or to solid count as such, which allows for JPEG's noise. */
static bool is_clear(uint8_t level) {
    return level < 8;
}

static bool is_solid(uint8_t level) {
    return level > UINT8_MAX - 8;
}

static bool is_on_edge(const recipe_input *input, const dio_image *image, int64_t x, int64_t y) {
    enum { REACH = 2 };
    bool near_clear = false, near_solid = false;
    for (int dy = -REACH; dy <= REACH; dy += REACH)
        for (int dx = -REACH; dx <= REACH; dx += REACH) {
            uint8_t level = level_of(input, texel(image, input->wraps, x + dx, y + dy));
            near_clear |= is_clear(level);
            near_solid |= is_solid(level);
        }
    return near_clear && near_solid;
}

/* A cut-out has levels between clear and solid only along its antialiased edges. */
static dio_alpha_mode alpha_mode_of(const recipe_input *input, const dio_image *image) {
    size_t all = pixel_count(image), solid = 0, partial = 0, soft = 0;
    for (size_t i = 0; i < all; i++) {
        uint8_t level = level_of(input, image->pixels + CHANNELS * i);
        solid += is_solid(level);
        if (is_solid(level) || is_clear(level)) continue;
        partial++;
        soft += !is_on_edge(input, image, (int64_t)(i % image->width), (int64_t)(i / image->width));
        if (partial > all / 4 || soft > all / 256) return DIO_ALPHA_BLEND;
    }
    if (solid == all) return DIO_ALPHA_OPAQUE;
    return solid + partial == all ? DIO_ALPHA_BLEND : DIO_ALPHA_MASK;
}

static void copy_channels(const recipe_input *input, const dio_image *aligned, dio_image *result) {
    assert(aligned->pixels);
    int target = input->role == INPUT_OPACITY    ? ALPHA
                 : input->role == INPUT_METALLIC ? BLUE
                                                 : GREEN;
    for (size_t at = 0; at < CHANNELS * pixel_count(result); at += CHANNELS) {
        const uint8_t *from = aligned->pixels + at;
        if (input->role == INPUT_COLOR)
            for (int c = RED; c <= BLUE; c++) result->pixels[at + c] = input->levels[from[c]];
        else
            result->pixels[at + target] = level_of(input, from);
    }
}

static dio_vec3 decode_normal(const uint8_t *pixel) {
    const float half = UINT8_MAX / 2.0f;
    return (dio_vec3){(float)pixel[RED] / half - 1, (float)pixel[GREEN] / half - 1,
                      (float)pixel[BLUE] / half - 1};
}

/* Most texels of a normal map are outward vectors of about unit length, and none of those is grey.
 * The others may be the blank between its charts. */
static bool is_normal_map(const dio_image *image) {
    size_t step = 1 + pixel_count(image) / 4093, normals = 0, others = 0;
    for (size_t i = 0; i < pixel_count(image); i += step) {
        const uint8_t *pixel = image->pixels + CHANNELS * i;
        dio_vec3 n = decode_normal(pixel);
        bool is_grey = pixel[RED] == pixel[GREEN] && pixel[GREEN] == pixel[BLUE];
        if (is_grey) continue;
        float square = n.x * n.x + n.y * n.y + n.z * n.z;
        *(n.z > 0.6f && square > 0.7f && square < 1.5f ? &normals : &others) += 1;
    }
    return normals > others;
}

/* How far the normal leans toward the right and the top, for each unit outward. */
static dio_vec2 lean_at(const recipe_input *input, const dio_image *aligned, float depth, int64_t x,
                        int64_t y) {
    if (input->role == INPUT_NORMALS) {
        dio_vec3 n = decode_normal(texel(aligned, input->wraps, x, y));
        float outward = fmaxf(n.z, 1.0f / UINT8_MAX);
        return (dio_vec2){n.x / outward, n.y / outward};
    }
    int rightward = level_of(input, texel(aligned, input->wraps, x + 1, y)) -
                    level_of(input, texel(aligned, input->wraps, x - 1, y));
    int upward = level_of(input, texel(aligned, input->wraps, x, y - 1)) -
                 level_of(input, texel(aligned, input->wraps, x, y + 1));
    float slope_per_level = depth / (2 * UINT8_MAX);
    return (dio_vec2){-slope_per_level * (float)rightward, -slope_per_level * (float)upward};
}

static void encode_normal(dio_vec2 lean, uint8_t *out) {
    const float half = UINT8_MAX / 2.0f,
                scale = half / sqrtf(lean.x * lean.x + lean.y * lean.y + 1);
    out[RED] = to_byte(half + scale * lean.x);
    out[GREEN] = to_byte(half + scale * lean.y);
    out[BLUE] = to_byte(half + scale);
}

/* No format says how high white stands above black. Here it is 1/128 of the picture's size, so
 * that the look does not depend on the resolution, and at least 4 texels. */
static void sum_slopes(const image_recipe *recipe, const dio_image *aligned, dio_image *result) {
    const float depth = fmaxf((float)MAX(result->width, result->height) / 128, 4);
    const size_t count = image_recipe_input_count(recipe);
    uint8_t *out = result->pixels;
    for (uint32_t y = 0; y < result->height; y++)
        for (uint32_t x = 0; x < result->width; x++, out += CHANNELS) {
            dio_vec2 sum = {0};
            for (size_t i = 0; i < count; i++) {
                dio_vec2 lean = lean_at(&recipe->inputs[i], &aligned[i], depth, x, y);
                sum.x += recipe->inputs[i].strength * lean.x;
                sum.y += recipe->inputs[i].strength * lean.y;
            }
            encode_normal(sum, out);
        }
}

static void combine(const image_recipe *recipe, const dio_image *aligned, dio_image *result) {
    memset(result->pixels, UINT8_MAX, image_byte_count(result));
    if (recipe->inputs[0].role >= INPUT_NORMALS)
        sum_slopes(recipe, aligned, result);
    else
        for (size_t i = 0; i < image_recipe_input_count(recipe); i++)
            copy_channels(&recipe->inputs[i], &aligned[i], result);
}

/* Decides what only the pixels can tell. */
static void settle(recipe_input *input, const dio_image *image) {
    if (input->role == INPUT_BUMPS && is_normal_map(image)) input->role = INPUT_NORMALS;
    if (input->channel != CHANNEL_USUAL) return;
    bool from_alpha = input->role == INPUT_OPACITY && has_alpha(image);
    input->channel = from_alpha ? CHANNEL_ALPHA : CHANNEL_LUMINANCE;
}

bool image_recipe_run(const image_recipe *recipe, const recipe_pictures *pictures,
                      dio_image *result, dio_alpha_mode *alpha_mode) {
    image_recipe settled = *recipe;
    dio_image aligned[MAX_RECIPE_INPUTS] = {0}, copies[MAX_RECIPE_INPUTS] = {0};
    *alpha_mode = DIO_ALPHA_OPAQUE;
    bool ok = true;
    for (size_t i = 0; ok && i < image_recipe_input_count(recipe); i++) {
        recipe_input *input = &settled.inputs[i];
        settle(input, &pictures->inputs[i]);
        if (input->role == INPUT_OPACITY) *alpha_mode = alpha_mode_of(input, &pictures->inputs[i]);
        aligned[i] = is_aligned(input, &pictures->inputs[i], result)
                         ? pictures->inputs[i]
                         : (copies[i] = resample(input, &pictures->inputs[i], result));
        ok = aligned[i].pixels != NULL;
    }
    result->pixels = ok ? dio_malloc(image_byte_count(result)) : NULL;
    if (result->pixels) combine(&settled, aligned, result);
    for (size_t i = 0; i < MAX_RECIPE_INPUTS; i++) dio_image_destroy(&copies[i]);
    return result->pixels != NULL;
}
