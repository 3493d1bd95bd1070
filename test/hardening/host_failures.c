/* The file readers and the engines that need no GPU, as each of their allocations fails in turn. */
#include "assets/fixture.h"
#include "capture/sample.h"
#include "own_allocator.h"

#include <unistd.h>

/* Makes and destroys all that it uses, and returns why it stopped. */
typedef dio_status job(const void *input);

static void fail_each_allocation(job *run, const void *input) {
    long before = live_blocks();
    dio_status untroubled = run(input);
    if (untroubled == DIO_ERROR_UNSUPPORTED) return; /* built without the library for it */
    assert_int_equal(untroubled, DIO_OK);
    for (long allowed = 0;; allowed++) {
        fail_after(allowed);
        dio_status status = run(input);
        bool failed = end_failure();
        if (live_blocks() != before) fail_msg("failing allocation %ld leaks", allowed);
        if (status != DIO_OK && !(failed && status == DIO_ERROR_MEMORY))
            fail_msg("failing allocation %ld gives status %d", allowed, status);
        if (failed) continue;
        assert_true(allowed > 0);
        return;
    }
}

static dio_status finish_scene(dio_scene *scene, bool ok) {
    dio_status status = ok ? DIO_OK : dio_scene_status(scene);
    assert_true(ok || status != DIO_OK);
    dio_scene_destroy(scene);
    return status;
}

static dio_status load_model(const void *path) {
    dio_scene *scene = dio_scene_create(NULL);
    if (!scene) return DIO_ERROR_MEMORY;
    dio_scene_counts before = dio_scene_count(scene);
    bool ok = !dio_is_null(dio_model_load(scene, path));
    dio_scene_counts after = dio_scene_count(scene);
    if (!ok) assert_memory_equal(&before, &after, sizeof after);
    return finish_scene(scene, ok);
}

static dio_status adopt_model(const void *path) {
    dio_scene *scene = dio_scene_create(NULL);
    dio_asset *asset = scene ? dio_asset_start(&(dio_asset_desc){.path = path}) : NULL;
    if (!asset) return dio_scene_destroy(scene), DIO_ERROR_MEMORY;
    dio_model model = dio_model_adopt(scene, asset);
    dio_asset_destroy(asset);
    if (dio_is_null(model)) assert_int_equal(dio_scene_count(scene).meshes, 0);
    return finish_scene(scene, !dio_is_null(model) && dio_scene_commit(scene, 0) &&
                                   dio_model_destroy(scene, model) && dio_scene_commit(scene, 1));
}

static dio_status pack_model(const void *path) {
    dio_error error;
    return dio_pack(&(dio_pack_desc){path, "packed.glb"}, NULL, &error) ? DIO_OK : error.code;
}

static dio_status load_texture(const void *path) {
    dio_scene *scene = dio_scene_create(NULL);
    if (!scene) return DIO_ERROR_MEMORY;
    return finish_scene(scene, !dio_is_null(dio_texture_load(scene, path, false)));
}

static dio_status load_environment(const void *path) {
    dio_scene *scene = dio_scene_create(NULL);
    if (!scene) return DIO_ERROR_MEMORY;
    return finish_scene(scene, dio_scene_load_environment(scene, path));
}

FILE_TEST(files_load_or_leave_no_trace) {
    static const char obj[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    static const char ply[] = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\n"
                              "property float y\nproperty float z\nelement face 1\n"
                              "property list uchar int vertex_indices\nend_header\n"
                              "0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n";
    static const char stl[] = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n"
                              "vertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid a\n";
    static const char hdr[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n@@@\x81@@@\x81";
    write_picture("picture.png");
    write_bytes("model.obj", obj, sizeof obj - 1);
    write_bytes("model.ply", ply, sizeof ply - 1);
    write_bytes("model.stl", stl, sizeof stl - 1);
    write_bytes("sky.hdr", hdr, sizeof hdr - 1);
    write_gltf(
        f, "model.gltf",
        PRIMITIVE(POSITIONS ",'material':0") ",'images':[{'uri':'picture.png'}],"
                                             "'textures':[{'source':0}],"
                                             "'materials':[{'emissiveTexture':{'index':0}}]");
    fail_each_allocation(load_model, "model.gltf");
    fail_each_allocation(adopt_model, "model.gltf");
    fail_each_allocation(load_model, "model.obj");
    fail_each_allocation(load_model, "model.ply");
    fail_each_allocation(load_model, "model.stl");
    fail_each_allocation(pack_model, "model.gltf");
    fail_each_allocation(pack_model, "model.obj");
    fail_each_allocation(load_model, SAMPLES "/packed_1.glb");
    fail_each_allocation(load_texture, "picture.png");
    fail_each_allocation(load_texture, SAMPLES "/etc1s.ktx2");
    fail_each_allocation(load_environment, "sky.hdr");
    fail_each_allocation(load_environment, SAMPLES "/piz.exr");
}

TEST(so_do_skinned_morphed_and_compressed_models) {
    static const char *const paths[] = {
        DIORAMA_DATA "/khronos/RiggedSimple/glTF-Draco/RiggedSimple.gltf",
        DIORAMA_DATA "/khronos/AnimatedMorphCube/glTF-Binary/AnimatedMorphCube.glb",
        DIORAMA_DATA "/khronos/SimpleInstancing/glTF-Binary/SimpleInstancing.glb",
        DIORAMA_DATA "/extensions/meshopt-glb/BoxMeshopt.glb",
        DIORAMA_DATA "/extensions/webp/box-textured-separate.gltf",
    };
    if (access(paths[0], R_OK) != 0) skip();
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        fail_each_allocation(load_model, paths[i]);
}

static void hear(const dio_error *error, void *status) {
    *(dio_status *)status = error->code;
}

static bool show(dio_engine *engine, const dio_packet *packet) {
    dio_camera camera = sample_camera();
    dio_view view = dio_view_create(engine, &(dio_view_desc){16, 16});
    return !dio_is_null(view) && dio_engine_apply(engine, packet) &&
           dio_view_draw(engine, view, &camera);
}

static dio_status finish_engine(dio_engine *engine, bool ok, dio_status heard) {
    assert_int_equal(ok, heard == DIO_OK);
    dio_engine_destroy(engine);
    return heard;
}

static dio_status record(const void *packet) {
    dio_status heard = DIO_OK;
    dio_engine *engine = dio_capture_create(&(dio_capture_desc){"film.capture", hear, &heard});
    bool ok = engine && show(engine, packet);
    return finish_engine(engine, ok, heard);
}

static dio_status replay_and_save(const void *path) {
    dio_error error = {0};
    dio_replay *replay = dio_replay_create(&(dio_replay_desc){path}, &error);
    if (!replay) return error.code;
    dio_status heard = DIO_OK;
    dio_engine *engine = dio_trace_create(&(dio_trace_desc){hear, &heard});
    dio_view view = engine ? dio_replay_draw(replay, engine, 0) : (dio_view){0};
    bool ok = !dio_is_null(view) && dio_view_save_png(engine, view, "frame.png");
    dio_replay_destroy(replay);
    return finish_engine(engine, ok, heard);
}

FILE_TEST(a_capture_is_recorded_and_traced_or_fails_cleanly) {
    sample film = sample_create();
    fail_each_allocation(record, sample_commit(&film, 0));
    fail_each_allocation(replay_and_save, "film.capture");
    dio_scene_destroy(film.scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(files_load_or_leave_no_trace),
        cmocka_unit_test(so_do_skinned_morphed_and_compressed_models),
        WITH_FIXTURE(a_capture_is_recorded_and_traced_or_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
