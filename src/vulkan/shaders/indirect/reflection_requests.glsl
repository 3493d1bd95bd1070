// What shading leaves for the passes that trace reflections. It has already added the reflection
// that the probes suggest, and they put the traced one in its place.
#ifndef INDIRECT_REFLECTION_REQUESTS_GLSL
#define INDIRECT_REFLECTION_REQUESTS_GLSL

#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "indirect/samples.glsl"

// The planes: how much of the reflected light the pixel takes, or zero; the exposed light that it
// has taken; its lobe; and the exposed light that a ray found.
const uint WEIGHT = 0, ASSUMED = 1, LOBE = 2, TRACED = 3;
const uint SAW_SKY = ~0u;

#define reflection_at(plane, index)                                                                \
    indirect.reflections.at[(plane)*view.size.x * view.size.y + (index)]

const float MIRRORLIKE = 0.08;

// A faint reflection has to be sharper to be worth a ray.
float traced_share(float roughness, float weight) {
    float roughest = mix(0.8, 1, min(5 * weight, 1)) * indirect.roughest_traced;
    return 1 - smoothstep(0.7 * roughest, roughest, roughness);
}

struct reflection_lobe {
    vec3 direction;
    float roughness;
    bool is_exact; // the proxy has its surface as it is
};

struct reflection_request {
    vec3 weight, assumed;
    reflection_lobe lobe;
};

const reflection_request NO_REQUEST =
    reflection_request(vec3(0), vec3(0), reflection_lobe(vec3(0, 0, 1), 0, false));

// The roughness and the flag take the low three bits of each half of the direction.
uint pack_lobe(reflection_lobe lobe) {
    uint rest = uint(lobe.roughness / ROUGHEST_TRACED * 31 + 0.5) << 1 | uint(lobe.is_exact);
    return encode_direction(lobe.direction) & 0xFFF8FFF8 | rest & 7 | rest >> 3 << 16;
}

reflection_lobe unpack_lobe(uint bits) {
    uint rest = bits & 7 | (bits >> 16 & 7) << 3;
    return reflection_lobe(decode_direction(bits & 0xFFF8FFF8 | 0x00040004),
                           (rest >> 1) * (ROUGHEST_TRACED / 31), (rest & 1) != 0);
}

void request_reflection(uint index, reflection_request request) {
    reflection_at(WEIGHT, index) = pack_rgb9e5(request.weight);
    reflection_at(ASSUMED, index) = pack_rgb9e5(request.assumed * frame.exposure);
    reflection_at(LOBE, index) = pack_lobe(request.lobe);
}

// A ray serves some of two by two pixels, which are the bits of `pixels`. Zero is no ray.
uint pack_reflection_ray(ivec2 corner, uint pixels) {
    return corner.y << 17 | corner.x << 3 | pixels;
}

ivec2 unpack_reflection_ray(uint ray, out uint pixels) {
    pixels = ray & 15;
    return ivec2(ray >> 3 & 0x3FFE, ray >> 17);
}

ivec2 pixel_of_quad(ivec2 corner, uint number) {
    return corner + ivec2(number & 1, number >> 1 & 1);
}

// From 1 if one ray could serve both, to 0.
float likeness(reflection_lobe a, reflection_lobe b) {
    float width = 2 * a.roughness * a.roughness + 0.01;
    return max(1 - distance(a.direction, b.direction) / (2 * width) -
                   4 * abs(a.roughness - b.roughness),
               0);
}

#endif
