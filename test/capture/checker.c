/* Each promise of packet.h, broken in turn. That the scene's own packets pass is in scene/mirror.c.
 */
#include "sample.h"

#include "packet/sections.h"
#include "scene/figures.h"

/* A writable copy of a packet, and a checker that has seen those before it. */
typedef struct trial {
    dio_checker *checker;
    dio_packet *packet;
} trial;

static dio_packet *copy_of(const dio_packet *packet) {
    dio_packet *copy = malloc(packet->size);
    assert_non_null(copy);
    return memcpy(copy, packet, packet->size);
}

static void assert_passes(dio_checker *checker, const dio_packet *packet) {
    dio_error error;
    if (!dio_checker_pass(checker, packet, packet->size, &error)) fail_msg("%s", error.message);
}

static trial first_packet(void) {
    sample film = sample_create();
    trial made = {dio_checker_create(NULL), copy_of(sample_commit(&film, 0))};
    dio_scene_destroy(film.scene);
    return made;
}

/* Follows the first with a packet that sends only some of its records again. */
static trial repeat_of(section_kind kind, size_t first, size_t count) {
    trial made = first_packet();
    assert_passes(made.checker, made.packet);
    made.packet->base = made.packet->version++;
    for (section_kind each = 0; each < SECTION_COUNT; each++) {
        dio_section *section = (dio_section *)((char *)made.packet + layout_of(each)->place);
        if (each != kind) {
            *section = (dio_section){0};
            continue;
        }
        memmove((void *)record_of(made.packet, kind, 0), record_of(made.packet, kind, first),
                count * layout_of(kind)->record->size);
        section->count = count;
    }
    return made;
}

static void check_refused(trial made, size_t size, const char *cause) {
    dio_error error = {DIO_OK};
    assert_null(dio_checker_pass(made.checker, made.packet, size, &error));
    assert_contains(error.message, cause);
    assert_true(error.code == DIO_ERROR_FORMAT || error.code == DIO_ERROR_LIMIT);
    dio_checker_destroy(made.checker);
    free(made.packet);
}

#define REFUSED_IN(start, damage, cause)                                                           \
    do {                                                                                           \
        trial made = start;                                                                        \
        dio_packet *p = made.packet;                                                               \
        size_t size = p->size;                                                                     \
        damage;                                                                                    \
        check_refused(made, size, cause);                                                          \
    } while (0)
#define REFUSED(damage, cause) REFUSED_IN(first_packet(), damage, cause)

#define ITEMS(type, offset) ((type *)dio_packet_at(p, offset))
#define ALL(section, kind) ITEMS(dio_packet_##kind, p->section.offset)

/* In the order that the sample makes them. */
#define SQUARE ALL(meshes, mesh)[0]
#define GROUND ALL(meshes, mesh)[1]
#define SLEEVE ALL(meshes, mesh)[2]
#define PAINT ALL(materials, material)[1]
#define RIG ALL(rigs, rig)[0]
#define CLIP ALL(clips, clip)[0]
#define POSE ALL(poses, pose)[0]
#define TRACK ITEMS(dio_packet_track, POSE.tracks)[0]
#define GLYPH ALL(frame_shapes, shape)[0]

static dio_packet_object *skinned(dio_packet *p) {
    dio_packet_object *object = ALL(objects, object);
    while (!object->pose) object++;
    return object;
}

static dio_packet_socket *socket_of(dio_packet *p, uint32_t object) {
    dio_packet_socket *socket = ALL(sockets, socket);
    while (socket->joint_from_object.index != object) socket++;
    return socket;
}

TEST(the_sample_has_every_record_of_version_1_and_passes) {
    sample film = sample_create();
    dio_checker *checker = dio_checker_create(NULL);
    for (uint32_t frame = 0; frame < SAMPLE_FRAMES; frame++) {
        const dio_packet *packet = sample_commit(&film, frame);
        for (section_kind kind = 0; frame == 0 && kind < SECTION_TARGETS; kind++)
            assert_true(section_of(packet, kind).count > 0);
        assert_passes(checker, packet);
    }
    for (int i = 0; i < 2; i++) assert_passes(checker, dio_scene_commit(film.scene, 1));
    dio_checker_destroy(checker);
    dio_scene_destroy(film.scene);
}

TEST(headers_and_sections) {
    REFUSED(size = 8, "less than a header");
    REFUSED(p->size++, "but says");
    REFUSED(p->base = 7, "follows version 7");
    REFUSED(p->version = 0, "version goes back");
    REFUSED(p->time = NAN, "time is not finite");
    REFUSED(p->daylight.sun.g = -1, "sun holds -1");
    REFUSED(p->daylight.sun_direction.x = 3, "not of unit length");
    REFUSED(p->fog.density = INFINITY, "density");
    REFUSED(p->object_limit = 2, "index is out of range");
    REFUSED(p->objects.offset += 8, "misaligned");
    REFUSED(p->objects.offset = 16, "outside the packet");
    REFUSED(p->objects.offset = UINT64_MAX - 15, "outside the packet");
    REFUSED(p->objects.count = UINT64_MAX / sizeof(dio_packet_object) + 2, "outside the packet");
    REFUSED(p->objects.offset = 0, "missing");
    REFUSED(p->environments.count = 2, "environments");
    REFUSED(p->materials = (dio_section){0}, "absent");
    REFUSED(ALL(meshes, mesh)[1].index = 1, "mesh 1: it appears twice");
    REFUSED(ALL(sockets, socket)->joint_from_object.index = 1, "appears twice");
    REFUSED(ALL(lights, light)->index = 0, "out of range");
    REFUSED_IN(repeat_of(SECTION_LIGHTS, 0, 1), p->version = p->base, "version stays the same");
}

TEST(a_small_packet_cannot_ask_for_large_tables) {
    REFUSED(p->object_limit = DIO_MAX_OBJECTS, "too sparse");
    REFUSED(PAINT.index = 1000000, "too sparse");
    REFUSED(ALL(billboards, billboard)->index = DIO_MAX_BILLBOARDS, "too sparse");
    REFUSED(ALL(textures, texture)[0] = ALL(textures, texture)[1];
            ALL(textures, texture)->index = 1, "overlap");
    trial made = first_packet();
    made.packet->object_limit = DIO_MAX_OBJECTS;
    dio_checker_destroy(made.checker);
    made.checker = dio_checker_create(&(dio_checker_desc){.allow_sparse = true});
    assert_passes(made.checker, made.packet);
    made.packet->object_limit += 2;
    check_refused(made, made.packet->size, "object_limit");
}

TEST(meshes) {
    REFUSED(ITEMS(uint32_t, SQUARE.indices)[4] = 4,
            "mesh 1: index 4 is 4, but there are 4 vertices");
    REFUSED(SQUARE.index_count = 5, "whole triangles");
    REFUSED(SQUARE.topology = 3, "topology");
    REFUSED(SQUARE.vertex_count = 1 << 27, "positions lie outside");
    REFUSED(ITEMS(float, SQUARE.uvs[1])[1] = NAN, "second uv 0");
    REFUSED(SQUARE.rows = SQUARE.columns = 9, "heights are missing");
    REFUSED(GROUND.vertex_count = 5, "only heights");
    REFUSED(GROUND.width = 0, "no extent");
    REFUSED(ITEMS(float, GROUND.heights)[3] = INFINITY, "height");
    REFUSED(ITEMS(float, SLEEVE.weights)[1] = 0, "vertex 1 sum to 0");
    REFUSED(ITEMS(float, SLEEVE.target_positions)[8] = NAN, "morph offsets");
    REFUSED(SLEEVE.weights = 0, "weights are missing");
}

TEST(surfaces_lights_billboards_and_shapes) {
    REFUSED(ALL(textures, texture)->width = 0, "no pixels");
    REFUSED(ITEMS(float, ALL(environments, environment)->pixels)[5] = -1, "pixel 1");
    REFUSED(PAINT.desc.metallic = 2, "material 1: metallic is 2");
    REFUSED(PAINT.desc.sheen.color_map.sampler.mipmaps = 9, "mipmaps is 9");
    REFUSED(memset(&PAINT.desc.unlit, 2, 1), "a flag is 2");
    REFUSED(PAINT.desc.layers[3].index = 1, "cannot be one");
    REFUSED(ALL(overrides, override)->desc.fields = 1 << 20, "fields");
    REFUSED(ALL(overrides, override)->desc.opacity = -1, "opacity");
    REFUSED(ALL(sprites, sprite)->desc.frame_count = 0, "no frames");
    REFUSED(ALL(lights, light)->desc.type = 3, "type");
    REFUSED(ALL(billboards, billboard)->frame = DIO_MAX_SPRITE_FRAMES, "frame");
    REFUSED(ALL(billboards, billboard)->axis = (dio_vec3){0}, "unit length");
    REFUSED(ALL(transforms, transform)->axes[2].y = NAN, "not finite");
    REFUSED(ALL(lasting_shapes, shape)->kind = 99, "kind");
    REFUSED(GLYPH.axes[2].x = 60000, "outside its texture");
    REFUSED(GLYPH.axes[1].y = -1, "size");
    REFUSED(GLYPH.axes[2].z = 1.5f, "whole number");
}

TEST(animation) {
    REFUSED(ITEMS(dio_packet_joint, RIG.joints)[1].parent = 1, "not an earlier one");
    REFUSED(ITEMS(dio_packet_output, RIG.outputs)[4].joint = ARM_JOINTS, "output 4");
    REFUSED(RIG.output_count = 2, "no output");
    REFUSED(CLIP.number_count--, "curve 1");
    REFUSED(ITEMS(dio_packet_curve, CLIP.curves)[1].first_time = UINT32_MAX, "curve 1");
    REFUSED(ITEMS(dio_packet_curve, CLIP.curves)[1].interpolation = DIO_INTERPOLATION_CUBIC,
            "curve 1");
    REFUSED(CLIP.duration = NAN, "duration");
    REFUSED(POSE.track_count = 256, "tracks");
    REFUSED(TRACK.repeat = 3, "repeat");
    REFUSED(TRACK.additive = 2, "additive");
    REFUSED(TRACK.values = p->size - 16, "values lie outside");
    REFUSED(skinned(p)->first_output++, "does not cover the joints");
    REFUSED(ITEMS(uint16_t, SLEEVE.joints)[0] = ARM_JOINTS, "does not cover the joints");
    REFUSED(skinned(p)->first_weight++, "do not cover the targets");
    REFUSED(skinned(p)->pose = 0, "need each other");
    REFUSED(ALL(sockets, socket)->joint = ARM_JOINTS, "no joint 3");
    REFUSED(socket_of(p, ALL(poses, pose)[1].root)->pose = 2, "cycle");
}

TEST(references_to_what_is_absent) {
    REFUSED(ALL(objects, object)->mesh = 9, "mesh 9 is absent");
    REFUSED(ALL(objects, object)->material = 9, "material 9 is absent");
    REFUSED(ALL(objects, object)->overrides = 9, "override 9 is absent");
    REFUSED(p->transforms.count = 1, "absent");
    REFUSED(skinned(p)->pose = 9, "pose 9 is absent");
    REFUSED(PAINT.desc.anisotropy.map.texture.index = 9, "texture 9 is absent");
    REFUSED(PAINT.desc.rim.noise_texture.index = 9, "texture 9 is absent");
    REFUSED(ALL(materials, material)[2].desc.layers[1].index = 9, "material 9 is absent");
    REFUSED(ALL(overrides, override)->desc.texture.index = 9, "texture 9 is absent");
    REFUSED(ALL(sprites, sprite)->desc.texture.index = 9, "texture 9 is absent");
    REFUSED(CLIP.rig = 9, "rig 9 is absent");
    REFUSED(POSE.rig = 9, "rig 9 is absent");
    REFUSED(POSE.root = 0, "transform 0 is absent");
    REFUSED(TRACK.clip = 9, "clip 9 is absent");
    REFUSED(ALL(sockets, socket)->pose = 0, "pose 0 is absent");
    REFUSED(ALL(lights, light)->desc.parent.index = 99, "transform 99 is absent");
    REFUSED(ALL(billboards, billboard)->sprite = 9, "sprite 9 is absent");
    REFUSED(ALL(billboards, billboard)->parent = 99, "transform 99 is absent");
    REFUSED(GLYPH.axes[2].z = 9, "texture 9 is absent");
}

TEST(things_taken_from_under_their_users) {
    const char *removed = "removed while still in use", *changed = "is not sent again";
    REFUSED_IN(repeat_of(SECTION_TEXTURES, 0, 1), *ALL(textures, texture) = (dio_packet_texture){1},
               removed);
    REFUSED_IN(repeat_of(SECTION_MATERIALS, 0, 2), PAINT.removed = 1, removed);
    REFUSED_IN(repeat_of(SECTION_MATERIALS, 0, 1), ALL(materials, material)->removed = 1,
               "material 0");
    REFUSED_IN(repeat_of(SECTION_OVERRIDES, 0, 1), ALL(overrides, override)->desc.fields = 0,
               removed);
    REFUSED_IN(repeat_of(SECTION_SPRITES, 0, 1), ALL(sprites, sprite)->removed = 1, removed);
    REFUSED_IN(repeat_of(SECTION_CLIPS, 0, 1), CLIP.rig = 0, removed);
    REFUSED_IN(repeat_of(SECTION_POSES, 0, 1), POSE.rig = 0, removed);
    REFUSED_IN(repeat_of(SECTION_RIGS, 0, 1), (void)p, changed);
    REFUSED_IN(repeat_of(SECTION_CLIPS, 0, 1), (void)p, changed);
    REFUSED_IN(repeat_of(SECTION_POSES, 0, 1), POSE.root = 1, changed);
    REFUSED_IN(repeat_of(SECTION_MESHES, 0, 3), ITEMS(uint16_t, SLEEVE.joints)[0] = 7, changed);
    REFUSED_IN(repeat_of(SECTION_MATERIALS, 0, 2), PAINT.desc.layer_mask.texture.index = 1,
               changed);
}

/* Two chains that are each short enough, joined by a packet that names only the joint between. */
TEST(a_chain_of_sockets_cannot_grow_unseen) {
    dio_scene *scene = dio_scene_create(NULL);
    dio_model model = make_arm(scene, make_sleeve(scene), (dio_mesh){0});
    dio_object arms[12];
    for (int i = 0; i < 12; i++) {
        arms[i] = dio_spawn(scene, model, NULL);
        if (i % 6 > 0) assert_true(dio_object_attach(scene, arms[i], arms[i - 1], "hand"));
    }
    trial made = {dio_checker_create(NULL)};
    assert_passes(made.checker, dio_scene_commit(scene, 0));
    assert_true(dio_object_attach(scene, arms[6], arms[0], "hand"));
    dio_packet *p = made.packet = copy_of(dio_scene_commit(scene, 0));
    *ALL(sockets, socket) = *socket_of(p, arms[6].index);
    ALL(sockets, socket)->pose = 6;
    p->sockets.count = 1;
    check_refused(made, p->size, "more than 8 deep");
    dio_scene_destroy(scene);
}

/* Whatever passes must be harmless to a real engine. */
TEST(mutants_are_refused_or_drawn) {
    static const uint32_t odd[] = {0, 1, 2, 3, 16, 255, 0xFFFF, 0x3F800000, 0x7F7FFFFF, 0xFFFFFFFF};
    dio_engine *engine = dio_vulkan_create(NULL);
    dio_view_desc settings = sample_view();
    dio_view view = dio_view_create(engine, &settings);
    dio_camera camera = sample_camera();
    trial sound = first_packet();
    uint64_t seed = 1;
    int passed = 0;
    for (int round = 0; round < 200; round++) {
        dio_packet *p = copy_of(sound.packet);
        section_kind kind = SECTION_RIGS + random_below(&seed, SECTION_SOCKETS - SECTION_RIGS + 1);
        uint32_t *words =
            (void *)record_of(p, kind, random_below(&seed, section_of(p, kind).count));
        words[random_below(&seed, layout_of(kind)->record->size / 4)] =
            odd[random_below(&seed, 10)];
        if (dio_checker_pass(sound.checker, p, p->size, NULL) && passed++ < 12)
            assert_true(dio_engine_apply(engine, p) && dio_view_draw(engine, view, &camera) &&
                        dio_view_wait(engine, view));
        free(p);
    }
    assert_in_range(passed, 12, 150);
    dio_engine_destroy(engine);
    dio_checker_destroy(sound.checker);
    free(sound.packet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_has_every_record_of_version_1_and_passes),
        cmocka_unit_test(headers_and_sections),
        cmocka_unit_test(a_small_packet_cannot_ask_for_large_tables),
        cmocka_unit_test(meshes),
        cmocka_unit_test(surfaces_lights_billboards_and_shapes),
        cmocka_unit_test(animation),
        cmocka_unit_test(references_to_what_is_absent),
        cmocka_unit_test(things_taken_from_under_their_users),
        cmocka_unit_test(a_chain_of_sockets_cannot_grow_unseen),
        cmocka_unit_test(mutants_are_refused_or_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
