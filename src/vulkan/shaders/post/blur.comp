#version 460
// Makes one level of the blur chain from the level before. On the way back up, for bloom, it mixes
// the level after into it instead.
#pragma many_views(also)
#define ARGUMENT uint job // a level, plus BLUR_ flags
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "common/workgroup.glsl"
#include "culling/hiz.glsl"
#include "post/blur.glsl"

void main() {
    int level = int(job & 0xFF);
    ivec2 size = hiz_size(level), at = thread_pixel();
    if (any(greaterThanEqual(at, size))) return;
    uint64_t source =
        (job & BLUR_COMPOSED) != 0 ? uint64_t(view.composed) : uint64_t(view.radiance);
    vec4 sum = vec4(0);
    if ((job & BLUR_UPWARD) != 0) {
        const float WIDER = 0.7;
        sum = mix(blur_texel(find_blur_image(source, level), at),
                  blur_bilinear(source, level + 1, (at + 0.5) * (2 << level) - 0.5), WIDER);
    } else {
        const vec4 WEIGHTS = vec4(1, 3, 3, 1) / 8;
        blur_image finer = find_blur_image(source, level - 1);
        for (int y = 0; y < 4; y++) {
            [[unroll]] for (int x = 0; x < 4; x++) {
                sum += WEIGHTS[x] * WEIGHTS[y] * blur_texel(finer, 2 * at + ivec2(x, y) - 1);
            }
        }
    }
    view.blurs.at[frame.level_offsets[level] + at.y * size.x + at.x] = pack_halves(sum);
}
