#version 460
// Finishes a sample that needs its neighbours: with bloom, and blended with earlier frames. The
// overlay of lines, text and grid goes on afterwards, so it stays crisp.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "surface.glsl"
#include "bins.glsl"
#include "billboards.glsl"
#include "blur.glsl"
#include "motion.glsl"
#include "finish.glsl"

const int SPAN = int(TILE_SIZE) + 2;
shared vec4 around[SPAN * SPAN]; // the scene without the overlay; negative where that hides it

vec4 read_scene(ivec2 pixel, out vec4 overlay) {
    overlay = unpack_halves(frame.overlay.at[pixel_index(pixel)]);
    vec4 light = unpack_halves(frame.composed.at[pixel_index(pixel)]);
    vec3 glare =
        frame.bloom > 0 ? frame.bloom * blur_bilinear(frame.composed, 0, pixel).rgb : vec3(0);
    return scene_color(vec4(light.rgb * (1 - frame.bloom), light.a), overlay.a, glare);
}

// Catmull-Rom, which unlike a linear filter does not blur a little more with each frame.
vec4 read_history(vec2 spot) {
    ivec2 first = ivec2(floor(spot)) - 1;
    vec2 t = spot - (first + 1),
         weights[4] = {t * (t * (1 - 0.5 * t) - 0.5), 1 + t * t * (1.5 * t - 2.5),
                       t * (0.5 + t * (2 - 1.5 * t)), t * t * (0.5 * t - 0.5)};
    vec4 sum = vec4(0);
    [[unroll]] for (int i = 0; i < 16; i++) {
        ivec2 at = clamp(first + ivec2(i % 4, i / 4), ivec2(0), frame.size - 1);
        sum +=
            weights[i % 4].x * weights[i / 4].y * unpack_halves(frame.history.at[pixel_index(at)]);
    }
    return sum;
}

// History is trusted only within the range of the present neighbourhood. An edge moves with its
// nearer side.
vec4 blend_with_history(ivec2 pixel, ivec2 own) {
    vec4 present = around[own.y * SPAN + own.x], low = vec4(1), high = vec4(0);
    ivec2 nearest = pixel;
    uint64_t nearest_key = frame.keys.at[pixel_index(pixel)];
    [[unroll]] for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1,
              other = clamp(pixel + offset, ivec2(0), frame.size - 1);
        vec4 color = around[(own.y + offset.y) * SPAN + own.x + offset.x];
        if (color.a >= 0) low = min(low, color), high = max(high, color);
        uint64_t key = frame.keys.at[pixel_index(other)];
        if (key > nearest_key) nearest_key = key, nearest = other;
    }
    if (present.a < 0) return low;
    if (!frame_has(FRAME_HAS_PAST)) return present;
    vec2 motion = pixel_motion(pixel, nearest, nearest_key), spot = pixel + motion;
    if (!all(lessThanEqual(abs(spot - vec2(frame.size - 1) / 2), vec2(frame.size) / 2)))
        return present;
    return mix(clamp(read_history(spot), low, high), present,
               mix(0.07, 0.14, min(length(motion) / 4, 1)));
}

void main() {
    const float SETTLED = 8; // samples from which the plain mean is the better picture
    ivec2 pixel = thread_pixel(), corner = (pixel & ~int(TILE_SIZE - 1)) - 1;
    vec4 overlay;
    for (int i = int(index_in_group()); uses(FEATURE_TEMPORAL) && i < around.length();
         i += int(GROUP_SIZE)) {
        vec4 scene = read_scene(clamp(corner + ivec2(i % SPAN, i / SPAN), ivec2(0), frame.size - 1),
                                overlay);
        around[i] = overlay.a < 0.998 ? scene / (1 - overlay.a) : vec4(-1);
    }
    barrier();
    if (any(greaterThanEqual(pixel, frame.size))) return;
    uint index = pixel_index(pixel);
    vec4 scene = read_scene(pixel, overlay), mean = accumulate(index, with_overlay(scene, overlay));
    if (uses(FEATURE_TEMPORAL)) {
        vec4 blended = blend_with_history(pixel, pixel - corner);
        frame.next_history.at[index] = pack_halves(blended);
        float settled = frame.sample_index + 1 == frame.sample_count && frame.sample_count > 1
                            ? 1
                            : min(frame.sample_index / SETTLED, 1);
        mean = mix(with_overlay(blended * (1 - overlay.a), overlay), mean, settled);
    }
    frame.picture.at[index] = encode_pixel(mean);
}
