#version 460
// Brings each decal into the view's space, and sets its bit in the cells that it may reach.
#pragma many_views(also)
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/workgroup.glsl"
#include "culling/screen_bounds.glsl"
#include "materials/decals.glsl"
#include "scene/transforms.glsl"

void mark_cells(uint number, screen_rect rect, uint marker) {
    ivec2 low = rect.low / int(DECAL_CELL_SIZE), size = rect.high / int(DECAL_CELL_SIZE) - low + 1;
    uint word = number / 32;
    for (uint i = marker; i < size.x * size.y; i += DECAL_MARKERS) {
        uint first = first_decal_word(low + ivec2(i % size.x, i / size.x));
        atomicOr(view.decal_masks.at[first + word / 32], 1u << word % 32);
        atomicOr(view.decal_masks.at[first + frame.decals.summary_words + word], 1u << number % 32);
    }
}

void main() {
    const float LEAST_PIXELS = 0.25;
    uint number = thread_index() / DECAL_MARKERS, marker = thread_index() % DECAL_MARKERS;
    if (number >= frame.decals.count) return;
    uint index = frame.decals.order.at[number];
    gpu_decal decal = frame.decals.records.at[index];
    if (decal.world != 0 && decal.world != view.world) return;
    mat3 unused;
    gpu_transform place = carried_transform(decal.place, decal.on_joint, unused);
    mat4x3 placed = relative_from_object(view.camera, place);
    screen_rect rect =
        box_rect(view.camera, clip_from_object(view.camera, place), vec3(0), vec3(1), 0);
    mat3 cofactors = cofactors_of(mat3(placed));
    float volume = dot(placed[0], cofactors[0]),
          pixels = 2 * length(placed[0] + placed[1]) * view.camera.pixels_per_meter;
    if (!is_in_view(rect) || volume == 0 ||
        pixels < LEAST_PIXELS * clip_w(view.camera, length(placed[3])))
        return;
    mark_cells(number, rect, marker);
    if (marker != 0) return;
    gpu_view_decal made;
    [[unroll]] for (int i = 0; i < 3; i++) made.rows[i] =
        vec4(cofactors[i], -dot(cofactors[i], placed[3])) / volume;
    made.index = index, made.layers = decal.layers, made.unused = 0;
    made.opacity = clamp(float(decal.end - frame.time) / decal.fade_ticks, 0, 1);
    view.decals.at[number] = made;
}
