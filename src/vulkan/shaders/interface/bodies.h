/* Rigid bodies, whose poses become transforms on the GPU. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_BODIES_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_BODIES_H

#include "vulkan/shaders/interface/scene.h"

/* Body from object. */
GPU_STRUCT(gpu_body_part) {
    vec3 origin, axis_x, axis_y, axis_z;
    uint object, generation, body;
};

GPU_ARRAY(gpu_body_part)

GPU_STRUCT(gpu_bodies_job) {
    GPU_POINTER(gpu_body_part) parts;
    GPU_POINTER(float) positions;
    GPU_POINTER(float) rotations;
    GPU_POINTER(gpu_object) objects;
    GPU_POINTER(gpu_transform) transforms;
    GPU_POINTER(gpu_transform) records; /* these two get an entry for each part */
    GPU_POINTER(uint) indices;
    uint part_count, position_stride, rotation_stride, w_first;
};

#endif
