#version 460
// Traces reflections. For each two by two pixels, one thread traces a ray for all that are rough,
// and four more trace one each for mirrors. What a ray meets is read from the picture if it shows
// there.
#define ALWAYS_ON (FEATURE_LIGHTS | FEATURE_MAPS | FEATURE_CUTOUTS | FEATURE_UNPICKABLE)
#define ARGUMENT uvec2_array shaded_light
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/depth_buffer.glsl"
#include "common/workgroup.glsl"
#include "indirect/hits.glsl"
#include "indirect/reflection_requests.glsl"
#include "lighting/fog.glsl"

// A visible normal of GGX (Dupuy and Benyoub, Sampling Visible GGX Normals with Spherical Caps,
// 2023). The lobe's far tail is left out, since it is mostly noise.
vec3 scatter(reflection_lobe lobe, vec3 normal, vec3 to_eye, vec2 random) {
    const float KEPT_SHARE = 0.9;
    mat3 axes = axes_around(normal);
    vec3 stretch = vec3(vec2(lobe.roughness * lobe.roughness), 1),
         eye = normalize(to_eye * axes * stretch);
    float z = mix(1, -eye.z, KEPT_SHARE * random.x), angle = 2 * PI * random.y;
    vec3 halfway = eye + vec3(vec2(cos(angle), sin(angle)) * sqrt(max(1 - z * z, 0)), z);
    vec3 direction = reflect(-to_eye, axes * normalize(halfway * stretch));
    return dot(direction, normal) > 0 ? direction : lobe.direction;
}

// Exposed light, and in w how far it can be trusted.
vec4 from_picture(hit_point at) {
    const float FADE = 0.05;
    vec3 point = clip_from_relative(view.camera, at.position);
    vec2 spot = point.xy / max(clip_w(view.camera, point.z), 1e-30) + view.camera.middle;
    ivec2 pixel = ivec2(round(clamp(spot, vec2(0), view.size - 1)));
    vec2 inside = min(spot + 0.5, view.size - 0.5 - spot) / (FADE * view.size.y);
    vec3 away = shown_position(pixel) - at.position;
    float tolerance =
        proxy_error(at.position) + 2 * clip_w(view.camera, point.z) / view.camera.pixels_per_meter;
    vec4 light = unpack_halves(shaded_light.at[pixel_index(pixel)]);
    bool shows = point.z > view.camera.near_clip && dot(at.normal, pixel_ray(pixel)) < 0 &&
                 abs(dot(away, at.normal)) < tolerance && length(away) < 6 * tolerance &&
                 light.a >= 1;
    return vec4(light.rgb, shows ? clamp(min(inside.x, inside.y), 0, 1) : 0);
}

// `footprint` is the ray's width in metres.
vec3 mapped_color(gpu_proxy_triangle t, ray_hit hit, vec3 mean, float footprint) {
    gpu_proxy_map map = proxy.maps.at[hit.triangle];
    if (!uses(FEATURE_MAPS) || map.image == 0) return mean;
    lookup where = proxy_lookup(map, hit.weights);
    where.derivatives =
        mat2(footprint * sqrt(abs(determinant(where.derivatives)) /
                              max(length(cross(t.first_side, t.second_side)), 1e-30)));
    vec4 texel = read_lookup(where);
    return unpack_rgb9e5(map.factor) *
           ((where.image & 1) != 0 ? with_straight_alpha(where.image, texel) : texel).rgb;
}

// Where there is no bounce probe, the hit is taken to be lit as the pixel is.
vec3 from_proxy(gpu_proxy_triangle t, ray_hit hit, hit_point at, float footprint, uint own_sample,
                uint tries) {
    bool is_unlit = (t.flags & TRIANGLE_UNLIT) != 0, is_lacking;
    vec3 light = mapped_color(t, hit, unpack_rgb9e5(is_unlit ? t.emission : t.albedo), footprint);
    if (!is_unlit) {
        uint slot = choose_probe(at, PROBE_BOUNCE, tries, frame_has(FRAME_IN_MOTION), indirect.tick,
                                 is_lacking);
        harmonics around =
            load_harmonics(slot != NO_PROBE ? indirect.probe_light : indirect.sample_light,
                           slot != NO_PROBE          ? slot
                           : own_sample != NO_SAMPLE ? own_sample
                                                     : 0);
        light =
            light * (direct_light(at) + evaluate(around, at.normal, sky_irradiance(at.normal))) +
            unpack_rgb9e5(t.emission);
    }
    return light;
}

uint trace_reflection(ivec2 pixel, reflection_lobe lobe) {
    vec3 position = shown_position(pixel), to_eye = -normalize(pixel_ray(pixel)),
         normal = unit_or(lobe.direction + to_eye, to_eye), face = shown_normal(pixel, position),
         direction = scatter(lobe, normal, to_eye,
                             vec2(pixel_noise(pixel.yx >> 1),
                                  fract(dither(pixel >> 1) + 0.754878 * frame.noise_seed)));
    // A mapped normal can send it into its own surface.
    direction = normalize(direction + face * max(0.02 - dot(direction, face), 0));
    float pixel_size =
        clip_w(view.camera, dot(position, view.camera.forward)) / view.camera.pixels_per_meter;
    vec3 origin = position + (face + to_eye) * (lobe.is_exact ? 0.2 * pixel_size
                                                              : pixel_size + proxy_error(position));
    uint seed = hashed(hashed(1, frame.noise_seed), pixel_index(pixel)), found = SAW_SKY;
    ray_hit hit = trace_ray(RAY_MIRRORED, origin, direction, ENDLESS, seed);
    if (hit.triangle != BVH_NONE) {
        gpu_proxy_triangle t = proxy_triangle(hit.triangle);
        hit_point at = point_of(t, hit, origin, direction, seed);
        vec4 light = from_picture(at);
        if (light.a < 1) {
            float footprint = pixel_size + hit.distance * max(1 / view.camera.pixels_per_meter,
                                                              lobe.roughness * lobe.roughness / 2);
            vec3 radiance = from_proxy(t, hit, at, footprint, surface_sample(pixel, position, face),
                                       lobe.roughness < MIRRORLIKE ? PROBE_TRIES : 1);
            radiance = mix(fog_radiance(direction), radiance,
                           fog_transmittance(origin, direction, hit.distance));
            light.rgb = mix(radiance * frame.exposure, light.rgb, light.a);
        }
        found = pack_rgb9e5(light.rgb);
    }
    return found;
}

// A bit for each of the four pixels that is this thread's.
uint own_pixels(ivec2 corner, uint role) {
    uint own = 0;
    [[unroll]] for (uint i = 0; i < 4; i++) {
        ivec2 pixel = corner + ivec2(i & 1, i >> 1);
        if ((role == i || role == QUAD_ROLES - 1) && all(lessThan(pixel, view.size)) &&
            reflection_at(WEIGHT, pixel_index(pixel)) != 0 &&
            unpack_lobe(reflection_at(LOBE, pixel_index(pixel))).roughness < MIRRORLIKE ==
                (role == i))
            own |= 1u << i;
    }
    return own;
}

void main() {
    const uint SIDE = 8;
    ivec2 corner = 2 * ivec2(uvec2(gl_WorkGroupID.x / QUAD_ROLES, group_row()) * SIDE +
                             uvec2(index_in_group() % SIDE, index_in_group() / SIDE));
    uint own = own_pixels(corner, gl_WorkGroupID.x % QUAD_ROLES), turn = frame.noise_seed & 3;
    if (own == 0) return;
    uint chosen = findLSB((own | own << 4) >> turn) + turn;
    ivec2 pixel = corner + ivec2(chosen & 1, chosen >> 1 & 1);
    uint found = trace_reflection(pixel, unpack_lobe(reflection_at(LOBE, pixel_index(pixel))));
    [[unroll]] for (uint i = 0; i < 4; i++) {
        if ((own >> i & 1) != 0)
            reflection_at(TRACED, pixel_index(corner + ivec2(i & 1, i >> 1))) = found;
    }
}
