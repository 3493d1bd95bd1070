#include "trace/sky.h"

#include "base/daylight.h"
#include "trace/color.h"

sky_place sky_place_of(const replica *scene, dio_point direction, bool z_up) {
    if (z_up) direction = (dio_point){direction.x, direction.z, -direction.y};
    double turns = 0.5 + (atan2(direction.z, direction.x) + scene->daylight.environment_rotation) /
                             (2 * DIO_PI);
    return (sky_place){turns - floor(turns), acos(clamped(direction.y, -1, 1)) / DIO_PI};
}

dio_point sky_direction_of(const replica *scene, sky_place place, bool z_up) {
    double around = 2 * DIO_PI * (place.across - 0.5) - scene->daylight.environment_rotation,
           radius = sin(DIO_PI * place.down);
    dio_point way = {radius * cos(around), cos(DIO_PI * place.down), radius * sin(around)};
    return z_up ? (dio_point){way.x, -way.z, way.y} : way;
}

static dio_rgba read_panorama(const stored_panorama *panorama, sky_place place) {
    double x = (place.across + 1) * panorama->width - 0.5,
           y = fmax(place.down * panorama->height - 0.5, 0);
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
    if (scene->panorama.width > 0)
        return color_added((dio_rgba){0},
                           read_panorama(&scene->panorama, sky_place_of(scene, direction, z_up)),
                           exp2f(day->environment_exposure));
    double height = clamped(z_up ? direction.z : direction.y, -1, 1);
    float hazy = powf(1 - (float)fabs(height), height > 0 ? 3 : 8);
    const sky_colors *sky = &scene->skies[z_up];
    double glow =
        pow((1 + dot(direction, daylight_to_sun(day, z_up))) / 2, 16) * (height > 0 ? 1 : hazy);
    dio_rgba sum = color_added((dio_rgba){0}, opaque(sky->horizon), hazy);
    sum = color_added(sum, (dio_rgba){sky->glow.r, sky->glow.g, sky->glow.b}, (float)glow);
    return color_added(sum, opaque(height > 0 ? sky->zenith : sky->ground), 1 - hazy);
}

dio_rgba trace_sun_disc(const replica *scene, dio_point direction, bool z_up) {
    const dio_daylight *day = &scene->daylight;
    bool is_on_disc = scene->panorama.width == 0 && (z_up ? direction.z : direction.y) > 0 &&
                      length_of(minus(direction, daylight_to_sun(day, z_up))) < day->sun_radius;
    if (!is_on_disc) return (dio_rgba){0};
    dio_rgb sun = scene->skies[z_up].sun;
    return color_added((dio_rgba){0}, (dio_rgba){sun.r, sun.g, sun.b},
                       (float)(1 / (DIO_PI * day->sun_radius * day->sun_radius)));
}
