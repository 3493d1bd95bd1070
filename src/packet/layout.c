#include "packet/layout.h"

#include <string.h>

enum { LAST_INDEX = 16777215 };

#define END_OF(type, field) (offsetof(type, field) + sizeof(((type *)NULL)->field))

/* clang-format off */
#define SECTION(noun, name, type) noun, offsetof(dio_packet, name), sizeof(type)
#define FIELDS(type, first, last) {offsetof(type, first), END_OF(type, last)}
#define GAP(type, before, after) {END_OF(type, before), offsetof(type, after)}
#define TAIL(type, last) {END_OF(type, last), sizeof(type)}

static const section_layout layouts[SECTION_COUNT] = {
    {SECTION("texture", textures, dio_packet_texture), 0, DIO_MAX_TEXTURES},
    {SECTION("mesh", meshes, dio_packet_mesh), 0, LAST_INDEX},
    {SECTION("material", materials, dio_packet_material), 0, LAST_INDEX,
     .flags = {FIELDS(dio_packet_material, desc.double_sided, desc.shadow_catcher),
               FIELDS(dio_packet_material, desc.specular.glossiness, desc.specular.glossiness)},
     .padding = {GAP(dio_packet_material, desc.shadow_catcher, desc.rim),
                 GAP(dio_packet_material, desc.specular.glossiness, desc.clearcoat)}},
    {SECTION("override", overrides, dio_packet_override), 0, LAST_INDEX,
     .flags = {FIELDS(dio_packet_override, desc.unpickable, desc.no_shadow)},
     .padding = {TAIL(dio_packet_override, desc.no_shadow)}},
    {SECTION("rig", rigs, dio_packet_rig), 0, LAST_INDEX},
    {SECTION("clip", clips, dio_packet_clip), 0, LAST_INDEX},
    {SECTION("pose", poses, dio_packet_pose), 0, LAST_INDEX},
    {SECTION("object", objects, dio_packet_object), 0, DIO_MAX_OBJECTS},
    {SECTION("transform", transforms, dio_packet_transform),
     offsetof(dio_packet_transform, index), DIO_MAX_OBJECTS},
    {SECTION("socket", sockets, dio_packet_socket),
     offsetof(dio_packet_socket, joint_from_object.index), DIO_MAX_OBJECTS},
    {SECTION("environment", environments, dio_packet_environment)},
    {SECTION("light", lights, dio_packet_light), 0, LAST_INDEX,
     .flags = {FIELDS(dio_packet_light, desc.shadows, desc.shadows)},
     .padding = {GAP(dio_packet_light, desc.parent, desc.position),
                 TAIL(dio_packet_light, desc.shadows)}},
    {SECTION("sprite", sprites, dio_packet_sprite), 0, DIO_MAX_SPRITES,
     .flags = {FIELDS(dio_packet_sprite, desc.lit, desc.unpickable),
               FIELDS(dio_packet_sprite, desc.once, desc.once)},
     .padding = {TAIL(dio_packet_sprite, desc.once)}},
    {SECTION("billboard", billboards, dio_packet_billboard), 0, DIO_MAX_BILLBOARDS,
     .padding = {TAIL(dio_packet_billboard, frame)}},
    {SECTION("lasting shape", lasting_shapes, dio_packet_shape),
     offsetof(dio_packet_shape, index), DIO_MAX_DEBUG_SHAPES},
    {SECTION("frame shape", frame_shapes, dio_packet_shape)},
};

static const byte_run header_padding[MOST_RUNS] = {
    GAP(dio_packet, daylight, fog), /* with first_commit: a replay starts as a snapshot does */
    GAP(dio_packet, fog.color, object_limit),
    FIELDS(dio_packet, scene, scene), /* so that each run gives the same bytes */
};
/* clang-format on */

const section_layout *layout_of(section_kind kind) {
    return &layouts[kind];
}

static void clear_runs(char *record, const byte_run runs[MOST_RUNS]) {
    for (const byte_run *run = runs; run < runs + MOST_RUNS && run->end > 0; run++)
        memset(record + run->begin, 0, run->end - run->begin);
}

void packet_clear_padding(dio_packet *packet) {
    clear_runs((char *)packet, header_padding);
    for (section_kind kind = 0; kind < SECTION_COUNT; kind++)
        for (size_t i = 0; layouts[kind].padding[0].end && i < section_of(packet, kind).count; i++)
            clear_runs((char *)record_of(packet, kind, i), layouts[kind].padding);
}
