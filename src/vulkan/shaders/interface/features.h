/* Shaders are specialised for the features that the scene and the view use. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_FEATURES_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_FEATURES_H

#define FEATURE_CUTOUTS (1u << 0)
#define FEATURE_MAPS (1u << 1)
#define FEATURE_LIGHTS (1u << 2)
#define FEATURE_TERRAIN (1u << 3)
#define FEATURE_MATERIAL_LAYERS (1u << 4)
#define FEATURE_BLENDED_MESHES (1u << 5) /* lines and points too */
#define FEATURE_BILLBOARDS (1u << 6)
#define FEATURE_LIT_SPRITES (1u << 7)
#define FEATURE_SHAPES (1u << 8)
#define FEATURE_SKINS (1u << 9)
#define FEATURE_MORPHS (1u << 10)
#define FEATURE_SOCKETS (1u << 11)
#define FEATURE_OVERRIDES (1u << 12)
#define FEATURE_EFFECTS (1u << 13) /* rim light and dissolving */
#define FEATURE_OUTLINES (1u << 14)
#define FEATURE_UNPICKABLE (1u << 15)
#define FEATURE_SPECULAR (1u << 16)
#define FEATURE_CLEARCOAT (1u << 17)
#define FEATURE_SHEEN (1u << 18)
#define FEATURE_TRANSMISSION (1u << 19)
#define FEATURE_IRIDESCENCE (1u << 20)
#define FEATURE_ANISOTROPY FEATURE_IRIDESCENCE /* too rare for a bit of its own */
#define FEATURE_PANORAMA (1u << 21)
#define FEATURE_SHADOW_CATCHERS (1u << 22)
/* The rest come from the view. */
#define FEATURE_INDIRECT_LIGHT (1u << 23)
#define FEATURE_GRID (1u << 24)
#define FEATURE_VIEW_MODES (1u << 25) /* any mode but shaded */
#define FEATURE_SHADOWS (1u << 26)
#define FEATURE_SHADOW_PASS (1u << 27) /* while drawing a shadow map */
#define FEATURE_TAA (1u << 28)
#define FEATURE_AVERAGING (1u << 29)   /* more than one sample */
#define FEATURE_OPAQUE_ONLY (1u << 30) /* what is opaque, so shade.comp composes the sample */
#define FEATURE_ON_CPU (1u << 31)      /* the same results, in ways that suit one */

#define FEATURES_OF_DEFORMING (FEATURE_SKINS | FEATURE_MORPHS)
#define FEATURES_OF_CORNERS (FEATURE_TERRAIN | FEATURES_OF_DEFORMING | FEATURE_SOCKETS)
#define FEATURES_OF_LIGHTING                                                                       \
    (FEATURE_LIGHTS | FEATURE_PANORAMA | FEATURE_SHADOWS | FEATURE_INDIRECT_LIGHT)
#define FEATURES_OF_EXTENSIONS                                                                     \
    (FEATURE_SPECULAR | FEATURE_CLEARCOAT | FEATURE_SHEEN | FEATURE_IRIDESCENCE)
#define FEATURES_OF_SHADING                                                                        \
    (FEATURES_OF_CORNERS | FEATURES_OF_LIGHTING | FEATURES_OF_EXTENSIONS | FEATURE_MAPS |          \
     FEATURE_MATERIAL_LAYERS | FEATURE_OVERRIDES | FEATURE_EFFECTS | FEATURE_VIEW_MODES)
#define FEATURES_OF_NORMALS                                                                        \
    (FEATURES_OF_CORNERS | FEATURE_MAPS | FEATURE_MATERIAL_LAYERS | FEATURE_OVERRIDES)
#define FEATURES_OF_TAA_LAYER (FEATURE_BLENDED_MESHES | FEATURE_BILLBOARDS) /* see taa.glsl */
#define FEATURES_OF_BLENDING (FEATURES_OF_TAA_LAYER | FEATURE_SHAPES)

/* For the leaner builds of shaders: see CMakeLists.txt. */
#define FEATURES_RARE                                                                              \
    (FEATURES_OF_EXTENSIONS | FEATURE_EFFECTS | FEATURE_VIEW_MODES | FEATURE_TRANSMISSION |        \
     FEATURE_SHADOW_CATCHERS | FEATURE_MATERIAL_LAYERS | FEATURE_MORPHS)

/* Only a lone view has these. */
#define FEATURES_OF_ONE_VIEW                                                                       \
    (FEATURE_SHAPES | FEATURE_OUTLINES | FEATURE_UNPICKABLE | FEATURE_GRID | FEATURE_VIEW_MODES |  \
     FEATURE_TAA | FEATURE_INDIRECT_LIGHT)

#endif
