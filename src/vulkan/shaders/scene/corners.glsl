// Where a meshlet's corners are, in object space. Rasterising and shading both ask here.
#ifndef SCENE_CORNERS_GLSL
#define SCENE_CORNERS_GLSL

#include "common/prelude.glsl"
#include "common/memory.glsl"

struct corner_source {
    uvec2 address;
    uvec2 patch_axes; // a terrain patch's right angle and step; the step is zero for other meshlets
};

uvec3 triangle_corners(uint triangle) {
    return uvec3(triangle, triangle >> 8, triangle >> 16) & 0xFF;
}

bool is_terrain(gpu_mesh mesh) {
    return uses(FEATURE_TERRAIN) && (mesh.flags & MESH_TERRAIN) != 0;
}

corner_source meshlet_corners(gpu_mesh mesh, gpu_meshlet meshlet) {
    uint64_t address = uint64_t(mesh.corners);
    if (is_terrain(mesh))
        return corner_source(unpackUint2x32(address),
                             uvec2(meshlet.first_corner, meshlet.patch_step));
    return corner_source(unpackUint2x32(address + 16ul * meshlet.first_corner), uvec2(0));
}

ivec2 signed_halves(uint bits) {
    return ivec2(bits << 16, bits) >> 16;
}

float terrain_height(uint64_t address, ivec2 last, ivec2 point) {
    return float_array(address + 16).at[point.y * (last.x + 1) + point.x];
}

// A terrain's vertex number is its column and row.
gpu_corner read_corner(corner_source source, uint index) {
    uint64_t address = packUint2x32(source.address);
    if (!uses(FEATURE_TERRAIN) || source.patch_axes.y == 0) {
        uvec4 fields = read_word(address, index);
        return gpu_corner(uintBitsToFloat(fields.xyz), fields.w);
    }
    gpu_terrain terrain = gpu_terrain_array(address).at[0];
    ivec2 along = signed_halves(source.patch_axes.y), across = ivec2(along.y, -along.x);
    ivec2 point =
        signed_halves(source.patch_axes.x) + along * int(index & 15) + across * int(index >> 4);
    point = clamp(point, ivec2(0), terrain.last);
    precise vec2 ground = (point - vec2(terrain.last) / 2) * terrain.spacing;
    return gpu_corner(vec3(ground.x, terrain_height(address, terrain.last, point), ground.y),
                      point.x | point.y << 16);
}

vec2 terrain_uv(gpu_mesh mesh, uint vertex) {
    return vec2(signed_halves(vertex)) / gpu_terrain_array(mesh.corners).at[0].last;
}

float smooth_height(uint64_t address, ivec2 last, vec2 point) {
    ivec2 cell = min(ivec2(point), last - 1);
    vec2 within = point - cell;
    return mix(mix(terrain_height(address, last, cell),
                   terrain_height(address, last, cell + ivec2(1, 0)), within.x),
               mix(terrain_height(address, last, cell + ivec2(0, 1)),
                   terrain_height(address, last, cell + 1), within.x),
               within.y);
}

// From the heights rather than the triangles, so that shading keeps its detail at every level.
vec3 terrain_normal(gpu_mesh mesh, vec2 uv, mat2 uv_derivatives) {
    uint64_t address = uint64_t(mesh.corners);
    gpu_terrain terrain = gpu_terrain_array(address).at[0];
    vec2 point = clamp(uv, 0, 1) * terrain.last;
    vec2 reach = clamp((abs(uv_derivatives[0]) + abs(uv_derivatives[1])) * terrain.last / 2, 1, 64);
    vec2 low = max(point - reach, 0), high = min(point + reach, terrain.last);
    vec2 rise = vec2(smooth_height(address, terrain.last, vec2(high.x, point.y)) -
                         smooth_height(address, terrain.last, vec2(low.x, point.y)),
                     smooth_height(address, terrain.last, vec2(point.x, high.y)) -
                         smooth_height(address, terrain.last, vec2(point.x, low.y)));
    vec2 slope = rise / ((high - low) * terrain.spacing);
    return normalize(vec3(-slope.x, 1, -slope.y));
}

#endif
