#version 460
// Shades the nearest opaque surface of each pixel, once.
#pragma many_views(also)
#define ARGUMENT gpu_split_job job
#define GROUP_SIZE (IS_ONE_OF_MANY ? SMALL_GROUP : LARGE_GROUP)
#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "engineering/cap_surface.glsl"
#include "lighting/shading.glsl"
#include "materials/surface.glsl"
#include "output/labels.glsl"
#include "output/picture.glsl"
#include "transparency/composite.glsl"

uint64_t shown_depth_id(uint index) {
    uint64_t depth_id = view.pick_visibility.at[index];
    if (uses(FEATURE_UNPICKABLE))
        view.visibility.at[index] = depth_id = nearer_depth_id(depth_id, view.visibility.at[index]);
    return depth_id;
}

void store_light(ivec2 pixel, uint64_t depth_id, vec4 light) {
    if (!uses(FEATURE_OPAQUE_ONLY)) {
        view.radiance.at[pixel_index(pixel)] = pack_halves(light);
        return;
    }
    blend_sum sum = NOTHING_BLENDED;
    if (uses(FEATURE_GRID)) place_grid(sum, pixel, depth_id);
    if (uses(FEATURE_EDGES)) sum.waiting_edge = frame.edge_texels.at[pixel_index(pixel)];
    add_backdrop(sum, pixel, depth_id != 0, as_halves(light).rgb);
    write_sum(sum, pixel_index(pixel));
    write_labels(pixel_index(pixel), depth_id);
}

bool is_plain(uint64_t depth_id) {
    if (depth_id == 0) return true;
    uint material = frame.objects.at[instance_of(id_of(depth_id)).object].material;
    return frame.materials.at[material].is_demanding == 0;
}

void shade_pixel(ivec2 pixel, uint64_t depth_id) {
    if (!IS_ONE_OF_MANY && job.part != PART_ALL && !is_in_part(job.part, is_plain(depth_id)))
        return;
    vec4 light = vec4(0);
    reflection_request request = NO_REQUEST;
    if (depth_id != 0) {
        surface at = find_shown_surface(depth_id, pixel);
        shading_point p = point_to_light(at, pixel, true);
        reflected_light reflected = reflect_all(p, pixel);
        vec3 radiance = surface_radiance(at, p, reflected, pixel).rgb;
        request = reflected.request;
        bool covers =
            uses(FEATURE_OUTLINES) && depth_id > view.outline_visibility.at[pixel_index(pixel)];
        light = vec4(radiance * frame.exposure, covers ? COVERS_OUTLINED : 1);
    }
    store_light(pixel, depth_id, light);
    if (uses(FEATURE_INDIRECT_LIGHT) && request.weight != vec3(0))
        request_reflection(pixel_index(pixel), request);
    if (IS_ONE_OF_MANY && frame_has(FRAME_CLEARS_VISIBILITY) && depth_id != 0)
        view.visibility.at[pixel_index(pixel)] = 0;
}

// Whether all empty pixels come out as the background colour.
bool has_plain_backdrop() {
    return uses(FEATURE_OPAQUE_ONLY) && !uses(FEATURE_GRID | FEATURE_EDGES | FEATURE_AVERAGING) &&
           !frame_has(FRAME_SKY | FRAME_POST) && frame.tonemap != TONEMAP_LINEAR;
}

void store_background(uint index, uint encoded) {
    view.picture.at[index] = encoded;
    write_labels(index, 0);
}

// On a CPU a thread has many pixels of a row, interleaved with its neighbours'. It does the empty
// ones first, so that no thread idles while another shades.
const int INTERLEAVED = 8;

// Returns a bit for each of the rest.
uint fill_empty_pixels(ivec2 pixel) {
    uint background = encode_pixel(frame.background), covered = 0;
    for (uint bit = 1; bit != 0 && pixel.x < view.size.x; bit += bit, pixel.x += INTERLEAVED) {
        uint index = pixel_index(pixel);
        if (shown_depth_id(index) != 0)
            covered |= bit;
        else if (has_plain_backdrop())
            store_background(index, background);
        else
            store_light(pixel, 0, vec4(0));
    }
    return covered;
}

void shade_row(ivec2 pixel) {
    pixel.x = (pixel.x & -INTERLEAVED) * int(CPU_PIXELS_EACH) + (pixel.x & (INTERLEAVED - 1));
    if (any(greaterThanEqual(pixel, view.size))) return;
    for (uint left = fill_empty_pixels(pixel); left != 0; left &= left - 1) {
        ivec2 covered = pixel + ivec2(INTERLEAVED * findLSB(left), 0);
        shade_pixel(covered, shown_depth_id(pixel_index(covered)));
    }
}

// A small group goes down a column of a batch's picture, and fetches each square of pixels while it
// shades the one before.
void shade_column() {
    const int SIDE = int(COLUMN_WIDTH), HEIGHT = int(COLUMN_HEIGHT);
    ivec2 pixel = ivec2(gl_WorkGroupID.xy) * ivec2(SIDE, HEIGHT) +
                  ivec2(index_in_group() % SIDE, index_in_group() / SIDE);
    if (any(greaterThanEqual(pixel, view.size))) return;
    uint64_t next = shown_depth_id(pixel_index(pixel));
    uint background = encode_pixel(frame.background);
    [[dont_unroll]] for (int end = min(pixel.y + HEIGHT, view.size.y); pixel.y < end;
                         pixel.y += SIDE) {
        uint64_t depth_id = next;
        if (pixel.y + SIDE < end) next = shown_depth_id(pixel_index(pixel + ivec2(0, SIDE)));
        if (has_plain_backdrop() && subgroupAll(depth_id == 0))
            store_background(pixel_index(pixel), background);
        else
            shade_pixel(pixel, depth_id);
    }
}

void main() {
    ivec2 pixel = thread_pixel();
    if (uses(FEATURE_ON_CPU))
        shade_row(pixel);
    else if (IS_ONE_OF_MANY)
        shade_column();
    else if (all(lessThan(pixel, view.size)))
        shade_pixel(pixel, shown_depth_id(pixel_index(pixel)));
}
