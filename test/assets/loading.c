/* Prepared assets: where they come from, who may prepare them, and what adopting shares. */
#include "base/array.h"
#include "fixture.h"
#include "packet/lods.h"

#include <diorama/packet.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PAINTED                                                                                    \
    PRIMITIVE(POSITIONS ",'material':0")                                                           \
    ",'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"                    \
    "'textures':[{'source':0}],'images':[{'uri':'%s'}]"

static void write_painted(fixture *f, const char *path, const char *picture) {
    char members[TEXT_SIZE];
    snprintf(members, sizeof members, PAINTED, picture);
    write_gltf(f, path, members);
}

static dio_model_desc adopt(fixture *f, dio_asset_desc desc) {
    dio_asset *asset = dio_asset_start(&desc);
    dio_model model = dio_model_adopt(f->scene, asset);
    dio_asset_destroy(asset);
    dio_model_desc found;
    if (dio_is_null(model)) fail_msg("%s", dio_scene_error(f->scene));
    assert_true(dio_model_get(f->scene, model, &found));
    return found;
}

static dio_error failure_of(dio_asset_desc desc) {
    dio_asset *asset = dio_asset_create(&desc);
    dio_error error;
    assert_false(dio_asset_wait(asset, &error));
    assert_true(dio_asset_poll(asset).is_done);
    dio_asset_destroy(asset);
    return error;
}

static dio_texture_desc color_texture(fixture *f, dio_model_desc model) {
    dio_texture_desc texture = {0};
    dio_texture_get(f->scene, first_material(f, model).color_map.texture, &texture);
    return texture;
}

typedef struct archive {
    struct {
        const char *path;
        uint8_t bytes[2048];
        size_t size;
    } files[3];
    bool was_asked_outside;
} archive;

static bool read_archive(const char *path, void *buffer, size_t *size, void *user) {
    archive *all = user;
    all->was_asked_outside |= strstr(path, "secret") && !strstr(path, "levels");
    for (size_t i = 0; i < COUNT_OF(all->files); i++) {
        if (strcmp(path, all->files[i].path) != 0) continue;
        if (buffer) memcpy(buffer, all->files[i].bytes, *size);
        *size = all->files[i].size;
        return true;
    }
    return false;
}

static archive move_to_archive(fixture *f, const char *picture_uri, const char *picture_path) {
    archive all = {{{"game/levels/one.gltf"}, {"game/levels/model.bin"}, {picture_path}}};
    const char *on_disk[] = {"one.gltf", "model.bin", "red.png"};
    write_painted(f, on_disk[0], picture_uri);
    write_picture(on_disk[2]);
    for (size_t i = 0; i < COUNT_OF(on_disk); i++) {
        all.files[i].size = read_bytes(on_disk[i], all.files[i].bytes, sizeof all.files[i].bytes);
        assert_int_equal(unlink(on_disk[i]), 0);
    }
    return all;
}

FILE_TEST(a_model_and_its_files_come_from_the_programs_reader) {
    archive all = move_to_archive(f, "../textures/red.png", "game/textures/red.png");
    dio_model_desc model = adopt(
        f, (dio_asset_desc){.path = all.files[0].path, .read = read_archive, .load.user = &all});
    assert_int_equal(first_mesh(f, model).vertex_count, 3);
    assert_int_equal(texel_at(f, first_material(f, model).color_map, 0.25f, 0.5f), 0xff0000ff);

    dio_error error =
        failure_of((dio_asset_desc){.path = "two.gltf", .read = read_archive, .load.user = &all});
    assert_int_equal(error.code, DIO_ERROR_FILE);
    assert_contains(error.message, "two.gltf: cannot be found by the program's reader");
}

FILE_TEST(the_reader_is_not_asked_for_what_lies_outside_the_models_folder) {
    archive all = move_to_archive(f, "../../secret.png", "secret.png");
    dio_asset_desc desc = {.path = all.files[0].path,
                           .read = read_archive,
                           .load = {.user = &all, .root = "game/levels", .strict = true}};
    assert_contains(failure_of(desc).message, "leads outside");
    assert_false(all.was_asked_outside);
}

FILE_TEST(a_model_in_memory_reads_the_disk_only_within_a_root) {
    uint8_t bytes[2048];
    write_painted(f, "one.gltf", "red.png");
    write_picture("red.png");
    dio_asset_desc desc = {.path = "one.gltf", .bytes = bytes};
    desc.size = read_bytes("one.gltf", bytes, sizeof bytes);
    assert_contains(failure_of(desc).message, "model.bin");
    desc.load.root = f->folder;
    assert_int_equal(color_texture(f, adopt(f, desc)).width, 2);
}

FILE_TEST(a_model_in_memory_may_lie_anywhere_and_every_cut_of_it_fails_cleanly) {
    uint8_t whole[2048];
    write_glb(f, "one.glb", PRIMITIVE(POSITIONS));
    size_t size = read_bytes("one.glb", whole, sizeof whole);
    for (size_t cut = 0; cut <= size; cut++) {
        uint8_t *odd = malloc(cut + 1);
        dio_asset_desc desc = {.bytes = memcpy(odd + 1, whole, cut), .size = cut};
        if (cut < size)
            assert_int_equal(failure_of(desc).code, DIO_ERROR_FORMAT);
        else
            assert_near(first_mesh(f, adopt(f, desc)).positions[1].x, 1, 0);
        free(odd);
    }
}

FILE_TEST(equal_meshes_and_textures_of_different_files_are_stored_once) {
    write_picture("a.png"), write_picture("b.png");
    write_painted(f, "a.gltf", "a.png"), write_painted(f, "b.gltf", "b.png");
    dio_model_desc first = load_path(f, "a.gltf"),
                   second = adopt(f, (dio_asset_desc){.path = "b.gltf"});
    assert_ptr_equal(first_mesh(f, first).positions, first_mesh(f, second).positions);
    assert_ptr_equal(color_texture(f, first).pixels, color_texture(f, second).pixels);

    /* Yet each is its own. */
    dio_map changed = first_material(f, first).color_map;
    assert_true(dio_texture_update(f->scene, changed.texture,
                                   &(dio_texture_desc){1, 1, (uint8_t[]){1, 2, 3, 4}}));
    assert_int_equal(texel_at(f, changed, 0.25f, 0.5f), 0x01020304);
    assert_int_equal(texel_at(f, first_material(f, second).color_map, 0.25f, 0.5f), 0xff0000ff);
}

static void assert_checker_passes(const dio_packet *packet, bool passes) {
    dio_checker *checker = dio_checker_create(NULL);
    dio_error error;
    bool passed = dio_checker_pass(checker, packet, packet->size, &error);
    dio_checker_destroy(checker);
    if (passed != passes) fail_msg("%s", passed ? "it passed" : error.message);
}

FILE_TEST(blocking_loads_give_packets_of_one_block_that_hold_equal_arrays_once) {
    write_picture("a.png");
    write_painted(f, "a.gltf", "a.png");
    for (int i = 0; i < 3; i++) load_path(f, "a.gltf");
    const dio_packet *packet = dio_scene_commit(f->scene, 0);
    const dio_packet_texture *textures = dio_packet_at(packet, packet->textures.offset);
    assert_int_equal(packet->textures.count, 3);
    assert_int_equal(textures[0].pixels, textures[2].pixels);
    assert_int_equal(dio_packet_copy(packet, NULL, 0), packet->size);
    assert_checker_passes(packet, true);
}

/* The bytes are equal but the records are not, so a checker counts each one's. */
FILE_TEST(equal_bytes_in_different_roles_pass_a_checker) {
    write_picture("a.png");
    for (int linear = 0; linear < 2; linear++)
        assert_false(dio_is_null(dio_texture_load(f->scene, "a.png", linear)));
    write_gltf(f, "faces.gltf", PRIMITIVE(POSITIONS));
    write_gltf(f, "points.gltf", PRIMITIVE(POSITIONS ",'mode':0"));
    load_path(f, "faces.gltf"), load_path(f, "points.gltf");
    assert_checker_passes(dio_scene_commit(f->scene, 0), true);
}

FILE_TEST(a_model_that_is_both_adopted_and_loaded_passes_a_checker) {
    write_picture("a.png");
    write_painted(f, "a.gltf", "a.png");
    adopt(f, (dio_asset_desc){.path = "a.gltf"});
    for (int i = 0; i < 20; i++) load_path(f, "a.gltf");
    const dio_packet *packet = dio_scene_commit(f->scene, 0);
    size_t size = dio_packet_copy(packet, NULL, 0);
    dio_packet *copy = malloc(size);
    assert_int_equal(dio_packet_copy(packet, copy, size), size);
    assert_checker_passes(copy, true);
    free(copy);
}

enum { SIDE = 100, GRID_VERTICES = SIDE * SIDE, GRID_INDICES = 6 * (SIDE - 1) * (SIDE - 1) };

/* Large enough to be simplified in groups. */
static dio_model build_hills(dio_scene *scene, void *user) {
    (void)user;
    dio_vec3 *positions = malloc(GRID_VERTICES * sizeof *positions);
    uint32_t *indices = malloc(GRID_INDICES * sizeof *indices), *next = indices;
    for (uint32_t z = 0, i = 0; z < SIDE; z++)
        for (uint32_t x = 0; x < SIDE; x++, i++) {
            positions[i] = (dio_vec3){(float)x, sinf((float)x / 7) * cosf((float)z / 9), (float)z};
            uint32_t cell[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
            if (x + 1 < SIDE && z + 1 < SIDE) memcpy(next, cell, sizeof cell), next += 6;
        }
    dio_mesh_desc hills = {GRID_VERTICES, positions, .index_count = GRID_INDICES,
                           .indices = indices};
    dio_texture grey =
        dio_texture_create(scene, &(dio_texture_desc){1, 1, (uint8_t[]){9, 9, 9, 255}});
    dio_material layer = dio_material_create(scene, &(dio_material_desc){.color_map = {grey}});
    dio_model_node node = {.mesh = dio_mesh_create(scene, &hills),
                           .material =
                               dio_material_create(scene, &(dio_material_desc){.layer_mask = {grey},
                                                                               .layers = {layer}})};
    dio_mesh_box(scene, (dio_vec3){1, 1, 1}); /* which nothing uses */
    free(positions), free(indices);
    return dio_model_create(scene, &(dio_model_desc){"hills", 1, &node});
}

static const dio_asset_desc hills = {.build = build_hills};

FILE_TEST(a_packet_borrows_what_was_adopted_and_a_copy_of_it_does_not) {
    dio_asset *asset = dio_asset_start(&hills);
    dio_model model = dio_model_adopt(f->scene, asset);
    dio_asset_destroy(asset);
    const dio_packet *packet = dio_scene_commit(f->scene, 0);
    assert_true(dio_model_destroy(f->scene, model));
    dio_scene_counts left = dio_scene_count(f->scene);
    assert_int_equal(left.meshes + left.materials + left.textures, 0);
    assert_true(packet->size < GRID_VERTICES * sizeof(dio_vec3));
    assert_checker_passes(packet, false);

    size_t size = dio_packet_copy(packet, NULL, 0);
    dio_packet *copy = malloc(size);
    assert_int_equal(dio_packet_copy(packet, copy, size), size);
    assert_checker_passes(copy, true);
    for (const dio_packet *each = packet; each; each = each == packet ? copy : NULL) {
        const dio_packet_mesh *mesh = dio_packet_at(each, each->meshes.offset);
        assert_near(((const dio_vec3 *)dio_packet_at(each, mesh->positions))[GRID_VERTICES - 1].z,
                    SIDE - 1, 0);
    }
    free(copy);
}

/* The sanitizers see what a wrong number would make a walk of every triangle read. */
static float sum_corners(const lods_header *lods) {
    const gpu_level *levels = lods_array(lods, LOD_LEVELS);
    const gpu_meshlet *meshlets = lods_array(lods, LOD_MESHLETS);
    const uint32_t *triangles = lods_array(lods, LOD_TRIANGLES);
    const gpu_corner *corners = lods_array(lods, LOD_CORNERS);
    float sum = 0;
    for (const gpu_level *level = levels; level < levels + lods->counts[LOD_LEVELS]; level++)
        for (const gpu_meshlet *m = meshlets + level->first_meshlet;
             m < meshlets + level->first_meshlet + level->meshlet_count; m++)
            for (uint32_t t = 0; t < m->triangle_count; t++) {
                const gpu_corner *corner =
                    &corners[m->first_corner + (triangles[m->first_triangle + t] >> 16)];
                assert_true(corner->vertex < lods->counts[LOD_VERTICES]);
                sum += 0 * corner->position[0];
            }
    return sum;
}

FILE_TEST(damaged_lods_are_refused_or_are_safe_to_draw) {
    dio_mesh_desc desc = first_mesh(f, adopt(f, hills));
    const dio_packet *packet = dio_scene_commit(f->scene, 0);
    const dio_packet_mesh *mesh = dio_packet_at(packet, packet->meshes.offset);
    size_t size = mesh->lods_size;
    lods_header *lods = memcpy(malloc(size), dio_packet_at(packet, mesh->lods), size);
    assert_true(lods->counts[LOD_GROUPS] > 0);
    assert_true(check_lods(&(subject){.sink = &(dio_error){DIO_OK}}, lods, size, &desc, 0));
    uint64_t seed = 1;
    int refusals = 0;
    for (int round = 0; round < 300; round++) {
        size_t reach =
            round % 2 ? size : lods_offset(lods, round % 4 ? LOD_MESHLETS : LOD_TRIANGLES);
        uint32_t *word = (uint32_t *)lods + random_below(&seed, reach / 4), before = *word;
        *word = round % 3 ? before ^ 1u << random_below(&seed, 32) : UINT32_MAX;
        if (check_lods(&(subject){.sink = &(dio_error){DIO_OK}}, lods, size, &desc, 0))
            assert_near(sum_corners(lods), 0, 0);
        else
            refusals++;
        *word = before;
    }
    assert_true(refusals > 100);
    free(lods);
}

typedef struct canceller {
    dio_asset *asset;
    int reports_left;
    float fraction;
} canceller;

static void cancel_in_time(const char *stage, size_t done, size_t total, void *user) {
    canceller *own = user;
    dio_asset_progress now = dio_asset_poll(own->asset);
    assert_true(done <= total && now.fraction >= own->fraction && !now.is_done);
    assert_string_equal(now.stage, stage);
    own->fraction = now.fraction;
    if (own->reports_left-- == 0) dio_asset_cancel(own->asset);
}

FILE_TEST(cancelling_at_any_point_leaves_the_scene_as_it_was) {
    write_picture("a.png");
    write_painted(f, "a.gltf", "a.png");
    for (int reports = 0;; reports++) {
        canceller own = {.reports_left = reports};
        own.asset = dio_asset_create(&(dio_asset_desc){
            .path = "a.gltf", .load = {.on_progress = cancel_in_time, .user = &own}});
        bool adopted = !dio_is_null(dio_model_adopt(f->scene, own.asset));
        assert_near(dio_asset_poll(own.asset).fraction, 1, 0);
        dio_asset_destroy(own.asset);
        assert_int_equal(adopted, own.reports_left >= 0);
        assert_int_equal(dio_scene_count(f->scene).meshes, adopted);
        assert_true(!adopted || reports > 2);
        if (adopted) return;
        assert_int_equal(dio_scene_status(f->scene), DIO_ERROR_CANCELLED);
    }
}

FILE_TEST(cancelling_ends_an_asset_that_was_never_started) {
    dio_asset *asset = dio_asset_create(&(dio_asset_desc){.path = "absent.gltf"});
    dio_asset_cancel(asset);
    assert_true(dio_asset_poll(asset).is_done);
    assert_true(dio_is_null(dio_model_adopt(f->scene, asset)));
    assert_int_equal(dio_scene_status(f->scene), DIO_ERROR_CANCELLED);
    dio_asset_destroy(asset);
}

static dio_model build_mirror(dio_scene *scene, void *user) {
    dio_texture_create_target(scene, NULL);
    return user ? dio_model_create(scene, NULL) : (dio_model){0};
}

FILE_TEST(mistakes_are_named) {
    assert_contains(failure_of((dio_asset_desc){DIO_ASSET_FONT}).message, "needs a path");
    assert_contains(failure_of((dio_asset_desc){9, "a"}).message, "kind is out of range");
    assert_contains(failure_of((dio_asset_desc){.build = build_mirror}).message, "gave no model");
    assert_contains(failure_of((dio_asset_desc){.build = build_mirror, .load.user = f}).message,
                    "no render target");
    write_picture("a.png");
    dio_asset *asset = dio_asset_start(&(dio_asset_desc){DIO_ASSET_TEXTURE, "a.png"});
    assert_true(dio_is_null(dio_model_adopt(f->scene, asset)));
    assert_contains(dio_scene_error(f->scene), "a.png: the asset is of another kind");
    assert_false(dio_is_null(dio_texture_adopt(f->scene, asset)));
    dio_asset_destroy(asset);
    assert_true(dio_is_null(dio_model_adopt(f->scene, NULL)));
}

/* Each shares one asset with the others, and prepares equal ones of its own, some of which it
 * drops. */
static void *load_and_unload(void *shared) {
    dio_scene *scene = dio_scene_create(NULL);
    bool ok = true;
    for (int i = 0; i < 4; i++) {
        dio_asset *own = dio_asset_start(i % 2 ? &hills : &(dio_asset_desc){.path = "a.gltf"});
        dio_model models[] = {dio_model_adopt(scene, shared),
                              i < 2 ? dio_model_adopt(scene, own)
                                    : dio_model_load(scene, "a.gltf")};
        dio_asset_destroy(own);
        ok = ok && dio_scene_commit(scene, 0) && dio_model_destroy(scene, models[0]) &&
             dio_model_destroy(scene, models[1]);
    }
    dio_scene_destroy(scene);
    return ok ? shared : NULL;
}

FILE_TEST(threads_prepare_adopt_and_drop_the_same_content_at_once) {
    write_picture("a.png");
    write_painted(f, "a.gltf", "a.png");
    dio_asset *shared = dio_asset_create(&hills);
    pthread_t threads[3];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, load_and_unload, shared), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result;
        pthread_join(threads[i], &result);
        assert_non_null(result);
    }
    dio_asset_destroy(shared);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_model_and_its_files_come_from_the_programs_reader),
        WITH_FIXTURE(the_reader_is_not_asked_for_what_lies_outside_the_models_folder),
        WITH_FIXTURE(a_model_in_memory_reads_the_disk_only_within_a_root),
        WITH_FIXTURE(a_model_in_memory_may_lie_anywhere_and_every_cut_of_it_fails_cleanly),
        WITH_FIXTURE(equal_meshes_and_textures_of_different_files_are_stored_once),
        WITH_FIXTURE(blocking_loads_give_packets_of_one_block_that_hold_equal_arrays_once),
        WITH_FIXTURE(equal_bytes_in_different_roles_pass_a_checker),
        WITH_FIXTURE(a_model_that_is_both_adopted_and_loaded_passes_a_checker),
        WITH_FIXTURE(a_packet_borrows_what_was_adopted_and_a_copy_of_it_does_not),
        WITH_FIXTURE(damaged_lods_are_refused_or_are_safe_to_draw),
        WITH_FIXTURE(cancelling_at_any_point_leaves_the_scene_as_it_was),
        WITH_FIXTURE(cancelling_ends_an_asset_that_was_never_started),
        WITH_FIXTURE(mistakes_are_named),
        WITH_FIXTURE(threads_prepare_adopt_and_drop_the_same_content_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
