// The sky, which is a panorama or else three colours blended by height.
#ifndef LIGHTING_SKY_GLSL
#define LIGHTING_SKY_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/memory.glsl"
#include "lighting/panorama.glsl"

#define sky frame.sky_light

vec3 blend_sky(float zenith, float ground) {
    return sky.zenith * zenith + sky.ground * ground + sky.horizon * (1 - zenith - ground);
}

vec3 sun_glow(vec3 direction) {
    float share = (1 + dot(direction, sky.to_sun)) / 2;
    share *= share, share *= share, share *= share;
    return sky.glow * (share * share);
}

// Its mean over the sphere is a seventeenth, less what the ground hides.
vec3 glow_irradiance(vec3 normal) {
    float cosine = dot(normal, sky.to_sun),
          shown = clamp(0.68 + 0.8 * dot(sky.to_sun, frame.world_up), 0, 1);
    return sky.glow *
           (shown / 17 * max(0.56 + cosine * (1.78 + cosine * 1.32), 0) * float(cosine > -0.6));
}

vec3 in_panorama(vec3 direction) {
    return direction * mat3(sky.panorama_x, frame.world_up, sky.panorama_z);
}

vec3 read_sky(uint image, vec3 direction, float level) {
    return sky.panorama_scale *
           read_panorama(image, sky.panorama_filtering, in_panorama(direction), level);
}

vec3 read_irradiance(vec3 normal) {
    vec3 n = in_panorama(normal);
    n /= max(abs(n.x) + abs(n.y) + abs(n.z), 1e-9);
    if (n.z < 0) n.xy = (1 - abs(n.yx)) * mix(vec2(-1), vec2(1), greaterThanEqual(n.xy, vec2(0)));
    return sky.panorama_scale *
           read_bilinear(uint64_t(sky.irradiance), IRRADIANCE_SIZE, n.xy / 2 + 0.5).rgb;
}

bool has_panorama_sun() {
    return uses(FEATURE_PANORAMA) && sky.panorama_sun != vec3(0);
}

// The roughness that gives a point of light the highlight of the panorama's sun.
float widened_for_sun(float roughness) {
    return sqrt(length(vec2(roughness * roughness, sky.panorama_sun_alpha)));
}

float prefiltered_level(float roughness) {
    return pow(max(roughness, 1e-6), 1 / PREFILTER_CURVE) * PREFILTERED_LEVELS - 1;
}

// A mirror reads the panorama itself, sun and all. This is the share that the levels give instead.
float prefiltered_share(float roughness) {
    float rise = min(prefiltered_level(roughness) + 1, 1);
    return rise * rise;
}

// Averaged over about `angle` radians.
vec3 sky_radiance(vec3 direction, float angle) {
    if (uses(FEATURE_PANORAMA)) return read_sky(PANORAMA_IMAGE, direction, panorama_level(angle));
    float height = dot(direction, frame.world_up), low = 1 - min(abs(height), 1);
    float squared = low * low, fourth = squared * squared;
    vec3 light = height > 0 ? blend_sky(1 - squared * low, 0) : blend_sky(0, 1 - fourth * fourth);
    return light + sun_glow(direction) * (height > 0 ? 1 : fourth * fourth);
}

// The cosine-weighted mean around `normal`, which is also what the roughest GGX lobe gives. For the
// three colours, each weight is the parabola through its exact values up, sideways and down.
vec3 sky_irradiance(vec3 normal) {
    if (uses(FEATURE_PANORAMA)) return read_irradiance(normal);
    float height = dot(normal, frame.world_up);
    return blend_sky(0.348 + height * (0.450 + height * 0.102),
                     0.430 + height * (-0.489 + height * 0.059)) +
           glow_irradiance(normal);
}

// As a surface of this roughness reflects it. Like sky_irradiance, it leaves out a panorama's sun.
vec3 sky_prefiltered(vec3 direction, float roughness) {
    if (!uses(FEATURE_PANORAMA))
        return mix(sky_radiance(direction, 0), sky_irradiance(direction),
                   smoothstep(0.05, 0.75, roughness));
    float level = prefiltered_level(roughness);
    vec3 blurred = read_sky(PREFILTERED_IMAGE, direction, max(level, 0));
    return level >= 0 ? blurred
                      : mix(sky_radiance(direction, 2 * roughness * roughness), blurred,
                            prefiltered_share(roughness));
}

// As it is seen through fog or rough glass, with the sun.
vec3 sky_scattered(vec3 direction, float roughness) {
    vec3 light = sky_prefiltered(direction, roughness);
    if (!has_panorama_sun()) return light;
    float a2 = pow(widened_for_sun(max(roughness, 0.045)), 4),
          cosine = dot(direction, sky.to_panorama_sun);
    float spread = (1 - cosine) + (1 + cosine) * a2;
    return light + sky.panorama_sun * (prefiltered_share(roughness) * a2 / (PI * spread * spread));
}

#endif
