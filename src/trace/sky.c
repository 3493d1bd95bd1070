#include "trace/sky.h"

#include "trace/color.h"

static dio_rgba read_panorama(const stored_panorama *panorama, double around, double height) {
    double turns = 0.5 + around / (2 * DIO_PI);
    double x = (turns - floor(turns) + 1) * panorama->width - 0.5;
    double y = fmax(acos(height) / DIO_PI * panorama->height - 0.5, 0);
    dio_rgba sum = {0};
    for (size_t i = 0; i < 4; i++) {
        size_t column = (size_t)x + i % 2, row = (size_t)y + i / 2;
        double weight = (1 - fabs(x - (double)column)) * (1 - fabs(y - (double)row));
        size_t texel = MIN(row, panorama->height - 1) * panorama->width + column % panorama->width;
        sum = color_added(sum, opaque(panorama->pixels[texel]), (float)weight);
    }
    return sum;
}

dio_rgba trace_sky(const replica *scene, dio_point direction, bool z_up) {
    const dio_daylight *day = &scene->daylight;
    if (z_up) direction = (dio_point){direction.x, direction.z, -direction.y};
    double height = clamped(direction.y, -1, 1);
    if (scene->panorama.width > 0) {
        double around = atan2(direction.z, direction.x) + day->environment_rotation;
        return color_added((dio_rgba){0}, read_panorama(&scene->panorama, around, height),
                           exp2f(day->environment_exposure));
    }
    float hazy = powf(1 - (float)fabs(height), height > 0 ? 3 : 8);
    dio_rgba haze = color_added((dio_rgba){0}, opaque(day->horizon), hazy);
    return color_added(haze, opaque(height > 0 ? day->zenith : day->ground), 1 - hazy);
}
