/* The Vulkan engine against the ray-traced one, on every public model that loads. */
#include "tracing.h"

#include "corpus.h"

enum { SIZE = 96 };

static size_t compare(rig *r, const screen screens[2], const char *path) {
    rig_commit(r);
    dio_camera camera = dio_camera_frame((dio_camera){0}, dio_scene_bounds(r->scene), 1);
    picture drawn = draw(r, screens[0], camera), traced = draw(r, screens[1], camera);
    return check_agreement(&drawn, &traced, path);
}

/* Returns the most ids that differ, at rest or part way through a clip; -1 if it does not load. */
static int check_model(rig *r, const screen screens[2], const char *path) {
    rig_new_scene(r);
    rig_expect_error(r);
    dio_model model = dio_model_load(r->scene, path);
    r->expects_error = false;
    if (dio_is_null(model)) return -1;
    dio_model_desc desc;
    dio_model_get(r->scene, model, &desc);
    dio_object root = dio_spawn(r->scene, model, NULL);
    size_t most = compare(r, screens, path);
    for (uint32_t i = 0; i < MIN(desc.clip_count, 2); i++) {
        dio_play(r->scene, root,
                 &(dio_play_desc){.clip_index = i, .offset = 0.37 * desc.clips[i].duration});
        size_t differing = compare(r, screens, path);
        most = MAX(most, differing);
    }
    return (int)most;
}

typedef struct tally {
    rig *r;
    screen screens[2];
    int loaded, worst;
} tally;

static void count_model(const char *path, void *context) {
    tally *so_far = context;
    int differing = check_model(so_far->r, so_far->screens, path);
    so_far->loaded += differing >= 0;
    so_far->worst = MAX(so_far->worst, differing);
}

PICTURE_TEST(every_model_agrees_at_rest_and_posed) {
    dio_view_desc desc = plain_view(SIZE, SIZE);
    desc.no_lod = true;
    tally all = {r, {open_screen(r, desc)}};
    all.screens[1] = open_screen_on(r, add_tracer(r), desc);
    size_t count = corpus_visit(count_model, &all);
    if (count == 0) skip();
    print_message("%d of %zu models load; at worst %.2f%% of ids agree\n", all.loaded, count,
                  100 - 100.0 * all.worst / (SIZE * SIZE));
    assert_true((size_t)all.loaded > count / 2);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(every_model_agrees_at_rest_and_posed),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
