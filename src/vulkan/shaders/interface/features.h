/* Shaders are specialised for the features that the scene and the view use. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_FEATURES_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_FEATURES_H

#ifdef VULKAN
#define FEATURE_BIT(number) (1ul << (number))
#else
#include <stdint.h>
typedef uint64_t feature_set;
#define FEATURE_BIT(number) ((feature_set)1 << (number))
#endif

#define NO_FEATURES (FEATURE_BIT(0) >> 1)
#define FEATURE_CUTOUTS FEATURE_BIT(0)
#define FEATURE_MAPS FEATURE_BIT(1)
#define FEATURE_LIGHTS FEATURE_BIT(2)
#define FEATURE_TERRAIN FEATURE_BIT(3)
#define FEATURE_MATERIAL_LAYERS FEATURE_BIT(4)
#define FEATURE_BLENDED_MESHES FEATURE_BIT(5) /* lines too, and points with holes */
#define FEATURE_BILLBOARDS FEATURE_BIT(6)
#define FEATURE_LIT_SPRITES FEATURE_BIT(7)
#define FEATURE_SHAPES FEATURE_BIT(8)
#define FEATURE_SKINS FEATURE_BIT(9)
#define FEATURE_MORPHS FEATURE_BIT(10)
#define FEATURE_SOCKETS FEATURE_BIT(11)
#define FEATURE_OVERRIDES FEATURE_BIT(12)
#define FEATURE_EFFECTS FEATURE_BIT(13) /* rim light and dissolving */
#define FEATURE_OUTLINES FEATURE_BIT(14)
#define FEATURE_UNPICKABLE FEATURE_BIT(15)
#define FEATURE_SPECULAR FEATURE_BIT(16)
#define FEATURE_CLEARCOAT FEATURE_BIT(17)
#define FEATURE_SHEEN FEATURE_BIT(18)
#define FEATURE_TRANSMISSION FEATURE_BIT(19)
#define FEATURE_IRIDESCENCE FEATURE_BIT(20)
#define FEATURE_ANISOTROPY FEATURE_BIT(38)
#define FEATURE_PANORAMA FEATURE_BIT(21)
#define FEATURE_SHADOW_CATCHERS FEATURE_BIT(22)
#define FEATURE_VERTEX_SHADERS FEATURE_BIT(32)
#define FEATURE_SURFACE_SHADERS FEATURE_BIT(33) /* and their light functions */
#define FEATURE_DECALS FEATURE_BIT(34)
#define FEATURE_PARTICLES FEATURE_BIT(35)
#define FEATURE_SPRITE_FADES FEATURE_BIT(39) /* soft_distance and no_fog */
#define FEATURE_HUD FEATURE_BIT(36)
#define FEATURE_TEXTURE_FEEDBACK FEATURE_BIT(40) /* once memory has run short */
#define FEATURE_POINTS FEATURE_BIT(44)
#define FEATURE_BLENDED_MAPS FEATURE_BIT(45)      /* a blended mesh may have a map */
#define FEATURE_DEMANDING_BLENDED FEATURE_BIT(47) /* or any of FEATURES_DEMANDING */
#define FEATURE_DEMANDING_OPAQUE FEATURE_BIT(48)  /* an opaque one may have any of those */
#define FEATURE_SPRITE_SHEETS FEATURE_BIT(49)     /* without it, small frames alias */
#define FEATURE_SPRITE_SHADERS FEATURE_BIT(50)
#define FEATURE_FOG FEATURE_BIT(51) /* only billboards do without it */
/* The rest come from the view. */
#define FEATURE_SECTIONS FEATURE_BIT(41)
#define FEATURE_EDGES FEATURE_BIT(42)
#define FEATURE_SCALARS FEATURE_BIT(43)
#define FEATURE_EFFECT_SHADERS FEATURE_BIT(37)
#define FEATURE_INDIRECT_LIGHT FEATURE_BIT(23)
#define FEATURE_GRID FEATURE_BIT(24)
#define FEATURE_VIEW_MODES FEATURE_BIT(25) /* any mode but shaded */
#define FEATURE_SHADOWS FEATURE_BIT(26)
#define FEATURE_SHADOW_PASS FEATURE_BIT(27) /* while drawing a shadow map */
#define FEATURE_TAA FEATURE_BIT(28)
#define FEATURE_UPSCALING FEATURE_BIT(46)
#define FEATURE_AVERAGING FEATURE_BIT(29) /* more than one sample */
#define FEATURE_OPAQUE_ONLY                                                                        \
    FEATURE_BIT(30)                    /* what is opaque, so shade.comp composes the sample        \
                                        */
#define FEATURE_ON_CPU FEATURE_BIT(31) /* the same results, in ways that suit one */

/* For what blends whatever its material is. */
#define FEATURES_OF_FORCED_BLENDING                                                                \
    (FEATURE_BLENDED_MESHES | FEATURE_BLENDED_MAPS | FEATURE_DEMANDING_BLENDED)

#define FEATURES_OF_POSING (FEATURE_SKINS | FEATURE_MORPHS)
#define FEATURES_OF_DEFORMING (FEATURES_OF_POSING | FEATURE_VERTEX_SHADERS)
#define FEATURES_OF_BILLBOARDS (FEATURE_BILLBOARDS | FEATURE_SOCKETS | FEATURE_VERTEX_SHADERS)
#define FEATURES_OF_CORNERS (FEATURE_TERRAIN | FEATURES_OF_DEFORMING | FEATURE_SOCKETS)
#define FEATURES_OF_LIGHTING                                                                       \
    (FEATURE_LIGHTS | FEATURE_PANORAMA | FEATURE_SHADOWS | FEATURE_INDIRECT_LIGHT)
#define FEATURES_OF_EXTENSIONS                                                                     \
    (FEATURE_SPECULAR | FEATURE_CLEARCOAT | FEATURE_SHEEN | FEATURE_IRIDESCENCE |                  \
     FEATURE_ANISOTROPY)
#define FEATURES_OF_SHADING                                                                        \
    (FEATURES_OF_CORNERS | FEATURES_OF_LIGHTING | FEATURES_OF_EXTENSIONS | FEATURE_MAPS |          \
     FEATURE_MATERIAL_LAYERS | FEATURE_OVERRIDES | FEATURE_EFFECTS | FEATURE_VIEW_MODES |          \
     FEATURE_SURFACE_SHADERS | FEATURE_DECALS | FEATURE_TEXTURE_FEEDBACK | FEATURE_SECTIONS |      \
     FEATURE_SCALARS | FEATURE_POINTS)
#define FEATURES_OF_NORMALS                                                                        \
    (FEATURES_OF_CORNERS | FEATURE_MAPS | FEATURE_MATERIAL_LAYERS | FEATURE_OVERRIDES |            \
     FEATURE_SURFACE_SHADERS | FEATURE_SECTIONS | FEATURE_POINTS)
#define FEATURES_OF_TAA_LAYER (FEATURE_BLENDED_MESHES | FEATURE_BILLBOARDS) /* see taa.glsl */
#define FEATURES_OF_BLENDING (FEATURES_OF_TAA_LAYER | FEATURE_SHAPES)

/* Materials that need these are shaded apart from the plain ones: see PART_PLAIN. */
#define FEATURES_DEMANDING (FEATURES_OF_EXTENSIONS | FEATURE_MATERIAL_LAYERS)

/* Only a lone view has these. */
#define FEATURES_OF_ONE_VIEW                                                                       \
    (FEATURE_SHAPES | FEATURE_OUTLINES | FEATURE_UNPICKABLE | FEATURE_GRID | FEATURE_VIEW_MODES |  \
     FEATURE_TAA | FEATURE_UPSCALING | FEATURE_INDIRECT_LIGHT | FEATURE_HUD |                      \
     FEATURE_EFFECT_SHADERS | FEATURE_EDGES)

#endif
