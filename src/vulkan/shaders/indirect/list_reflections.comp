#version 460
// Lists the rays that reflections need. Glossy pixels are often scattered, and a subgroup takes as
// long for one ray as for all. Of two by two pixels, those that are rough share a ray, and each
// mirror has its own. A group's rays fill whole small groups, so they have the same company each
// time.
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/lists.glsl"
#include "common/workgroup.glsl"
#include "indirect/probes.glsl"
#include "indirect/reflection_requests.glsl"

shared uint first_group;

void main() {
    ivec2 corner = 2 * thread_pixel();
    uint rough = 0, mirrors = 0;
    [[unroll]] for (uint i = 0; i < 4; i++) {
        ivec2 pixel = pixel_of_quad(corner, i);
        uint index = pixel_index(pixel);
        if (all(lessThan(pixel, view.size)) && reflection_at(WEIGHT, index) != 0) {
            bool is_mirror = unpack_lobe(reflection_at(LOBE, index)).roughness < MIRRORLIKE;
            mirrors |= uint(is_mirror) << i, rough |= uint(!is_mirror) << i;
        }
    }
    uint total, at = group_prefix_sum(bitCount(mirrors) + uint(rough != 0), total),
                groups = divide_up(total, SMALL_GROUP);
    if (total == 0) return;
    if (index_in_group() == 0) {
        first_group = list_append(reflection_list(), groups).y;
        list_grow_dispatch(reflection_list(), first_group, first_group + groups);
    }
    barrier();
    uint first = first_group * SMALL_GROUP, spare = total + index_in_group();
    if (spare < groups * SMALL_GROUP) indirect.reflection_rays.at[first + spare] = 0;
    if (rough != 0) indirect.reflection_rays.at[first + at++] = pack_reflection_ray(corner, rough);
    for (; mirrors != 0; mirrors &= mirrors - 1)
        indirect.reflection_rays.at[first + at++] = pack_reflection_ray(corner, mirrors & -mirrors);
}
