#include "trace/path/bsdf.h"

static const dio_point WHITE = {1, 1, 1};

/* The floor keeps a mirror's highlight finite, as in the Vulkan engine. */
static double ggx_alpha(double roughness) {
    return fmax(roughness, 0.045) * fmax(roughness, 0.045);
}

static double D_GGX(double alpha, dio_point halfway) {
    double spread =
        (halfway.x * halfway.x + halfway.y * halfway.y) / alpha + halfway.z * halfway.z * alpha;
    return 1 / (DIO_PI * spread * spread);
}

static double smith_lambda(double alpha, dio_point way) {
    return (sqrt(1 + alpha * alpha * (way.x * way.x + way.y * way.y) / (way.z * way.z)) - 1) / 2;
}

/* The height-correlated G2 over the view's G1, which is the weight of a sampled direction. */
static double unshadowed_share(double alpha, dio_point to_eye, dio_point to_light) {
    double masking = 1 + smith_lambda(alpha, to_eye);
    return masking / (masking + smith_lambda(alpha, to_light));
}

static double schlick_weight(double cosine) {
    double rest = clamped(1 - cosine, 0, 1);
    return rest * rest * rest * rest * rest;
}

/* Dupuy and Benyoub, Sampling Visible GGX Normals with Spherical Caps, 2023. */
static dio_point sample_visible_normal(double alpha, dio_point to_eye, sample_2d random) {
    dio_point stretched = unit((dio_point){alpha * to_eye.x, alpha * to_eye.y, to_eye.z});
    double z = (1 - random.v) * (1 + stretched.z) - stretched.z, radius = sqrt(fmax(1 - z * z, 0)),
           angle = 2 * DIO_PI * random.u;
    dio_point normal = plus(stretched, (dio_point){radius * cos(angle), radius * sin(angle), z});
    return unit_or((dio_point){alpha * normal.x, alpha * normal.y, normal.z}, world_axis(2));
}

static dio_point mirrored(dio_point way, dio_point normal) {
    return minus(times(normal, 2 * dot(way, normal)), way);
}

static dio_vec2 integrate_albedo(double alpha, double cosine) {
    enum { SAMPLES = 1024 };
    dio_point to_eye = {sqrt(1 - cosine * cosine), 0, cosine};
    double scale = 0, bias = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        sampler random = sampler_for(0, 0, i);
        dio_point halfway = sample_visible_normal(alpha, to_eye, sampler_next(&random)),
                  to_light = mirrored(to_eye, halfway);
        if (to_light.z <= 0) continue;
        double weight = unshadowed_share(alpha, to_eye, to_light) / SAMPLES,
               edge = schlick_weight(dot(to_eye, halfway));
        scale += weight * (1 - edge);
        bias += weight * edge;
    }
    return (dio_vec2){(float)scale, (float)bias};
}

void albedo_table_fill(albedo_table *table) {
    const double last = ALBEDO_STEPS - 1;
    for (int row = 0; row < ALBEDO_STEPS; row++)
        for (int column = 0; column < ALBEDO_STEPS; column++)
            table->terms[row][column] =
                integrate_albedo(ggx_alpha(row / last), fmax(pow(column / last, 2), 1e-4));
}

static dio_point read_albedo_terms(const albedo_table *table, double roughness, double cosine) {
    const double last = ALBEDO_STEPS - 1.001;
    double y = clamped(roughness, 0, 1) * last, x = sqrt(cosine) * last;
    dio_point sum = {0};
    for (int i = 0; i < 4; i++) {
        int row = (int)y + i / 2, column = (int)x + i % 2;
        dio_vec2 terms = table->terms[row][column];
        sum = step_along(sum, (dio_point){terms.x, terms.y},
                         (1 - fabs(y - row)) * (1 - fabs(x - column)));
    }
    return sum;
}

/* The sum of the series of bounces, each of which reflects the mean of the fresnel term. */
static double multiple_scattering_gain(double f0, double weight, dio_point terms) {
    return weight / (1 - weight * (f0 + (1 - f0) / 21) * fmax(1 - terms.x - terms.y, 0));
}

static specular_lobe lobe_of(dio_point f0, double weight, dio_point terms) {
    return (specular_lobe){f0,
                           {multiple_scattering_gain(f0.x, weight, terms),
                            multiple_scattering_gain(f0.y, weight, terms),
                            multiple_scattering_gain(f0.z, weight, terms)}};
}

static dio_point lobe_albedo(specular_lobe lobe, dio_point terms) {
    return product(lobe.gain, step_along(times(lobe.f0, terms.x), WHITE, terms.y));
}

static dio_point lobe_reflectance(specular_lobe lobe, double cosine) {
    double edge = schlick_weight(cosine);
    return lobe_albedo(lobe, (dio_point){1 - edge, edge});
}

bsdf bsdf_at(const albedo_table *table, const material_point *at, dio_point to_eye) {
    bsdf self = {.alpha = ggx_alpha(at->roughness)};
    axes_around(at->normal, self.axes);
    self.to_eye = dots(self.axes, to_eye);
    self.to_eye = unit((dio_point){self.to_eye.x, self.to_eye.y, fmax(self.to_eye.z, 1e-4)});
    dio_point terms = read_albedo_terms(table, at->roughness, self.to_eye.z);
    self.dielectric = lobe_of(at->f0, at->specular, terms);
    self.metal = lobe_of(at->color, 1, terms);
    self.diffuse =
        times(at->color,
              (1 - at->metallic) * fmax(1 - largest_part(lobe_albedo(self.dielectric, terms)), 0));
    self.dielectric.gain = times(self.dielectric.gain, 1 - at->metallic);
    self.metal.gain = times(self.metal.gain, at->metallic);
    double specular =
        largest_part(plus(lobe_albedo(self.dielectric, terms), lobe_albedo(self.metal, terms)));
    /* A faint but sharp reflection is noisier than its share says. */
    specular = pow(specular, (1 + at->roughness) / 2);
    self.specular_chance = specular > 0 ? specular / (specular + largest_part(self.diffuse)) : 0;
    return self;
}

bsdf_value bsdf_evaluate(const bsdf *self, dio_point to_light) {
    dio_point way = dots(self->axes, to_light), halfway = unit(plus(way, self->to_eye));
    if (way.z <= 0) return (bsdf_value){0};
    double cosine = dot(self->to_eye, halfway), diffuse_pdf = way.z / DIO_PI;
    double specular_pdf = D_GGX(self->alpha, halfway) /
                          (4 * self->to_eye.z * (1 + smith_lambda(self->alpha, self->to_eye)));
    dio_point fresnel =
        plus(lobe_reflectance(self->dielectric, cosine), lobe_reflectance(self->metal, cosine));
    return (bsdf_value){step_along(times(self->diffuse, diffuse_pdf), fresnel,
                                   specular_pdf * unshadowed_share(self->alpha, self->to_eye, way)),
                        self->specular_chance * specular_pdf +
                            (1 - self->specular_chance) * diffuse_pdf};
}

dio_point bsdf_sample(const bsdf *self, sample_2d random) {
    double chance = self->specular_chance;
    if (random.u < chance) {
        random.u /= chance;
        return combined(self->axes, mirrored(self->to_eye, sample_visible_normal(
                                                               self->alpha, self->to_eye, random)));
    }
    double angle = 2 * DIO_PI * (random.u - chance) / (1 - chance), radius = sqrt(random.v);
    return combined(self->axes,
                    (dio_point){radius * cos(angle), radius * sin(angle), sqrt(1 - random.v)});
}
