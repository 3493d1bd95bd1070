// All the light that a point reflects: of the sky, the sun and the lamps.
#include "sky.glsl"
#include "shadows.glsl"
#include "lamps.glsl"
#include "reflectance.glsl"

// Where a point looks up its shadows, and the surface's normal there. A billboard casts its shadow
// turned toward the light, so it looks from in front of that.
mat2x3 shadow_probe(shading_point p, vec3 to_light) {
    return p.fluffy ? mat2x3(p.position + to_light * p.own_reach, to_light)
                    : mat2x3(p.position, p.smooth_normal);
}

// In `lit` and `unshadowed`, with and without its shadows.
void add_sun(shading_point p, inout vec3 lit, inout vec3 unshadowed) {
    if (sky.sun == vec3(0)) return;
    vec3 light = reflect_light(p, sky.to_sun, vec2(1)) * sky.sun;
    mat2x3 probe = shadow_probe(p, sky.to_sun);
    unshadowed += light;
    if (light != vec3(0)) lit += light * sun_visibility(probe[0], probe[1]);
}

void add_lamp(shading_point p, uint number, inout vec3 lit, inout vec3 unshadowed) {
    gpu_lamp lamp = frame.lamps.at[number];
    vec3 to_light, light = lamp_light(lamp, p.position, to_light);
    if (light == vec3(0)) return;
    light *= reflect_light(p, to_light, vec2(1));
    mat2x3 probe = shadow_probe(p, to_light);
    unshadowed += light;
    lit += light * lamp_visibility(number, lamp, probe[0], probe[1]);
}

void add_lamps(shading_point p, ivec2 pixel, inout vec3 lit, inout vec3 unshadowed) {
    uint quads = lamp_mask_words() / 4;
    uvec3 first = lamp_masks(pixel, dot(p.position, frame.lens.forward)) * quads;
    uvec4_array masks = uvec4_array(frame.lamp_masks);
    for (uint quad = 0; quad < quads; quad++) {
        uvec4 bits = masks.at[first.x + quad] & masks.at[first.y + quad] & masks.at[first.z + quad];
        while (bits != uvec4(0)) {
            int word = bits.x != 0   ? 0
                       : bits.y != 0 ? 1
                       : bits.z != 0 ? 2
                                     : 3,
                bit = findLSB(bits[word]);
            bits ^= uvec4(equal(ivec4(word), ivec4(0, 1, 2, 3))) << bit;
            add_lamp(p, 128 * quad + 32 * word + bit, lit, unshadowed);
        }
    }
}

// Returns it with shadows, and gives the sun's and the lamps' part without them in `unshadowed`.
vec3 reflect_all(shading_point p, ivec2 pixel, out vec3 unshadowed) {
    vec3 lit = reflect_sky(p);
    unshadowed = vec3(0);
    add_sun(p, lit, unshadowed);
    if (uses(FEATURE_LIGHTS)) add_lamps(p, pixel, lit, unshadowed);
    return lit;
}
