// TAA: blending a sample with the view's history (Yang, Liu and Salvi, A Survey of Temporal
// Antialiasing Techniques, 2020).
//
// What is blended often moves apart from the opaque surfaces and the sky behind it, so each of the
// two is a layer with its own history. Beside a pixel's colour, history records what it showed. If
// that was something else, history is dropped. If not, it is clamped to the colours now nearby.
//
// History has the picture's size. A smaller view is upscaled by weighing where each sample lies.
#ifndef POST_TAA_GLSL
#define POST_TAA_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "output/labels.glsl"
#include "output/picture.glsl"
#include "post/motion_vectors.glsl"
#include "post/tonemap.glsl"

const int APRON = 2, SPAN = int(TILE_SIZE) + 2 * APRON;
const int TILE_LAYERS = IS_COMPILED_FOR(FEATURES_OF_TAA_LAYER) ? 2 : 1;

const vec4 UNSEEN = vec4(-1); // a colour that something in front hides
const float LEAST_SEEN = 0.002;

// Colours are premultiplied, in the display's range. Where nothing is blended, that layer is clear
// and has the depth of the base.
shared uint64_t tile_colors[TILE_LAYERS * SPAN * SPAN];
shared uint tile_depths[TILE_LAYERS * SPAN * SPAN];

// The first of the view's pixels that this group's tile of the picture is made from.
ivec2 tile_corner;

// One of the picture's pixels, and the view's sample that is nearest to it. Unless the view is
// upscaled, they are the same.
struct picture_pixel {
    ivec2 place, sampled;
    vec2 offset; // from the sample, in the view's pixels
};

vec2 render_scale() {
    return uses(FEATURE_UPSCALING) ? frame.render_scale : vec2(1);
}

// Without jitter.
vec2 spot_in_view(ivec2 place) {
    return (place + 0.5) * frame.render_scale - 0.5;
}

picture_pixel find_picture_pixel(ivec2 place) {
    if (!uses(FEATURE_UPSCALING)) return picture_pixel(place, place, vec2(0));
    vec2 spot = spot_in_view(place) - sample_jitter();
    ivec2 nearest = clamp(to_integers(floor(spot + 0.5)), ivec2(0), view.size - 1);
    return picture_pixel(place, nearest, spot - nearest);
}

bool is_blended(int layer) {
    return has_blended_layer() && layer == BLENDED;
}

// In one word, which lavapipe reads faster than two.
uint64_t pack_color(vec4 color) {
    return packUint2x32(uvec2(packHalf2x16(color.xy), packHalf2x16(color.zw)));
}

vec4 unpack_color(uint64_t bits) {
    return unpack_halves(unpackUint2x32(bits));
}

void store_in_tile(int layer, int place, vec4 color, uint depth) {
    tile_colors[layer * SPAN * SPAN + place] = pack_color(color);
    tile_depths[layer * SPAN * SPAN + place] = depth;
}

int place_in_tile(int layer, ivec2 pixel) {
    ivec2 within = min(pixel - tile_corner, int(TILE_SIZE) - 1) + APRON;
    return (layer * SPAN + within.y) * SPAN + within.x;
}

// The layer that turns `base` into `color`, and lets through `clear` of the light. Less of the base
// shows than that where the tone curve nears white.
vec4 layer_over(vec4 base, vec4 color, float clear) {
    float headroom = (3.001 - dot(color.rgb, vec3(1))) / (3.001 - dot(base.rgb, vec3(1)));
    float through = frame.tonemap == TONEMAP_LINEAR ? clear : clamp(headroom, 0, clear);
    return vec4(color.rgb - through * base.rgb, 1 - through);
}

// The colours of a sample and its eight neighbours.
struct neighborhood {
    vec4 own, low, high, mean;
    vec4 interpolated; // at the picture's pixel, if that is upscaled
};

neighborhood read_neighborhood(int layer, picture_pixel pixel) {
    const float SHARPNESS = 4;
    int own = place_in_tile(layer, pixel.sampled);
    neighborhood near = neighborhood(unpack_color(tile_colors[own]), vec4(brightest_shown()),
                                     vec4(-1), vec4(0), vec4(0));
    float seen = 0, total = 0;
    [[unroll]] for (int i = 0; i < 9; i++) {
        vec4 color = unpack_color(tile_colors[own + (i / 3 - 1) * SPAN + i % 3 - 1]);
        if (color.a < 0) continue;
        near.low = min(near.low, color), near.high = max(near.high, color);
        near.mean += color, seen++;
        if (!uses(FEATURE_UPSCALING)) continue;
        vec2 away = vec2(i % 3, i / 3) - 1 - pixel.offset;
        float weight = exp2(-SHARPNESS * dot(away, away));
        near.interpolated += weight * color, total += weight;
    }
    near.mean /= max(seen, 1), near.interpolated /= max(total, 1e-30);
    return near;
}

bool is_unseen(neighborhood near) {
    return near.high.a < 0;
}

// The surface whose motion a pixel follows.
struct motion_source {
    uint owner;
    float z;
    vec3 previous;   // the pixel and its z at the last draw
    float tolerance; // of that z
    float own_speed; // in pixels a draw, apart from the camera's
    bool changed;    // since the last draw
    bool at_edge;    // something far behind it shows nearby
    bool thin;       // it is under four pixels across
    bool glows;
};

uint clamped_index(ivec2 pixel) {
    return pixel_index(clamp(pixel, ivec2(0), view.size - 1));
}

// See weigh_for_motion.
bool glows_at(ivec2 pixel) {
    return (depth_of(frame.blended_visibility.at[clamped_index(pixel)]) & 1) != 0;
}

// An edge moves with its nearer side. Returns the offset to the nearest of nine pixels.
ivec2 find_nearest(int own, out uint farthest) {
    ivec2 offset = ivec2(0);
    uint nearest = farthest = tile_depths[own];
    [[unroll]] for (int i = 0; i < 9; i++) {
        uint depth = tile_depths[own + (i / 3 - 1) * SPAN + i % 3 - 1];
        if (depth > nearest) nearest = depth, offset = ivec2(i % 3, i / 3) - 1;
        farthest = min(farthest, depth);
    }
    return offset;
}

// How far behind `z` the nearer side is, of the two that are two pixels from the motion source
// along an axis. Toward the end of the apron there is room for only one pixel.
vec2 side_steps(int own, ivec2 offset, float z) {
    int at = own + offset.y * SPAN + offset.x;
    ivec2 before = min(APRON + offset, 2) * ivec2(1, SPAN),
          after = min(APRON - offset, 2) * ivec2(1, SPAN);
    return vec2(z_of_depth(max(tile_depths[at - before.x], tile_depths[at + after.x])),
                z_of_depth(max(tile_depths[at - before.y], tile_depths[at + after.y]))) -
           z;
}

motion_source find_motion_source(int layer, ivec2 pixel) {
    motion_source source;
    int own = place_in_tile(layer, pixel);
    uint farthest;
    ivec2 offset = find_nearest(own, farthest);
    if (is_blended(layer) && glows_at(pixel)) offset = ivec2(0);
    source.glows = is_blended(layer) && glows_at(pixel + offset);
    uint64_t depth_id = visibility_in_layer(layer, clamped_index(pixel + offset));
    source.owner = owner_of(depth_id);
    source.z = z_of_depth(depth_of(depth_id));
    source.changed = has_changed(source.owner);

    float pixel_size = pixel_size_at(source.z);
    vec2 steps = side_steps(own, offset, source.z);
    source.thin = max(steps.x, steps.y) > 2 * pixel_size;
    source.tolerance =
        4 * pixel_size + abs(source.z) / 8192 + (source.thin ? 0 : abs(steps.x) + abs(steps.y));
    source.at_edge = z_of_depth(farthest) - source.z > 4 * pixel_size;

    vec3 step = source.changed ? motion_back(source.owner, layer, clamped_index(pixel + offset),
                                             pixel, source.z)
                               : vec3(0);
    source.own_speed = length(step) / pixel_size;
    source.previous = reproject(view.camera, frame.previous_camera, vec3(pixel, source.z), step);
    return source;
}

// What a pixel of history showed.
struct history_texel {
    uint owner;
    float z;
    uint age;  // samples in it; zero is no history
    uint lock; // more draws for which a thin, still thing is kept while the samples miss it
    bool at_edge;
};

const uint MOST_AGE = 15, LOCK_DRAWS = 7;
const history_texel NO_HISTORY = history_texel(0, 0, 0, 0, false);

uint history_index(int layer, uint plane, ivec2 pixel) {
    return (layer * HISTORY_PLANES + plane) * frame.picture_size.x * frame.picture_size.y +
           picture_index(pixel);
}

history_texel read_history_texel(int layer, vec2 spot) {
    if (layer >= frame.previous_layers ||
        !all(lessThan(abs(spot - vec2(frame.picture_size - 1) / 2), vec2(frame.picture_size) / 2)))
        return NO_HISTORY;
    ivec2 nearest = min(to_integers(round(spot)), frame.picture_size - 1);
    uvec2 bits = unpackUint2x32(frame.history.at[history_index(layer, 1, nearest)]);
    return history_texel(bits.x, uintBitsToFloat(bits.y & ~0xFFu), bits.y & 15, bits.y >> 4 & 7,
                         (bits.y & 128) != 0);
}

void write_history(int layer, ivec2 pixel, vec4 color, history_texel kept) {
    // Rounded away from zero, so that the sky's z is still known for the sky's.
    uint z = floatBitsToUint(kept.z) + 0xFF & ~0xFFu;
    frame.next_history.at[history_index(layer, 0, pixel)] = pack_color(color);
    frame.next_history.at[history_index(layer, 1, pixel)] =
        packUint2x32(uvec2(kept.owner, z | kept.age | kept.lock << 4 | uint(kept.at_edge) << 7));
}

// Catmull-Rom, sharpened between pixels, since any blur adds up from frame to frame. Also gives the
// mean over three by three pixels.
vec4 read_history(int layer, vec2 spot, out vec4 mean) {
    ivec2 first = to_integers(floor(spot)) - 1;
    vec2 t = spot - (first + 1), sharpening = 0.08 * t * (1 - t),
         weights[4] = {t * (t * (1 - 0.5 * t) - 0.5) - sharpening,
                       1 + t * t * (1.5 * t - 2.5) + sharpening,
                       t * (0.5 + t * (2 - 1.5 * t)) + sharpening,
                       t * t * (0.5 * t - 0.5) - sharpening},
         box[4] = {(1 - t) / 3, vec2(1) / 3, vec2(1) / 3, t / 3};
    vec4 sum = mean = vec4(0);
    [[unroll]] for (int i = 0; i < 16; i++) {
        ivec2 at = clamp(first + ivec2(i % 4, i / 4), ivec2(0), frame.picture_size - 1);
        vec4 color = unpack_color(frame.history.at[history_index(layer, 0, at)]);
        sum += weights[i % 4].x * weights[i / 4].y * color;
        mean += box[i % 4].x * box[i / 4].y * color;
    }
    return sum;
}

// Decides what becomes of the history that `previous` describes: an age of zero drops it, and a
// lock keeps it from being clamped.
history_texel judge_history(history_texel previous, motion_source source, ivec2 pixel) {
    history_texel now = history_texel(source.owner, source.z, 0, 0, source.at_edge);
    if (previous.age == 0) return now;
    bool same_depth = abs(previous.z - source.previous.z) <= source.tolerance,
         history_changed =
             previous.owner == source.owner ? source.changed : has_changed(previous.owner);
    if (source.changed || history_changed) {
        if (same_depth && source.changed == history_changed) now.age = previous.age;
        return now;
    }
    // Between still things, jitter alone changes what an edge shows. Parallax tells that from one
    // thing coming out from behind another.
    vec3 moved_on = reproject(frame.previous_camera, view.camera,
                              vec3(source.previous.xy, previous.z), vec3(0));
    bool stays = distance(moved_on.xy, pixel) < 0.5;
    if (stays && previous.lock > 0 && !source.thin)
        return history_texel(previous.owner, moved_on.z, previous.age, previous.lock, true);
    if (same_depth || (stays && (previous.at_edge || source.at_edge))) now.age = previous.age;
    return now;
}

// The least share that the present sample gets. Each reprojection blurs history a little, which
// would dim what is small. Upscaling needs more samples, and at rest it takes their mean.
float least_present_share(motion_source source, ivec2 pixel) {
    const float MOVING_SAMPLES_KEPT = 5;
    if (uses(FEATURE_UPSCALING) && !frame_has(FRAME_IN_MOTION))
        return 1 / (MOVING_SAMPLES_KEPT + 1 + frame.sample_index);
    float speed = distance(source.previous.xy, pixel);
    float share = mix(0.07, 0.16, min(2 * speed, 1)) * render_scale().y;
    if (source.thin) share = mix(share, 0.5, smoothstep(0.25, 1.5, source.own_speed));
    return source.glows ? mix(share, 1, smoothstep(0, 1, max(speed, source.own_speed))) : share;
}

// Jitter moves the mean of nine pixels by at most a third of their range. More is a change of
// light or colour, such as a shadow that passes.
float shading_change(neighborhood near, vec4 previous_mean) {
    float range = max3(near.high.rgb - near.low.rgb);
    return smoothstep(0.2, 0.45,
                      render_scale().y * max3(abs(previous_mean.rgb - near.mean.rgb)) /
                          (range + 0.004));
}

// A sample counts for more the nearer it lies to the pixel's centre, and on average for 1.
float closeness(picture_pixel pixel) {
    const float SHARPNESS = 2.8, MEAN_AT_FULL_SIZE = 0.65;
    vec2 away = pixel.offset / frame.render_scale;
    return exp(-SHARPNESS * dot(away, away)) /
           min(frame.render_scale.x * frame.render_scale.y * PI / SHARPNESS, MEAN_AT_FULL_SIZE);
}

// The nearest sample sharpens a long history. A short one would show its blocks, and so takes the
// interpolated colour.
vec4 upscale(vec4 previous, neighborhood near, picture_pixel pixel, float share) {
    float weight = share * mix(closeness(pixel), 1, share);
    return mix(previous, mix(near.own, near.interpolated, share),
               weight / max(1 - share + weight, 1e-9));
}

// `weight` is what this sample counts for beside earlier ones.
vec4 blend_layer(int layer, picture_pixel pixel, neighborhood near, motion_source source,
                 float weight) {
    vec2 spot = uses(FEATURE_UPSCALING)
                    ? pixel.place + (source.previous.xy - pixel.sampled) / frame.render_scale
                    : source.previous.xy;
    history_texel kept = judge_history(read_history_texel(layer, spot), source, pixel.sampled);
    bool seen = near.own.a >= 0;
    vec4 color = uses(FEATURE_UPSCALING) ? near.interpolated : seen ? near.own : near.mean;
    // Clamping to one colour would leave nothing of history.
    if (kept.age > 0 && (kept.lock > 0 || near.low != near.high)) {
        vec4 previous_mean, previous = read_history(layer, spot, previous_mean);
        float share = max(kept.age < MOST_AGE ? 1.0 / (kept.age + 1) : 0,
                          least_present_share(source, pixel.sampled));
        if (kept.lock == 0) previous = clamp(previous, near.low, near.high);
        if (!kept.at_edge) share = max(share, shading_change(near, previous_mean));
        share = seen ? min(share * weight, 1) : 0;
        color = uses(FEATURE_UPSCALING) ? upscale(previous, near, pixel, share)
                                        : mix(previous, color, share);
    }
    kept.age = min(kept.age + uint(seen), MOST_AGE);
    kept.lock = source.thin && !source.changed ? LOCK_DRAWS : max(kept.lock, 1) - 1;
    write_history(layer, pixel.place, color, kept);
    return color;
}

// A sample of the layer below counts as far as it shows, or what is hidden would tint the edges.
void add_layer(int layer, bool is_in_tile, picture_pixel pixel, inout vec4 color,
               inout float weight) {
    bool is_blank = !is_in_tile;
    if (is_in_tile) {
        neighborhood near = read_neighborhood(layer, pixel);
        is_blank = is_unseen(near);
        if (!is_blank) {
            vec4 blended =
                blend_layer(layer, pixel, near, find_motion_source(layer, pixel.sampled), weight);
            color += (1 - color.a) * blended;
            weight = (1 - near.own.a) / max(1 - blended.a, LEAST_SEEN);
        }
    }
    if (is_blank) write_history(layer, pixel.place, vec4(0), NO_HISTORY);
}

// Returns the pixel's colour without the overlay, and writes its next history.
vec4 blend_with_history(picture_pixel pixel, int top_layer) {
    vec4 color = vec4(0);
    float weight = 1;
    [[unroll]] for (int i = 0; i < 2; i++) {
        int layer = BLENDED - i;
        if (layer == BASE || has_blended_layer())
            add_layer(layer, layer <= top_layer, pixel, color, weight);
    }
    return color;
}

#endif
