/* The structs of version 1, which wrote only their sizes. This never changes. */
#include "capture/schema.h"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): an entry for each struct */
/* clang-format off */
const char *const schema_of_version_1[] = {
    "header 400 size 0 8 version 8 8 base 16 8 time 24 8 daylight 32 68 fog 104 32"
    " object_limit 136 4 textures.offset 144 8 textures.count 152 8 meshes.offset 160 8"
    " meshes.count 168 8 materials.offset 176 8 materials.count 184 8 overrides.offset 192 8"
    " overrides.count 200 8 rigs.offset 208 8 rigs.count 216 8 clips.offset 224 8"
    " clips.count 232 8 poses.offset 240 8 poses.count 248 8 objects.offset 256 8"
    " objects.count 264 8 transforms.offset 272 8 transforms.count 280 8 sockets.offset 288 8"
    " sockets.count 296 8 environments.offset 304 8 environments.count 312 8"
    " lights.offset 320 8 lights.count 328 8 sprites.offset 336 8 sprites.count 344 8"
    " billboards.offset 352 8 billboards.count 360 8 lasting_shapes.offset 368 8"
    " lasting_shapes.count 376 8 frame_shapes.offset 384 8 frame_shapes.count 392 8\n",
    "curve 16 key_count 0 4 first_time 4 4 first_value 8 4 stride 12 2 interpolation 14 2\n",
    "draw 191 view 0 4 camera 4 76 settings 80 111\n",
    "daylight 68 sun_direction 0 12 sun 12 12 zenith 24 12 horizon 36 12 ground 48 12"
    " environment_rotation 60 4 environment_exposure 64 4\n",
    "fog 32 density 0 4 falloff 4 4 base_height 8 8 color 16 12\n",
    "texture_record 24 index 0 4 width 4 4 height 8 4 linear 12 4 pixels 16 8\n",
    "mesh_record 144 index 0 4 vertex_count 4 4 index_count 8 4 topology 12 2 dynamic 14 2"
    " positions 16 8 normals 24 8 tangents 32 8 uvs[0] 40 8 uvs[1] 48 8 colors 56 8"
    " indices 64 8 influences 72 4 target_count 76 4 joints 80 8 weights 88 8"
    " target_positions 96 8 target_normals 104 8 target_tangents 112 8 heights 120 8"
    " columns 128 4 rows 132 4 width 136 4 depth 140 4\n",
    "material_record 1200 index 0 4 removed 4 4 desc 8 1192\n",
    "override_record 172 index 0 4 desc 4 168\n",
    "rig_record 40 index 0 4 joint_count 4 4 output_count 8 4 weight_count 12 4 joints 16 8"
    " outputs 24 8 weights 32 8\n",
    "clip_record 32 index 0 4 rig 4 4 duration 8 4 number_count 12 4 curves 16 8 numbers 24 8\n",
    "pose_record 24 index 0 4 rig 4 4 root 8 4 track_count 12 4 tracks 16 8\n",
    "object_record 28 index 0 4 generation 4 4 mesh 8 4 material 12 4 overrides 16 4 pose 20 4"
    " first_output 24 2 first_weight 26 2\n",
    "transform_record 64 origin 0 24 axes 24 36 index 60 4\n",
    "socket_record 72 joint_from_object.origin 0 24 joint_from_object.axes 24 36"
    " joint_from_object.index 60 4 pose 64 4 joint 68 4\n",
    "environment_record 16 width 0 4 height 4 4 pixels 8 8\n",
    "light_record 96 index 0 4 removed 4 4 desc 8 88\n",
    "sprite_record 72 index 0 4 removed 4 4 desc 8 64\n",
    "billboard_record 96 index 0 4 sprite 4 4 generation 8 4 parent 12 4 position 16 24"
    " start_time 40 8 size 48 8 tint 56 16 roll 72 4 axis 76 12 frame 88 4\n",
    "shape_record 88 origin 0 24 axes 24 36 index 60 4 color 64 16 width 80 4 kind 84 2"
    " on_top 86 2\n",
    "camera 76 eye 0 24 target 24 24 up 48 12 fov 60 4 ortho_height 64 4 near_clip 68 4"
    " far_clip 72 4\n",
    "settings 111 width 0 4 height 4 4 samples 8 4 temporal 12 1 mode 13 4 tonemap 17 4"
    " exposure 21 4 background 25 4 background_color 29 16 z_up 45 1 grid 46 1"
    " grid_style.plane 47 4 grid_style.offset 51 8 grid_style.spacing 59 8"
    " grid_style.color 67 16 grid_style.width 83 4 grid_style.no_axes 87 1 no_shadows 88 1"
    " no_ambient_occlusion 89 1 bloom 90 4 outline_width 94 4 pick_opacity 98 4"
    " detail_error 102 4 no_lod 106 1 no_occlusion 107 1 no_culling 108 1 freeze_culling 109 1"
    " time_passes 110 1\n",
    "material 1192 color 0 16 color.a 12 4 metallic 16 4 roughness 20 4 emissive 24 12"
    " color_map 36 52 metal_rough_map 88 52 normal_map 140 52 occlusion_map 192 52"
    " emissive_map 244 52 normal_scale 296 4 occlusion_strength 300 4 alpha_mode 304 4"
    " alpha_cutoff 308 4 double_sided 312 1 unlit 313 1 shadow_catcher 314 1 rim 316 44"
    " dissolve 360 24 specular.factor 384 4 specular.color 388 12 specular.map 400 52"
    " specular.color_map 452 52 specular.ior 504 4 specular.glossiness 508 1"
    " clearcoat.factor 512 4 clearcoat.roughness 516 4 clearcoat.map 520 52"
    " clearcoat.roughness_map 572 52 clearcoat.normal_map 624 52 clearcoat.normal_scale 676 4"
    " sheen.color 680 12 sheen.roughness 692 4 sheen.color_map 696 52"
    " sheen.roughness_map 748 52 transmission.factor 800 4 transmission.thickness 804 4"
    " transmission.map 808 52 transmission.thickness_map 860 52"
    " transmission.attenuation_color 912 12 transmission.attenuation_distance 924 4"
    " iridescence.factor 928 4 iridescence.ior 932 4 iridescence.thickness_min 936 4"
    " iridescence.thickness_max 940 4 iridescence.map 944 52 iridescence.thickness_map 996 52"
    " anisotropy.strength 1048 4 anisotropy.rotation 1052 4 anisotropy.map 1056 52"
    " layer_mask 1108 52 layers 1160 32\n",
    "override 168 fields 0 4 multiply 4 12 add 16 12 opacity 28 4 emissive 32 12 roughness 44 4"
    " metallic 48 4 texture 52 8 uv_offset 60 8 uv_scale 68 8 uv_rotation 76 4 rim 80 44"
    " dissolve 124 24 outline 148 16 unpickable 164 1 no_shadow 165 1\n",
    "joint 48 parent 0 4 rest 4 40 reach 44 4\n",
    "output 52 joint 0 4 joint_from_mesh 4 48\n",
    "weight 8 rest 0 4 reach 4 4\n",
    "track 64 start 0 8 offset 8 8 fade_start 16 8 speed 24 4 fade_duration 28 4 weights 32 8"
    " clip 40 4 repeat 44 4 mask 48 8 values 56 8\n",
    "light 88 type 0 4 parent 4 8 position 16 24 direction 40 12 color 52 12 intensity 64 4"
    " range 68 4 inner_angle 72 4 outer_angle 76 4 shadows 80 1\n",
    "sprite 64 texture 0 8 color 8 12 facing 20 4 blending 24 4 alpha_cutoff 28 4 lit 32 1"
    " pixel_size 33 1 nearest 34 1 unpickable 35 1 pivot 36 8 columns 44 4 rows 48 4"
    " frame_count 52 4 frames_per_second 56 4 once 60 1\n",
    "rim 44 color 0 12 width 12 4 intensity 16 4 noise 20 4 noise_scale 24 4 noise_scroll 28 8"
    " noise_texture 36 8\n",
    "dissolve 24 amount 0 4 scale 4 4 edge_width 8 4 edge_color 12 12\n",
    "map 52 texture 0 8 sampler.wrap_u 8 4 sampler.wrap_v 12 4 sampler.magnify 16 4"
    " sampler.minify 20 4 sampler.mipmaps 24 4 uv_set 28 4 offset 32 8 scale 40 8 rotation 48 4\n",
    "joint_pose 40 position 0 12 rotation 12 16 scale 28 12\n",
    NULL};
/* clang-format on */
/* NOLINTEND(bugprone-suspicious-missing-comma) */
