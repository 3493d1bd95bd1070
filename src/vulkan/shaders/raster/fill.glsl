// Turning a snapped triangle into texels of the visibility buffer. Every rasteriser goes through
// here, so they agree exactly.
#ifndef RASTER_FILL_GLSL
#define RASTER_FILL_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/textures.glsl"
#include "common/visibility_buffer.glsl"
#include "engineering/caps.glsl"
#include "materials/effects.glsl"
#include "materials/material.glsl"
#include "materials/sprites.glsl"
#include "materials/surface.glsl"
#include "scene/billboards.glsl"
#include "scene/transforms.glsl"
#include "shadows/dirty_maps.glsl"

// These take the place of three bits for maps among an object's flags.
const uint SHOWS_CLOCKWISE = 1, SHOWS_COUNTERCLOCKWISE = 2, SHOWS_BOTH = 3, IS_BILLBOARD = 4;

// With sections, these take the place of flags that only shading reads. A triangle that shapes caps
// is rasterised even where it is culled for facing away.
const uint IS_CUT = MATERIAL_UNLIT, SHAPES_CAPS = MATERIAL_RIM, IS_SOLID = MATERIAL_GLOSSINESS,
           IS_BACK = MATERIAL_NO_SHADOW, IS_CULLED = MATERIAL_DOUBLE_SIDED;

bool has_raster_flag(uint flags, uint flag) {
    return uses(FEATURE_SECTIONS) && (flags & flag) != 0;
}

// The other bits for maps hold the slot of the dirty map that a triangle is drawn into.
uint with_slot(uint flags, uint slot) {
    return draws_pages() ? bitfieldInsert(flags, slot, 3, int(MAP_COUNT) - 3) : flags;
}

uint slot_of(uint flags) {
    return bitfieldExtract(flags, 3, int(MAP_COUNT) - 3);
}

gpu_camera raster_camera(uint flags) {
    if (draws_pages()) return dirty_camera(slot_of(flags));
    return view.camera;
}

const int SUBPIXEL_BITS = 8;

struct depth_plane {
    ivec2 anchor; // the farthest corner, which keeps the distance precise
    vec2 slope;
    float farthest, nearest;
};

int64_t twice_area(ivec2 a, ivec2 b, ivec2 c) {
    return int64_t(b.x - a.x) * int64_t(c.y - a.y) - int64_t(b.y - a.y) * int64_t(c.x - a.x);
}

depth_plane triangle_plane(gpu_triangle t) {
    precise vec2 rise = t.nearness.yz - t.nearness.x;
    precise vec2 slope = (rise.x * vec2(t.c.y - t.a.y, t.a.x - t.c.x) +
                          rise.y * vec2(t.a.y - t.b.y, t.b.x - t.a.x)) /
                         float(twice_area(t.a, t.b, t.c));
    float farthest = min3(t.nearness);
    ivec2 anchor = farthest == t.nearness.x ? t.a : farthest == t.nearness.y ? t.b : t.c;
    return depth_plane(anchor, slope, farthest, max3(t.nearness));
}

bool has_holes(uint flags) {
    return (flags & (uses(FEATURE_SHADOW_PASS) ? MATERIAL_CUTOUT | MATERIAL_BLENDED | IS_BILLBOARD
                                               : MATERIAL_CUTOUT)) != 0;
}

bool may_have_holes(uint flags) {
    return uses(FEATURE_CUTOUTS | FEATURE_BLENDED_MESHES | FEATURE_BILLBOARDS) && has_holes(flags);
}

bool is_billboard_triangle(uint flags) {
    return uses(FEATURE_BILLBOARDS) && (flags & IS_BILLBOARD) != 0;
}

// What finding a triangle's holes needs that is the same all over it.
struct hole_mask {
    mat3 planes; // of a billboard; or a mesh's corners in clip space
    surface at;
    gpu_sprite sprite;
    vec2 texture_size;
    float opacity;
    uint sheet_frame, index;
};

DEFINE_UNDEFINED(hole_mask)

hole_mask load_hole_mask(uint id, uint flags, ivec2 from) {
    hole_mask made = undefined_hole_mask();
    if (is_billboard_triangle(flags)) {
        billboard one;
        load_billboard(raster_camera(flags), id, NOW, one);
        made.planes = quad_planes(one.quad, from), made.opacity = one.tint.a,
        made.sheet_frame = one.sheet_frame, made.index = id;
        made.sprite = sprite_at(one.sprite), made.texture_size = sprite_texture_size(one.sprite);
    } else if (uses(FEATURE_CUTOUTS | FEATURE_BLENDED_MESHES) && has_holes(flags)) {
        made.at = find_triangle(id, NOW);
        made.planes = corners_in_clip(raster_camera(flags), made.at);
    }
    return made;
}

// It is turned toward the light, so no point of it has a place in the world but its pivot.
float shaded_billboard_alpha(hole_mask shape, vec2 uv, mat2 uv_steps, ivec2 pixel, float alpha) {
    vec3 origin = place_billboard(view.camera, shape.index, NOW).position;
    shading_point p = plain_point(origin, -view.camera.forward, vec3(1));
    p.alpha = alpha, p.normal = p.smooth_normal = p.to_eye;
    start_hook(shape.sprite.shader, 0, ITEM_BILLBOARD | shape.index, pixel, NOW);
    run_surface_shader(shape.sprite.shader, p,
                       surface_context(vec3(0), world_position(view.camera, origin), uv.xyxy,
                                       vec4(1, 1, 1, shape.opacity), vec4(0),
                                       vec4(view.camera.right, 1), uv_steps, uv_steps, mat2x3(0),
                                       mat2x3(0), 0, true));
    return p.alpha;
}

float billboard_mask_opacity(hole_mask shape, vec2 offset, ivec2 pixel) {
    vec3 weights = vec3(offset, 1) * shape.planes;
    vec2 uv = weights.xy / weights.z;
    lookup where = sheet_lookup(shape.sprite, shape.texture_size, shape.sheet_frame, uv,
                                quad_derivatives(shape.planes, uv, offset));
    bool is_shaded =
        uses(FEATURE_SURFACE_SHADERS) && shader_with(shape.sprite.shader, SHADER_SURFACE) != 0;
    float alpha = shape.opacity, level = is_shaded ? 0 : 1;
    if ((shape.sprite.flags & SPRITE_TEXTURED) != 0) {
        // One level with no anisotropy is plenty for a shadow, and far quicker.
        level = log2(texel_steps(where, shape.texture_size).x) / 2;
        alpha *= textureLod(lookup_sampler(where), where.uv, level).a;
    }
    if (is_shaded)
        alpha = shaded_billboard_alpha(shape, uv, quad_derivatives(shape.planes, uv, offset), pixel,
                                       alpha);
    return (shape.sprite.flags & SPRITE_CUTOUT) != 0 && level < 1
               ? step(shape.sprite.alpha_cutoff, alpha)
               : alpha;
}

bool is_hole(uint flags, ivec2 pixel, hole_mask shape, ivec2 offset) {
    if (is_billboard_triangle(flags))
        return billboard_mask_opacity(shape, offset, pixel) <= dither(pixel);
    if (!uses(FEATURE_CUTOUTS | FEATURE_BLENDED_MESHES)) return false;
    surface at = shape.at;
    find_barycentrics(shape.planes, at, pixel);
    read_attributes(at);
    return is_cut_out(at, pixel);
}

void count_overdraw(uint index) {
    if (uses(FEATURE_VIEW_MODES) && frame.mode == MODE_OVERDRAW)
        atomicAdd(view.outline_visibility.at[index], 1ul);
}

// Counts it toward the caps, and returns whether it is left to be seen.
bool cut_fragment(ivec2 pixel, uint depth, uint id, uint flags) {
    gpu_camera camera = raster_camera(flags);
    float z = distance_from_depth(depth, view.camera.orthographic != 0);
    vec3 clip = vec3((pixel - view.camera.middle) * clip_w(view.camera, z), z);
    uint passed = planes_passed(camera, relative_from_clip(camera, clip));
    if (!uses(FEATURE_SHADOW_PASS) && (flags & SHAPES_CAPS) != 0)
        count_fragment(pixel, z, id, passed, (flags & IS_SOLID) != 0, (flags & IS_BACK) != 0);
    return !is_cut_away(passed) && (flags & IS_CULLED) == 0;
}

// The pixel is `offset` from `from`, where the mask was loaded. `page` is its shadow page, if any.
void plot(ivec2 from, ivec2 offset, depth_plane plane, uint id, uint flags, hole_mask shape,
          uint page) {
    ivec2 pixel = from + offset;
    vec2 away = (pixel << SUBPIXEL_BITS) - plane.anchor;
    precise float nearness = fma(away.x, plane.slope.x, fma(away.y, plane.slope.y, plane.farthest));
    uint depth = depth_from_nearness(clamp(nearness, plane.farthest, plane.nearest)),
         index = draws_pages() ? texel_in_page(page, pixel) : pixel_index(pixel);
    if (has_raster_flag(flags, IS_CUT) && !cut_fragment(pixel, depth, id, flags)) return;
    if (depth < view.camera.far_depth) return;
    uint64_t depth_id = pack_depth_id(depth, id);
    count_overdraw(index);
    if (may_have_holes(flags)) {
        bool hidden = uses(FEATURE_SHADOW_PASS)
                          ? depth <= view.cast_depths.at[index]
                          : !is_outlined(flags) && depth_id < view.pick_visibility.at[index];
        if (hidden || is_hole(flags, pixel, shape, offset)) return;
    }
    if (uses(FEATURE_SHADOW_PASS))
        atomicMax(view.cast_depths.at[index], depth);
    else
        write_visibility(index, depth_id, flags);
}

// A pixel (x, y) from the origin is inside if start + x * across + y * down is nowhere negative.
struct edges {
    ivec3 start, across, down;
};

int edge_start(ivec2 from, ivec2 to, ivec2 origin) {
    bool top_or_left = to.y < from.y || (to.y == from.y && to.x > from.x);
    int64_t value = twice_area(from, to, origin << SUBPIXEL_BITS) - (top_or_left ? 0 : 1);
    // Within MAX_BLOCK pixels an edge changes by less than this, so the clamp keeps its sign.
    const int64_t FAR = 1 << 30;
    return int(clamp(value >> SUBPIXEL_BITS, -FAR, FAR));
}

edges triangle_edges(gpu_triangle t, ivec2 origin) {
    return edges(ivec3(edge_start(t.a, t.b, origin), edge_start(t.b, t.c, origin),
                       edge_start(t.c, t.a, origin)),
                 ivec3(t.a.y - t.b.y, t.b.y - t.c.y, t.c.y - t.a.y),
                 ivec3(t.b.x - t.a.x, t.c.x - t.b.x, t.a.x - t.c.x));
}

// The first pixel and the size of the part of the view that the triangle's box covers.
void triangle_box(gpu_triangle t, out ivec2 first, out ivec2 size) {
    first = max((min(t.a, min(t.b, t.c)) + (1 << SUBPIXEL_BITS) - 1) >> SUBPIXEL_BITS, 0);
    size = min((max(t.a, max(t.b, t.c)) >> SUBPIXEL_BITS) + 1, view.size) - first;
    if (!draws_pages()) return;
    ivec4 dirty = dirty_texels(slot_of(t.flags));
    size = min(first + size, dirty.zw + 1) - max(first, dirty.xy);
    first = max(first, dirty.xy);
}

bool is_inside(edges sides, ivec2 at) {
    ivec3 inside = sides.start + at.x * sides.across + at.y * sides.down;
    return (inside.x | inside.y | inside.z) >= 0;
}

ivec2 reading_position(uint index, int width) {
    int row = to_integers(vec2(floor((index + 0.5) * (1.0 / width)))).x;
    return ivec2(index - row * width, row);
}

ivec2 read_on(ivec2 at, ivec2 stride, int width) {
    at += stride;
    return at.x < width ? at : at + ivec2(-width, 1);
}

// For a box of at most 64 pixels. They are all tested first, so that the threads of a subgroup then
// plot in step.
void fill_alone(gpu_triangle t, ivec2 first, ivec2 size) {
    edges sides = triangle_edges(t, first);
    uint64_t bits = 0, bit = 1;
    for (ivec2 at = ivec2(0); at.y < size.y; at = read_on(at, ivec2(1, 0), size.x), bit += bit)
        bits |= is_inside(sides, at) ? bit : 0;
    if (bits == 0) return;
    depth_plane plane = triangle_plane(t);
    hole_mask shape = load_hole_mask(t.id, t.flags, first);
    uvec4 left = uvec4(unpackUint2x32(bits), 0, 0);
    ivec2 last_place = ivec2(-1);
    uint page = NO_PAGE;
    do {
        ivec2 offset = reading_position(take_first(left), size.x),
              place = first + offset >> PAGE_BITS;
        if (draws_pages() && place != last_place)
            page = dirty_page_number(slot_of(t.flags), last_place = place);
        if (!draws_pages() || page != NO_PAGE)
            plot(first, offset, plane, t.id, t.flags, shape, page);
    } while ((left.x | left.y) != 0);
}

#endif
