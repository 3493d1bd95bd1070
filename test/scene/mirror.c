/* After any edits, an engine that follows the commits holds what a snapshot holds, and that is what
 * the scene's own local values say. */
#include "follower.h"

#include <diorama/checker.h>

enum { SLOTS = 24 };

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

/* The object is shown, and without joints would be at `origin`. */
static void check_origin(dio_scene *scene, const mirror *seen, dio_object object,
                         dio_point origin) {
    if (seen->places[object.index].pose) origin = world_of(scene, object).origin;
    dio_point drawn = drawn_origin(seen, object.index);
    assert_near(drawn.x, origin.x, 1e-3);
    assert_near(drawn.y, origin.y, 1e-3);
    assert_near(drawn.z, origin.z, 1e-3);
}

static void check_overrides(dio_scene *scene, const mirror *seen, dio_object object) {
    const dio_override_desc *sent = &seen->overrides[seen->objects[object.index].overrides].desc;
    uint32_t fields = 0;
    for (dio_object_desc at = {0}; dio_object_exists(scene, object); object = at.parent) {
        dio_override_desc own = {0};
        assert_true(dio_object_get(scene, object, &at) && dio_override_get(scene, object, &own));
        if (own.fields & ~fields & DIO_FIELD_ADD) assert_near(sent->add.g, own.add.g, 0);
        if (own.fields & ~fields & DIO_FIELD_OPACITY) assert_near(sent->opacity, own.opacity, 0);
        fields |= own.fields;
    }
    assert_int_equal(sent->fields, fields);
    assert_true(!sent->texture.index || seen->textures[sent->texture.index]);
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
    check_origin(scene, seen, object, origin);
    check_overrides(scene, seen, object);
    uint32_t pose = seen->objects[index].pose;
    if (pose) assert_int_equal(seen->poses[pose].root, dio_object_owner(scene, object).index);

    const dio_material_desc *material = &seen->materials[desc.material.index].desc;
    uint32_t texture = material->color_map.texture.index;
    assert_true(seen->meshes[desc.mesh.index] && material->color.a > 0);
    assert_true(!texture || seen->textures[texture]);
    const dio_material_desc *layer = &seen->materials[material->layers[1].index].desc;
    assert_true(layer->color.a > 0 && dio_is_null(layer->layers[1]));
}

static void check_billboard(dio_scene *scene, const mirror *seen, uint32_t index) {
    const dio_packet_billboard *record = &seen->billboards[index];
    dio_billboard billboard = dio_billboard_at(scene, index);
    dio_billboard_desc desc = {.hidden = true};
    dio_point origin;
    if (billboard.index) dio_billboard_get(scene, billboard, &desc);
    bool shown = !desc.hidden && expected_origin(scene, desc.parent, &origin);
    assert_int_equal(record->sprite, shown ? desc.sprite.index : 0);
    if (!shown) return;
    assert_int_equal(record->generation, billboard.generation);
    assert_int_equal(record->parent, desc.parent.index);
    assert_near(record->roll, desc.roll, 0);
    if (record->parent) check_origin(scene, seen, desc.parent, origin);

    const dio_sprite_desc *sprite = &seen->sprites[record->sprite].desc;
    assert_true(sprite->frame_count &&
                (!sprite->texture.index || seen->textures[sprite->texture.index]));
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
    dio_sprite sprites[4];
    dio_billboard billboards[8];
    dio_model models[2];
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
    default: dio_object_move_many(scene, 1, object, &(dio_transform_arrays){&position, &rotation});
    }
}

/* Puts a character in one slot, and perhaps one of its parts in another. */
static void spawn_character(editor *edit) {
    dio_scene *scene = edit->scene;
    dio_model *model = &ANY(edit, models);
    dio_object *object = &ANY(edit, objects), *part = &ANY(edit, objects),
               parent = ANY(edit, objects);
    if (random_below(&edit->seed, 4) == 0) dio_model_destroy(scene, *model);
    if (!dio_model_get(scene, *model, &(dio_model_desc){0})) {
        dio_mesh sleeve = make_sleeve(scene);
        *model = make_arm(scene, sleeve, ANY(edit, meshes));
        dio_mesh_destroy(scene, sleeve);
    }
    dio_object_destroy(scene, *object);
    if (!dio_object_exists(scene, parent)) parent = (dio_object){0};
    *object = dio_spawn(scene, *model, &(dio_spawn_desc){parent, {any_number(edit)}});
    if (object->index && !dio_object_exists(scene, *part))
        *part = dio_object_find(scene, *object, any_number(edit) > 0 ? "tip" : "sleeve");
}

static void edit_character(editor *edit) {
    dio_scene *scene = edit->scene;
    dio_object object = ANY(edit, objects);
    for (int i = 0; i < 8 && dio_joint_count(scene, object) == 0; i++) object = ANY(edit, objects);
    uint32_t layer = random_below(&edit->seed, 2);
    float number = any_number(edit), fade = (float)random_below(&edit->seed, 30);
    dio_joint_pose poses[ARM_JOINTS] = {{{number}, .scale = {1, 1, 1}}};
    switch (random_below(&edit->seed, 14)) {
    case 0: spawn_character(edit); break;
    case 1: dio_playback_stop(scene, object, layer, fade); break;
    case 2: dio_playback_pause(scene, object, layer, number > 0); break;
    case 3: dio_playback_seek(scene, object, layer, number); break;
    case 4: dio_playback_set_speed(scene, object, layer, number); break;
    case 5: dio_pose_set(scene, object, layer ? poses : NULL, FLOATS(0.5f, 0, 0)); break;
    case 6: dio_morph_set(scene, object, "flex", number); break;
    case 7:
    case 8: dio_object_attach(scene, ANY(edit, objects), object, layer ? "hand" : "elbow"); break;
    default:
        PLAY(object, .clip_index = random_below(&edit->seed, 3), .speed = number, .fade = fade,
             .layer = layer, .mask_joint = number > 0.5 ? "elbow" : NULL);
    }
}

static void edit_overrides(editor *edit) {
    dio_override_desc desc = {DIO_FIELD_ADD << random_below(&edit->seed, 6),
                              .add.g = random_unit(&edit->seed), .texture = ANY(edit, textures)};
    desc.opacity = desc.add.g;
    if (random_below(&edit->seed, 3))
        dio_override(edit->scene, ANY(edit, objects), &desc);
    else
        dio_override_clear(edit->scene, ANY(edit, objects), DIO_FIELD_ALL ^ desc.fields);
}

/* Updates or destroys the thing, or makes it anew if its id is stale. */
#define EDIT(kind, id, ...)                                                                        \
    do {                                                                                           \
        dio_##kind *slot = &(id);                                                                  \
        const dio_##kind##_desc *desc = &(dio_##kind##_desc){__VA_ARGS__};                         \
        dio_##kind##_desc old;                                                                     \
        if (!dio_##kind##_get(scene, *slot, &old) &&                                               \
            dio_scene_status(scene) == DIO_ERROR_STALE_ID)                                         \
            *slot = dio_##kind##_create(scene, desc);                                              \
        else if (mark % 4)                                                                         \
            dio_##kind##_update(scene, *slot, desc);                                               \
        else                                                                                       \
            dio_##kind##_destroy(scene, *slot);                                                    \
    } while (0)

static void edit_resource(editor *edit) {
    dio_scene *scene = edit->scene;
    uint8_t mark = (uint8_t)(1 + random_below(&edit->seed, 255));
    switch (random_below(&edit->seed, 10)) {
    case 0: EDIT(texture, ANY(edit, textures), 1, 1, (uint8_t[4]){mark}); break;
    case 1: EDIT(mesh, ANY(edit, meshes), 3, (dio_vec3[3]){{mark}}); break;
    case 2: EDIT(light, ANY(edit, lights), .parent = ANY(edit, objects), .range = mark); break;
    case 3:
        dio_terrain_update(scene, ANY(edit, meshes), &(dio_terrain_desc){2, 2, (float[4]){mark}});
        break;
    case 4: EDIT(sprite, ANY(edit, sprites), ANY(edit, textures), .columns = mark); break;
    case 5:
    case 6:
        EDIT(billboard, ANY(edit, billboards), ANY(edit, sprites),
             mark % 5 ? ANY(edit, objects) : (dio_object){0}, .roll = mark,
             .hidden = mark % 7 == 0);
        break;
    case 8:
        dio_scene_set_environment(scene, mark % 3 ? &(dio_environment_desc){1, 1, &(dio_rgb){mark}}
                                                  : NULL);
        break;
    case 7: EDIT(material, ANY(edit, materials), .layers[1] = ANY(edit, materials)); break;
    default:
        EDIT(material, ANY(edit, materials), .emissive.r = mark,
             .color_map.texture = ANY(edit, textures));
    }
}

static void edit_shapes(editor *edit) {
    dio_debug *list = dio_scene_debug(edit->scene);
    dio_point center = {random_below(&edit->seed, 8)};
    dio_debug_style style = {.duration = random_below(&edit->seed, 4),
                             .group = random_below(&edit->seed, 3)};
    switch (random_below(&edit->seed, 8)) {
    case 0: dio_debug_clear(edit->scene, style.group); break;
    case 1: dio_debug_cross(list, center, 1, &style); break;
    case 2: dio_debug_sphere(list, center, 1, &style); break;
    case 3: dio_debug_sphere(list, center, 1, NULL); break;
    default: break;
    }
}

static void edit_at_random(editor *edit) {
    void (*const edits[])(editor *) = {edit_object, edit_resource, edit_character, edit_overrides};
    edit_shapes(edit);
    for (uint32_t left = random_below(&edit->seed, 20); left > 0; left--)
        edits[random_below(&edit->seed, 4)](edit);
}

static void check_and_apply(dio_checker *checker, mirror *seen, const dio_packet *packet) {
    dio_error error;
    if (!dio_checker_pass(checker, packet, packet->size, &error)) fail_msg("%s", error.message);
    apply(seen, packet);
}

static void follow_frames(editor *edit) {
    mirror old = {0}, late = {0}, fresh = {0};
    dio_checker *checkers[] = {dio_checker_create(NULL), dio_checker_create(NULL),
                               dio_checker_create(NULL)};
    for (int frame = 0; frame < 500; frame++) {
        bool joins = frame == 0 || random_below(&edit->seed, 2);
        edit_at_random(edit);
        if (joins) check_and_apply(checkers[0], &late, dio_scene_snapshot(edit->scene));
        edit_at_random(edit);

        const dio_packet *packet = dio_scene_commit(edit->scene, frame);
        check_and_apply(checkers[1], &fresh, dio_scene_snapshot(edit->scene));
        check_and_apply(checkers[2], &old, packet);
        check_and_apply(checkers[0], &late, packet);
        check_same(old, fresh);
        check_same(late, fresh);
        for (uint32_t index = 1; index < LIMIT; index++) {
            check_object(edit->scene, &old, index);
            check_billboard(edit->scene, &old, index);
        }
    }
    for (int i = 0; i < 3; i++) dio_checker_destroy(checkers[i]);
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
