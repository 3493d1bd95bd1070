#include "importer/attachments.h"

#include "importer/geometry.h"

/* A lens that makes no sense is no reason to refuse a model. */
json camera_describe(import *im, camera lens) {
    const double usual_half_height = 0.4;
    draft *d = im->draft;
    double half_height = fabs(lens.half_height);
    if (!isnormal((float)half_height)) half_height = usual_half_height;
    float near_clip = (float)fmax(lens.near_clip * im->metres, 0);
    float far_clip = (float)(lens.far_clip * im->metres);
    json extent = lens.is_orthographic ? named("ymag", number(half_height * im->metres))
                                       : named("yfov", number(2 * atan(half_height)));
    const char *type = lens.is_orthographic ? "orthographic" : "perspective";
    json settings = OBJECT(
        d, extent, named("znear", number(isfinite(near_clip) ? near_clip : 0)),
        named("zfar", isfinite(far_clip) && far_clip > near_clip ? number(far_clip) : ABSENT));
    return draft_add(d, GLTF_CAMERAS,
                     OBJECT(d, named("type", string(type)), named(type, settings)));
}

dio_bounds light_subject(const import *im) {
    bool has_lights = false;
    for (size_t i = 0; i < im->nodes.count; i++) has_lights |= im->nodes.items[i]->light != NULL;
    dio_bounds all = EMPTY_BOUNDS;
    for (size_t i = 0; has_lights && i < im->nodes.count; i++) {
        const node *n = im->nodes.items[i];
        if (!n->geometry) continue;
        bounds_include(&all, matrix_apply(n->world, n->geometry->bounds.min));
        bounds_include(&all, matrix_apply(n->world, n->geometry->bounds.max));
    }
    return all;
}

/* In metres, to the middle of the subject, but no nearer than a quarter of its size. */
static double typical_distance(dio_point from, dio_bounds subject) {
    if (!(subject.min.x <= subject.max.x)) return 1;
    dio_point middle = times(plus(subject.min, subject.max), 0.5);
    return fmax(length_of(minus(middle, from)), length_of(minus(subject.max, subject.min)) / 4);
}

/* Our lights fade with the square of the distance, so one that fades in another way is matched
 * where its subject is. */
static double intensity_of(const import *im, const node *holder, dio_bounds subject) {
    const light *l = holder->light;
    if (l->type == DIO_LIGHT_DIRECTIONAL) return l->strength * (l->is_in_watts ? 1 : DIO_PI);
    if (l->is_in_watts) return l->strength / (4 * DIO_PI);
    double metres = typical_distance(holder->world.origin, subject), units = metres / im->metres;
    double fading = l->falloff[0] + (l->falloff[1] + l->falloff[2] * units) * units;
    return DIO_PI * l->strength * metres * metres / (fading > 0 ? fading : 1);
}

json light_describe(import *im, const node *holder, dio_bounds subject) {
    static const char *const types[] = {[DIO_LIGHT_POINT] = "point",
                                        [DIO_LIGHT_SPOT] = "spot",
                                        [DIO_LIGHT_DIRECTIONAL] = "directional"};
    draft *d = im->draft;
    const light *l = holder->light;
    double brightest = fmax(fmax(l->color[0], l->color[1]), fmax(l->color[2], 1));
    json color[3];
    for (size_t i = 0; i < 3; i++) color[i] = number(l->color[i] / brightest);
    json cone = OBJECT(d, named("innerConeAngle", number(radians(l->inner_angle / 2))),
                       named("outerConeAngle", number(radians(l->outer_angle / 2))));
    return draft_add(
        d, GLTF_LIGHTS,
        OBJECT(d, named("type", string(types[l->type])),
               named("color", draft_group(d, JSON_ARRAY, 3, color)),
               named("intensity", number(brightest * intensity_of(im, holder, subject))),
               named("spot", l->type == DIO_LIGHT_SPOT ? cone : ABSENT)));
}
