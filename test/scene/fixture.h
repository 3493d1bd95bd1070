/* What the scene's tests share: a fresh scene for each, and checks on errors and packets. */
#ifndef DIORAMA_TEST_SCENE_FIXTURE_H
#define DIORAMA_TEST_SCENE_FIXTURE_H

#include "check.h"

#include <diorama/debug.h>
#include <diorama/model.h>
#include <diorama/packet.h>
#include <diorama/scene.h>
#include <diorama/terrain.h>

#include <stdlib.h>

/* The scene has been committed once, and holds nothing but `cube`, of side 1. */
#define SCENE_TEST(name)                                                                           \
    static void name##_body(dio_scene *scene, dio_mesh cube);                                      \
    TEST(name) {                                                                                   \
        dio_scene *scene = dio_scene_create(NULL);                                                 \
        dio_mesh cube = dio_mesh_box(scene, (dio_vec3){1, 1, 1});                                  \
        assert_non_null(dio_scene_commit(scene, 0));                                               \
        name##_body(scene, cube);                                                                  \
        dio_scene_destroy(scene);                                                                  \
    }                                                                                              \
    static void name##_body(dio_scene *scene, dio_mesh cube __attribute__((unused)))

#define OBJECT(...) dio_object_create(scene, &(dio_object_desc){__VA_ARGS__})
#define MATERIAL(...) dio_material_create(scene, &(dio_material_desc){__VA_ARGS__})
#define LIGHT(...) dio_light_create(scene, &(dio_light_desc){__VA_ARGS__})
#define MESH(...) dio_mesh_create(scene, &(dio_mesh_desc){__VA_ARGS__})
#define TEXTURE(...) dio_texture_create(scene, &(dio_texture_desc){__VA_ARGS__})
#define SPRITE(...) dio_sprite_create(scene, &(dio_sprite_desc){__VA_ARGS__})
#define BILLBOARD(...) dio_billboard_create(scene, &(dio_billboard_desc){__VA_ARGS__})
#define TERRAIN(...) dio_terrain_create(scene, &(dio_terrain_desc){__VA_ARGS__})
#define STYLE(...) (&(dio_debug_style){__VA_ARGS__})
#define AT(...) ((dio_point){__VA_ARGS__})

#define RECORDS(packet, section, type)                                                             \
    ((const type *)dio_packet_at(packet, (packet)->section.offset))

#define FOR_EACH_RECORD(section, type)                                                             \
    for (const type *record = RECORDS(packet, section, type);                                      \
         record && record < RECORDS(packet, section, type) + packet->section.count; record++)

#define assert_xyz(value, expected_x, expected_y, expected_z)                                      \
    (assert_near((value).x, expected_x, 1e-5), assert_near((value).y, expected_y, 1e-5),           \
     assert_near((value).z, expected_z, 1e-5))

static const uint8_t one_pixel[4] = {10, 20, 30, 40};
static const dio_vec3 triangle[3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

/* Commits, and checks how many object records and transforms that sends. */
static inline const dio_packet *commit_sends(dio_scene *scene, size_t objects, size_t transforms) {
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_int_equal(packet->objects.count, objects);
    assert_int_equal(packet->transforms.count, transforms);
    return packet;
}

static inline void commit_is_empty(dio_scene *scene) {
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_int_equal(packet->version, packet->base);
    assert_in_range(packet->size, sizeof *packet, sizeof *packet + 15);
}

static inline void check_refusal(dio_scene *scene, bool succeeded, dio_status code,
                                 const char *message) {
    assert_string_equal(dio_scene_error(scene), message);
    assert_int_equal(dio_scene_status(scene), code);
    assert_false(succeeded);
    commit_is_empty(scene);
}

/* For a message that has `cause` in it. */
static inline void assert_refusal(dio_scene *scene, bool succeeded, const char *cause) {
    assert_false(succeeded);
    assert_contains(dio_scene_error(scene), cause);
    commit_is_empty(scene);
}

#define BAD(call, message) check_refusal(scene, call, DIO_ERROR_ARGUMENT, message)
#define STALE(call, message) check_refusal(scene, call, DIO_ERROR_STALE_ID, message)
#define PAST_LIMIT(call, message) check_refusal(scene, call, DIO_ERROR_LIMIT, message)

static inline dio_affine world_of(dio_scene *scene, dio_object object) {
    dio_affine world = {0};
    assert_true(dio_object_world(scene, object, &world));
    return world;
}

static inline dio_quat quarter_turn(float x, float y, float z) {
    return dio_rotation((dio_vec3){x, y, z}, (float)(DIO_PI / 2));
}

#endif
