#version 460
// Traces the rays of list_reflections.comp. What one meets is read from the picture if it shows
// there.
#define ALWAYS_ON (FEATURE_LIGHTS | FEATURE_MAPS | FEATURE_CUTOUTS | FEATURE_UNPICKABLE)
#define ARGUMENT uvec2_array shaded_light
#define HAS_FEW_RAYS true
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/depth_buffer.glsl"
#include "common/workgroup.glsl"
#include "indirect/hits.glsl"
#include "indirect/reflection_requests.glsl"
#include "lighting/fog.glsl"
#include "proxy/work_stealing.glsl"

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

// What a ray has found, short of the light that falls on its hit.
struct reflection {
    vec3 light;  // exposed
    vec3 albedo; // times the exposure, and as far as it shows
    hit_point at;
    uint own_sample; // the pixel's
    bool sees_sky;
    uint tries; // at a probe for the hit
};

void add_proxy(inout reflection seen, gpu_proxy_triangle t, ray_hit hit, float footprint,
               float share) {
    bool is_unlit = (t.flags & TRIANGLE_UNLIT) != 0;
    vec3 color = mapped_color(t, hit, unpack_rgb9e5(is_unlit ? t.emission : t.albedo), footprint);
    seen.light += share * (is_unlit ? color : unpack_rgb9e5(t.emission));
    if (!is_unlit) seen.albedo = share * color;
}

void trace_reflection(inout reflection seen, ivec2 pixel, reflection_lobe lobe) {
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
    uint seed = hashed(hashed(1, frame.noise_seed), pixel_index(pixel));
    ray_hit hit = trace_ray_together(RAY_MIRRORED, origin, direction, ENDLESS, seed);
    seen.sees_sky = hit.triangle == BVH_NONE;
    seen.tries = lobe.roughness < MIRRORLIKE ? PROBE_TRIES : 1;
    if (!seen.sees_sky) {
        gpu_proxy_triangle t = proxy_triangle(hit.triangle);
        seen.at = point_of(t, hit, origin, direction, seed);
        vec4 pictured = from_picture(seen.at);
        if (pictured.a > 0) seen.light = pictured.rgb * pictured.a;
        if (pictured.a < 1) {
            float footprint = pixel_size + hit.distance * max(1 / view.camera.pixels_per_meter,
                                                              lobe.roughness * lobe.roughness / 2),
                  share = (1 - pictured.a) * frame.exposure,
                  through = fog_transmittance(origin, direction, hit.distance);
            seen.light += fog_radiance(direction) * (share * (1 - through));
            add_proxy(seen, t, hit, footprint, share * through);
            seen.own_sample = surface_sample(pixel, position, face);
        }
    }
}

// Where there is no bounce probe, the hit is taken to be lit as the pixel is. The whole subgroup
// must call it.
vec3 finish_reflection(reflection seen) {
    bool is_lit = seen.albedo != vec3(0);
    hit_light found =
        light_hit(is_lit, seen.at,
                  probe_query(PROBE_BOUNCE, seen.tries, frame_has(FRAME_IN_MOTION), indirect.tick));
    if (!is_lit) return seen.light;
    harmonics around =
        load_harmonics(found.probe != NO_PROBE ? indirect.probe_light : indirect.sample_light,
                       found.probe != NO_PROBE        ? found.probe
                       : seen.own_sample != NO_SAMPLE ? seen.own_sample
                                                      : 0);
    vec3 normal = seen.at.normal;
    return seen.light +
           seen.albedo * (found.direct + evaluate(around, normal, sky_irradiance(normal)));
}

void main() {
    if (group_index() >= list_totals(reflection_list()).y) return;
    uint own, turn = frame.noise_seed & 3;
    ivec2 corner = unpack_reflection_ray(indirect.reflection_rays.at[thread_index()], own),
          pixel = pixel_of_quad(corner, findLSB((own | own << 4) >> turn) + turn);
    if (subgroupAll(own == 0)) return;
    reflection seen = reflection(vec3(0), vec3(0), NO_HIT, NO_SAMPLE, false, 1);
    if (own != 0)
        trace_reflection(seen, pixel, unpack_lobe(reflection_at(LOBE, pixel_index(pixel))));
    vec3 light = finish_reflection(seen);
    uint found = seen.sees_sky ? SAW_SKY : pack_rgb9e5(light);
    for (; own != 0; own &= own - 1)
        reflection_at(TRACED, pixel_index(pixel_of_quad(corner, findLSB(own)))) = found;
}
