#version 460
// Shades the nearest opaque surface of each pixel, once.
#pragma many_views(also)
#pragma also_built_without(FEATURES_RARE | FEATURE_TERRAIN)
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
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
    add_backdrop(sum, pixel, depth_id != 0, as_halves(light).rgb);
    write_sum(sum, pixel_index(pixel));
    write_labels(pixel_index(pixel), depth_id);
}

void shade_pixel(ivec2 pixel, uint64_t depth_id) {
    vec4 light = vec4(0);
    if (depth_id != 0) {
        vec3 radiance = shade_surface(find_surface(id_of(depth_id), pixel), pixel, true).rgb;
        bool covers =
            uses(FEATURE_OUTLINES) && depth_id > view.outline_visibility.at[pixel_index(pixel)];
        light = vec4(radiance * frame.exposure, covers ? COVERS_OUTLINED : 1);
    }
    store_light(pixel, depth_id, light);
    if (IS_ONE_OF_MANY && frame_has(FRAME_CLEARS_VISIBILITY) && depth_id != 0)
        view.visibility.at[pixel_index(pixel)] = 0;
}

// On a CPU a thread has many pixels of a row, interleaved with its neighbours'. It does the empty
// ones first, so that no thread idles while another shades.
const int INTERLEAVED = 8;

// Returns a bit for each of the rest.
uint fill_empty_pixels(ivec2 pixel) {
    bool all_alike = uses(FEATURE_OPAQUE_ONLY) && !uses(FEATURE_GRID | FEATURE_AVERAGING) &&
                     !frame_has(FRAME_SKY | FRAME_POST) && !IS_ONE_OF_MANY &&
                     frame.tonemap != TONEMAP_LINEAR;
    uint background = encode_pixel(frame.background), covered = 0;
    for (uint bit = 1; bit != 0 && pixel.x < view.size.x; bit += bit, pixel.x += INTERLEAVED) {
        uint index = pixel_index(pixel);
        if (shown_depth_id(index) != 0)
            covered |= bit;
        else if (all_alike)
            view.picture.at[index] = background;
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

// Each texel is fetched while the pixel above is shaded.
void shade_column(ivec2 pixel) {
    const int EACH = IS_ONE_OF_MANY ? int(BATCH_PIXELS_EACH) : 1;
    pixel.y *= EACH;
    if (any(greaterThanEqual(pixel, view.size))) return;
    uint64_t next = shown_depth_id(pixel_index(pixel));
    [[dont_unroll]] for (int end = min(pixel.y + EACH, view.size.y); pixel.y < end; pixel.y++) {
        uint64_t depth_id = next;
        if (EACH > 1 && pixel.y + 1 < end) next = shown_depth_id(pixel_index(pixel + ivec2(0, 1)));
        shade_pixel(pixel, depth_id);
        if (EACH == 1) return;
    }
}

void main() {
    if (uses(FEATURE_ON_CPU))
        shade_row(thread_pixel());
    else
        shade_column(thread_pixel());
}
