// From a triangle in clip space to its pixels. A thread fills a small triangle itself, its subgroup
// helps with a middling one, and a large one is left for a later pass.
#ifndef RASTER_TRIANGLES_GLSL
#define RASTER_TRIANGLES_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/list_sizes.glsl"
#include "common/lists.glsl"
#include "common/math.glsl"
#include "raster/blocks.glsl"
#include "raster/clip.glsl"
#include "raster/fill.glsl"

const uint SMALL_SIDE = 8;

gpu_triangle triangle_of_thread(gpu_triangle own, uint thread) {
    return gpu_triangle(subgroupShuffle(own.a, thread), subgroupShuffle(own.b, thread),
                        subgroupShuffle(own.c, thread), subgroupShuffle(own.nearness, thread),
                        subgroupShuffle(own.id, thread), subgroupShuffle(own.flags, thread), 0);
}

ivec2 snap(vec3 p, out float nearness) {
    const float SUBPIXELS = 1 << SUBPIXEL_BITS;
    precise float inverse_w = 1 / clip_w(view.camera, p.z);
    precise vec2 spot = clamp(p.xy * inverse_w, -frame.clip_reach, frame.clip_reach);
    nearness = view.camera.orthographic != 0 ? 0 - p.z : inverse_w;
    precise vec2 fine = fma(spot, vec2(SUBPIXELS), view.camera.middle * SUBPIXELS);
    const int MIDDLE = int(GUARD_BAND) << SUBPIXEL_BITS; // of where corners can be
    return to_integers(roundEven(fine) - MIDDLE) + MIDDLE;
}

// False if it faces away or has no area.
bool snap_triangle(mat3 corners, uint id, uint flags, out gpu_triangle t) {
    t.a = snap(corners[0], t.nearness.x);
    t.b = snap(corners[1], t.nearness.y);
    t.c = snap(corners[2], t.nearness.z);
    t.id = id, t.flags = flags, t.first_block = 0;
    int64_t area = twice_area(t.a, t.b, t.c);
    if (area < 0) t = gpu_triangle(t.a, t.c, t.b, t.nearness.xzy, id, flags, 0);
    bool shows = (flags & (area > 0 ? SHOWS_CLOCKWISE : SHOWS_COUNTERCLOCKWISE)) != 0;
    if (has_raster_flag(flags, SHAPES_CAPS))
        t.flags ^= (area > 0 ? IS_BACK : 0) | (shows ? 0 : IS_CULLED);
    return area != 0 && (shows || has_raster_flag(flags, SHAPES_CAPS));
}

// False if there is no room, in which case the subgroup fills the triangle after all. That would
// take long for a huge one, so the list's second half is kept for those of more than a block.
bool defer_large(uint phase, gpu_triangle t, ivec2 first, ivec2 size) {
    uint list = LARGE_TRIANGLES + phase,
         room = frame.large_triangle_capacity >> int(max(size.x, size.y) <= BLOCK_SIZE);
    if (list_count(list) >= room || list_work(list) >= 1u << 30) return false;
    uint blocks = block_count(t, first, size);
    if (blocks == 0) return true;
    uvec2 at = list_append(list, blocks);
    if (at.x >= frame.large_triangle_capacity) return false;
    t.first_block = at.y;
    view.large_triangles.at[at.x] = t;
    if (frame_has(FRAME_HARDWARE_RASTER))
        atomicMax(dispatches.at[0].hardware_draws[phase].x, 3 * (at.x + 1));
    else
        list_grow_dispatch(list, groups_for_blocks(at.y), groups_for_blocks(at.y + blocks));
    return true;
}

// Its blocks lie on the grid of shadow pages, if there are any.
void fill_as_subgroup(gpu_triangle t) {
    const int SIDE = int(MAX_BLOCK);
    ivec2 first, size;
    triangle_box(t, first, size);
    ivec2 end = first + size, start = draws_pages() ? first & -SIDE : first;
    for (ivec2 corner = start; corner.y < end.y;) {
        ivec2 low = max(corner, first);
        block it;
        if (set_up_block(t, low, min(corner + SIDE, end) - low, it))
            fill_block(it, gl_SubgroupInvocationID, gl_SubgroupSize);
        corner.x += SIDE;
        if (corner.x >= end.x) corner = ivec2(start.x, corner.y + SIDE);
    }
}

// The whole subgroup calls this, with `present` false in threads that have no triangle.
void draw_triangle(uint phase, bool present, mat3 corners, uint id, uint flags) {
    gpu_triangle t;
    ivec2 first, size;
    present = snap_triangle(corners, id, flags, t) && present;
    triangle_box(t, first, size);
    present = present && min(size.x, size.y) > 0;
    if (draws_pages() && present && max(size.x, size.y) <= frame.large_span)
        present = block_count(t, first, size) > 0;
    int span = max(size.x, size.y), small = int(min(SMALL_SIDE, frame.large_span));
    if (present && size.x * size.y <= small * small) {
        fill_alone(t, first, size);
        present = false;
    }
    if (present && span > frame.large_span) present = !defer_large(phase, t, first, size);

    uvec4 waiting = subgroupBallot(present);
    while ((waiting.x | waiting.y) != 0)
        fill_as_subgroup(triangle_of_thread(t, take_first(waiting)));
}

void clip_and_draw(uint phase, bool present, mat3 corners, uint id, uint flags) {
    bool clipped = present && (needs_clipping(corners[0]) || needs_clipping(corners[1]) ||
                               needs_clipping(corners[2]));
    // It is clipped again for each piece, which is rare, so that no polygon is held while one is
    // filled.
    for (int i = 0, pieces = int(present); subgroupAny(i < pieces); i++) {
        mat3 piece = corners;
        [[dont_flatten]] if (clipped && i < pieces) {
            vec3 polygon[3 + CLIP_PLANES];
            pieces = clip_triangle(corners[0], corners[1], corners[2], polygon) - 2;
            piece = mat3(polygon[0], polygon[i + 1], polygon[i + 2]);
        }
        draw_triangle(phase, i < pieces, piece, id, flags);
    }
}

#endif
