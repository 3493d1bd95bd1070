#version 460
// Turns a rectangle of a view's pixels into what a program, or a render target, is given.
#define ARGUMENT gpu_export job
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "output/labels.glsl"
#include "output/picture.glsl"

float device_depth(uint64_t depth_id) {
    vec2 range = job.nearness_range;
    float nearness =
        depth_id == 0 ? min(range.x, range.y) : clip_nearness(view.camera, metric_depth(depth_id));
    return clamp((nearness - range.x) / (range.y - range.x), 0, 1);
}

vec4 straight_color(uint index) {
    vec4 color = read_picture(index);
    return color.a > 0 ? vec4(color.rgb / color.a, color.a) : vec4(0);
}

void main() {
    uint i = thread_index();
    if (i >= job.count) return;
    ivec2 pixel = job.corner + ivec2((job.first + i) % job.width, (job.first + i) / job.width);
    uint in_picture = picture_index(pixel),
         index = pixel_index(min(ivec2((pixel + 0.5) * frame.render_scale), view.size - 1));
    uvec2_array pairs = uvec2_array(job.destination);
    float_array floats = float_array(job.destination);
    switch (job.kind) {
    case EXPORT_COLOR: job.destination.at[i] = view.picture.at[in_picture]; break;
    case EXPORT_DEPTH: floats.at[i] = metric_depth(view.visibility.at[index]); break;
    case EXPORT_DEVICE_DEPTH: floats.at[i] = device_depth(view.visibility.at[index]); break;
    case EXPORT_IDS: job.destination.at[i] = owner_of(view.visibility.at[index]); break;
    case EXPORT_NORMALS:
        for (int axis = 0; axis < 3; axis++)
            floats.at[3 * i + axis] = view.normals.at[3 * index + axis];
        break;
    case EXPORT_LINEAR: vec4_array(job.destination).at[i] = straight_color(in_picture); break;
    case EXPORT_TEXELS: pairs.at[i] = pack_halves(straight_color(in_picture)); break;
    case EXPORT_PREMULTIPLIED_TEXELS: pairs.at[i] = pack_halves(read_picture(in_picture)); break;
    default:
        uint owner = owner_of(view.pick_visibility.at[index]);
        pairs.at[i] = uvec2(owner, owner_generation(owner));
    }
}
