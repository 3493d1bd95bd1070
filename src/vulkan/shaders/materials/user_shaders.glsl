// Calling users' shaders: see interface/hooks.h. The driver drops whatever is handed to them that
// none reads.
#ifndef MATERIALS_USER_SHADERS_GLSL
#define MATERIALS_USER_SHADERS_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "lighting/brdf.glsl"

#define shader_at(index) frame.shaders.at[index]

// The shader, or zero if it has none of these stages.
uint shader_with(uint shader, uint stages) {
    return shader != 0 && (shader_at(shader).flags & stages) != 0 ? shader : 0;
}

// `size` is that of the mesh or the billboard.
float shader_reach(uint shader, float size) {
    return shader_at(shader).reach >= 0 ? shader_at(shader).reach : size;
}

vec3 world_position(gpu_camera camera, vec3 relative) {
    return camera.eye_high + (camera.eye_low + relative);
}

void start_hook(uint shader, uint overrides, uint id, vec2 pixel, bool previous) {
    uint64_t parameters = 0;
    if (overrides != 0 && (frame.overrides.at[overrides].fields & OVERRIDES_PARAMETERS) != 0)
        parameters = uint64_t(frame.overrides) + uint64_t(OVERRIDE_SIZE) * overrides +
                     OVERRIDE_PARAMETERS_AT;
    hook_words[HOOK_RECORDS] = uvec4(unpackUint2x32(uint64_t(frame.shaders) + SHADER_SIZE * shader),
                                     unpackUint2x32(parameters));
    hook_words[HOOK_MOMENT] =
        uvec4(floatBitsToUint(previous ? frame.previous_shader_time : frame.shader_time), id,
              floatBitsToUint(pixel));
}

// What a shader gives may be anything, and must not spread through TAA and bloom.
vec4 get_finite_hook(int word) {
    vec4 value = get_hook(word);
    return mix(vec4(0), clamp(value, -1e30, 1e30), equal(value, value));
}

struct vertex_values {
    vec3 position, normal;
    vec4 custom;
};

// After start_hook. The vertex is held within `reach`, which is what culling has allowed for.
void run_vertex_shader(uint shader, inout vertex_values v, vec4 uvs, vec4 color,
                       mat4x3 world_from_mesh, float reach) {
    put_hook(HOOK_MESH_POSITION, vec4(v.position, 0));
    put_hook(HOOK_NORMAL, vec4(v.normal, 0));
    put_hook(HOOK_CUSTOM, v.custom);
    put_hook(HOOK_UVS, uvs);
    put_hook(HOOK_VERTEX_COLOR, color);
    put_hook(HOOK_ORIGIN, vec4(world_from_mesh[3], 0));
    [[unroll]] for (int i = 0; i < 3; i++) put_hook(HOOK_AXES + i, vec4(world_from_mesh[i], 0));
    hook_call_vertex = shader_at(shader).tag;
    v.position =
        clamp(get_finite_hook(HOOK_MESH_POSITION).xyz, v.position - reach, v.position + reach);
    v.normal = get_hook(HOOK_NORMAL).xyz;
    v.custom = get_hook(HOOK_CUSTOM);
}

// What a surface function is told beside its shading_point. Steps are from one pixel to the next.
struct surface_context {
    vec3 mesh_position, origin;
    vec4 uvs, vertex_color, custom, tangent;
    mat2 uv_steps, uv2_steps;
    mat2x3 position_steps, mesh_position_steps;
    float depth_behind;
    bool is_front;
};

void put_surface_values(shading_point p) {
    put_hook(HOOK_COLOR, vec4(p.color, p.alpha));
    put_hook(HOOK_NORMAL, vec4(p.normal, p.roughness));
    put_hook(HOOK_EMISSION, vec4(p.emission, p.metallic));
}

// After start_hook. It leaves the words ready for the same shader's light function.
void run_surface_shader(uint shader, inout shading_point p, surface_context at) {
    put_surface_values(p);
    put_hook(HOOK_THROUGH, vec4(p.occlusion, p.transmission, p.thickness, at.depth_behind));
    put_hook(HOOK_MESH_POSITION, vec4(at.mesh_position, 0));
    put_hook(HOOK_CUSTOM, at.custom);
    put_hook(HOOK_UVS, at.uvs);
    put_hook(HOOK_VERTEX_COLOR, at.vertex_color);
    put_hook(HOOK_ORIGIN, vec4(at.origin, 0));
    put_hook(HOOK_POSITION,
             vec4(world_position(view.camera, p.position), dot(p.position, view.camera.forward)));
    put_hook(HOOK_SMOOTH_NORMAL, vec4(p.smooth_normal, at.is_front));
    put_hook(HOOK_TO_EYE, vec4(p.to_eye, 0));
    put_hook(HOOK_TANGENT, at.tangent);
    put_hook(HOOK_UV_STEPS, vec4(at.uv_steps[0], at.uv_steps[1]) * frame.texture_footprint);
    put_hook(HOOK_UV2_STEPS, vec4(at.uv2_steps[0], at.uv2_steps[1]) * frame.texture_footprint);
    [[unroll]] for (int i = 0; i < 2; i++) {
        put_hook(HOOK_POSITION_STEPS + i, vec4(at.position_steps[i], 0) * frame.texture_footprint);
        put_hook(HOOK_MESH_POSITION_STEPS + i,
                 vec4(at.mesh_position_steps[i], 0) * frame.texture_footprint);
    }
    hook_call_surface = shader_at(shader).tag;
    vec4 color = max(get_finite_hook(HOOK_COLOR), 0), normal = get_finite_hook(HOOK_NORMAL),
         emission = max(get_finite_hook(HOOK_EMISSION), 0),
         through = max(get_finite_hook(HOOK_THROUGH), 0);
    p.color = color.rgb, p.alpha = min(color.a, 1);
    p.normal = unit_or(normal.xyz, p.normal), p.roughness = clamp(normal.w, 0, 1);
    p.emission = emission.rgb, p.metallic = min(emission.w, 1);
    p.occlusion = min(through.x, 1), p.transmission = min(through.y, 1), p.thickness = through.z;
    p.light_shader = shader_with(shader, SHADER_LIGHT);
}

bool has_light_shader(shading_point p) {
    return uses(FEATURE_SURFACE_SHADERS) && p.light_shader != 0;
}

vec3 run_light_shader(shading_point p, vec3 to_light, vec3 irradiance, float visibility) {
    put_surface_values(p);
    put_hook(HOOK_TO_LIGHT, vec4(to_light, visibility));
    put_hook(HOOK_LIGHT, vec4(irradiance, 0));
    hook_call_light = shader_at(p.light_shader).tag;
    return max(get_finite_hook(HOOK_LIGHT).rgb, 0);
}

#endif
