// Percentage-closer soft shadows (Reeves, Salesin and Cook, 1987; Fernando, 2005). All is measured
// in texels and pixels, so it suits any scale.
#ifndef SHADOWS_FILTERING_GLSL
#define SHADOWS_FILTERING_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"
#include "shadows/pages.glsl"

struct shadow_receiver {
    vec3 position, normal;
    float own_reach; // how far toward the light its own shadow may lie
    bool is_blended;
    float noise; // from 0 to 1, unlike its neighbours'
};

// A batch's map lies whole at `depths`.
struct shadow_texels {
    paged_map map;
    uint64_t depths;
};

// The receiver's plane as the map sees it. Nearness is linear across a map.
struct receiver_plane {
    vec2 spot;
    float nearness;
    vec2 slope;
    vec2 squash;          // takes offsets in toward the spot, where the plane is seen edge on
    float penumbra_scale; // texels of penumbra, for each unit by which a caster is nearer
};

uint page_at(shadow_texels from, ivec2 texel) {
    return IS_ONE_OF_MANY ? 0 : paging.table.at[page_entry(from.map, texel >> PAGE_BITS)];
}

// Far below any receiver's where there is no caster.
float caster_nearness(shadow_texels from, uint page, ivec2 texel) {
    uint depth = IS_ONE_OF_MANY
                     ? uint_array(from.depths).at[texel.y * from.map.projection.size + texel.x]
                     : paging.depths.at[texel_in_page(page, texel)];
    return nearness_from_depth(max(depth, depth_from_nearness(-1e30)));
}

// Positive if the texel's caster is nearer to the light than the plane is, there.
float caster_gap(shadow_texels from, receiver_plane plane, vec2 offset) {
    vec2 tap = clamp(round(plane.spot + offset), 0, from.map.projection.size - 1);
    ivec2 texel = to_integers(tap);
    return caster_nearness(from, page_at(from, texel), texel) - plane.nearness -
           max(dot(plane.slope, tap - plane.spot), 0);
}

// Filters give the lit share in z, and the sum of the lit taps' offsets, weighted alike, in x and
// y.

// A tent over four by four texels. `casters` gets the weighted sum of the gaps, and of the weights.
vec3 filter_tent(shadow_texels from, receiver_plane plane, out vec2 casters) {
    ivec2 first = to_integers(floor(plane.spot)) - 1;
    uvec4 pages = uvec4(page_at(from, first));
    [[dont_flatten]] if (!IS_ONE_OF_MANY && first >> PAGE_BITS != first + 3 >> PAGE_BITS)
        pages.yzw = uvec3(page_at(from, first + ivec2(3, 0)), page_at(from, first + ivec2(0, 3)),
                          page_at(from, first + 3));
    ivec2 in_first_page = PAGE_SIZE - (first & PAGE_SIZE - 1);
    vec4 across = first.x - plane.spot.x + vec4(0, 1, 2, 3);
    // Most points are far from any edge. Four texels tell, that have each row and column among
    // them.
    vec4 some =
        -plane.nearness -
        max(plane.slope.x * across + plane.slope.y * (first.y - plane.spot.y + vec4(1, 3, 0, 2)),
            0);
    [[unroll]] for (int x = 0; x < 4; x++) {
        int y = ivec4(1, 3, 0, 2)[x];
        uvec2 row = y < in_first_page.y ? pages.xy : pages.zw;
        some[x] += caster_nearness(from, x < in_first_page.x ? row.x : row.y, first + ivec2(x, y));
    }
    bool is_lit = all(lessThanEqual(some, vec4(0))),
         is_even = is_lit || all(greaterThan(some, vec4(0)));
    casters = is_even && !is_lit ? vec2(dot(some, vec4(0.25)), 1) : vec2(0);
    vec3 lit = vec3(0, 0, is_even && is_lit);
    [[dont_unroll]] for (int y = 0; y < 4 && !is_even; y++) {
        float down = first.y + y - plane.spot.y;
        uvec2 row = y < in_first_page.y ? pages.xy : pages.zw;
        vec4 gaps = -plane.nearness - max(plane.slope.x * across + plane.slope.y * down, 0);
        [[unroll]] for (int x = 0; x < 4; x++) gaps[x] +=
            caster_nearness(from, x < in_first_page.x ? row.x : row.y, first + ivec2(x, y));
        vec4 weights = (2 - abs(across)) * (2 - abs(down)) / 16,
             open = weights * vec4(lessThanEqual(gaps, vec4(0)));
        casters.x += dot(max(gaps, 0), weights);
        lit += vec3(dot(open, across), dot(open, vec4(1)) * vec2(down, 1));
    }
    casters.y = max(1 - lit.z, 0);
    return lit;
}

vec2 squashed(receiver_plane plane, vec2 offset) {
    return offset - plane.squash * dot(plane.squash, offset);
}

// Turns by the golden angle, which spreads any number of taps evenly.
vec2 next_direction(vec2 direction) {
    return mat2(-0.737369, 0.675490, -0.675490, -0.737369) * direction;
}

// The mean width of the penumbrae that reach the point, counting those that the tent found.
float search_penumbra(shadow_texels from, receiver_plane plane, vec2 casters, float noise) {
    const int TAPS = 6, AT_ONCE = 3;
    vec2 direction = vec2(cos(2 * PI * noise), sin(2 * PI * noise));
    [[dont_unroll]] for (int first = 0; first < TAPS; first += AT_ONCE) {
        [[unroll]] for (int i = 0; i < AT_ONCE; i++, direction = next_direction(direction)) {
            float out_to = (first + i + fract(7.13 * noise)) / TAPS,
                  reach = mix(2, WIDEST_PENUMBRA, out_to * out_to),
                  gap = caster_gap(from, plane, direction * reach);
            casters += gap * plane.penumbra_scale > 0.7 * reach ? 0.25 * vec2(gap, 1) : vec2(0);
        }
    }
    return min(casters.x / max(casters.y, 1e-9) * plane.penumbra_scale, WIDEST_PENUMBRA);
}

vec3 filter_disc(shadow_texels from, receiver_plane plane, float radius, float noise) {
    const int TAPS = 16, AT_ONCE = 4;
    vec2 direction = vec2(cos(2 * PI * noise), sin(2 * PI * noise));
    vec3 lit = vec3(0);
    [[dont_unroll]] for (int first = 0; first < TAPS; first += AT_ONCE) {
        [[unroll]] for (int i = 0; i < AT_ONCE; i++, direction = next_direction(direction)) {
            float out_to = sqrt((first + i + fract(7.13 * noise)) / TAPS);
            vec2 offset = squashed(plane, direction * radius * out_to);
            lit += caster_gap(from, plane, offset) <= 0 ? vec3(offset, 1) : vec3(0);
        }
    }
    return lit / TAPS;
}

vec3 filter_plane(shadow_texels from, receiver_plane plane, float noise) {
    vec2 casters;
    vec3 lit = filter_tent(from, plane, casters);
    float penumbra = 0;
    bool is_in_umbra = casters.y > 0.99 && casters.x * plane.penumbra_scale < 1;
    if (plane.penumbra_scale > 0 && !is_in_umbra)
        penumbra = search_penumbra(from, plane, casters, noise);
    if (penumbra > 1.5)
        lit = mix(lit, filter_disc(from, plane, penumbra, noise), smoothstep(1.5, 3, penumbra));
    return lit;
}

// A filter reaches through a thin wall to the light outside it. So where light comes from one side
// of a point, the depth buffer is asked whether something close by hides that side. Just
// past the view's edge it cannot tell, and a shadow that is a little too sharp is the lesser fault.
bool is_behind_wall(vec3 position, vec3 step, float pixel_size, float lit) {
    const float DEEPEST = 16, SHORT_STEP = 10;
    vec3 point = clip_from_relative(view.camera, position + step);
    vec2 pixel = point.xy / max(clip_w(view.camera, point.z), 1e-30) + view.camera.middle;
    uint depth = shown_depth(pixel_index(to_integers(round(clamp(pixel, vec2(0), view.size - 1)))));
    float behind = point.z - distance_from_depth(depth, view.camera.orthographic != 0);
    bool is_past_edge = pixel != clamp(pixel, vec2(-0.5), view.size - 0.5);
    return (depth != 0 && behind > 0 && behind < DEEPEST * length(step)) ||
           (is_past_edge && lit < 0.75 && length(step) < SHORT_STEP * pixel_size);
}

// Along the surface, to well inside what the lit taps see.
vec3 step_toward_light(vec3 lit, vec3 normal, vec3 ray, float texel) {
    vec2 offset = lit.xy / lit.z;
    vec3 across = vec3(offset * (1.5 + 2 / length(offset)) * texel, 0);
    return across - ray * (dot(across, normal) / min(dot(ray, normal), -0.1));
}

// The point is first lifted by as much as simplified casters may stray. `inside` is the texels from
// it to the map's border.
float filter_shadow(shadow_texels from, shadow_receiver it, float light_radius, out float inside) {
    gpu_shadow_projection map = from.map.projection;
    bool orthographic = is_orthographic(map);
    vec3 point = in_map(map, it.position),
         normal = it.normal * mat3(map.right, map.down, map.forward);
    float texel = (orthographic ? 1 : point.z) / map.focal,
          pixel = clip_w(view.camera, dot(it.position, view.camera.forward)) /
                  view.camera.pixels_per_meter * (IS_ONE_OF_MANY ? 1 : paging.sample_size);
    float edge_on =
        1 - smoothstep(0.1, 0.3, -dot(normal, orthographic ? vec3(0, 0, 1) : normalize(point)));
    float lift = (1 + 1.5 * edge_on) * texel + 1.25 * pixel + it.own_reach;
    // The way to the eye is free, so along the surface it leads out of a corner.
    vec3 to_eye = view.camera.orthographic != 0 ? -view.camera.forward : -normalize(it.position);
    to_eye -= it.normal * dot(it.normal, to_eye);
    point += normal * lift + to_eye * mat3(map.right, map.down, map.forward) * pixel;
    bool is_at_light = !orthographic && !(point.z > texel);
    if (is_at_light) point = vec3(0, 0, 1);

    receiver_plane plane;
    vec3 ray = orthographic ? vec3(0, 0, 1) : point / point.z;
    vec2 spot = (orthographic ? point.xy : ray.xy) * map.focal + map.middle;
    inside = min(min(spot.x, spot.y) - 1, map.size - 2.5 - max(spot.x, spot.y));
    plane.spot = clamp(spot, 1, map.size - 2.5);
    plane.nearness = orthographic ? -point.z : 1 / point.z;
    plane.slope = clamp(normal.xy / max(-dot(normal, ray), 0.1), -4, 4) * -texel *
                  (orthographic ? 1 : plane.nearness * plane.nearness);
    plane.squash = unit_or(vec3(normal.xy, 0), vec3(0)).xy * sqrt(edge_on);
    plane.penumbra_scale = light_radius * map.focal;
    vec3 lit = is_at_light ? vec3(0, 0, 1) : filter_plane(from, plane, it.noise);
    // Other passes write the depth buffer while they shade.
    if (!IS_ONE_OF_MANY && !it.is_blended && lit.z < 0.97 && length(lit.xy) > 0.03 * lit.z &&
        is_behind_wall(it.position + it.normal * lift,
                       mat3(map.right, map.down, map.forward) *
                           step_toward_light(lit, normal, ray, texel),
                       pixel, lit.z))
        lit.z = 0;
    return lit.z;
}

#endif
