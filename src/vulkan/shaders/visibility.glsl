// Whether a box may show: against the view's edges, and against the depth pyramid.

#include "corners.glsl"

struct footprint {
    ivec2 low, high; // the pixel centres that it may cover; none if high < low
    uint depth;      // of its nearest point
};

const footprint OUT_OF_VIEW = footprint(ivec2(0), ivec2(-1), 0);

bool is_in_view(footprint print) {
    return all(lessThanEqual(print.low, print.high));
}

// `box` holds the half axes and the centre, in lens space.
bool is_beyond_plane(mat4x3 box, vec3 inward) {
    vec4 along = inward * box;
    return along.w + 1.001 * (abs(along.x) + abs(along.y) + abs(along.z)) < 0;
}

footprint footprint_across_near_plane(mat4x3 box, float margin) {
    vec2 reach = vec2(frame.size) / 2 + 2 + margin;
    if (is_beyond_plane(box, vec3(1, 0, reach.x)) || is_beyond_plane(box, vec3(-1, 0, reach.x)) ||
        is_beyond_plane(box, vec3(0, 1, reach.y)) || is_beyond_plane(box, vec3(0, -1, reach.y)))
        return OUT_OF_VIEW;
    return footprint(ivec2(0), frame.size - 1, ~0u);
}

// The box is grown by more than the rasteriser's rounding can move a corner, and by `margin` pixels
// on the screen. It comes nearer by twice that, as lines do.
footprint box_footprint(gpu_lens lens, mat4x3 to_lens, vec3 center, vec3 extent, float margin) {
    const float ROUNDING = 2e-6, SNAPPING = 1.0 / 128;
    mat4x3 box = mat4x3(to_lens[0] * extent.x, to_lens[1] * extent.y, to_lens[2] * extent.z,
                        transform_point(to_lens, center));
    vec3 bulk = abs(center) + extent;
    vec3 slack = ROUNDING * (abs(to_lens[0]) * bulk.x + abs(to_lens[1]) * bulk.y +
                             abs(to_lens[2]) * bulk.z + abs(to_lens[3]));
    float reach = abs(box[0].z) + abs(box[1].z) + abs(box[2].z) + slack.z;
    float nearest = pulled_nearer(lens, box[3].z - reach, 2 * margin);
    if (!(box[3].z + reach >= lens.near_clip)) return OUT_OF_VIEW;
    if (lens.orthographic == 0 && nearest < lens.near_clip)
        return footprint_across_near_plane(box, margin);

    vec2 low = vec2(1e30), high = -low;
    [[unroll]] for (int i = 0; i < 8; i++) {
        vec3 corner = box * vec4((ivec3(i, i >> 1, i >> 2) & 1) * 2 - 1, 1);
        vec2 spot = corner.xy / lens_w(lens, corner.z);
        low = min(low, spot);
        high = max(high, spot);
    }
    vec2 grown = slack.xy + (lens.orthographic != 0 ? vec2(0) : slack.z * vec2(frame.size));
    grown = grown / lens_w(lens, nearest) + SNAPPING + margin;
    low = clamp(low + lens.middle - grown, vec2(0), vec2(frame.size));
    high = clamp(high + lens.middle + grown, vec2(-1), vec2(frame.size - 1));
    uint depth = depth_from_nearness(lens_nearness(lens, nearest));
    return depth < lens.far_depth ? OUT_OF_VIEW
                                  : footprint(ivec2(ceil(low)), ivec2(floor(high)), depth);
}

// `center` is in lens space.
footprint sphere_footprint(vec3 center, float radius, float margin) {
    mat4x3 to_lens = mat4x3(frame.lens.scale, 0, 0, 0, frame.lens.scale, 0, 0, 0, 1, center);
    return box_footprint(frame.lens, to_lens, vec3(0), vec3(radius), margin);
}

ivec2 pyramid_size(uint level) {
    return ((frame.size - 1) >> (level + 1)) + 1;
}

// Looks at the finest level at which the footprint spans at most four texels each way.
bool is_behind_pyramid(footprint print) {
    ivec2 span = print.high - print.low;
    uint level = findMSB(max((max(span.x, span.y) + 2) / 3 - 1, 1));
    ivec2 low = print.low >> (level + 1), high = print.high >> (level + 1);
    uint width = pyramid_size(level).x;
    for (int y = low.y; y <= high.y; y++) {
        uint row = frame.pyramid_offsets[level] + y * width, farthest = ~0u;
        [[unroll]] for (int x = 0; x < 4; x++) {
            farthest = min(farthest, frame.pyramid.at[row + min(low.x + x, high.x)]);
        }
        if (farthest <= print.depth) return false;
    }
    return true;
}

bool is_large_on_screen(footprint print) {
    return any(greaterThan(8 * (print.high - print.low), frame.size));
}

// Lines and points reach past their corners.
float mesh_margin(gpu_mesh mesh) {
    return mesh.topology == TOPOLOGY_TRIANGLES ? 0 : 1.5;
}

// Whether a sphere's shadow may fall on anything that reads this map. `center` is in lens space.
bool may_shade_view(vec3 center, float radius) {
    const float TEXELS_READ_AROUND = 6;
    vec4 at = vec4(center.xy / frame.lens.scale, center.z, 1);
    radius += TEXELS_READ_AROUND / frame.lens.scale;
    float inside = 0;
    [[unroll]] for (uint i = 0; i < CASTER_BOUNDS; i++) {
        inside = min(inside, dot(at, frame.bounds[i]));
    }
    return inside >= -radius &&
           any(greaterThan(abs(at.xy - frame.served.xy) + radius, frame.served.zz));
}

// An object, as culling sees it.
struct subject {
    gpu_placement placement;
    gpu_mesh mesh;
    deformation how;
    uint flags;
};

subject load_subject(uint index) {
    gpu_object object = frame.objects.at[index];
    subject it;
    it.placement = load_placement(index);
    it.mesh = frame.meshes.at[object.mesh];
    it.how = object_deformation(object);
    it.flags = object_flags(object);
    return it;
}

const uint OUTSIDE = 0, HIDDEN = 1, VISIBLE = 2;

// In the early phase HIDDEN is only a guess from the last frame, which the late phase checks.
// With no last frame, the guess is that large things hide small ones.
uint test_box(uint phase, subject it, vec3 center, vec3 extent) {
    if (uses(FEATURE_CASTING) &&
        ((it.flags & MATERIAL_NO_SHADOW) != 0 || it.mesh.topology != TOPOLOGY_TRIANGLES))
        return OUTSIDE;
    if (!frame_has(FRAME_CULL_FRUSTUM)) return VISIBLE;
    gpu_lens lens = frame.cull_lens;
    mat4x3 to_lens = lens_from_object(lens, it.placement);
    if (uses(FEATURE_CASTING) && !may_shade_view(transform_point(to_lens, center),
                                                 length(extent) * largest_stretch(it.placement)))
        return OUTSIDE;
    footprint print = box_footprint(lens, to_lens, center, extent, mesh_margin(it.mesh));
    if (!is_in_view(print)) return OUTSIDE;
    if (!frame_has(FRAME_CULL_HIDDEN) ||
        (uses(FEATURE_OUTLINES) && (it.flags & MATERIAL_OUTLINED) != 0))
        return VISIBLE;
    if (phase == PHASE_EARLY) {
        bool large = is_large_on_screen(print);
        if (!frame_has(FRAME_HAS_PYRAMID)) return large ? VISIBLE : HIDDEN;
        lens = frame.pyramid_lens;
        print = box_footprint(lens, lens_from_object(lens, it.placement), center, extent, 0.5);
        if (!is_in_view(print)) return large ? VISIBLE : HIDDEN;
    }
    return is_behind_pyramid(print) ? HIDDEN : VISIBLE;
}
