/* After any edits, an engine that follows the commits holds what a snapshot holds, and that is what
 * the scene's own local values say. */
#include "fixture.h"

enum { SLOTS = 24, LIMIT = 2 * SLOTS + 8 };

/* An engine that only remembers. Meshes and textures are reduced to a number in their data. */
typedef struct mirror {
    uint64_t version;
    uint8_t textures[4 * LIMIT];
    uint32_t meshes[LIMIT];
    dio_packet_material materials[LIMIT];
    dio_packet_object objects[LIMIT];
    dio_packet_transform transforms[LIMIT];
    dio_packet_light lights[LIMIT];
} mirror;

#define FOR_EACH_RECORD(section, type)                                                             \
    for (const type *record = RECORDS(packet, section, type);                                      \
         record && record < RECORDS(packet, section, type) + packet->section.count; record++)

static void apply_resources(mirror *seen, const dio_packet *packet) {
    FOR_EACH_RECORD(textures, dio_packet_texture) {
        const uint8_t *pixels = dio_packet_at(packet, record->pixels);
        seen->textures[record->index] = pixels ? pixels[0] : 0;
    }
    FOR_EACH_RECORD(meshes, dio_packet_mesh) {
        const dio_vec3 *positions = dio_packet_at(packet, record->positions);
        seen->meshes[record->index] = positions ? (uint32_t)positions->x : 0;
    }
    FOR_EACH_RECORD(materials, dio_packet_material) {
        memcpy(&seen->materials[record->index], record, sizeof *record);
        if (record->removed) memset(&seen->materials[record->index], 0, sizeof *record);
    }
}

static void apply(mirror *seen, const dio_packet *packet) {
    if (packet->base == 0) memset(seen, 0, sizeof *seen);
    assert_int_equal(packet->base, seen->version);
    seen->version = packet->version;
    apply_resources(seen, packet);
    FOR_EACH_RECORD(objects, dio_packet_object) {
        assert_in_range(record->index, 1, packet->object_limit - 1);
        seen->objects[record->index] = record->mesh ? *record : (dio_packet_object){0};
        if (!record->mesh) seen->transforms[record->index] = (dio_packet_transform){0};
    }
    FOR_EACH_RECORD(transforms, dio_packet_transform) seen->transforms[record->index] = *record;
    FOR_EACH_RECORD(lights, dio_packet_light) {
        memcpy(&seen->lights[record->index], record, sizeof *record);
        if (record->removed) memset(&seen->lights[record->index], 0, sizeof *record);
    }
}

/* Climbs the parents, turning the point by each quaternion. False if one is hidden. */
static bool expected_origin(dio_scene *scene, dio_object object, dio_point *p) {
    *p = (dio_point){0};
    for (dio_object_desc at; !dio_is_null(object); object = at.parent) {
        assert_true(dio_object_get(scene, object, &at));
        if (at.hidden) return false;
        dio_quat q = at.rotation;
        dio_point v = {p->x * at.scale.x, p->y * at.scale.y, p->z * at.scale.z};
        dio_point t = {2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z),
                       2 * (q.x * v.y - q.y * v.x)};
        *p = (dio_point){at.position.x + v.x + q.w * t.x + q.y * t.z - q.z * t.y,
                         at.position.y + v.y + q.w * t.y + q.z * t.x - q.x * t.z,
                         at.position.z + v.z + q.w * t.z + q.x * t.y - q.y * t.x};
    }
    return true;
}

static void check_object(dio_scene *scene, const mirror *seen, uint32_t index) {
    dio_object object = dio_object_at(scene, index);
    dio_object_desc desc = {0};
    dio_point origin = {0};
    if (object.index && expected_origin(scene, object, &origin))
        dio_object_get(scene, object, &desc);
    assert_int_equal(seen->objects[index].mesh, desc.mesh.index);
    if (dio_is_null(desc.mesh)) return;
    assert_int_equal(seen->objects[index].generation, object.generation);
    assert_int_equal(seen->objects[index].material, desc.material.index);
    assert_near(seen->transforms[index].origin.x, origin.x, 1e-3);
    assert_near(seen->transforms[index].origin.y, origin.y, 1e-3);
    assert_near(seen->transforms[index].origin.z, origin.z, 1e-3);

    const dio_material_desc *material = &seen->materials[desc.material.index].desc;
    uint32_t texture = material->color_map.texture.index;
    assert_true(seen->meshes[desc.mesh.index] && material->color.a > 0);
    assert_true(!texture || seen->textures[texture]);
}

/* The ids are null, live or stale as chance has it, so some edits are refused. */
typedef struct editor {
    dio_scene *scene;
    uint64_t seed;
    dio_object objects[SLOTS];
    dio_mesh meshes[4];
    dio_material materials[4];
    dio_texture textures[4];
    dio_light lights[4];
} editor;

#define ANY(edit, ids)                                                                             \
    (edit)->ids[random_below(&(edit)->seed, sizeof((edit)->ids) / sizeof(dio_object))]

static float any_number(editor *edit) {
    return random_between(&edit->seed, -1, 1);
}

static void edit_object(editor *edit) {
    dio_scene *scene = edit->scene;
    dio_object *object = &ANY(edit, objects), other = ANY(edit, objects);
    dio_point position = {any_number(edit), any_number(edit), any_number(edit)};
    dio_quat rotation = {any_number(edit), any_number(edit), any_number(edit), any_number(edit)};
    if (!dio_object_exists(scene, other)) other = (dio_object){0};
    if (!dio_object_exists(scene, *object))
        *object = OBJECT(.parent = other, .position = position, .mesh = ANY(edit, meshes));
    dio_affine world;
    switch (random_below(&edit->seed, 10)) {
    case 0: dio_object_destroy(scene, *object); break;
    case 1: dio_object_set_position(scene, *object, position); break;
    case 2: dio_object_set_hidden(scene, *object, position.x > 0.3); break;
    case 3: dio_object_set_parent(scene, *object, other, DIO_KEEP_LOCAL); break;
    case 4: dio_object_set_parent(scene, *object, other, DIO_KEEP_WORLD); break;
    case 5: dio_object_set_mesh(scene, *object, ANY(edit, meshes)); break;
    case 6: dio_object_set_mesh(scene, *object, (dio_mesh){0}); break;
    case 7: dio_object_set_material(scene, *object, ANY(edit, materials)); break;
    case 8: dio_object_world(scene, *object, &world); break;
    default: dio_objects_move(scene, 1, object, &(dio_transforms){&position, &rotation});
    }
}

/* Updates or destroys the thing, or makes it anew if its id is stale. */
#define EDIT(kind, id, ...)                                                                        \
    do {                                                                                           \
        dio_##kind *slot = &(id);                                                                  \
        const dio_##kind##_desc *desc = &(dio_##kind##_desc){__VA_ARGS__};                         \
        dio_##kind##_desc old;                                                                     \
        if (!dio_##kind##_get(scene, *slot, &old))                                                 \
            *slot = dio_##kind##_create(scene, desc);                                              \
        else if (mark % 4)                                                                         \
            dio_##kind##_update(scene, *slot, desc);                                               \
        else                                                                                       \
            dio_##kind##_destroy(scene, *slot);                                                    \
    } while (0)

static void edit_resource(editor *edit) {
    dio_scene *scene = edit->scene;
    uint8_t mark = (uint8_t)(1 + random_below(&edit->seed, 255));
    switch (random_below(&edit->seed, 4)) {
    case 0: EDIT(texture, ANY(edit, textures), 1, 1, (uint8_t[4]){mark}); break;
    case 1: EDIT(mesh, ANY(edit, meshes), 3, (dio_vec3[3]){{mark}}); break;
    case 2: EDIT(light, ANY(edit, lights), .parent = ANY(edit, objects), .range = mark); break;
    default:
        EDIT(material, ANY(edit, materials), .emissive.r = mark,
             .color_map.texture = ANY(edit, textures));
    }
}

static void edit_at_random(editor *edit) {
    for (uint32_t left = random_below(&edit->seed, 12); left > 0; left--)
        (random_below(&edit->seed, 4) ? edit_object : edit_resource)(edit);
}

static void follow_frames(editor *edit) {
    mirror old = {0}, late = {0}, fresh = {0};
    for (int frame = 0; frame < 500; frame++) {
        bool joins = frame == 0 || random_below(&edit->seed, 2);
        edit_at_random(edit);
        if (joins) apply(&late, dio_scene_snapshot(edit->scene));
        edit_at_random(edit);

        const dio_packet *packet = dio_scene_commit(edit->scene, frame);
        apply(&fresh, dio_scene_snapshot(edit->scene));
        apply(&old, packet);
        apply(&late, packet);
        assert_memory_equal(&old, &fresh, sizeof fresh);
        assert_memory_equal(&late, &fresh, sizeof fresh);
        for (uint32_t index = 1; index < LIMIT; index++) check_object(edit->scene, &old, index);
    }
}

TEST(followers_agree_with_snapshots) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        editor edit = {dio_scene_create(NULL), seed};
        follow_frames(&edit);
        dio_scene_destroy(edit.scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(followers_agree_with_snapshots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
