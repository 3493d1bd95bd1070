// Tracing rays through the proxy scene. Either side of a triangle stops them.
#ifndef PROXY_RAYS_GLSL
#define PROXY_RAYS_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/memory.glsl"
#include "common/textures.glsl"
#include "engineering/sections.glsl"

#define proxy frame.proxy_scene

// The first two find the nearest hit, and the others any.
const uint RAY_DIFFUSE = 0;  // stopped by what is see-through as often as that is opaque
const uint RAY_MIRRORED = 1; // the same, but it finds the holes of cut-outs
const uint RAY_SHADOW = 2;
const uint RAY_FROM_LIGHT = 3; // a shadow ray that passes out of bulbs
const uint RAY_SIGHT = 4;      // stopped only by what is opaque

const float ENDLESS = 1e30;

struct ray_hit {
    uint triangle; // or BVH_NONE
    float distance;
    vec2 weights; // of its sides
};

gpu_proxy_triangle triangle_from(uvec4 a, uvec4 b, uvec4 c) {
    return gpu_proxy_triangle(uintBitsToFloat(a.xyz), a.w, uintBitsToFloat(b.xyz), b.w,
                              uintBitsToFloat(c.xyz), c.w);
}

gpu_proxy_triangle proxy_triangle(uint number) {
    uint64_t at = uint64_t(proxy.triangles) + 48 * number;
    return triangle_from(read_word(at, 0), read_word(at, 1), read_word(at, 2));
}

// How far the proxy may stray from the true surface at a point.
float proxy_error(vec3 position) {
    return proxy.state.at[0].error * max(distance(position, proxy.origin), proxy.least_scale);
}

lookup proxy_lookup(gpu_proxy_map map, vec2 weights) {
    mat2 sides = mat2(map.first_side, map.second_side);
    return lookup(map.image & 0x1FFFF, map.image >> 17 & 0x7F, map.corner + sides * weights, sides);
}

bool is_opaque(uint flags) {
    return (flags & 0xFF) == 0xFF;
}

bool stops_ray(uint kind, ray_hit hit, uint flags, bool is_from_behind, uint seed) {
    bool stops =
        kind == RAY_SIGHT ? is_opaque(flags) : (flags & 0xFF) > hashed(seed, flags >> 16) % 0xFF;
    if (uses(FEATURE_CUTOUTS) && kind == RAY_MIRRORED && (flags & TRIANGLE_CUTOUT) != 0) {
        gpu_proxy_map map = proxy.maps.at[hit.triangle];
        lookup where = proxy_lookup(map, hit.weights);
        stops = textureLod(lookup_sampler(where), where.uv, 0).a >= unpackUnorm4x8(map.image).a;
    }
    if (kind == RAY_SHADOW || kind == RAY_FROM_LIGHT)
        stops = stops && (flags & TRIANGLE_NO_SHADOW) == 0;
    return stops && !(kind == RAY_FROM_LIGHT && is_from_behind && (flags & TRIANGLE_GLOWS) != 0);
}

// Möller and Trumbore, 1997. Triangles overlap a little, so that no ray slips between them.
void try_triangle(uint kind, uint number, gpu_proxy_triangle t, vec3 origin, vec3 direction,
                  uint seed, inout ray_hit hit) {
    const float OVERLAP = 2e-5;
    vec3 across = cross(direction, t.second_side), from_corner = origin - t.corner,
         along = cross(from_corner, t.first_side);
    float facing = dot(t.first_side, across);
    vec3 found =
        vec3(dot(from_corner, across), dot(direction, along), dot(t.second_side, along)) / facing;
    if (min(found.x, found.y) >= -OVERLAP && found.x + found.y <= 1 + OVERLAP && found.z > 0 &&
        found.z < hit.distance) {
        ray_hit nearer = ray_hit(number, found.z, found.xy);
        bool is_cut =
            uses(FEATURE_SECTIONS) && (t.flags & TRIANGLE_CUTTABLE) != 0 &&
            is_cut_away(planes_passed(view.camera, proxy.origin + origin + direction * found.z));
        if (!is_cut && stops_ray(kind, nearer, t.flags, facing < 0, seed)) hit = nearer;
    }
}

// A visit is a node, below the high bits of the distance at which the ray enters it, so visits sort
// as integers. None is BVH_NONE.
const uint NODE_MASK = 2 * BVH_LEAF - 1;

// From 1 up to 2.
vec4 unpack_faces(uint bytes) {
    return uintBitsToFloat(uvec4(bytes << 15, bytes << 7, bytes >> 1, bytes >> 9) & 0x7F8000 |
                           0x3F800000);
}

// The words are a gpu_bvh_node's. Returns visits to the children that the ray enters, in order.
uvec4 enter_children(uvec4 a, uvec4 b, uvec4 c, uvec4 children, vec3 origin, vec3 inverse,
                     float reach) {
    vec3 scale = uintBitsToFloat(uvec3(b.w & 0xFFFF0000u, b.w << 16, c.w)) * inverse,
         offset = (uintBitsToFloat(a.xyz) - origin) * inverse - scale;
    bvec3 is_backward = lessThan(inverse, vec3(0));
    uvec3 near = mix(b.xyz, c.xyz, is_backward), far = mix(c.xyz, b.xyz, is_backward);
    vec4 enters = vec4(0), leaves = vec4(reach);
    [[unroll]] for (int axis = 0; axis < 3; axis++) {
        enters = max(enters, unpack_faces(near[axis]) * scale[axis] + offset[axis]);
        leaves = min(leaves, unpack_faces(far[axis]) * scale[axis] + offset[axis]);
    }
    uvec4 visits = mix(uvec4(BVH_NONE), floatBitsToUint(enters) << 1 & ~NODE_MASK | children,
                       lessThanEqual(enters, leaves * 1.00001));
    uvec2 low = min(visits.xy, visits.zw), high = max(visits.xy, visits.zw),
          middle = uvec2(max(low.x, low.y), min(high.x, high.y));
    return uvec4(min(low.x, low.y), min(middle.x, middle.y), max(middle.x, middle.y),
                 max(high.x, high.y));
}

// A ray on its way through the BVH.
struct traversal {
    uint kind, seed;
    vec3 origin, direction, inverse;
    ray_hit hit;
    uint visit; // the next, or BVH_NONE at the end
    int depth;  // of the stack
};

// Far deeper than any tree needs. A compiler would keep a short one in registers, and then go
// through all of them for each push.
const int STACK_SIZE = 112;
uint traversal_stack[STACK_SIZE];

// `origin` is in relative space. A `reach` of zero is no ray.
traversal start_traversal(uint kind, vec3 origin, vec3 direction, float reach, uint seed) {
    vec3 inverse = 1 / mix(direction, vec3(1e-18), lessThan(abs(direction), vec3(1e-18)));
    return traversal(kind, seed, origin - proxy.origin, direction, inverse,
                     ray_hit(BVH_NONE, reach, vec2(0)),
                     reach > 0 ? proxy.state.at[0].root : BVH_NONE, 0);
}

void visit_node(inout traversal it, bool takes_any_hit) {
    uint node = it.visit & NODE_MASK;
    // Read before the branch, so that a subgroup waits for memory once whatever its threads are at.
    uint64_t at = node < BVH_LEAF ? uint64_t(proxy.nodes) + 64 * node
                                  : uint64_t(proxy.triangles) + 48 * (node - BVH_LEAF);
    uvec4 a = read_word(at, 0), b = read_word(at, 1), c = read_word(at, 2),
          d = read_word(at, node < BVH_LEAF ? 3 : 2);
    it.visit = BVH_NONE;
    if (node < BVH_LEAF) {
        uvec4 visits = enter_children(a, b, c, d, it.origin, it.inverse, it.hit.distance);
        // A CPU branches for each thread's store, and predicts that best if all of them store.
        [[unroll]] for (int i = 3; i > 0; i--) {
            bool is_kept = visits[i] != BVH_NONE && it.depth + 1 < STACK_SIZE;
            if (is_kept || uses(FEATURE_ON_CPU)) traversal_stack[it.depth] = visits[i];
            it.depth += int(is_kept);
        }
        it.visit = visits.x;
    } else {
        try_triangle(it.kind, node - BVH_LEAF, triangle_from(a, b, c), it.origin, it.direction,
                     it.seed, it.hit);
        if (takes_any_hit && it.hit.triangle != BVH_NONE) it.depth = 0;
    }
    while (it.visit == BVH_NONE && it.depth > 0) {
        it.visit = traversal_stack[--it.depth];
        if (!takes_any_hit && (it.visit & ~NODE_MASK) >> 1 > floatBitsToUint(it.hit.distance))
            it.visit = BVH_NONE;
    }
}

ray_hit trace_ray(uint kind, vec3 origin, vec3 direction, float reach, uint seed) {
    traversal it = start_traversal(kind, origin, direction, reach, seed);
    while (it.visit != BVH_NONE) visit_node(it, kind >= RAY_SHADOW);
    return it.hit;
}

#endif
