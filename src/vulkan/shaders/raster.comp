#version 460
// Rasterises the listed meshlets with a thread for each triangle, packed across meshlets so that
// tiny ones leave no thread idle. A thread fills a small triangle itself, its subgroup helps with a
// middling one, and a large one is left for a later pass.
#include "common.glsl"
#define GROUP_SIZE SMALL_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "surface.glsl"
#include "fill.glsl"
#include "clip.glsl"
#include "draws.glsl"

layout(push_constant) uniform arguments {
    uint phase;
};

const int SMALL_AREA = 40;
const uint SHOWS_CLOCKWISE = 1, SHOWS_COUNTERCLOCKWISE = 2, IS_CUTOUT = 4;

// One meshlet, held by one thread for its whole subgroup.
struct batch {
    mat4x3 to_lens;
    uvec2 triangles; // an address
    corner_source corners;
    uint first_id;
    uint flags;
};

batch load_batch(uint slot, out uint triangle_count) {
    gpu_slot part = frame.slots.at[slot];
    gpu_object object = frame.objects.at[part.object];
    gpu_placement placement = frame.placements.at[part.object];
    gpu_mesh mesh = frame.meshes.at[object.mesh];
    gpu_meshlet meshlet = mesh.meshlets.at[part.meshlet];
    uint material = frame.materials.at[object.material].flags;
    uint flags = is_mirrored(placement) ? SHOWS_CLOCKWISE : SHOWS_COUNTERCLOCKWISE;
    if ((material & MATERIAL_DOUBLE_SIDED) != 0) flags = SHOWS_CLOCKWISE | SHOWS_COUNTERCLOCKWISE;
    if ((material & MATERIAL_CUTOUT) != 0) flags |= IS_CUTOUT;
    triangle_count = meshlet.triangle_count;
    return batch(lens_from_object(frame.lens, placement),
                 unpackUint2x32(uint64_t(mesh.triangles) + 4ul * meshlet.first_triangle),
                 meshlet_corners(mesh, meshlet),
                 slot << MESHLET_TRIANGLE_BITS, flags);
}

corner_source corners_of_thread(corner_source own, uint thread) {
    own.address = subgroupShuffle(own.address, thread);
    if (uses(FEATURE_TERRAIN)) own.patch_axes = subgroupShuffle(own.patch_axes, thread);
    return own;
}

batch batch_of_thread(batch own, uint thread) {
    return batch(mat4x3(subgroupShuffle(own.to_lens[0], thread), subgroupShuffle(own.to_lens[1], thread),
                        subgroupShuffle(own.to_lens[2], thread), subgroupShuffle(own.to_lens[3], thread)),
                 subgroupShuffle(own.triangles, thread), corners_of_thread(own.corners, thread),
                 subgroupShuffle(own.first_id, thread), subgroupShuffle(own.flags, thread));
}

gpu_triangle triangle_of_thread(gpu_triangle own, uint thread) {
    return gpu_triangle(subgroupShuffle(own.a, thread), subgroupShuffle(own.b, thread),
                        subgroupShuffle(own.c, thread), subgroupShuffle(own.nearness, thread),
                        subgroupShuffle(own.id, thread),
                        uses(FEATURE_CUTOUTS) ? subgroupShuffle(own.cutout, thread) : 0, 0);
}

ivec2 snap(vec3 p, out float nearness) {
    const float SUBPIXELS = 1 << SUBPIXEL_BITS;
    precise float inverse_w = 1 / lens_w(frame.lens, p.z);
    precise vec2 spot = clamp(p.xy * inverse_w, -frame.clip_reach, frame.clip_reach);
    nearness = frame.lens.orthographic != 0 ? 0 - p.z : inverse_w;
    precise vec2 fine = fma(spot, vec2(SUBPIXELS), frame.lens.middle * SUBPIXELS);
    return ivec2(roundEven(fine));
}

// False if it faces away or has no area.
bool snap_triangle(mat3 corners, uint id, uint flags, out gpu_triangle t) {
    t.a = snap(corners[0], t.nearness.x);
    t.b = snap(corners[1], t.nearness.y);
    t.c = snap(corners[2], t.nearness.z);
    t.id = id, t.cutout = flags & IS_CUTOUT, t.first_block = 0;
    int64_t area = twice_area(t.a, t.b, t.c);
    if (area < 0) t = gpu_triangle(t.a, t.c, t.b, t.nearness.xzy, t.id, t.cutout, 0);
    return area != 0 && (flags & (area > 0 ? SHOWS_CLOCKWISE : SHOWS_COUNTERCLOCKWISE)) != 0;
}

// False if the list is full, in which case the subgroup fills the triangle after all.
bool defer_large(gpu_triangle t, ivec2 size) {
    uint list = LARGE_TRIANGLES + phase;
    if (list_work(list) >= 1u << 30) return false;
    ivec2 blocks = block_counts(size);
    uvec2 at = list_append(list, blocks.x * blocks.y);
    if (at.x >= LARGE_TRIANGLE_CAPACITY) return false;
    t.first_block = at.y;
    frame.large_triangles.at[at.x] = t;
    if (frame_has(FRAME_HARDWARE_RASTER)) atomicMax(counts.hardware_draws[phase].x, 3 * (at.x + 1));
    else list_grow_dispatch(list, at.y, at.y + blocks.x * blocks.y);
    return true;
}

void fill_as_subgroup(gpu_triangle t) {
    ivec2 first, size;
    triangle_box(t, first, size);
    for (ivec2 at = ivec2(0); at.y < size.y;) {
        fill_together(t, first + at, min(size - at, int(MAX_BLOCK)), gl_SubgroupInvocationID, gl_SubgroupSize);
        at.x += int(MAX_BLOCK);
        if (at.x >= size.x) at = ivec2(0, at.y + MAX_BLOCK);
    }
}

// The whole subgroup calls this, with `present` false in threads that have no triangle.
void draw_triangle(bool present, mat3 corners, uint id, uint flags) {
    gpu_triangle t;
    ivec2 first, size;
    present = snap_triangle(corners, id, flags, t) && present;
    triangle_box(t, first, size);
    present = present && min(size.x, size.y) > 0;
    int span = max(size.x, size.y);
    if (present && size.x * size.y <= SMALL_AREA && span <= frame.large_span) {
        fill_alone(t, first, size);
        present = false;
    }
    if (present && span > frame.large_span) present = !defer_large(t, size);

    uvec4 waiting = subgroupBallot(present);
    while ((waiting.x | waiting.y) != 0) {
        fill_as_subgroup(triangle_of_thread(t, take_first(waiting)));
    }
}

void draw_from_batch(bool present, batch from, uint triangle) {
    mat3 corners = mat3(0);
    int pieces = 0;
    bool clipped = false;
    if (present) {
        uvec3 indices = triangle_corners(uint_array(packUint2x32(from.triangles)).at[triangle]);
                [[unroll]] for (int i = 0; i < 3; i++) {
            gpu_corner corner = read_corner(from.corners, indices[i]);
            corners[i] = transform_point(from.to_lens, corner.position);
            clipped = needs_clipping(corners[i]) || clipped;
        }
        pieces = 1;
        [[dont_flatten]] if (clipped) pieces = clip_triangle(corners[0], corners[1], corners[2]) - 2;
    }
    for (int i = 0; subgroupAny(i < pieces); i++) {
        [[dont_flatten]] if (clipped && i < pieces) corners = mat3(polygon[0], polygon[i + 1], polygon[i + 2]);
        draw_triangle(i < pieces, corners, from.first_id + triangle, from.flags);
    }
}

// The thread whose run of triangles holds `index`, given where each thread's run starts.
uint find_owner(uint start, uint index, uint owners) {
    uint owner = 0;
    for (uint stride = owners > 1 ? 1u << findMSB(owners - 1) : 0; stride > 0; stride >>= 1)
        if (subgroupShuffle(start, owner + stride) <= index) owner += stride;
    return owner;
}

void main() {
    uint count = list_count(DRAWS + phase), groups = raster_groups(count);
    if (group_index() >= groups) return;
    uint subgroup = group_index() * gl_NumSubgroups + gl_SubgroupID;
    uint share = divide_up(count, groups * gl_NumSubgroups);
    uint draw = subgroup * share + gl_SubgroupInvocationID;

    batch own;
    uint triangles = 0;
    if (gl_SubgroupInvocationID < share && draw < count)
        own = load_batch(frame.draws.at[first_draw(phase) + draw], triangles);
    uint start = subgroupExclusiveAdd(triangles), total = subgroupAdd(triangles);
    if (subgroupElect() && total > 0) atomicAdd(counts.triangles_drawn, uint64_t(total));

    for (uint done = 0; done < total; done += gl_SubgroupSize) {
        uint index = done + gl_SubgroupInvocationID, owner = find_owner(start, index, share);
        draw_from_batch(index < total, batch_of_thread(own, owner), index - subgroupShuffle(start, owner));
    }
}
