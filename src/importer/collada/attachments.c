#include "importer/collada/attachments.h"

#include "importer/attachments.h"

static double value_of(const xml *parent, const char *name, double fallback) {
    return collada_number(xml_below(parent, name), fallback);
}

/* A lens states its height, or its width and perhaps the ratio of the two. */
void collada_add_camera(const collada *doc, node *owner, const xml *tag) {
    const xml *lens = xml_child(xml_child(tag, "optics"), "technique_common");
    camera made = {xml_child(lens, "orthographic") != NULL, .near_clip = value_of(lens, "znear", 0),
                   .far_clip = value_of(lens, "zfar", 0)};
    double half_width = made.is_orthographic ? value_of(lens, "xmag", 0)
                                             : tan(radians(value_of(lens, "xfov", 0)) / 2);
    made.half_height = made.is_orthographic ? value_of(lens, "ymag", 0)
                                            : tan(radians(value_of(lens, "yfov", 0)) / 2);
    if (made.half_height == 0) made.half_height = half_width / value_of(lens, "aspect_ratio", 1);
    nodes_holder(doc->im, owner, IDENTITY)->camera = camera_describe(doc->im, made);
}

/* A spot fades as a power of the cosine, so its inner cone is where that leaves nine tenths.
 * 3ds Max states both cones, and Maya a penumbra. */
static void read_cone(const xml *tag, light *made) {
    double exponent = value_of(tag, "falloff_exponent", 0);
    double angle = value_of(tag, "falloff_angle", 180),
           penumbra = value_of(tag, "penumbra_angle", 0);
    double bright = exponent > 0 ? 2 * acos(pow(0.9, 1 / exponent)) * 180 / DIO_PI : 180;
    made->outer_angle = value_of(tag, "outer_cone", angle + 2 * fmax(penumbra, 0));
    made->inner_angle = value_of(tag, "hotspot_beam", fmin(bright, angle + 2 * fmin(penumbra, 0)));
}

void collada_add_light(const collada *doc, node *owner, const xml *tag) {
    const xml *common = xml_child(tag, "technique_common"), *kind = common ? common->first : NULL;
    const number_list *color = collada_numbers(xml_child(kind, "color"));
    if (color->count < 3) return;
    if (xml_is(kind, "ambient")) return; /* the scene's own sky does its job */
    light *made = NEW(light, 1);
    *made =
        (light){xml_is(kind, "directional") ? DIO_LIGHT_DIRECTIONAL
                : xml_is(kind, "spot")      ? DIO_LIGHT_SPOT
                                            : DIO_LIGHT_POINT,
                {color->items[0], color->items[1], color->items[2]},
                value_of(tag, "intensity", value_of(tag, "multiplier", 1)),
                {value_of(kind, "constant_attenuation", 1), value_of(kind, "linear_attenuation", 0),
                 value_of(kind, "quadratic_attenuation", 0)},
                doc->blender_version >= 2.8};
    read_cone(tag, made);
    nodes_holder(doc->im, owner, IDENTITY)->light = made;
}
