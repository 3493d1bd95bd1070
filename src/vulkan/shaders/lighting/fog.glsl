// Exponential height fog, and the sky as it shows through that.
#ifndef LIGHTING_FOG_GLSL
#define LIGHTING_FOG_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "lighting/sky.glsl"

// The share of light that gets through the fog along a ray, whose density falls with height.
float fog_transmittance(vec3 origin, vec3 direction, float distance) {
    if (sky.fog_density == 0) return 1;
    float start = -(view.fog_eye_height + dot(origin, frame.world_up)) * sky.fog_thinning;
    float change = -dot(direction, frame.world_up) * distance * sky.fog_thinning;
    float mean = abs(change) < 1e-3 ? exp(min(start, 60))
                                    : (exp(min(start + change, 60)) - exp(min(start, 60))) / change;
    return exp(-sky.fog_density * distance * (start > 60 ? 1e20 : mean));
}

vec3 fog_radiance(vec3 direction) {
    if (sky.fog_color.r >= 0) return sky.fog_color;
    return uses(FEATURE_PANORAMA) ? sky_scattered(direction, 0.6)
                                  : sky.horizon + sun_glow(direction);
}

vec3 fog_at_pixel(vec2 pixel) {
    return sky.fog_density == 0 ? vec3(0) : fog_radiance(normalize(pixel_ray(pixel)));
}

float fog_transmittance_to(vec3 position, vec2 pixel) {
    vec3 origin = pixel_origin(pixel);
    return fog_transmittance(origin, normalize(pixel_ray(pixel)), distance(position, origin));
}

// What reaches the eye of the light that leaves `position`, given the fog's own light.
vec3 through_fog(vec3 radiance, vec3 position, vec2 pixel, vec3 fog) {
    if (sky.fog_density == 0) return radiance;
    return mix(fog, radiance, fog_transmittance_to(position, pixel));
}

// It is never drawn smaller than a pixel, lest it flicker, and it keeps its light at any size.
vec3 sun_disc(vec3 direction) {
    if (uses(FEATURE_PANORAMA) || sky.sun_radius == 0 || view.camera.orthographic != 0)
        return vec3(0);
    float pixel = 1 / view.camera.pixels_per_meter, radius = max(sky.sun_radius, pixel);
    float covered = clamp((radius - distance(direction, sky.to_sun)) / pixel + 0.5, 0, 1);
    return dot(direction, frame.world_up) > 0
               ? sky.sun * (covered / (PI * (radius * radius + pixel * pixel / 12)))
               : vec3(0);
}

// What a pixel sees of the sky. Even fog is taken to end overhead, so that the sky is not all lost.
vec3 sky_at_pixel(vec2 pixel) {
    vec3 direction = normalize(pixel_ray(pixel)),
         radiance = sky_radiance(direction, 1 / view.camera.pixels_per_meter) + sun_disc(direction);
    if (sky.fog_density == 0) return radiance;
    float height = dot(direction, frame.world_up);
    float transmittance = sky.fog_thinning > 0
                              ? fog_transmittance(pixel_origin(pixel), direction,
                                                  40 / (sky.fog_thinning * max(height, 1e-4)))
                              : exp(-0.15 / max(height, 1e-4));
    return mix(fog_radiance(direction), radiance, transmittance);
}

#endif
