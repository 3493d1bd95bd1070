/* Things that must not change a picture, tried on seeded random scenes. */
#include "support/picture.h"
#include "support/random_scene.h"

enum { WIDTH = 101, HEIGHT = 67, OBJECTS = 150 };

static const dio_view_desc VIEW = {WIDTH, HEIGHT, .no_indirect_light = true};
/* In real time, objects that keep moving are searched for close layers only once they rest. */
static const dio_view_desc STILL = {
    .width = WIDTH, .height = HEIGHT, .samples = 2, .no_indirect_light = true};
static const dio_camera OVERVIEW = {.eye = {6, 5, 9}};

/* The same view with all culling, with frustum culling alone, and with none. */
typedef struct culling_trio {
    screen screens[3];
    uint32_t objects_hidden, objects_outside;
} culling_trio;

static culling_trio open_trio(rig *r) {
    culling_trio trio = {0};
    for (int i = 0; i < 3; i++) {
        dio_view_desc view = VIEW;
        view.no_occlusion = i == 1;
        view.no_culling = i == 2;
        trio.screens[i] = open_screen(r, view);
    }
    return trio;
}

static void check_trio_agrees(rig *r, culling_trio *trio, dio_camera camera) {
    picture p[3];
    for (int i = 0; i < 3; i++) p[i] = draw(r, trio->screens[i], camera);
    assert_true(pixels_covered(&p[2]) > 0);
    assert_same_picture(&p[1], &p[2]);
    assert_same_picture(&p[0], &p[2]);
    assert_int_equal(p[1].stats.objects_drawn, p[1].stats.objects_in_view);
    trio->objects_hidden += p[0].stats.objects_in_view - p[0].stats.objects_drawn;
    trio->objects_outside += p[0].stats.objects - p[0].stats.objects_in_view;
}

PICTURE_TEST(culling_changes_nothing_as_the_camera_cuts_and_drifts) {
    culling_trio trio = open_trio(r);
    for (uint64_t scene = 1; scene <= 3; scene++) {
        uint64_t seed = scene;
        rig_new_scene(r);
        add_random_scene(r, seed, OBJECTS);
        for (int cut = 0; cut < 3; cut++) {
            dio_camera camera = random_camera(&seed);
            for (int frame = 0; frame < 3; frame++) {
                check_trio_agrees(r, &trio, camera);
                camera.eye = plus(camera.eye, (vector){0.11, 0.03, -0.07});
            }
        }
    }
    assert_true(trio.objects_hidden > 0 && trio.objects_outside > 0);
}

PICTURE_TEST(culling_changes_nothing_where_coplanar_objects_overlap) {
    uint64_t seed = 4;
    for (int i = 0; i < 60; i++) {
        dio_point from = {.x = random_between(&seed, -6, 3)};
        from.y = random_between(&seed, -6, 3);
        double size = i % 5 ? 0.6 : 6;
        dio_point to = plus(from, (vector){size, size, 0});
        for (int copy = 0; copy <= i % 2; copy++)
            add_wall(r->scene, unlit(r->scene, random_below(&seed, WHITE)), from, to);
    }
    culling_trio trio = open_trio(r);
    for (int frame = 0; frame < 12; frame++) {
        double x = 0.4 * frame, slant = frame % 6 < 3 ? 0 : 4;
        dio_camera camera = {.eye = {x + slant, 0, 7}, .target = {x, 0, 0}};
        camera.ortho_height = frame < 6 ? 0 : 8;
        check_trio_agrees(r, &trio, camera);
    }
}

/* A scene, and the recipes that would build it afresh. */
typedef struct tracked_scene {
    uint64_t style;
    kit kit;
    recipe recipes[OBJECTS];
    dio_object objects[OBJECTS];
} tracked_scene;

/* Creates objects in steps of `stride`, which must share no factor with their number. */
static void build(rig *r, tracked_scene *t, size_t stride) {
    rig_new_scene(r);
    t->kit = make_kit(r, t->style);
    for (size_t n = 1; n <= OBJECTS; n++) {
        size_t i = n * stride % OBJECTS;
        t->objects[i] = add_recipe(r, &t->kit, &t->recipes[i], i + 1);
    }
}

static tracked_scene track_random_scene(rig *r, uint64_t *seed) {
    tracked_scene t = {.style = *seed};
    for (size_t i = 0; i < OBJECTS; i++) t.recipes[i] = random_recipe(seed);
    build(r, &t, 1);
    return t;
}

static void edit_one_object(rig *r, tracked_scene *t, uint64_t *seed) {
    dio_scene *scene = r->scene;
    size_t i = random_below(seed, OBJECTS);
    dio_object object = t->objects[i];
    recipe *now = &t->recipes[i], next = random_recipe(seed);
    const kit *k = &t->kit;
    switch (random_below(seed, 8)) {
    case 0: dio_object_set_position(scene, object, now->position = next.position); break;
    case 1: dio_object_set_rotation(scene, object, now->rotation = next.rotation); break;
    case 2: dio_object_set_scale(scene, object, now->scale = next.scale); break;
    case 3: dio_object_set_mesh(scene, object, k->meshes[now->mesh = next.mesh]); break;
    case 4: dio_object_set_hidden(scene, object, now->hidden = !now->hidden); break;
    case 5:
        dio_object_set_material(scene, object, k->materials[now->material = next.material]);
        break;
    case 6:
        dio_object_set_parent(scene, object, k->groups[now->group = next.group], DIO_KEEP_LOCAL);
        break;
    default:
        dio_object_destroy(scene, object);
        *now = next;
        t->objects[i] = add_recipe(r, k, now, i + 1);
    }
}

static void edit(rig *r, tracked_scene *t, uint64_t *seed) {
    for (int i = 0; i < 40; i++) edit_one_object(r, t, seed);
    if (!random_below(seed, 3)) restyle_kit(r, &t->kit, t->style = *seed);
}

static picture draw_numbered(rig *r, screen s) {
    picture p = draw(r, s, OVERVIEW);
    assert_true(pixels_covered(&p) > pixel_count(&p) / 4);
    number_by_name(&p);
    return p;
}

PICTURE_TEST(an_edited_scene_equals_one_built_fresh) {
    uint64_t seed = 5;
    tracked_scene t = track_random_scene(r, &seed);
    screen s = open_screen(r, STILL);
    for (int round = 0; round < 4; round++) {
        for (int commit = 0; commit < 6; commit++) {
            edit(r, &t, &seed);
            rig_commit(r);
            if (commit % 3) assert_true(dio_view_draw(r->engine, s.view, &OVERVIEW));
        }
        picture edited = draw_numbered(r, s);
        build(r, &t, 1);
        picture fresh = draw_numbered(r, open_screen(r, STILL));
        assert_same_picture(&edited, &fresh);
    }
}

PICTURE_TEST(creation_order_changes_nothing) {
    uint64_t seed = 6;
    tracked_scene t = track_random_scene(r, &seed);
    screen s = open_screen(r, VIEW);
    picture in_order = draw_numbered(r, s);
    const size_t strides[] = {OBJECTS - 1, 7, 61};
    for (size_t i = 0; i < COUNT_OF(strides); i++) {
        build(r, &t, strides[i]);
        picture shuffled = draw_numbered(r, s);
        assert_same_picture(&shuffled, &in_order);
    }
}

PICTURE_TEST(an_engine_that_joins_late_equals_the_live_one) {
    uint64_t seed = 7;
    tracked_scene t = track_random_scene(r, &seed);
    screen live = open_screen(r, STILL);
    for (int frame = 0; frame < 4; frame++) {
        draw(r, live, OVERVIEW);
        edit(r, &t, &seed); /* the last of these is still queued when the snapshot is taken */
    }
    screen late = open_screen_on(r, rig_add_engine(r, (dio_vulkan_desc){0}), STILL);
    for (int frame = 0; frame < 4; frame++) {
        picture joined = draw_numbered(r, late), original = draw_numbered(r, live);
        assert_same_picture(&joined, &original);
        edit(r, &t, &seed);
    }
}

PICTURE_TEST(the_same_input_gives_the_same_picture) {
    dio_view_desc view = VIEW;
    view.samples = 4;
    add_random_scene(r, 8, OBJECTS);
    screen s = open_screen(r, view);
    picture first = draw(r, s, OVERVIEW), repeated = draw(r, s, OVERVIEW);
    assert_same_picture(&repeated, &first);

    rig_new_scene(r);
    add_random_scene(r, 8, OBJECTS);
    picture rebuilt = draw_once(r, view, OVERVIEW);
    assert_same_picture(&rebuilt, &first);
}

PICTURE_TEST(timing_the_passes_changes_nothing) {
    add_random_scene(r, 9, OBJECTS);
    dio_view_desc view = VIEW;
    picture plain = draw_once(r, view, OVERVIEW);
    view.time_passes = true;
    picture timed = draw_once(r, view, OVERVIEW);
    assert_same_picture(&timed, &plain);
    assert_in_range(timed.stats.pass_count, 1, DIO_MAX_PASSES);
    for (uint32_t i = 0; i < timed.stats.pass_count; i++)
        assert_true(timed.stats.passes[i].name[0] && timed.stats.passes[i].ms >= 0);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(culling_changes_nothing_as_the_camera_cuts_and_drifts),
        picture_test(culling_changes_nothing_where_coplanar_objects_overlap),
        picture_test(an_edited_scene_equals_one_built_fresh),
        picture_test(creation_order_changes_nothing),
        picture_test(an_engine_that_joins_late_equals_the_live_one),
        picture_test(the_same_input_gives_the_same_picture),
        picture_test(timing_the_passes_changes_nothing),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
