#include "trace/path/path.h"

#include "trace/color.h"
#include "trace/path/lights.h"
#include "trace/search.h"

#include <diorama/memory.h>

/* The last only ends paths that are shut in by surfaces which absorb nothing. */
enum { SURE_BOUNCES = 3, MOST_BOUNCES = 256 };

typedef struct path {
    const path_tracer *tracer;
    replica *scene;
    const view_camera *view;
    sampler random;
    material_point at;
    bsdf surface;
} path;

path_tracer *path_tracer_create(void) {
    path_tracer *self = dio_calloc(1, sizeof *self);
    if (self) albedo_table_fill(&self->albedos);
    return self;
}

void path_tracer_destroy(path_tracer *self) {
    if (self) dio_free(self->sky.running_sums.items);
    dio_free(self);
}

bool path_tracer_prepare(path_tracer *self, replica *scene) {
    if (scene->panorama_changed && !sky_sampler_build(&self->sky, &scene->panorama)) return false;
    scene->panorama_changed = false;
    return true;
}

/* Light is stopped by either side of a triangle. */
static void query_from_surface(ray_query *p, const path *self, dio_point way, double reach,
                               uint32_t layers) {
    query_along(p, self->scene,
                (ray){step_along(self->at.position, self->at.face_normal, self->at.clearance), way},
                reach);
    p->world = self->view->lens.world;
    p->styled_by = self->view;
    p->layers = layers;
    p->back_faces = true;
}

static double transmittance(const path *self, dio_point way, double distance) {
    if (dot(way, self->at.face_normal) <= 0) return 0;
    ray_query p;
    query_from_surface(&p, self, way, distance - 2 * self->at.clearance,
                       self->view->lens.shadow_layers);
    p.casters_only = true;
    double clear = 1;
    while (clear > 0 && query_search(&p, QUERY_LAYERS)) {
        for (uint32_t i = 0; i < p.count; i++) clear *= 1 - p.found[i].color.a;
        if (p.count < QUERY_LAYERS) break;
        p.passed = p.found[p.count - 1];
    }
    return clear;
}

static dio_point unshadowed_light(const path *self, incoming_light light) {
    return largest_part(light.irradiance) > 0
               ? product(light.irradiance, bsdf_evaluate(&self->surface, light.to_light).reflected)
               : (dio_point){0};
}

static dio_point shadowed(const path *self, dio_point light, incoming_light source) {
    bool needs_ray = largest_part(light) > 0 && !self->view->desc->no_shadows && !source.no_shadows;
    return needs_ray ? times(light, transmittance(self, source.to_light, source.distance)) : light;
}

/* One light stands for all. It is chosen in a single pass, by what each would give with no shadow.
 */
static dio_point from_punctual_lights(path *self) {
    double chooser = sampler_next(&self->random).u, total = 0;
    incoming_light chosen = {0};
    dio_point chosen_light = {0};
    for (size_t i = 0; i < self->scene->lights.count; i++) {
        const dio_packet_light *each = &self->scene->lights.items[i];
        if (each->desc.intensity == 0 ||
            (each->world != 0 && each->world != self->view->lens.world))
            continue;
        incoming_light source = punctual_light(self->scene, &each->desc, self->at.position);
        dio_point light = unshadowed_light(self, source);
        if (!(largest_part(light) > 0)) continue;
        total += largest_part(light);
        double chance = largest_part(light) / total;
        if (chooser < chance) chosen = source, chosen_light = light;
        chooser = chooser < chance ? chooser / chance : (chooser - chance) / (1 - chance);
    }
    return total > 0
               ? times(shadowed(self, chosen_light, chosen), total / largest_part(chosen_light))
               : chosen_light;
}

static double power_heuristic(double pdf, double other_pdf) {
    return pdf * pdf / (pdf * pdf + other_pdf * other_pdf);
}

static dio_point sky_radiance(const path *self, dio_point way) {
    return color_vector(trace_sky(self->scene, way, self->view->desc->z_up));
}

static dio_point from_panorama(path *self) {
    const sky_sampler *sky = &self->tracer->sky;
    if (sky->columns == 0) return (dio_point){0};
    sky_place place = sky_sampler_choose(sky, sampler_next(&self->random));
    dio_point way = sky_direction_of(self->scene, place, self->view->desc->z_up);
    bsdf_value value = bsdf_evaluate(&self->surface, way);
    double pdf = sky_sampler_pdf(sky, place);
    if (!(value.pdf > 0 && pdf > 0)) return (dio_point){0};
    return times(product(value.reflected, sky_radiance(self, way)),
                 power_heuristic(pdf, value.pdf) / pdf * transmittance(self, way, INFINITY));
}

static dio_point direct_light(path *self) {
    incoming_light sun = sun_light(self->scene, self->view->desc->z_up);
    dio_point sum =
        plus(shadowed(self, unshadowed_light(self, sun), sun), from_punctual_lights(self));
    return plus(sum, from_panorama(self));
}

/* For a path that leaves the scene, in a direction that the BSDF chose with this density. */
static dio_point escaped_light(const path *self, dio_point way, double pdf) {
    const sky_sampler *sky = &self->tracer->sky;
    double other =
        sky->columns > 0
            ? sky_sampler_pdf(sky, sky_place_of(self->scene, way, self->view->desc->z_up))
            : 0;
    return times(sky_radiance(self, way), power_heuristic(pdf, other));
}

/* Moves to the next surface. One that is see-through stops the ray as often as it is opaque. */
static bool advance(path *self, dio_point way) {
    ray_query p;
    query_from_surface(&p, self, way, INFINITY,
                       self->view->lens.layers | self->view->lens.shadow_layers);
    for (double chooser = sampler_next(&self->random).u; query_search(&p, 1);
         p.passed = p.found[0]) {
        double opacity = p.found[0].color.a;
        if (chooser < opacity) return self->at = material_at(&p, &p.found[0]), true;
        chooser = (chooser - opacity) / (1 - opacity);
    }
    return false;
}

dio_rgb path_radiance(const path_tracer *tracer, const ray_query *from_eye, const fragment *met) {
    pixel_sample sample = from_eye->sample;
    path self = {tracer, from_eye->scene, from_eye->view,
                 sampler_for(sample.x, sample.y, sample.index), material_at(from_eye, met)};
    dio_point sum = {0}, throughput = {1, 1, 1}, way = unit(from_eye->line.direction);
    for (int bounce = 0; bounce < MOST_BOUNCES; bounce++) {
        sum = plus(sum, product(throughput, self.at.unlit ? plus(self.at.emission, self.at.color)
                                                          : self.at.emission));
        if (self.at.unlit) break;
        self.surface = bsdf_at(&tracer->albedos, &self.at, times(way, -1));
        sum = plus(sum, product(throughput, direct_light(&self)));

        way = bsdf_sample(&self.surface, sampler_next(&self.random));
        bsdf_value value = bsdf_evaluate(&self.surface, way);
        if (!(value.pdf > 0)) break;
        throughput = product(throughput, times(value.reflected, 1 / value.pdf));
        double survival = bounce < SURE_BOUNCES ? 1 : fmin(largest_part(throughput), 1);
        if (sampler_next(&self.random).u >= survival) break;
        throughput = times(throughput, 1 / survival);
        /* A shading normal can send it into the face. Turning it back out keeps its energy. */
        double into = fmin(dot(way, self.at.face_normal), 0);
        way = step_along(way, self.at.face_normal, -2 * into);
        if (advance(&self, way)) continue;
        sum = plus(sum, product(throughput, escaped_light(&self, way, value.pdf)));
        break;
    }
    return (dio_rgb){(float)sum.x, (float)sum.y, (float)sum.z};
}
