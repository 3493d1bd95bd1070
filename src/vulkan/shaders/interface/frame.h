/* What is the same for all the views that are drawn together, during one sample. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_FRAME_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_FRAME_H

#include "vulkan/shaders/interface/animation.h"
#include "vulkan/shaders/interface/engineering.h"
#include "vulkan/shaders/interface/features.h"
#include "vulkan/shaders/interface/grid.h"
#include "vulkan/shaders/interface/hud.h"
#include "vulkan/shaders/interface/indirect_light.h"
#include "vulkan/shaders/interface/materials.h"
#include "vulkan/shaders/interface/particles.h"
#include "vulkan/shaders/interface/shadow_pages.h"
#include "vulkan/shaders/interface/sky.h"
#include "vulkan/shaders/interface/transparency.h"
#include "vulkan/shaders/interface/view.h"

#define HISTORY_PLANES 2u /* for each layer: its colours, then what they showed */

#define MODE_WIREFRAME 1u
#define MODE_NORMALS 2u
#define MODE_IDS 3u
#define MODE_DEPTH 4u
#define MODE_LOD 5u
#define MODE_OVERDRAW 6u
#define MODE_DRAWING 7u

/* The alpha of a pixel's light where it hides an outlined object. Otherwise 1, or 0 if empty. */
#define COVERS_OUTLINED 2.0f

#define TONEMAP_NEUTRAL 0u
#define TONEMAP_ACES 1u
#define TONEMAP_LINEAR 3u

#define FRAME_CULL_FRUSTUM 0x1u
#define FRAME_CULL_HIDDEN 0x2u
#define FRAME_CULL_BLENDED 0x4u
#define FRAME_HAS_HIZ 0x8u    /* from an earlier frame */
#define FRAME_IN_MOTION 0x10u /* a temporal sample that is no part of a still */
#define FRAME_HAS_OBJECTS                                                                          \
    0x20u /* else nothing has cleared the visibility buffer or written the light */
#define FRAME_HARDWARE_RASTER 0x40u
#define FRAME_SKY 0x80u
#define FRAME_SSAO 0x100u
#define FRAME_POST 0x200u          /* bloom.comp or taa.comp finishes the sample */
#define FRAME_WRITES_DEPTHS 0x400u /* this sample fills in a batch's depths */
#define FRAME_WRITES_IDS 0x800u
#define FRAME_CLEARS_VISIBILITY 0x1000u /* as it shades, since no later pass reads it */

/* Seconds after which users' shaders see the time start again, lest a float grow too coarse. */
#define SHADER_TIME_PERIOD 3600

#define BLUR_LEVELS 7u
#define ROUGH_GLASS_BLUR 0.15f /* at most, as a share of the view's height */
#define BLUR_COMPOSED 0x100u   /* rather than the opaque light */
#define BLUR_UPWARD 0x200u

/* What automatic exposure has come to. */
GPU_STRUCT(gpu_exposure) {
    float scale; /* for gpu_frame.exposure */
    float stops; /* its own part of that */
};

GPU_ALIGNED_ARRAY(gpu_exposure, 8)

GPU_STRUCT(gpu_frame) {
    vec4 background; /* premultiplied; used without FRAME_SKY */
    vec4 lod_errors; /* pixels allowed, by LOD step */

    /* The lone view; or for many views, what they start from: see prepare_views.comp. */
    gpu_view first_view;
    gpu_view_strides strides;
    GPU_POINTER(gpu_view) views;

    /* For a lone view. */
    gpu_camera culling_camera;  /* its own, unless culling is frozen */
    gpu_camera hiz_camera;      /* that the Hi-Z pyramid was built with */
    gpu_camera previous_camera; /* of the last draw */
    gpu_table_history previous_transforms, previous_billboards;
    GPU_POINTER(uint64_t) blended_visibility; /* see write_taa_layer */
    GPU_POINTER(uvec4) backdrops;
    GPU_POINTER(uvec2) own_motions; /* see own_motion.comp */
    GPU_POINTER(uint64_t) history;
    GPU_POINTER(uint64_t) next_history;
    GPU_POINTER(gpu_exposure) adapted_exposure;
    GPU_POINTER(uvec2) blended_ranges; /* see blended_ranges.glsl */
    GPU_POINTER(uint64_t) edge_texels; /* see draw_edges.comp */
    gpu_paging shadow_pages;
    gpu_proxy proxy_scene;
    gpu_indirect indirect_light;

    /* For a batch: see fit_batch_maps.comp. */
    GPU_POINTER(gpu_shadow_map) shared_map;
    GPU_POINTER(uint) shared_depths;

    GPU_POINTER(gpu_transform) transforms;
    GPU_POINTER(gpu_object) objects;
    GPU_POINTER(gpu_mesh) meshes;
    GPU_POINTER(gpu_material) materials;
    GPU_POINTER(gpu_light) lights;
    GPU_POINTER(gpu_override) overrides;
    GPU_POINTER(gpu_shader) shaders;
    gpu_decals decals;
    gpu_particles particles;
    GPU_POINTER(uint) overlapping_objects;    /* a bit for each */
    GPU_POINTER(uint) premultiplied_textures; /* likewise, for their second images */
    GPU_POINTER(uint) texture_feedback;       /* see note_detail */
    gpu_members object_members, light_members, billboard_members;
    GPU_POINTER(gpu_counters) report; /* the camera's counters, even while drawing shadow maps */

    int64_t time;                            /* in ticks */
    float shader_time, previous_shader_time; /* see SHADER_TIME_PERIOD */
    gpu_sky sky_light;
    gpu_shadow_layout shadow_layout;
    gpu_posing posing;
    gpu_blending blending;
    gpu_grid grid;

    uint flags;
    uint first_view_record; /* the number of views[0] in the buffer that is bound */
    uint object_limit, overlapping_words;
    uint instance_capacity, large_triangle_capacity, light_mask_words; /* of each view */
    uint large_span;
    uint ample_groups;      /* for each view, that keep the whole device busy */
    uint dispatch_row_bits; /* an indirect dispatch has 2 to this power groups in a row */
    ivec2 viewport_middle;
    float clip_reach;                   /* pixels from the middle that triangles are clipped to */
    uint level_offsets[MAX_HIZ_LEVELS]; /* in the Hi-Z pyramid and the blur chain */
    vec3 world_up;
    float exposure, bloom;
    float texture_footprint; /* of a sample, in pixels */
    float outline_width, pick_opacity;
    uint mode, tonemap;
    uint sample_index, sample_count;
    uint noise_seed;
    uint history_layers, previous_layers; /* in next_history, and in history: zero if it has none */
    float seconds_passed;                 /* since a temporal view's last draw */
    uint unready_features; /* the low ones that are still being compiled, so their users are hidden
                            */
    uint texture_version;
    uint version, previous_version; /* of the store, now and at the last draw */

    gpu_sections section_planes;
    gpu_edge_style edge_style;
    gpu_color_map color_map;
    float point_size, line_width;

    /* The picture is larger than the view if it is upscaled. So is history. */
    ivec2 picture_size;
    vec2 render_scale; /* the view's pixels to one of the picture's */
};

#endif
