#include "trace/path/lights.h"

#include "base/daylight.h"
#include "trace/color.h"

incoming_light sun_light(const replica *scene, bool z_up) {
    return (incoming_light){daylight_to_sun(&scene->daylight, z_up), INFINITY,
                            color_vector(opaque(scene->skies[z_up].sun))};
}

static double cone_share(const dio_light_desc *light, double cosine) {
    double inner = cos((double)light->inner_angle), outer = cos((double)light->outer_angle);
    double share =
        clamped((cosine - outer) / fmax(inner - outer, fmin(0.001, 0.02 * (1 - outer))), 0, 1);
    return share * share;
}

incoming_light punctual_light(const replica *scene, const dio_light_desc *light,
                              dio_point position) {
    dio_point source = light->position, direction = widen(light->direction),
              color = times(color_vector(opaque(light->color)), light->intensity);
    if (!dio_is_null(light->parent)) {
        const transform *parent = &scene->objects.items[light->parent.index].world_from_object;
        source = transformed(parent, source);
        direction = unit_or(combined(parent->axes, direction), direction);
    }
    if (light->type == DIO_LIGHT_DIRECTIONAL)
        return (incoming_light){times(direction, -1), INFINITY, color, light->no_shadows};
    dio_point to_light = unit(minus(source, position));
    double distance = fmax(length_of(minus(source, position)), 1e-6);
    double share = light->range > 0 ? fmax(1 - pow(distance / light->range, 4), 0) : 1;
    if (light->type == DIO_LIGHT_SPOT) share *= cone_share(light, -dot(direction, to_light));
    return (incoming_light){to_light, distance, times(color, share / (distance * distance)),
                            light->no_shadows};
}
