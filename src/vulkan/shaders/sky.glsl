// The sky: three colours, blended by height.

vec3 blend_sky(float zenith, float ground) {
    return frame.zenith * zenith + frame.ground * ground + frame.horizon * (1 - zenith - ground);
}

vec3 sky_radiance(vec3 direction) {
    float height = dot(direction, frame.world_up), low = 1 - min(abs(height), 1);
    float squared = low * low, fourth = squared * squared;
    return height > 0 ? blend_sky(1 - squared * low, 0) : blend_sky(0, 1 - fourth * fourth);
}

// The cosine-weighted mean of sky_radiance around `normal`. Each weight is the parabola through its
// exact values for a normal that points up, sideways and down.
vec3 sky_mean(vec3 normal) {
    float height = dot(normal, frame.world_up);
    return blend_sky(0.348 + height * (0.450 + height * 0.102), 0.430 + height * (-0.489 + height * 0.059));
}
