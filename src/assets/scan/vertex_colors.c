#include "assets/scan/vertex_colors.h"

#include "assets/color_table.h"

/* Filtering and rounding leave some values a little above their range. */
static float range_of(float largest, float least_range) {
    const float overshoot = 1.5f;
    if (least_range <= 1 && largest <= overshoot) return 1;
    return largest <= overshoot * UINT8_MAX ? UINT8_MAX : fmaxf(largest, UINT16_MAX);
}

static float larger(float largest, float value) {
    return value > largest && isfinite(value) ? value : largest;
}

static float share(float value, float range) {
    return value < range ? fmaxf(value / range, 0) : 1;
}

void vertex_colors_normalize(dio_rgba *colors, size_t count, float least_range) {
    float brightest = 0, most_alpha = 0;
    for (const dio_rgba *c = colors; c < colors + count; c++) {
        brightest = larger(larger(larger(brightest, c->r), c->g), c->b);
        most_alpha = larger(most_alpha, c->a);
    }
    float range = range_of(brightest, least_range), alpha_range = range_of(most_alpha, 1);
    color_table tones;
    color_table_init(&tones);
    for (dio_rgba *c = colors; c < colors + count; c++)
        *c = color_table_apply(&tones, (dio_rgba){share(c->r, range), share(c->g, range),
                                                  share(c->b, range),
                                                  most_alpha > 0 ? share(c->a, alpha_range) : 1});
}

/* Some programs round opaque down to 254. */
bool vertex_colors_have_alpha(const dio_rgba *colors, size_t count) {
    for (size_t i = 0; colors && i < count; i++)
        if (colors[i].a < 0.99f) return true;
    return false;
}
