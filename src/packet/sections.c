#include "packet/sections.h"

#include "packet/effect_fields.h"
#include "packet/material_fields.h"
#include "packet/values.h"

#define STRUCT dio_packet_texture
FIELD_TABLE(texture_record, PLAIN_ROW(index), PLAIN_ROW(width), PLAIN_ROW(height),
            PLAIN_ROW(linear), OFFSET_ROW(pixels), OFFSET_ROW(prepared), PLAIN_ROW(format),
            PLAIN_ROW(level_count), PLAIN_ROW(uses), PLAIN_ROW(unused), PLAIN_ROW(content));
#undef STRUCT

#define STRUCT dio_packet_mesh
FIELD_TABLE(mesh_record, PLAIN_ROW(index), PLAIN_ROW(vertex_count), PLAIN_ROW(index_count),
            PLAIN_ROW(topology), PLAIN_ROW(dynamic), PLAIN_ROW(influences), PLAIN_ROW(target_count),
            PLAIN_ROW(columns), PLAIN_ROW(rows), PLAIN_ROW(width), PLAIN_ROW(depth),
            OFFSET_ROW(positions), OFFSET_ROW(normals), OFFSET_ROW(tangents), OFFSET_ROW(uvs[0]),
            OFFSET_ROW(uvs[1]), OFFSET_ROW(colors), OFFSET_ROW(indices), OFFSET_ROW(joints),
            OFFSET_ROW(weights), OFFSET_ROW(heights), OFFSET_ROW(target_positions),
            OFFSET_ROW(target_normals), OFFSET_ROW(target_tangents), OFFSET_ROW(target_uvs[0]),
            OFFSET_ROW(target_uvs[1]), OFFSET_ROW(target_colors), PLAIN_ROW(content),
            OFFSET_ROW(lods), PLAIN_ROW(lods_size), OFFSET_ROW(scalars));
#undef STRUCT

#define STRUCT dio_packet_material
FIELD_TABLE(material_record, PLAIN_ROW(index), PLAIN_ROW(removed),
            STRUCT_ROW(desc, material_fields));
#undef STRUCT

#define STRUCT dio_packet_override
FIELD_TABLE(override_record, PLAIN_ROW(index), STRUCT_ROW(desc, override_fields));
#undef STRUCT

#define STRUCT dio_joint_pose
FIELD_TABLE(joint_pose, PLAIN_ROW(position), PLAIN_ROW(rotation), PLAIN_ROW(scale));
#undef STRUCT

#define STRUCT dio_packet_joint
FIELD_TABLE(joint, PLAIN_ROW(parent), STRUCT_ROW(rest, joint_pose_fields), PLAIN_ROW(reach));
#undef STRUCT

#define STRUCT dio_packet_output
FIELD_TABLE(output, PLAIN_ROW(joint), PLAIN_ROW(joint_from_mesh));
#undef STRUCT

#define STRUCT dio_packet_weight
FIELD_TABLE(weight, PLAIN_ROW(rest), PLAIN_ROW(reach));
#undef STRUCT

#define STRUCT dio_packet_rig
FIELD_TABLE(rig_record, PLAIN_ROW(index), ARRAY_ROWS(joints, joint_count, joint_fields),
            ARRAY_ROWS(outputs, output_count, output_fields),
            ARRAY_ROWS(weights, weight_count, weight_fields));
#undef STRUCT

#define STRUCT dio_packet_curve
FIELD_TABLE(curve, PLAIN_ROW(key_count), PLAIN_ROW(first_time), PLAIN_ROW(first_value),
            PLAIN_ROW(stride), PLAIN_ROW(interpolation));
#undef STRUCT

#define STRUCT dio_packet_clip
FIELD_TABLE(clip_record, PLAIN_ROW(index), PLAIN_ROW(rig), PLAIN_ROW(duration),
            PLAIN_ROW(number_count), OFFSET_ROW(curves), OFFSET_ROW(numbers));
#undef STRUCT

#define STRUCT dio_packet_track
FIELD_TABLE(track, PLAIN_ROW(start), PLAIN_ROW(offset), PLAIN_ROW(fade_start), PLAIN_ROW(speed),
            PLAIN_ROW(fade_duration), PLAIN_ROW(weights), PLAIN_ROW(clip), PLAIN_ROW(repeat),
            OFFSET_ROW(mask), OFFSET_ROW(values), PLAIN_ROW(additive));
#undef STRUCT

#define STRUCT dio_packet_pose
FIELD_TABLE(pose_record, PLAIN_ROW(index), PLAIN_ROW(rig), PLAIN_ROW(root),
            ARRAY_ROWS(tracks, track_count, track_fields));
#undef STRUCT

#define STRUCT dio_packet_object
FIELD_TABLE(object_record, PLAIN_ROW(index), PLAIN_ROW(generation), PLAIN_ROW(mesh),
            PLAIN_ROW(material), PLAIN_ROW(overrides), PLAIN_ROW(pose), PLAIN_ROW(first_output),
            PLAIN_ROW(first_weight), PLAIN_ROW(world), PLAIN_ROW(layers));
#undef STRUCT

#define STRUCT dio_packet_transform
FIELD_TABLE(transform_record, PLAIN_ROW(index), PLAIN_ROW(origin), PLAIN_ROW(axes));
#undef STRUCT

#define STRUCT dio_packet_socket
FIELD_TABLE(socket_record, PLAIN_ROW(joint_from_object.index), PLAIN_ROW(joint_from_object.origin),
            PLAIN_ROW(joint_from_object.axes), PLAIN_ROW(pose), PLAIN_ROW(joint));
#undef STRUCT

#define STRUCT dio_packet_environment
FIELD_TABLE(environment_record, PLAIN_ROW(width), PLAIN_ROW(height), OFFSET_ROW(pixels),
            OFFSET_ROW(prepared));
#undef STRUCT

#define STRUCT dio_packet_light
FIELD_TABLE(light_record, PLAIN_ROW(index), PLAIN_ROW(removed), STRUCT_ROW(desc, light_fields),
            PLAIN_ROW(world), PLAIN_ROW(shown_with));
#undef STRUCT

#define STRUCT dio_packet_sprite
FIELD_TABLE(sprite_record, PLAIN_ROW(index), PLAIN_ROW(removed), STRUCT_ROW(desc, sprite_fields));
#undef STRUCT

#define STRUCT dio_packet_billboard
FIELD_TABLE(billboard_record, PLAIN_ROW(index), PLAIN_ROW(sprite), PLAIN_ROW(generation),
            PLAIN_ROW(parent), PLAIN_ROW(position), PLAIN_ROW(start_time), PLAIN_ROW(size),
            PLAIN_ROW(tint), PLAIN_ROW(roll), PLAIN_ROW(axis), PLAIN_ROW(frame));
#undef STRUCT

#define STRUCT dio_packet_shape
FIELD_TABLE(shape_record, PLAIN_ROW(index), PLAIN_ROW(origin), PLAIN_ROW(axes), PLAIN_ROW(color),
            PLAIN_ROW(width), PLAIN_ROW(kind), PLAIN_ROW(on_top));
#undef STRUCT

#define STRUCT dio_packet_target
FIELD_TABLE(target_record, PLAIN_ROW(index), PLAIN_ROW(generation), PLAIN_ROW(world),
            PLAIN_ROW(layers), PLAIN_ROW(on_screen));
#undef STRUCT

#define STRUCT dio_packet_program
FIELD_TABLE(program_record, PLAIN_ROW(index), PLAIN_ROW(size), OFFSET_ROW(code));
#undef STRUCT

#define STRUCT dio_packet_shader
FIELD_TABLE(shader_record, PLAIN_ROW(index), PLAIN_ROW(program), PLAIN_ROW(generation),
            PLAIN_ROW(given), FLOAT_ROW(values, ANY_FLOAT), PLAIN_ROW(textures),
            PLAIN_ROW(samplers));
#undef STRUCT

#define STRUCT dio_packet_carrier
FIELD_TABLE(carrier, PLAIN_ROW(origin), PLAIN_ROW(axes), PLAIN_ROW(on_joint), PLAIN_ROW(world),
            PLAIN_ROW(layers));
#undef STRUCT

#define STRUCT dio_packet_decal
FIELD_TABLE(decal_record, PLAIN_ROW(index), PLAIN_ROW(removed), PLAIN_ROW(serial), PLAIN_ROW(start),
            STRUCT_ROW(carrier, carrier_fields), STRUCT_ROW(desc, decal_fields));
#undef STRUCT

#define STRUCT dio_packet_emitter
FIELD_TABLE(emitter_record, PLAIN_ROW(index), PLAIN_ROW(removed), PLAIN_ROW(generation),
            PLAIN_ROW(flow), PLAIN_ROW(start), STRUCT_ROW(carrier, carrier_fields),
            STRUCT_ROW(desc, emitter_fields));
#undef STRUCT

#define STRUCT dio_packet_hud_item
FIELD_TABLE(hud_item, FLOAT_ROW(box.anchors, ANY_FLOAT), FLOAT_ROW(box.offsets, ANY_FLOAT),
            FLOAT_ROW(clip.anchors, ANY_FLOAT), FLOAT_ROW(clip.offsets, ANY_FLOAT),
            FLOAT_ROW(color, ZERO_TO_ONE), FLOAT_ROW(source, 0, DIO_MAX_TEXTURE_SIZE),
            FLOAT_ROW(borders, 0, DIO_MAX_TEXTURE_SIZE), FLOAT_ROW(scale, HUD_SCALES),
            FLOAT_ROW(corner_radius, NOT_NEGATIVE), PLAIN_ROW(texture),
            CHOICE_ROW(kind, DIO_HUD_LETTER), PLAIN_ROW(layers));
#undef STRUCT

#define STRUCT dio_packet_hud
FIELD_TABLE(hud_record, ARRAY_ROWS(items, item_count, hud_item_fields));
#undef STRUCT

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a member's name */
#define SECTION_ROWS(NAME, member, kind, ...)                                                      \
    ARRAY_ROWS(member.offset, member.count, kind##_record_fields),
/* NOLINTEND(bugprone-macro-parentheses) */

/* It leaves out `first_commit`, since a replay starts as a snapshot does, and `scene`, so that each
 * run of a program gives the same capture. */
#define STRUCT dio_packet
FIELD_TABLE(header, PLAIN_ROW(size), PLAIN_ROW(version), PLAIN_ROW(base), PLAIN_ROW(time),
            STRUCT_ROW(daylight, daylight_fields), STRUCT_ROW(fog, fog_fields),
            PLAIN_ROW(object_limit), PACKET_SECTIONS(SECTION_ROWS));
#undef STRUCT

#define LAY_OUT(NAME, member, kind, noun, last_index)                                              \
    {noun, offsetof(dio_packet, member), &kind##_record_fields, last_index},

const section_layout *layout_of(section_kind kind) {
    static const section_layout layouts[] = {PACKET_SECTIONS(LAY_OUT)};
    return &layouts[kind];
}
