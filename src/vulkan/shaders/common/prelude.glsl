// What every shader has: its features, its argument, the frame and the view. A shader that takes an
// argument first declares it as ARGUMENT.
#ifndef COMMON_PRELUDE_GLSL
#define COMMON_PRELUDE_GLSL

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require

#include "vulkan/shaders/interface/frame.h"
#include "vulkan/shaders/interface/jobs.h"

layout(constant_id = 0) const uint LOW_FEATURES = 0;
layout(constant_id = 1) const uint HIGH_FEATURES = 0;

#ifdef ARGUMENT
layout(push_constant, scalar) uniform arguments {
    ARGUMENT;
};
#endif

layout(set = FRAME_SET, binding = 0, scalar) uniform frame_block {
    gpu_frame frame;
};

// A lone view is in the uniforms. Many views are a dispatch's third axis, or a draw's instances.
#if MANY_VIEWS
layout(set = FRAME_SET, binding = 1, scalar) restrict readonly buffer view_block {
    gpu_view all_views[];
};
#if defined(GL_FRAGMENT_SHADER)
layout(location = 2) flat in uint view_number;
#elif defined(GL_VERTEX_SHADER)
#define view_number uint(gl_InstanceIndex)
#else
#define view_number gl_WorkGroupID.z
#endif
#define view all_views[frame.first_view_record + view_number]
#define cull_camera view.camera
#else
#define view frame.first_view
#define cull_camera frame.culling_camera
#endif

#define counts view.counters.at[0]

const bool IS_ONE_OF_MANY = MANY_VIEWS != 0;

#ifndef ALWAYS_ON // features that cost too little to be worth more pipelines
#define ALWAYS_ON NO_FEATURES
#endif

// The first two tests are what lets the optimiser drop the code that this build leaves out. It can
// fold only 32 bits at a time.
bool uses_any(bool is_always_on, uint low, uint high) {
    if (is_always_on) return true;
    if ((low | high) == 0) return false;
    return (LOW_FEATURES & low | HIGH_FEATURES & high) != 0;
}

#define uses(features)                                                                             \
    uses_any(((features)&ALWAYS_ON) != 0, uint((features) & ~(LEFT_OUT)),                          \
             uint(((features) & ~(LEFT_OUT)) >> 32))

// For sizing arrays.
#define IS_COMPILED_FOR(features) ((LOW_FEATURES & uint(features)) != 0)

// The two kinds of shadow pass.
bool draws_batch_maps() {
    return IS_ONE_OF_MANY && uses(FEATURE_SHADOW_PASS);
}

bool draws_pages() {
    return !IS_ONE_OF_MANY && uses(FEATURE_SHADOW_PASS);
}

bool is_in_part(uint part, bool is_plain) {
    return part != (is_plain ? PART_REST : PART_PLAIN);
}

bool frame_has(uint flag) {
    return (frame.flags & flag) != 0;
}

#endif
