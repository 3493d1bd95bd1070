/* The sections of a packet, for code that treats them all alike. */
#ifndef DIORAMA_PACKET_SECTIONS_H
#define DIORAMA_PACKET_SECTIONS_H

#include "packet/fields.h"

#include <diorama/packet.h>

enum { OFFSET_ALIGNMENT = 16, ANY_INDEX = 16777215, NO_INDEX = 0 };

/* X(NAME, member of dio_packet, kind of record, what errors call one, its last index). Each kind
 * has a table KIND_record_fields and KIND_rules, and the scene has a function MEMBER_write. */
#define PACKET_SECTIONS(X)                                                                         \
    X(TEXTURES, textures, texture, "texture", DIO_MAX_TEXTURES)                                    \
    X(MESHES, meshes, mesh, "mesh", ANY_INDEX)                                                     \
    X(MATERIALS, materials, material, "material", ANY_INDEX)                                       \
    X(OVERRIDES, overrides, override, "override", ANY_INDEX)                                       \
    X(RIGS, rigs, rig, "rig", ANY_INDEX)                                                           \
    X(CLIPS, clips, clip, "clip", ANY_INDEX)                                                       \
    X(POSES, poses, pose, "pose", ANY_INDEX)                                                       \
    X(OBJECTS, objects, object, "object", DIO_MAX_OBJECTS)                                         \
    X(TRANSFORMS, transforms, transform, "transform", DIO_MAX_OBJECTS)                             \
    X(SOCKETS, sockets, socket, "socket", DIO_MAX_OBJECTS)                                         \
    X(ENVIRONMENTS, environments, environment, "environment", NO_INDEX)                            \
    X(LIGHTS, lights, light, "light", ANY_INDEX)                                                   \
    X(SPRITES, sprites, sprite, "sprite", DIO_MAX_SPRITES)                                         \
    X(BILLBOARDS, billboards, billboard, "billboard", DIO_MAX_BILLBOARDS)                          \
    X(PERSISTENT_SHAPES, lasting_shapes, shape, "persistent shape", DIO_MAX_DEBUG_SHAPES)          \
    X(FRAME_SHAPES, frame_shapes, shape, "frame shape", NO_INDEX)                                  \
    X(TARGETS, targets, target, "target", DIO_MAX_TEXTURES)                                        \
    X(PROGRAMS, programs, program, "shader program", DIO_MAX_SHADER_PROGRAMS)                      \
    X(SHADERS, shaders, shader, "shader", DIO_MAX_SHADERS)                                         \
    X(DECALS, decals, decal, "decal", DIO_MAX_DECALS)                                              \
    X(EMITTERS, emitters, emitter, "emitter", DIO_MAX_EMITTERS)                                    \
    X(HUDS, huds, hud, "HUD", NO_INDEX)

#define NAME_SECTION(NAME, ...) SECTION_##NAME,
typedef enum section_kind { PACKET_SECTIONS(NAME_SECTION) SECTION_COUNT } section_kind;

/* The header's. Through its arrays it reaches every record, but for a clip's curves and a track's
 * joint poses, whose counts it does not hold. */
extern const field_table header_fields, curve_fields, joint_pose_fields;
extern const field_table shader_record_fields, hud_item_fields;

typedef struct section_layout {
    const char *noun;
    size_t place;              /* of its dio_section in the header */
    const field_table *record; /* whose first field is the index, if it has one */
    uint32_t last_index;
} section_layout;

const section_layout *layout_of(section_kind kind);

static inline dio_section section_of(const dio_packet *packet, section_kind kind) {
    return *(const dio_section *)((const char *)packet + layout_of(kind)->place);
}

static inline const void *record_of(const dio_packet *packet, section_kind kind, size_t position) {
    return (const char *)packet + section_of(packet, kind).offset +
           position * layout_of(kind)->record->size;
}

#endif
