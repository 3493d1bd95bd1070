// Items are cut into primitives, each set up by one thread for one tile. Positions on the screen
// count from the tile's corner, which keeps them precise.
#ifndef TRANSPARENCY_PRIMITIVES_GLSL
#define TRANSPARENCY_PRIMITIVES_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "culling/screen_bounds.glsl"
#include "materials/sprites.glsl"
#include "materials/surface.glsl"
#include "raster/segments.glsl"
#include "scene/billboards.glsl"
#include "scene/shapes.glsl"
#include "scene/transform_math.glsl"
#include "scene/transforms.glsl"
#include "transparency/bins.glsl"

const uint PRIMITIVE_TRIANGLE = 0, PRIMITIVE_LINE = 1, PRIMITIVE_BUBBLE = 2, PRIMITIVE_GLYPH = 3;
const uint NO_PIXELS = ~0u;

// Triangle: a, b and c weigh the corners as linear functions of the pixel; d is the corners' z.
// Quad:     a / c and b / c are its coordinates; d is its corner's z and what each side adds.
// Line:     a and b are its ends, as x, y and z; c.x is its width.
// Bubble:   a is its relative centre; c.x is its outline's width and c.y its radius.
// Glyph:    a is its corner, b its size, and c its texel and texture, zero for a rectangle.
struct primitive {
    vec3 a, b, c, d;
    uvec2 color;
    vec2 texture_size;
    float level; // see uniform_level
    uint id;
    uint extra; // a quad's sprite and frame; a glyph's depth; else whether it is on top
    uint kind;  // a quad, which its id gives away, has its size here instead
};

DEFINE_UNDEFINED(primitive)

// The tile's pixels within a box, packed.
uint pixels_between(vec2 low, vec2 high) {
    low = ceil(max(low, 0)), high = floor(min(high, TILE_SIZE - 1));
    return all(lessThanEqual(low, high)) ? pack_box(ivec4(low, high)) : NO_PIXELS;
}

// Exactly the negative for the triangle on the other side, so that no pixel is missed or doubled.
vec3 edge_function(vec3 from, vec3 to) {
    precise vec3 edge = from.yzx * to.zxy - from.zxy * to.yzx;
    return edge;
}

bool is_negative_all_over(vec3 edge) {
    return edge.z + TILE_SIZE * (max(edge.x, 0) + max(edge.y, 0)) < -abs(edge.x) - abs(edge.y);
}

uint set_up_triangle(inout primitive p, surface at, vec2 tile) {
    mat3 corners = corners_in_clip(view.camera, at);
    vec3 a = homogeneous(corners[0], true, tile), b = homogeneous(corners[1], true, tile),
         c = homogeneous(corners[2], true, tile);
    float turn = dot(a, cross(b - a, c - a));
    bool front = turn < 0 != is_mirrored(at.transform);
    if (turn == 0 || !(front || material_is(at, MATERIAL_DOUBLE_SIDED))) return NO_PIXELS;
    p.kind = PRIMITIVE_TRIANGLE;
    p.a = edge_function(b, c) * sign(turn), p.b = edge_function(c, a) * sign(turn),
    p.c = edge_function(a, b) * sign(turn);
    p.d = transpose(corners)[2];
    if (is_negative_all_over(p.a) || is_negative_all_over(p.b) || is_negative_all_over(p.c))
        return NO_PIXELS;
    if (min(a.z, min(b.z, c.z)) <= 0) return pixels_between(vec2(0), vec2(TILE_SIZE));
    a /= a.z, b /= b.z, c /= c.z;
    return pixels_between(min(a.xy, min(b.xy, c.xy)) - 0.01, max(a.xy, max(b.xy, c.xy)) + 0.01);
}

uint set_up_billboard(inout primitive p, uint index, vec2 tile) {
    billboard one;
    load_billboard(index, NOW, one);
    mat3 planes = quad_planes(one.quad, tile);
    p.kind = floatBitsToUint(one.size);
    p.a = planes[0], p.b = planes[1], p.c = planes[2];
    p.d = transpose(one.quad)[2];
    p.color = pack_halves(one.tint);
    p.extra = one.sprite | one.sheet_frame << 16;
    p.texture_size = sprite_texture_size(one.sprite);
    p.level = uniform_level(sprite_at(one.sprite), p.texture_size, planes);
    vec2 low = vec2(1e30), high = -low;
    [[unroll]] for (int i = 0; i < 4; i++) {
        vec3 corner = homogeneous(one.quad * vec3(1, i & 1, i >> 1), true, tile);
        if (corner.z <= 0) return pixels_between(vec2(0), vec2(TILE_SIZE));
        low = min(low, corner.xy / corner.z), high = max(high, corner.xy / corner.z);
    }
    return pixels_between(low - 0.01, high + 0.01);
}

// `ends` are in clip space. Every tile clips to the whole view, so that they agree on the line.
uint set_up_line(inout primitive p, mat2x3 ends, float width, vec2 tile) {
    float reach = line_reach(width);
    if (!clip_to_view(ends, reach)) return NO_PIXELS;
    vec2 middle = vec2(view.size - 1) / 2 - tile;
    p.kind = PRIMITIVE_LINE;
    p.a = vec3(ends[0].xy / clip_w(view.camera, ends[0].z) + middle, ends[0].z);
    p.b = vec3(ends[1].xy / clip_w(view.camera, ends[1].z) + middle, ends[1].z);
    p.c.x = width;
    vec2 along = p.b.xy - p.a.xy, to_middle = vec2(TILE_SIZE - 1) / 2 - p.a.xy;
    if (abs(determinant(mat2(along, to_middle))) > (0.71 * TILE_SIZE + reach) * length(along))
        return NO_PIXELS;
    return pixels_between(min(p.a.xy, p.b.xy) - reach, max(p.a.xy, p.b.xy) + reach);
}

uint set_up_mesh_primitive(inout primitive p, vec2 tile) {
    surface at = find_triangle(p.id, NOW);
    if (at.mesh.topology == TOPOLOGY_TRIANGLES) return set_up_triangle(p, at, tile);
    mat3 corners = corners_in_clip(view.camera, at);
    p.d = transpose(corners)[2];
    float width = stroke_width(at.material, at.mesh.topology);
    uint pixels = set_up_line(p, mat2x3(corners), width, tile);
    // The smallest point fills one pixel rather than fading over four.
    if (at.mesh.topology == TOPOLOGY_POINTS && width == 1) p.a.xy = p.b.xy = floor(p.a.xy + 0.5);
    return pixels;
}

uint set_up_shape_primitive(inout primitive p, uint index, uint part, uint parts, vec2 tile) {
    gpu_shape shape = load_shape(index);
    p.color = shape.color;
    p.extra = shape.on_top;
    if (shape.kind < SHAPE_BUBBLE) {
        mat4x3 to_clip = clip_from_shape(shape);
        mat2x3 ends = shape_segment(shape, part, parts);
        return set_up_line(
            p, mat2x3(transform_point(to_clip, ends[0]), transform_point(to_clip, ends[1])),
            shape.width, tile);
    }
    if (shape.kind == SHAPE_BUBBLE) {
        p.kind = PRIMITIVE_BUBBLE;
        p.a = relative_position(view.camera, shape.origin_high, shape.origin_low);
        p.c.xy = vec2(shape.width, shape.axis_x.x);
        screen_rect rect = shape_rect(shape);
        return pixels_between(rect.low - tile, rect.high - tile);
    }
    ivec2 corner;
    place_glyph(shape, corner, p.extra);
    p.kind = PRIMITIVE_GLYPH;
    p.a.xy = corner - tile, p.b = shape.axis_y,
    p.c = shape.kind == SHAPE_SCREEN_RECTANGLE ? vec3(0) : shape.axis_z;
    return pixels_between(p.a.xy, p.a.xy + p.b.xy - 1);
}

bool is_shape(uint item) {
    return uses(FEATURE_SHAPES) && item >= ITEM_SHAPE;
}

bool is_mesh(uint item) {
    return uses(FEATURE_BLENDED_MESHES) && item < ITEM_BILLBOARD;
}

// For what is not a shape.
bool is_quad(uint item) {
    return uses(FEATURE_BILLBOARDS) && !is_mesh(item);
}

uint primitive_count(uint item) {
    if (is_shape(item)) return shape_primitive_count(load_shape(item - ITEM_SHAPE));
    if (!is_mesh(item)) return 1;
    gpu_meshlet_instance part = instance_of(item);
    return frame.meshes.at[frame.objects.at[part.object].mesh]
        .meshlets.at[part.meshlet]
        .triangle_count;
}

// Returns the pixels that the primitive may cover. All primitives of a shape share its id.
uint set_up_primitive(out primitive p, uint item, uint part, uint parts, vec2 tile) {
    p = primitive(vec3(0), vec3(0), vec3(0), vec3(0), uvec2(0), vec2(0), NO_LEVEL,
                  is_mesh(item) ? item + part : item, 0, 0);
    if (is_mesh(item)) return set_up_mesh_primitive(p, tile);
    if (is_shape(item)) return set_up_shape_primitive(p, item - ITEM_SHAPE, part, parts, tile);
    return uses(FEATURE_BILLBOARDS) ? set_up_billboard(p, item - ITEM_BILLBOARD, tile) : NO_PIXELS;
}

#endif
