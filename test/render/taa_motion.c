/* Temporal views of things in motion, judged frame by frame against stills of many samples and
 * against frames of one. */
#include "support/blends.h"
#include "support/marks.h"
#include "support/skies.h"
#include "support/slider.h"

enum { WIDTH = 96, HEIGHT = 48, WARM_UP = 12, FRAMES = 15, PIXELS = WIDTH * HEIGHT };

/* The same scene through three views. */
typedef struct film {
    screen temporal, single, still;
} film;

typedef struct shot {
    picture temporal, single, still;
} shot;

static screen open_temporal(rig *r, dio_view_desc view) {
    view.temporal = true;
    return open_screen(r, view);
}

static film open_film(rig *r, dio_view_desc view) {
    film views = {open_temporal(r, view), open_screen(r, view)};
    view.samples = 16;
    views.still = open_screen(r, view);
    return views;
}

static shot shoot(rig *r, film views, dio_camera camera, int frame) {
    shot taken = {draw(r, views.temporal, camera)};
    if (frame < WARM_UP) return taken;
    taken.single = draw(r, views.single, camera);
    taken.still = draw(r, views.still, camera);
    return taken;
}

static double red_at(const picture *p, size_t i) {
    return linear_light(p->color[i].r);
}

static double red_error(const picture *p, const picture *still, size_t i) {
    return fabs(red_at(p, i) - red_at(still, i));
}

static bool is_reddish_nearby(const picture *p, size_t i) {
    int x = (int)(i % WIDTH), y = (int)(i / WIDTH);
    for (int row = MAX(y - 2, 0); row <= MIN(y + 2, HEIGHT - 1); row++)
        for (int column = MAX(x - 2, 0); column <= MIN(x + 2, WIDTH - 1); column++)
            if (p->color[row * WIDTH + column].r > p->color[row * WIDTH + column].g) return true;
    return false;
}

/* Over a backdrop that is nowhere redder than it is green. */
static void check_no_ghost(const shot *taken) {
    const picture *p = &taken->temporal;
    for (size_t i = 0; i < PIXELS; i++) {
        double ghost = linear_light(p->color[i].r) - linear_light(p->color[i].g);
        assert_in_picture(p, ghost < 0.01 || is_reddish_nearby(&taken->single, i),
                          "pixel %zu has %.3f of a ghost", i, ghost);
    }
}

static dio_material_desc checked(rig *r, const uint8_t colors[2][4], uint32_t size) {
    dio_texture_desc checks = make_checks(r, size, 2, colors);
    return (dio_material_desc){.color_map.texture = dio_texture_create(r->scene, &checks),
                               .unlit = true};
}

/* Squares of two pixels, among which clamping to the colours nearby hides no mistake. */
static dio_object add_checks(rig *r, const uint8_t colors[2][4]) {
    dio_object wall = add_swatch(r->scene, swatch_mesh(), checked(r, colors, WIDTH));
    dio_object_set_scale(r->scene, wall, (dio_vec3){WIDTH / 2.0f, WIDTH / 2.0f, 1});
    dio_object_set_position(r->scene, wall, (dio_point){WIDTH / 2.0, HEIGHT / 2.0, -10});
    return wall;
}

static const uint8_t GREEN_CHECKS[2][4] = {{0, 40, 0, 255}, {0, 140, 0, 255}};
static const uint8_t GREY_CHECKS[2][4] = {{0, 0, 0, 255}, {255, 255, 255, 255}};

static void move_billboard(rig *r, dio_billboard billboard, dio_point to) {
    dio_billboard_update_many(r->scene, 1, &billboard, &(dio_billboard_arrays){.positions = &to});
}

static size_t bright_pixels(const picture *p) {
    size_t count = 0;
    for (size_t i = 0; i < PIXELS; i++) count += p->color[i].r > 200;
    return count;
}

static void check_sparks(rig *r, dio_view_desc view) {
    enum { SPARKS = 20 };
    dio_sprite_desc glow = {
        .color = {1, 0.1f, 0.1f}, .facing = DIO_FACING_CAMERA, .blending = DIO_BLENDING_ADDITIVE};
    dio_billboard sparks[SPARKS];
    dio_billboard_desc spark = {dio_sprite_create(r->scene, &glow), .size = {3.4f, 3.4f}};
    dio_billboard_create_many(r->scene, SPARKS, &spark, NULL, sparks);
    film views = open_film(r, view);
    for (int frame = 0; frame < FRAMES; frame++) {
        uint64_t seed = 3;
        for (int i = 0; i < SPARKS; i++) {
            double x = random_between(&seed, 0, WIDTH), speed = random_between(&seed, 1, 6);
            move_billboard(r, sparks[i], (dio_point){fmod(x + speed * frame, WIDTH), 3 + 2.2 * i});
        }
        shot taken = shoot(r, views, pixel_camera(WIDTH, HEIGHT), frame);
        if (frame < WARM_UP) continue;
        size_t with = bright_pixels(&taken.temporal), without = bright_pixels(&taken.single);
        assert_true(without > 150);
        assert_in_picture(&taken.temporal, with > without * 85 / 100, "%zu bright pixels of %zu",
                          with, without);
        check_no_ghost(&taken);
    }
    dio_billboard_destroy_many(r->scene, SPARKS, sparks);
}

PICTURE_TEST(sparks_stay_bright_and_leave_no_trails) {
    check_sparks(r, plain_view(WIDTH, HEIGHT));
    add_checks(r, GREEN_CHECKS);
    check_sparks(r, plain_view(WIDTH, HEIGHT));
}

typedef enum mover_kind { SOLID, SKINNED, CUTOUT, SMOKE, PANE, MOVER_KINDS } mover_kind;

/* A tilted square, `size` pixels across. */
typedef struct mover {
    mover_kind kind;
    dio_object object;
    dio_billboard billboard;
} mover;

static mover add_mover(rig *r, mover_kind kind, dio_rgb color, dio_vec2 size, float tilt) {
    mover one = {kind};
    dio_rgba tint = {color.r, color.g, color.b, kind == SMOKE ? 0.35f : kind == PANE ? 0.6f : 1};
    if (kind == CUTOUT || kind == SMOKE) {
        dio_sprite_desc sprite = {.blending = kind == CUTOUT ? DIO_BLENDING_CUTOUT : 0};
        one.billboard = add_billboard(
            r->scene, sprite, (dio_billboard_desc){.size = size, .tint = tint, .roll = tilt});
        return one;
    }
    dio_material_desc paint = kind == PANE ? glass_desc(tint) : (dio_material_desc){tint};
    paint.unlit = true;
    dio_vec3 travel = {200 * cosf(tilt) / size.x, -200 * sinf(tilt) / size.y, 0};
    one.object = kind == SKINNED ? add_slider(r->scene, paint, travel)
                                 : add_swatch(r->scene, swatch_mesh(), paint);
    dio_object_set_scale(r->scene, one.object, (dio_vec3){size.x / 2, size.y / 2, 1});
    dio_object_set_rotation(r->scene, one.object, dio_rotation((dio_vec3){0, 0, 1}, tilt));
    dio_object_set_position(r->scene, one.object, (dio_point){0, HEIGHT / 2.0});
    return one;
}

/* A skinned one is moved by its clip alone, which takes it 100 pixels. */
static void place_mover(rig *r, mover one, double x) {
    if (dio_is_null(one.object))
        move_billboard(r, one.billboard, (dio_point){x, HEIGHT / 2.0});
    else if (one.kind != SKINNED)
        dio_object_set_position(r->scene, one.object, (dio_point){x, HEIGHT / 2.0});
    else
        dio_playback_seek(r->scene, one.object, 0, x / 100);
}

static void remove_mover(rig *r, mover one) {
    if (dio_is_null(one.object))
        dio_billboard_destroy(r->scene, one.billboard);
    else
        dio_object_destroy(r->scene, one.object);
}

/* Sums of red light over the frames of a run. */
typedef struct figures {
    double error, single_error; /* from the still */
    double light, still_light;
    double peaks, still_peaks; /* of each row */
    picture last;
} figures;

static double row_peak(const picture *p, size_t row) {
    double peak = 0;
    for (size_t x = 0; x < WIDTH; x++) peak = fmax(peak, red_at(p, row * WIDTH + x));
    return peak;
}

static void add_figures(figures *sums, const shot *taken) {
    for (size_t i = 0; i < PIXELS; i++) {
        sums->error += red_error(&taken->temporal, &taken->still, i);
        sums->single_error += red_error(&taken->single, &taken->still, i);
        sums->light += red_at(&taken->temporal, i);
        sums->still_light += red_at(&taken->still, i);
    }
    for (size_t row = 0; row < HEIGHT; row++) {
        sums->peaks += row_peak(&taken->temporal, row);
        sums->still_peaks += row_peak(&taken->still, row);
    }
    sums->last = taken->temporal;
}

/* It creeps, so that the view never comes to rest. */
static dio_camera camera_at(int frame) {
    dio_camera camera = pixel_camera(WIDTH, HEIGHT);
    camera.eye.x = camera.target.x += 0.001 * frame;
    return camera;
}

static figures run_mover(rig *r, mover one, double speed) {
    film views = open_film(r, exact_view(WIDTH, HEIGHT));
    figures sums = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        place_mover(r, one, 14.3 + speed * frame);
        shot taken = shoot(r, views, camera_at(frame), frame);
        if (frame >= WARM_UP) add_figures(&sums, &taken);
    }
    remove_mover(r, one);
    return sums;
}

static const dio_rgb PURE_RED = {1, 0, 0};
static const dio_vec2 LARGE = {20, 20};
static const double FAST = 3.3;

PICTURE_TEST(edges_stay_smooth_in_motion) {
    add_checks(r, GREEN_CHECKS);
    for (mover_kind kind = 0; kind < MOVER_KINDS; kind++) {
        figures sums = run_mover(r, add_mover(r, kind, PURE_RED, LARGE, 0.2f), FAST);
        assert_in_picture(&sums.last, sums.error < 0.7 * sums.single_error,
                          "kind %d has %.2f of one sample's error", kind,
                          sums.error / sums.single_error);
    }
}

PICTURE_TEST(thin_things_keep_their_light) {
    static const struct {
        mover_kind kind;
        float width;
        double speed;
    } wires[] = {
        {SOLID, 0.3f, 0}, {PANE, 0.3f, 0}, {SOLID, 0.3f, 3.3}, {CUTOUT, 1, 3.3}, {SOLID, 2, 0.4}};
    add_checks(r, GREEN_CHECKS);
    for (size_t i = 0; i < COUNT_OF(wires); i++) {
        mover wire = add_mover(r, wires[i].kind, PURE_RED, (dio_vec2){wires[i].width, 30}, 0.1f);
        figures sums = run_mover(r, wire, wires[i].speed);
        assert_near(sums.light / sums.still_light, 1, 0.15);
        assert_near(sums.peaks / sums.still_peaks, 1, 0.15);
        if (wires[i].speed == 0) assert_near(sums.error / sums.single_error, 0, 0.3);
    }
}

PICTURE_TEST(nothing_is_left_of_what_has_passed) {
    add_checks(r, GREY_CHECKS);
    for (mover_kind kind = 0; kind < MOVER_KINDS; kind++) {
        mover one = add_mover(r, kind, (dio_rgb){0.7f, 0.3f, 0.3f}, LARGE, 0.2f);
        screen temporal = open_temporal(r, plain_view(WIDTH, HEIGHT)),
               single = open_screen(r, plain_view(WIDTH, HEIGHT));
        /* It rests, runs, and then leaps back. */
        const double places[] = {15, 15, 15, 15, 18, 24, 27, 31, 36, 42, 49, 57, 20, 20};
        for (int frame = 0; frame < (int)COUNT_OF(places); frame++) {
            place_mover(r, one, places[frame]);
            check_no_ghost(
                &(shot){draw(r, temporal, camera_at(frame)), draw(r, single, camera_at(frame))});
        }
        remove_mover(r, one);
    }
}

/* As when a shadow leaves a wall, whose pattern is too fine for clamping to notice. Blending
 * alone would leave the first frame with about a third of its light. */
PICTURE_TEST(most_of_a_change_of_light_shows_at_once) {
    dio_object wall = add_checks(r, GREY_CHECKS);
    film views = open_film(r, plain_view(WIDTH, HEIGHT));
    figures sums = {0};
    for (int frame = 0; frame <= WARM_UP; frame++) {
        dio_override(r->scene, wall,
                     &(dio_override_desc){.fields = DIO_FIELD_MULTIPLY,
                                          .multiply = grey(frame < WARM_UP ? 0.3 : 1)});
        shot taken = shoot(r, views, camera_at(frame), frame);
        if (frame == WARM_UP) add_figures(&sums, &taken);
    }
    assert_near(sums.light / sums.still_light, 1, 0.2);
}

typedef struct field {
    mover movers[MOVER_KINDS];
} field;

/* Spread out along their way, each in front of the last. */
static void place_field(rig *r, const field *all, double x) {
    for (int i = 0; i < MOVER_KINDS; i++) place_mover(r, all->movers[i], x + 11 * i);
}

/* Between the view's draws come `detours` commits of other places, which another view draws. */
static picture film_with_detours(rig *r, int detours) {
    rig_new_scene(r);
    add_checks(r, GREEN_CHECKS);
    field all;
    for (mover_kind kind = 0; kind < MOVER_KINDS; kind++)
        all.movers[kind] = add_mover(r, kind, PURE_RED, (dio_vec2){8, 20}, 0.2f);
    screen watched = open_temporal(r, plain_view(WIDTH, HEIGHT)),
           other = open_temporal(r, plain_view(WIDTH, HEIGHT));
    picture p = {0};
    for (int frame = 0; frame < 6; frame++) {
        for (int i = 0; i < detours; i++) {
            place_field(r, &all, 40 - 7 * i + frame);
            if (i % 2 == 0)
                rig_commit(r);
            else
                draw(r, other, camera_at(frame));
        }
        place_field(r, &all, 8 + FAST * frame);
        if (detours > 1) rig_commit(r);
        p = draw(r, watched, camera_at(frame));
    }
    return colors_of(r, p);
}

PICTURE_TEST(motion_is_measured_from_the_views_own_last_draw) {
    picture direct = film_with_detours(r, 0);
    for (int detours = 1; detours <= 3; detours += 2) {
        picture p = film_with_detours(r, detours);
        assert_same_picture(&p, &direct);
    }
}

typedef enum driver { BY_PLAYING, BY_SEEKING, BY_HAND } driver;

/* With no motion vectors, the print on the slider would smear. */
static picture film_slider(rig *r, driver by) {
    rig_new_scene(r);
    dio_object slider = add_slider(r->scene, checked(r, GREY_CHECKS, 24), (dio_vec3){4, 0, 0});
    screen s = open_temporal(r, exact_view(WIDTH, HEIGHT));
    picture p = {0};
    for (int frame = 0; frame < 8; frame++) {
        double time = frame / 16.0;
        dio_joint_pose poses[2] = {{{4 * (float)time}, {0, 0, 0, 1}, {1, 1, 1}},
                                   {{0}, {0, 0, 0, 1}, {1, 1, 1}}};
        r->time = by == BY_PLAYING ? time : 0;
        if (by == BY_SEEKING) dio_playback_seek(r->scene, slider, 0, time);
        if (by == BY_HAND) dio_pose_set(r->scene, slider, poses, NULL);
        p = draw(r, s, (dio_camera){{1, 0, 9}, {1, 0, 0}, .ortho_height = 4});
    }
    return colors_of(r, p);
}

PICTURE_TEST(seeks_and_poses_by_hand_are_followed_as_clips_are) {
    picture played = film_slider(r, BY_PLAYING);
    for (driver by = BY_SEEKING; by <= BY_HAND; by++) {
        picture p = film_slider(r, by);
        assert_like_picture(&p, &played, (leeway){.levels = 2});
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(sparks_stay_bright_and_leave_no_trails),
        picture_test(edges_stay_smooth_in_motion),
        picture_test(thin_things_keep_their_light),
        picture_test(nothing_is_left_of_what_has_passed),
        picture_test(most_of_a_change_of_light_shows_at_once),
        picture_test(motion_is_measured_from_the_views_own_last_draw),
        picture_test(seeks_and_poses_by_hand_are_followed_as_clips_are),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
