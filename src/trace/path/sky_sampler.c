#include "trace/path/sky_sampler.h"

enum { MOST_COLUMNS = 1024, MOST_ROWS = 512 };

/* Filtering spreads a texel's light by half a texel each way, so the cells there get a share. */
static void add_texel(sky_sampler *self, const stored_panorama *panorama, size_t x, size_t y) {
    dio_rgb light = panorama->pixels[y * panorama->width + x];
    double power =
        ((double)light.r + light.g + light.b) * sin(DIO_PI * ((double)y + 0.5) / panorama->height);
    for (size_t i = 0; i < 9; i++) {
        size_t near_x = (x + panorama->width + i % 3 - 1) % panorama->width,
               near_y = MIN(MAX(y + i / 3, 1) - 1, panorama->height - 1);
        size_t cell = near_y * self->rows / panorama->height * self->columns +
                      near_x * self->columns / panorama->width;
        self->running_sums.items[cell + 1] += power * (i % 3 == 1 ? 6 : 1) * (i / 3 == 1 ? 6 : 1);
    }
}

bool sky_sampler_build(sky_sampler *self, const stored_panorama *panorama) {
    self->columns = MIN(panorama->width, MOST_COLUMNS);
    self->rows = MIN(panorama->height, MOST_ROWS);
    size_t cells = (size_t)self->columns * self->rows;
    self->running_sums.count = 0;
    if (!ARRAY_EXTEND(&self->running_sums, cells + 1)) return false;
    for (size_t y = 0; y < panorama->height; y++)
        for (size_t x = 0; x < panorama->width; x++) add_texel(self, panorama, x, y);
    double *sums = self->running_sums.items;
    for (size_t i = 1; i <= cells; i++) sums[i] += sums[i - 1];
    if (!(sums[cells] > 0)) self->columns = self->rows = 0;
    return true;
}

sky_place sky_sampler_choose(const sky_sampler *self, sample_2d random) {
    const double *sums = self->running_sums.items;
    size_t low = 0, high = self->running_sums.count - 1;
    double wanted = random.u * sums[high];
    while (high - low > 1) *(sums[(low + high) / 2] <= wanted ? &low : &high) = (low + high) / 2;
    size_t row = low / self->columns;
    double within = (wanted - sums[low]) / (sums[high] - sums[low]);
    return (sky_place){((double)(low % self->columns) + within) / self->columns,
                       ((double)row + random.v) / self->rows};
}

double sky_sampler_pdf(const sky_sampler *self, sky_place place) {
    size_t cells = (size_t)self->columns * self->rows;
    size_t cell = MIN((size_t)(place.down * self->rows), self->rows - 1) * self->columns +
                  MIN((size_t)(place.across * self->columns), self->columns - 1);
    const double *sums = self->running_sums.items;
    return (sums[cell + 1] - sums[cell]) / sums[cells] * (double)cells /
           (2 * DIO_PI * DIO_PI * fmax(sin(DIO_PI * place.down), 1e-9));
}
