/* Where version 1 of the capture format has each field of a packet. Old captures must keep playing,
 * so no field may move. A section's record may gain fields at its end, if zero in them means what
 * was meant before: then raise its size here, and mend its padding in packet/layout.c. Any other
 * change needs a new format version, and code that converts from this one. */
#include <diorama/packet.h>

#include <assert.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "captures are little-endian");

#define AT(type, field, place)                                                                     \
    static_assert(offsetof(type, field) == (place), "captures rely on it")
#define SIZE(type, size) static_assert(sizeof(type) == (size), "captures rely on it")

/* clang-format off */
SIZE(dio_packet, 400); AT(dio_packet, version, 8); AT(dio_packet, base, 16);
AT(dio_packet, time, 24); AT(dio_packet, daylight, 32); AT(dio_packet, fog, 104);
AT(dio_packet, object_limit, 136); AT(dio_packet, textures, 144); AT(dio_packet, meshes, 160);
AT(dio_packet, materials, 176); AT(dio_packet, overrides, 192); AT(dio_packet, rigs, 208);
AT(dio_packet, clips, 224); AT(dio_packet, poses, 240); AT(dio_packet, objects, 256);
AT(dio_packet, transforms, 272); AT(dio_packet, sockets, 288); AT(dio_packet, environments, 304);
AT(dio_packet, lights, 320); AT(dio_packet, sprites, 336); AT(dio_packet, billboards, 352);
AT(dio_packet, lasting_shapes, 368); AT(dio_packet, frame_shapes, 384);

SIZE(dio_section, 16); AT(dio_section, count, 8);

SIZE(dio_daylight, 68); AT(dio_daylight, sun, 12); AT(dio_daylight, zenith, 24);
AT(dio_daylight, horizon, 36); AT(dio_daylight, ground, 48);
AT(dio_daylight, environment_rotation, 60); AT(dio_daylight, environment_exposure, 64);

SIZE(dio_fog, 32); AT(dio_fog, falloff, 4); AT(dio_fog, base_height, 8); AT(dio_fog, color, 16);

SIZE(dio_packet_transform, 64); AT(dio_packet_transform, axes, 24);
AT(dio_packet_transform, index, 60);

SIZE(dio_packet_joint, 48); AT(dio_packet_joint, rest, 4); AT(dio_packet_joint, reach, 44);

SIZE(dio_packet_output, 52); AT(dio_packet_output, joint_from_mesh, 4);

SIZE(dio_packet_weight, 8); AT(dio_packet_weight, reach, 4);

SIZE(dio_packet_curve, 16); AT(dio_packet_curve, first_time, 4);
AT(dio_packet_curve, first_value, 8); AT(dio_packet_curve, stride, 12);
AT(dio_packet_curve, interpolation, 14);

SIZE(dio_packet_track, 64); AT(dio_packet_track, offset, 8); AT(dio_packet_track, fade_start, 16);
AT(dio_packet_track, speed, 24); AT(dio_packet_track, fade_duration, 28);
AT(dio_packet_track, weights, 32); AT(dio_packet_track, clip, 40); AT(dio_packet_track, repeat, 44);
AT(dio_packet_track, mask, 48); AT(dio_packet_track, values, 56);

SIZE(dio_joint_pose, 40); AT(dio_joint_pose, rotation, 12); AT(dio_joint_pose, scale, 28);

SIZE(dio_sampler, 20); AT(dio_sampler, wrap_v, 4); AT(dio_sampler, magnify, 8);
AT(dio_sampler, minify, 12); AT(dio_sampler, mipmaps, 16);

SIZE(dio_map, 52); AT(dio_map, sampler, 8); AT(dio_map, uv_set, 28); AT(dio_map, offset, 32);
AT(dio_map, scale, 40); AT(dio_map, rotation, 48);

SIZE(dio_rim, 44); AT(dio_rim, width, 12); AT(dio_rim, intensity, 16); AT(dio_rim, noise, 20);
AT(dio_rim, noise_scale, 24); AT(dio_rim, noise_scroll, 28); AT(dio_rim, noise_texture, 36);

SIZE(dio_dissolve, 24); AT(dio_dissolve, scale, 4); AT(dio_dissolve, edge_width, 8);
AT(dio_dissolve, edge_color, 12);

SIZE(dio_specular, 128); AT(dio_specular, color, 4); AT(dio_specular, map, 16);
AT(dio_specular, color_map, 68); AT(dio_specular, ior, 120); AT(dio_specular, glossiness, 124);

SIZE(dio_clearcoat, 168); AT(dio_clearcoat, roughness, 4); AT(dio_clearcoat, map, 8);
AT(dio_clearcoat, roughness_map, 60); AT(dio_clearcoat, normal_map, 112);
AT(dio_clearcoat, normal_scale, 164);

SIZE(dio_sheen, 120); AT(dio_sheen, roughness, 12); AT(dio_sheen, color_map, 16);
AT(dio_sheen, roughness_map, 68);

SIZE(dio_transmission, 128); AT(dio_transmission, thickness, 4); AT(dio_transmission, map, 8);
AT(dio_transmission, thickness_map, 60); AT(dio_transmission, attenuation_color, 112);
AT(dio_transmission, attenuation_distance, 124);

SIZE(dio_iridescence, 120); AT(dio_iridescence, ior, 4); AT(dio_iridescence, thickness_min, 8);
AT(dio_iridescence, thickness_max, 12); AT(dio_iridescence, map, 16);
AT(dio_iridescence, thickness_map, 68);

SIZE(dio_anisotropy, 60); AT(dio_anisotropy, rotation, 4); AT(dio_anisotropy, map, 8);

SIZE(dio_packet_texture, 24); AT(dio_packet_texture, width, 4); AT(dio_packet_texture, height, 8);
AT(dio_packet_texture, linear, 12); AT(dio_packet_texture, pixels, 16);

SIZE(dio_packet_mesh, 168); AT(dio_packet_mesh, vertex_count, 4);
AT(dio_packet_mesh, index_count, 8); AT(dio_packet_mesh, topology, 12);
AT(dio_packet_mesh, dynamic, 14); AT(dio_packet_mesh, positions, 16);
AT(dio_packet_mesh, normals, 24); AT(dio_packet_mesh, tangents, 32); AT(dio_packet_mesh, uvs, 40);
AT(dio_packet_mesh, colors, 56); AT(dio_packet_mesh, indices, 64);
AT(dio_packet_mesh, influences, 72); AT(dio_packet_mesh, target_count, 76);
AT(dio_packet_mesh, joints, 80); AT(dio_packet_mesh, weights, 88);
AT(dio_packet_mesh, target_positions, 96); AT(dio_packet_mesh, target_normals, 104);
AT(dio_packet_mesh, target_tangents, 112); AT(dio_packet_mesh, heights, 120);
AT(dio_packet_mesh, columns, 128); AT(dio_packet_mesh, rows, 132); AT(dio_packet_mesh, width, 136);
AT(dio_packet_mesh, depth, 140); AT(dio_packet_mesh, target_uvs, 144);
AT(dio_packet_mesh, target_colors, 160);

SIZE(dio_packet_material, 1204); AT(dio_packet_material, removed, 4);
AT(dio_packet_material, desc, 8);

SIZE(dio_packet_override, 172); AT(dio_packet_override, desc, 4);

SIZE(dio_packet_rig, 40); AT(dio_packet_rig, joint_count, 4); AT(dio_packet_rig, output_count, 8);
AT(dio_packet_rig, weight_count, 12); AT(dio_packet_rig, joints, 16);
AT(dio_packet_rig, outputs, 24); AT(dio_packet_rig, weights, 32);

SIZE(dio_packet_clip, 32); AT(dio_packet_clip, rig, 4); AT(dio_packet_clip, duration, 8);
AT(dio_packet_clip, number_count, 12); AT(dio_packet_clip, curves, 16);
AT(dio_packet_clip, numbers, 24);

SIZE(dio_packet_pose, 24); AT(dio_packet_pose, rig, 4); AT(dio_packet_pose, root, 8);
AT(dio_packet_pose, track_count, 12); AT(dio_packet_pose, tracks, 16);

SIZE(dio_packet_object, 28); AT(dio_packet_object, generation, 4); AT(dio_packet_object, mesh, 8);
AT(dio_packet_object, material, 12); AT(dio_packet_object, overrides, 16);
AT(dio_packet_object, pose, 20); AT(dio_packet_object, first_output, 24);
AT(dio_packet_object, first_weight, 26);

SIZE(dio_packet_socket, 72); AT(dio_packet_socket, pose, 64); AT(dio_packet_socket, joint, 68);

SIZE(dio_packet_environment, 16); AT(dio_packet_environment, height, 4);
AT(dio_packet_environment, pixels, 8);

SIZE(dio_packet_light, 96); AT(dio_packet_light, removed, 4); AT(dio_packet_light, desc, 8);

SIZE(dio_packet_sprite, 72); AT(dio_packet_sprite, removed, 4); AT(dio_packet_sprite, desc, 8);

SIZE(dio_packet_billboard, 96); AT(dio_packet_billboard, sprite, 4);
AT(dio_packet_billboard, generation, 8); AT(dio_packet_billboard, parent, 12);
AT(dio_packet_billboard, position, 16); AT(dio_packet_billboard, start_time, 40);
AT(dio_packet_billboard, size, 48); AT(dio_packet_billboard, tint, 56);
AT(dio_packet_billboard, roll, 72); AT(dio_packet_billboard, axis, 76);
AT(dio_packet_billboard, frame, 88);

SIZE(dio_packet_shape, 88); AT(dio_packet_shape, axes, 24); AT(dio_packet_shape, index, 60);
AT(dio_packet_shape, color, 64); AT(dio_packet_shape, width, 80); AT(dio_packet_shape, kind, 84);
AT(dio_packet_shape, on_top, 86);

SIZE(dio_material_desc, 1196); AT(dio_material_desc, metallic, 16);
AT(dio_material_desc, roughness, 20); AT(dio_material_desc, emissive, 24);
AT(dio_material_desc, color_map, 36); AT(dio_material_desc, metal_rough_map, 88);
AT(dio_material_desc, normal_map, 140); AT(dio_material_desc, occlusion_map, 192);
AT(dio_material_desc, emissive_map, 244); AT(dio_material_desc, normal_scale, 296);
AT(dio_material_desc, occlusion_strength, 300); AT(dio_material_desc, alpha_mode, 304);
AT(dio_material_desc, alpha_cutoff, 308); AT(dio_material_desc, double_sided, 312);
AT(dio_material_desc, unlit, 313); AT(dio_material_desc, shadow_catcher, 314);
AT(dio_material_desc, rim, 316); AT(dio_material_desc, dissolve, 360);
AT(dio_material_desc, specular, 384); AT(dio_material_desc, clearcoat, 512);
AT(dio_material_desc, sheen, 680); AT(dio_material_desc, transmission, 800);
AT(dio_material_desc, iridescence, 928); AT(dio_material_desc, anisotropy, 1048);
AT(dio_material_desc, layer_mask, 1108); AT(dio_material_desc, layers, 1160);
AT(dio_material_desc, dispersion, 1192);

SIZE(dio_override_desc, 168); AT(dio_override_desc, multiply, 4); AT(dio_override_desc, add, 16);
AT(dio_override_desc, opacity, 28); AT(dio_override_desc, emissive, 32);
AT(dio_override_desc, roughness, 44); AT(dio_override_desc, metallic, 48);
AT(dio_override_desc, texture, 52); AT(dio_override_desc, uv_offset, 60);
AT(dio_override_desc, uv_scale, 68); AT(dio_override_desc, uv_rotation, 76);
AT(dio_override_desc, rim, 80); AT(dio_override_desc, dissolve, 124);
AT(dio_override_desc, outline, 148); AT(dio_override_desc, unpickable, 164);
AT(dio_override_desc, no_shadow, 165);

SIZE(dio_light_desc, 88); AT(dio_light_desc, parent, 4); AT(dio_light_desc, position, 16);
AT(dio_light_desc, direction, 40); AT(dio_light_desc, color, 52); AT(dio_light_desc, intensity, 64);
AT(dio_light_desc, range, 68); AT(dio_light_desc, inner_angle, 72);
AT(dio_light_desc, outer_angle, 76); AT(dio_light_desc, shadows, 80);

SIZE(dio_sprite_desc, 64); AT(dio_sprite_desc, color, 8); AT(dio_sprite_desc, facing, 20);
AT(dio_sprite_desc, blending, 24); AT(dio_sprite_desc, alpha_cutoff, 28);
AT(dio_sprite_desc, lit, 32); AT(dio_sprite_desc, pixel_size, 33); AT(dio_sprite_desc, nearest, 34);
AT(dio_sprite_desc, unpickable, 35); AT(dio_sprite_desc, pivot, 36);
AT(dio_sprite_desc, columns, 44); AT(dio_sprite_desc, rows, 48);
AT(dio_sprite_desc, frame_count, 52); AT(dio_sprite_desc, frames_per_second, 56);
AT(dio_sprite_desc, once, 60);

/* clang-format on */
