// Caps. A pixel's ray passes from what is cut away into what is kept at one point at most, and the
// pixel shows a cap if that point is inside a solid.
//
// Rasterising adds up the winding number there (Rossignac, Megahed and Schneider, Interactive
// Inspection of Solids, 1992): behind the point, each back face of a solid counts one and each
// front face minus one. Objects' indices and their squares are summed likewise, which tells which
// one or two solids hold the point.
//
// Meshes that are open may make up a solid between them, as the faces of a CAD part do. They give a
// cap where the ray has entered more of them than it has left, and next meets a back face.
//
// `windings` has two words a pixel: the sums of indices, of solids and of open meshes, then that of
// squares. `caps` holds the nearest face behind the point that could close a solid, with the lowest
// bit of its depth set for a back face, until fill_caps.comp replaces that by the cap's texel of
// the visibility buffer, or by zero.
#ifndef ENGINEERING_CAPS_GLSL
#define ENGINEERING_CAPS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/visibility_buffer.glsl"
#include "engineering/sections.glsl"

const int INDEX_SUM_BITS = 36, WINDING_BITS = 14;

void count_fragment(ivec2 pixel, float z, uint id, uint passed, bool is_solid, bool is_back) {
    uint facing = planes_facing(pixel_ray(pixel)), index = pixel_index(pixel);
    bool is_behind =
        sections_are(SECTION_CUTAWAY) ? (facing & ~passed) != 0 : (facing & passed) == 0;
    if (facing == 0 || (is_solid && !is_behind)) return;
    uint64_t sign = is_back == is_solid ? 1ul : ~0ul;
    if (is_solid) {
        uint64_t object = instance_of(id).object;
        atomicAdd(view.windings.at[2 * index], sign * (1ul << INDEX_SUM_BITS | object));
        atomicAdd(view.windings.at[2 * index + 1], sign * object * object);
    } else if (!is_behind) {
        atomicAdd(view.windings.at[2 * index], sign << INDEX_SUM_BITS + WINDING_BITS);
    }
    if (!is_behind || (is_solid && !is_back)) return;
    // Where two parts touch, the ray leaves one before it enters the other.
    if (is_back) z -= 4 * cutting_margin(view.camera, z);
    uint depth = depth_from_nearness(clip_nearness(view.camera, z));
    atomicMax(view.caps.at[index], pack_depth_id(depth & ~1u | uint(is_back), id));
}

// Returns whether the pixel's ray passes into what is kept, at this distance and through this
// plane.
bool find_section(ivec2 pixel, out float z, out uint plane) {
    vec3 origin = pixel_origin(pixel), ray = pixel_ray(pixel);
    uint facing = planes_facing(ray);
    float order = sections_are(SECTION_CUTAWAY) ? -1 : 1;
    z = -1e30 * order, plane = 0;
    for (uint left = facing; left != 0; left &= left - 1) {
        uint i = findLSB(left);
        float crossing =
            -beyond_plane(view.camera, i, origin) / dot(sections.planes[i].normal, ray);
        if (crossing * order > z * order) z = crossing, plane = i;
    }
    return abs(z) < 1e30 && z >= view.camera.near_clip &&
           is_on_section(planes_passed(view.camera, origin + ray * z), facing);
}

bool is_cap(uint64_t depth_id, ivec2 pixel) {
    return sections_are(SECTION_CAPPED) && view.caps.at[pixel_index(pixel)] == depth_id;
}

#endif
