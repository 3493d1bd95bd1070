// Where in its clip a playback is.
#ifndef ANIMATION_PLAYBACK_GLSL
#define ANIMATION_PLAYBACK_GLSL

#include "common/prelude.glsl"
#include "common/time.glsl"
#include "scene/transforms.glsl"

uint playback_clip_number(gpu_playback playback) {
    return playback.clip_and_repeat & 0x3FFFFFFF;
}

gpu_clip playback_clip(gpu_playback playback) {
    return posing.clips.at[playback_clip_number(playback)];
}

// From 0 at the clip's start to 1 at its end.
float playback_progress(gpu_playback playback, int64_t time) {
    uint repeat = playback.clip_and_repeat >> 30;
    if (repeat == REPEAT_ONCE)
        return clamp(playback.phase + cycles_in(time - playback.start, playback.rate), 0, 1);
    // Early by half the keys' tolerance, lest rounding show the end in place of the start.
    const uint EARLY = uint(EARLY_KEY / 2 * 0x80000000u);
    uint phase = cycle_phase(time - playback.start, playback.rate) +
                 (uint(playback.phase * 0x40000000) << 1);
    if (repeat == REPEAT_PING_PONG) return float(min(phase, 0 - phase)) / 0x80000000u;
    return float(max((phase + EARLY) & 0x7FFFFFFF, EARLY) - EARLY) / 0x80000000u;
}

#endif
