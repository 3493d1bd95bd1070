/* Lets one header define a struct for both C and GLSL (with scalar block layout). */
#ifndef DIORAMA_BASE_SHADER_TYPES_H
#define DIORAMA_BASE_SHADER_TYPES_H

#ifdef VULKAN /* defined by the shader compiler */

#define GPU_STRUCT(name) struct name
#define GPU_POINTER(type) type##_array

/* Declares what GPU_POINTER(type) points to. Its items are `pointer.at[i]`. */
/* glslang claims the alignment for every member, so a vector must not straddle a multiple of it. */
#define GPU_ALIGNED_ARRAY(type, alignment)                                                         \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) buffer type##_array {     \
        type at[];                                                                                 \
    };

#else

#include <cglm/types.h>
#include <stdint.h>

typedef uint32_t uint;
typedef uint32_t uvec2[2];
typedef uint32_t uvec3[3];
typedef uint32_t uvec4[4];

/* cglm aligns vec4 to 16 bytes and GLSL's scalar layout to 4, so put them where both agree. */
#define GPU_STRUCT(name)                                                                           \
    typedef struct name name;                                                                      \
    struct name
#define GPU_POINTER(type) uint64_t
#define GPU_ALIGNED_ARRAY(type, alignment)

#endif

#define GPU_ARRAY(type) GPU_ALIGNED_ARRAY(type, 4)

#endif
