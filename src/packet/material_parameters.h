/* The floats of a material that shaders read as they are. A row here gets its parameter a default,
 * a check, animation, a place in captures, and a member of gpu_material. C and GLSL compile this
 * file. */
#ifndef DIORAMA_PACKET_MATERIAL_PARAMETERS_H
#define DIORAMA_PACKET_MATERIAL_PARAMETERS_H

/* X(type and name in shaders, member of dio_material_desc, range, what zero becomes) */
#define MATERIAL_PARAMETERS(X)                                                                     \
    X(vec4, color, color, NOT_NEGATIVE, 1)                                                         \
    X(vec3, emissive, emissive, NOT_NEGATIVE, 0)                                                   \
    X(float, metallic, metallic, ZERO_TO_ONE, 0)                                                   \
    X(float, roughness, roughness, ZERO_TO_ONE, 0)                                                 \
    X(float, normal_scale, normal_scale, ANY_FLOAT, 1)                                             \
    X(float, occlusion_strength, occlusion_strength, ZERO_TO_ONE, 1)                               \
    X(float, alpha_cutoff, alpha_cutoff, NOT_NEGATIVE, 0.5f)                                       \
    X(float, specular, specular.factor, ZERO_TO_ONE, 1)                                            \
    X(vec3, specular_color, specular.color, NOT_NEGATIVE, 1)                                       \
    X(float, ior, specular.ior, AT_LEAST_ONE, 1.5f)                                                \
    X(float, clearcoat, clearcoat.factor, ZERO_TO_ONE, 0)                                          \
    X(float, clearcoat_roughness, clearcoat.roughness, ZERO_TO_ONE, 0)                             \
    X(float, clearcoat_normal_scale, clearcoat.normal_scale, ANY_FLOAT, 1)                         \
    X(vec3, sheen_color, sheen.color, NOT_NEGATIVE, 0)                                             \
    X(float, sheen_roughness, sheen.roughness, ZERO_TO_ONE, 0)                                     \
    X(float, transmission, transmission.factor, ZERO_TO_ONE, 0)                                    \
    X(float, thickness, transmission.thickness, NOT_NEGATIVE, 0)                                   \
    X(float, dispersion, dispersion, NOT_NEGATIVE, 0)                                              \
    X(float, iridescence, iridescence.factor, ZERO_TO_ONE, 0)                                      \
    X(float, iridescence_ior, iridescence.ior, AT_LEAST_ONE, 1.3f)                                 \
    X(float, thinnest_film, iridescence.thickness_min, NOT_NEGATIVE, 0)                            \
    X(float, thickest_film, iridescence.thickness_max, NOT_NEGATIVE, 0)                            \
    X(float, anisotropy, anisotropy.strength, ZERO_TO_ONE, 0)                                      \
    X(float, point_size, point_size, STROKE_WIDTHS, 0)                                             \
    X(float, line_width, line_width, STROKE_WIDTHS, 0)

/* X(its MAP_ in shaders, member of dio_material_desc) */
#define MATERIAL_MAPS(X)                                                                           \
    X(COLOR, color_map)                                                                            \
    X(METAL_ROUGH, metal_rough_map)                                                                \
    X(NORMAL, normal_map)                                                                          \
    X(OCCLUSION, occlusion_map)                                                                    \
    X(EMISSIVE, emissive_map)                                                                      \
    X(LAYER_MASK, layer_mask)                                                                      \
    X(SPECULAR, specular.map)                                                                      \
    X(SPECULAR_COLOR, specular.color_map)                                                          \
    X(CLEARCOAT, clearcoat.map)                                                                    \
    X(CLEARCOAT_ROUGHNESS, clearcoat.roughness_map)                                                \
    X(CLEARCOAT_NORMAL, clearcoat.normal_map)                                                      \
    X(SHEEN_COLOR, sheen.color_map)                                                                \
    X(SHEEN_ROUGHNESS, sheen.roughness_map)                                                        \
    X(TRANSMISSION, transmission.map)                                                              \
    X(THICKNESS, transmission.thickness_map)                                                       \
    X(IRIDESCENCE, iridescence.map)                                                                \
    X(IRIDESCENCE_THICKNESS, iridescence.thickness_map)                                            \
    X(ANISOTROPY, anisotropy.map)

#endif
