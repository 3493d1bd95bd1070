#version 460
// Blurs the panorama by the GGX lobe of one roughness, seen head on. Each sample reads the mipmap
// that covers its share of the lobe (Krivanek and Colbert, 2008), so few samples leave no noise.
#define ARGUMENT gpu_prefilter job
#include "common.glsl"
#define GROUP_SIZE SMALL_GROUP
#include "groups.glsl"
#include "textures.glsl"
#include "panorama.glsl"

void main() {
    uint width = PREFILTERED_WIDTH >> job.level, texel = thread_index(),
         samples = 32u << 3 * job.level / 2;
    if (texel >= width * width / 2) return;
    vec3 normal =
        panorama_direction((vec2(texel % width, texel / width) + 0.5) / vec2(width, width / 2));
    // The first and last rows stand for the poles, so that a level floor gets one colour.
    if (texel < width || texel >= width * width / 2 - width) normal = vec3(0, sign(normal.y), 0);
    mat3 axes = axes_around(normal);
    float a2 = pow(float(job.level + 1) / PREFILTERED_LEVELS, 4 * PREFILTER_CURVE);
    vec4 sum = vec4(0);
    for (uint i = 0; i < samples; i++) {
        float along = (i + 0.5) / samples, around = 2 * PI * fract(i * 0.618034) - PI;
        float squared_height = (1 - along) / (1 + (a2 - 1) * along), n_l = 2 * squared_height - 1;
        if (n_l <= 0) break;
        float spread = squared_height * (a2 - 1) + 1, density = a2 / (4 * PI * spread * spread);
        vec3 to_light = axes * vec3(vec2(cos(around), sin(around)) * sqrt(1 - n_l * n_l), n_l);
        sum += n_l * vec4(read_panorama(PANORAMA_IMAGE, job.filtering, to_light,
                                        panorama_level(inversesqrt(density * samples))),
                          1);
    }
    job.destination.at[texel] = pack_halves(sum / sum.a);
}
