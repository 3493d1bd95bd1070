#version 460
// A thread takes an edge, judges from the triangles beside it whether it is a feature, and draws
// it. A texel of edge_texels holds the highest opacity there, as a float's bits, above its depth.
// As with debug lines there is no jitter, and composite.glsl lays them over the light.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/list_sizes.glsl"
#include "common/workgroup.glsl"
#include "engineering/edges.glsl"
#include "scene/members.glsl"

// What is the same for all of a group's lines.
struct line_rule {
    float opacity;
    bool is_cut;
    uint own_plane; // a bit for the one whose outline they are, or zero
};

// Its ends are pixels and z, with x and y swapped if it is steep, so that it runs along +x.
struct stroke {
    vec3 a, b;
    bool is_steep, is_turned_away;
};

// The four samples around a point of a surface reach at least as far away as it does.
bool is_hidden(vec2 spot, float z) {
    ivec2 first = to_integers(floor(spot - sample_jitter()));
    uint farthest = ~0u;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 pixel = clamp(first + ivec2(i & 1, i >> 1), ivec2(0), view.size - 1);
        farthest = min(farthest, shown_depth(pixel_index(pixel)));
    }
    z = pulled_nearer(view.camera, z, 1 + frame.lod_errors[counts.lod_step]);
    return depth_from_nearness(clip_nearness(view.camera, z)) < farthest;
}

bool is_kept(line_rule rule, vec2 spot, float z) {
    vec3 clip = vec3((spot - vec2(view.size - 1) / 2) * clip_w(view.camera, z), z);
    uint passed = planes_passed(view.camera, relative_from_clip(view.camera, clip));
    return rule.own_plane != 0 ? is_on_section(passed, rule.own_plane) : !is_cut_away(passed);
}

// Dashes follow the screen's axes, so that they run on from one short edge of a curve to the next.
float hidden_opacity(int column) {
    const float STRENGTH = 0.75, DASH = 0.6;
    if (style.hidden != HIDDEN_DASHED) return float(style.hidden != HIDDEN_REMOVED);
    float period = round(6 * max(style.width, 1.5));
    return fract((column + 0.5) / period) < DASH ? STRENGTH : 0;
}

void draw_column(line_rule rule, stroke line, int column) {
    float share = clamp((column - line.a.x) / max(line.b.x - line.a.x, 1e-6), 0, 1),
          z = z_along(line.a, line.b, share), opacity = rule.opacity;
    vec2 middle = mix(line.a.xy, line.b.xy, share), spot = line.is_steep ? middle.yx : middle;
    uint depth = depth_from_nearness(clip_nearness(view.camera, pulled_nearer(view.camera, z, 2)));
    if (depth < view.camera.far_depth || (rule.is_cut && !is_kept(rule, spot, z))) return;
    if (line.is_turned_away || is_hidden(spot, z)) opacity *= hidden_opacity(column);
    float reach = opacity > 0 ? sqrt(2.0) * line_reach(style.width) : -1;
    ivec2 rows = to_integers(vec2(ceil(middle.y - reach), floor(middle.y + reach)));
    for (int row = max(rows.x, 0); row <= min(rows.y, view.size[int(!line.is_steep)] - 1); row++) {
        ivec2 at = ivec2(column, row);
        float coverage =
            segment_coverage(line.a, line.b, style.width, at, nearest_share(line.a, line.b, at));
        if (coverage > 0)
            atomicMax(frame.edge_texels.at[pixel_index(line.is_steep ? at.yx : at)],
                      packUint2x32(uvec2(depth, floatBitsToUint(opacity * coverage))));
    }
}

ivec2 columns_of(stroke line) {
    float reach = line_reach(style.width);
    ivec2 columns = to_integers(vec2(ceil(line.a.x - reach), floor(line.b.x + reach)));
    return ivec2(max(columns.x, 0), min(columns.y, view.size[int(line.is_steep)] - 1));
}

stroke stroke_between(mat2x3 ends, bool is_turned_away) {
    vec2 middle = vec2(view.size - 1) / 2;
    vec3 a = vec3(ends[0].xy / clip_w(view.camera, ends[0].z) + middle, ends[0].z),
         b = vec3(ends[1].xy / clip_w(view.camera, ends[1].z) + middle, ends[1].z);
    bool is_steep = abs(b.y - a.y) > abs(b.x - a.x);
    if (is_steep) a = a.yxz, b = b.yxz;
    return stroke(a.x <= b.x ? a : b, a.x <= b.x ? b : a, is_steep, is_turned_away);
}

stroke stroke_of_thread(stroke own, uint thread) {
    return stroke(subgroupShuffle(own.a, thread), subgroupShuffle(own.b, thread),
                  subgroupShuffle(own.is_steep, thread),
                  subgroupShuffle(own.is_turned_away, thread));
}

// The whole subgroup calls this. Each thread draws its own line if that is short, and then they all
// draw each long one.
void draw_line(line_rule rule, bool present, vec3 from, vec3 to, bool is_turned_away) {
    const int SHORT = 12;
    mat2x3 ends =
        mat2x3(clip_from_relative(view.camera, from), clip_from_relative(view.camera, to));
    present = present && clip_to_view(ends, line_reach(style.width));
    stroke own = stroke_between(ends, is_turned_away), line = own;
    ivec2 columns = columns_of(own);
    bool is_long = present && columns.y - columns.x > SHORT;
    if (!present || is_long) columns = ivec2(0, -1);
    uvec4 waiting = subgroupBallot(is_long);
    for (int stride = 1;; stride = int(gl_SubgroupSize)) {
        for (int column = columns.x; column <= columns.y; column += stride)
            draw_column(rule, line, column);
        if ((waiting.x | waiting.y) == 0) break;
        line = stroke_of_thread(own, take_first(waiting));
        columns = columns_of(line) + ivec2(gl_SubgroupInvocationID, 0);
    }
}

// Of unit length, or zero for a sliver whose normal is mostly rounding.
vec3 face_normal(mat3 shape, vec3 first_side, vec3 second_side) {
    vec3 normal =
        cross(unit_or(without_size(mat3(shape * first_side, vec3(0), vec3(0)))[0], vec3(0)),
              unit_or(without_size(mat3(shape * second_side, vec3(0), vec3(0)))[0], vec3(0)));
    return length(normal) > 1e-5 ? normalize(normal) : vec3(0);
}

// `corners` are the edge's, in object space. It is turned away if both its triangles are.
bool is_feature(gpu_transform transform, mat4x3 corners, vec3 position, out bool is_turned_away) {
    const float EDGE_ON = 1e-4;
    mat3 shape = transform_shape(transform);
    vec3 along = corners[1] - corners[0], left = face_normal(shape, along, corners[2] - corners[0]),
         right = face_normal(shape, corners[3] - corners[0], along);
    vec3 ray = view.camera.orthographic != 0 ? view.camera.forward : unit_or(position, vec3(0));
    vec2 away = (ray * mat2x3(left, right)) * (is_mirrored(transform) ? -1 : 1);
    is_turned_away = min(away.x, away.y) > EDGE_ON;
    if (left == vec3(0) || right == vec3(0)) return false;
    return dot(left, right) < style.crease_cosine || away.x < -EDGE_ON != away.y < -EDGE_ON;
}

// A triangle that a plane cuts has just one side that runs from what is kept to what is not, and
// the thread of that edge finds the line across it. `corners` are relative.
bool find_outline(uint plane, mat4x3 corners, bool is_border, out vec3 from, out vec3 to) {
    vec4 beyond;
    [[unroll]] for (int i = 0; i < 4; i++) beyond[i] =
        beyond_plane(view.camera, plane, corners[i]) +
        cutting_margin(view.camera, dot(corners[i], view.camera.forward));
    bool takes_left = beyond.y > 0;
    if (!takes_left)
        corners = mat4x3(corners[1], corners[0], corners[3], corners[2]), beyond = beyond.yxwz;
    from = mix(corners[0], corners[1], beyond.x / (beyond.x - beyond.y));
    to = beyond.z > 0 ? mix(corners[0], corners[2], beyond.x / (beyond.x - beyond.z))
                      : mix(corners[2], corners[1], beyond.z / (beyond.z - beyond.y));
    return beyond.x <= 0 && beyond.y > 0 && (takes_left || !is_border);
}

// Then what faces away is hidden for certain, even behind a wall that is thinner than a pixel.
bool hides_own_back(culled_object it, posed_box box) {
    return (it.mesh.flags & MESH_SOLID) != 0 && (it.flags & MATERIAL_BLENDED) == 0 &&
           !(it.cut != UNCUT && sections_are(SECTION_HOLLOW)) && edges_rect(it, box).depth != ~0u;
}

void draw_edges(uint object, uint number) {
    culled_object it = load_culled_object(object);
    gpu_mesh mesh = it.mesh;
    posed_box box = mesh_box(it.how, mesh);
    uvec4 edge = mesh.edges.at[min(number, mesh.edge_count - 1)];
    mat4x3 local = mat4x3(0), placed = relative_from_object(view.camera, it.transform), corners;
    [[dont_unroll]] for (int i = 0; i < 4; i++, edge = edge.yzwx) local = mat4x3(
        local[1], local[2], local[3], deform_vertex(it.how, mesh.corners.at[edge.x]).position);
    [[unroll]] for (int i = 0; i < 4; i++) corners[i] = transform_point(placed, local[i]);

    bool is_border = edge.z == edge.w, is_turned_away;
    bool present = is_feature(it.transform, local, corners[0], is_turned_away) || is_border ||
                   style.draws_all != 0;
    is_turned_away = is_turned_away && hides_own_back(it, box);
    line_rule rule = line_rule(style.opacity * edges_strength(it, box), it.cut != UNCUT, 0);
    vec3 from = corners[0], to = corners[1];
    [[dont_unroll]] for (uint plane = 0;; plane++) {
        draw_line(rule, present && number < mesh.edge_count, from, to, is_turned_away);
        if (!rule.is_cut || plane >= sections.count) break;
        present = find_outline(plane, corners, is_border, from, to);
        rule.own_plane = 1u << plane, is_turned_away = false;
    }
}

void main() {
    uint count = list_count(EDGE_OBJECTS), entry;
    for (uint work = group_index(); work < list_work(EDGE_OBJECTS); work += group_count()) {
        SEARCH_LIST(entry, count, work, view.expansions.at[probe].first_work)
        gpu_expansion listed = view.expansions.at[entry];
        draw_edges(seen_object(listed.member),
                   (work - listed.first_work) * GROUP_SIZE + index_in_group());
    }
}
