#include "reflectance.h"

static double smith_factor(double cosine, double alpha_squared) {
    return 1 / (cosine + sqrt(alpha_squared + (1 - alpha_squared) * cosine * cosine));
}

static float reflected_channel(const dio_material_desc *material, lighting at, double color,
                               double light) {
    vector n = unit(at.normal), v = unit(at.to_eye), l = unit(at.to_light), h = unit(plus(v, l));
    if (dot(n, l) <= 0) return 0;
    double alpha_squared = pow(material->roughness, 4);
    double ggx = alpha_squared / (DIO_PI * pow(pow(dot(n, h), 2) * (alpha_squared - 1) + 1, 2));
    double specular =
        ggx * smith_factor(dot(n, l), alpha_squared) * smith_factor(dot(n, v), alpha_squared);
    double grazing = pow(1 - dot(v, h), 5), fresnel = 0.04 + 0.96 * grazing;
    double dielectric = (1 - fresnel) * color / DIO_PI + fresnel * specular;
    double metal = (color + (1 - color) * grazing) * specular;
    return (float)((dielectric + material->metallic * (metal - dielectric)) * light * dot(n, l));
}

dio_rgb reflected(const dio_material_desc *material, lighting at) {
    return (dio_rgb){reflected_channel(material, at, material->color.r, at.light.r),
                     reflected_channel(material, at, material->color.g, at.light.g),
                     reflected_channel(material, at, material->color.b, at.light.b)};
}

void light_by_sun_alone(dio_scene *scene, lighting at) {
    dio_daylight daylight = {.sun_direction = narrow(times(at.to_light, -1)), .sun = at.light};
    dio_scene_set_daylight(scene, &daylight);
}
