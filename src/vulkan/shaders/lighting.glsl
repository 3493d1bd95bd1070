// glTF's metal-rough reflectance (its specification's appendix B) under the sun, the sky and lights.

struct shading_point {
    vec3 position; // relative
    vec3 normal, to_eye;
    vec3 color;
    float metallic, roughness, occlusion;
    vec3 emission;
    bool fluffy; // a billboard rather than a surface
};

vec3 head_on_reflectance(shading_point p) {
    return mix(vec3(0.04), p.color, p.metallic);
}

// Radiance toward the eye for a unit of light that arrives from `to_light`.
vec3 reflect_light(shading_point p, vec3 to_light) {
    const float LEAST_ROUGHNESS = 0.045; // keeps a mirror's highlight finite
    float n_l = dot(p.normal, to_light);
    if (n_l <= 0) return vec3(0);
    vec3 halfway = unit_or(to_light + p.to_eye, p.normal);
    float n_v = max(abs(dot(p.normal, p.to_eye)), 1e-4), n_h = dot(p.normal, halfway);
    float alpha = max(p.roughness, LEAST_ROUGHNESS) * max(p.roughness, LEAST_ROUGHNESS), a2 = alpha * alpha;

    vec3 off_axis = cross(p.normal, halfway); // 1 - n_h^2 without the cancellation
    float spread = dot(off_axis, off_axis) + n_h * n_h * a2;
    float distribution = a2 / (PI * spread * spread);
    float visibility = 0.5 / (n_l * sqrt(a2 + (1 - a2) * n_v * n_v) + n_v * sqrt(a2 + (1 - a2) * n_l * n_l));
    float grazing = pow(clamp(1 - dot(p.to_eye, halfway), 1e-6, 1), 5);
    vec3 diffuse = p.color * ((1 - p.metallic) * 0.96 * (1 - grazing) / PI);
    return (diffuse + mix(head_on_reflectance(p), vec3(1), grazing) * (distribution * visibility)) * n_l;
}

// Whatever the specular lobe does not reflect goes to the diffuse, so white stays white.
vec3 reflect_sky(shading_point p) {
    float n_v = clamp(dot(p.normal, p.to_eye), 0, 1), gloss = 1 - p.roughness;
    float grazing = pow(max(1 - n_v, 1e-6), 5) * gloss * gloss;
    vec3 specular = mix(head_on_reflectance(p), vec3(1), grazing);
    vec3 mirrored = reflect(-p.to_eye, p.normal);
    vec3 lobe = unit_or(mix(mirrored, p.normal, p.roughness * p.roughness), p.normal);
    vec3 blurred = mix(sky_radiance(lobe), sky_mean(lobe), smoothstep(0.05, 0.75, p.roughness));
    vec3 diffuse = p.color * ((1 - p.metallic) * 0.96 * (1 - grazing));
    return (specular * blurred + diffuse * sky_mean(p.normal)) * p.occlusion;
}

// The light that a lamp sends to a point, with the falloff of KHR_lights_punctual.
vec3 lamp_light(gpu_light lamp, vec3 position, out vec3 to_light) {
    to_light = -lamp.direction;
    if (lamp.inverse_range < 0) return lamp.intensity;
    to_light = relative_position(frame.lens, lamp.position_high, lamp.position_low) - position;
    float squared = max(dot(to_light, to_light), 1e-12);
    float reach = squared * lamp.inverse_range * lamp.inverse_range;
    to_light *= inversesqrt(squared);
    float cone = clamp(dot(lamp.direction, -to_light) * lamp.cone_scale + lamp.cone_offset, 0, 1);
    return lamp.intensity * (clamp(1 - reach * reach, 0, 1) * cone * cone / squared);
}

// Foliage and smoke are matte, and let some light through to their far side.
vec3 scatter_light(shading_point p, vec3 to_light) {
    return p.color * (mix(0.15, 1, smoothstep(-0.6, 1.2, dot(p.normal, to_light))) / PI);
}

vec3 answer_light(shading_point p, vec3 to_light) {
    return p.fluffy ? scatter_light(p, to_light) : reflect_light(p, to_light);
}

vec3 reflect_all(shading_point p) {
    vec3 radiance = p.fluffy ? p.color * sky_mean(p.normal) : reflect_sky(p);
    radiance += answer_light(p, frame.to_sun) * frame.sun;
    for (uint i = 0; uses(FEATURE_LIGHTS) && i < frame.light_limit; i++) {
        vec3 to_light, arriving = lamp_light(frame.lights.at[i], p.position, to_light);
        if (max3(arriving) > 0) radiance += answer_light(p, to_light) * arriving;
    }
    return radiance;
}
