#version 460
// Lays one view's picture over another's, by its alpha.
#define ARGUMENT gpu_inset job
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "common/workgroup.glsl"
#include "output/picture.glsl"

void main() {
    uint i = thread_index();
    if (i >= job.source_size.x * job.source_size.y) return;
    ivec2 pixel = job.corner + ivec2(i % job.source_size.x, i / job.source_size.x);
    if (any(lessThan(pixel, ivec2(0))) || any(greaterThanEqual(pixel, job.destination_size)))
        return;
    uint index = pixel.y * job.destination_size.x + pixel.x, bytes = job.source.at[i];
    vec4 over = decode_pixel(bytes);
    if (over.a == 0) return;
    job.destination.at[index] =
        over.a == 1 ? bytes
                    : encode_pixel(over + (1 - over.a) * decode_pixel(job.destination.at[index]));
    if (uint64_t(job.linear_destination) == 0) return;
    if (uint64_t(job.linear_source) != 0) over = unpack_halves(job.linear_source.at[i]);
    job.linear_destination.at[index] =
        pack_halves(over + (1 - over.a) * unpack_halves(job.linear_destination.at[index]));
}
