#include "trace/texture.h"

#include "texture/decode.h"

enum { MAX_TAPS = 4 }; /* along each side of a pixel */

static size_t wrap_texel(int64_t texel, int64_t size, dio_wrap wrap) {
    if (texel >= 0 && texel < size) return (size_t)texel;
    if (wrap == DIO_WRAP_CLAMP) return texel < 0 ? 0 : (size_t)size - 1;
    int64_t period = wrap == DIO_WRAP_MIRROR ? 2 * size : size;
    int64_t within = (texel % period + period) % period;
    return (size_t)(within < size ? within : period - 1 - within);
}

typedef struct filter {
    const dio_texture_desc *texture;
    const float *linear_of_byte;
    const texture_lookup *where;
    bool nearest, uses_alpha;
    dio_rgba sum;
} filter;

static double texels_across(const filter *f, int side) {
    dio_vec2 spread = f->where->derivatives[side];
    return length_of(
        (dio_point){spread.x * (double)f->texture->width, spread.y * (double)f->texture->height});
}

static double most_texels(const filter *f) {
    return fmax(texels_across(f, 0), texels_across(f, 1));
}

static filter start_filter(const replica *scene, const texture_lookup *where) {
    const stored_texture *texture = scene->textures.items[where->texture];
    return (filter){&texture->level, texture->linear_of_byte, where,
                    where->sampler.magnify == DIO_FILTER_NEAREST};
}

static void add_texel(filter *f, int64_t x, int64_t y, float weight) {
    const dio_texture_desc *texture = f->texture;
    size_t column = wrap_texel(x, texture->width, f->where->sampler.wrap_u);
    size_t row = wrap_texel(y, texture->height, f->where->sampler.wrap_v);
    dio_rgba texel = level_texel(texture, f->linear_of_byte, row * texture->width + column);
    float covered = weight * texel.a, share = f->uses_alpha ? covered : weight;
    f->sum.r += share * texel.r;
    f->sum.g += share * texel.g;
    f->sum.b += share * texel.b;
    f->sum.a += covered;
}

/* `right` and `down` are in pixels. */
static void add_tap(filter *f, double right, double down, float weight) {
    const dio_vec2 *derivatives = f->where->derivatives;
    double u = f->where->uv.x + derivatives[0].x * right + derivatives[1].x * down;
    double v = f->where->uv.y + derivatives[0].y * right + derivatives[1].y * down;
    double x = clamped(u, -1e9, 1e9) * f->texture->width,
           y = clamped(v, -1e9, 1e9) * f->texture->height;
    if (f->nearest) {
        add_texel(f, (int64_t)floor(x), (int64_t)floor(y), weight);
        return;
    }
    double left = floor(x - 0.5), top = floor(y - 0.5);
    float across = (float)(x - 0.5 - left), below = (float)(y - 0.5 - top);
    for (int i = 0; i < 4; i++)
        add_texel(f, (int64_t)left + i % 2, (int64_t)top + i / 2,
                  weight * (i % 2 ? across : 1 - across) * (i / 2 ? below : 1 - below));
}

dio_rgba texture_read(const replica *scene, const texture_lookup *where, const pixel_sample *sample,
                      bool uses_alpha) {
    if (where->texture == 0) return (dio_rgba){1, 1, 1, 1};
    filter f = start_filter(scene, where);
    f.uses_alpha = uses_alpha;
    double width = sample->footprint;
    if (most_texels(&f) * width > 1) f.nearest = where->sampler.minify == DIO_FILTER_NEAREST;
    int most = where->sampler.mipmaps == DIO_MIPMAPS_NONE ? 1 : MAX_TAPS;
    int columns = (int)clamped(texels_across(&f, 0) * width + 0.5, 1, most);
    int rows = (int)clamped(texels_across(&f, 1) * width + 0.5, 1, most);
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++)
            add_tap(&f, ((x + 0.5) / columns - 0.5) * width, ((y + 0.5) / rows - 0.5) * width,
                    1 / (float)(columns * rows));
    float whole = uses_alpha && f.sum.a > 0 ? f.sum.a : 1;
    /* The weights' sum is rounded, and solid texels must stay solid. */
    return (dio_rgba){f.sum.r / whole, f.sum.g / whole, f.sum.b / whole,
                      f.sum.a > 0.99999f ? 1 : f.sum.a};
}

dio_vec2 texture_scatter(uint32_t x, uint32_t y) {
    uint32_t bits = x * 0x9E3779B1u ^ y * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 13) * 0x297A2D39u;
    bits ^= bits >> 16;
    return (dio_vec2){(float)(bits & 0xFFFF) / 0xFFFF - 0.5f, (float)(bits >> 16) / 0xFFFF - 0.5f};
}

float texture_cutout_alpha(const replica *scene, const texture_lookup *where,
                           const pixel_sample *sample) {
    if (where->texture == 0) return 1;
    filter f = start_filter(scene, where);
    double width = sample->footprint,
           reach = width * smooth_step(2, 6, most_texels(&f) * width * width);
    dio_vec2 offset = texture_scatter(sample->x + (sample->index << 16), sample->y);
    add_tap(&f, offset.x * reach, offset.y * reach, 1);
    return f.sum.a > 0.99999f ? 1 : f.sum.a;
}
