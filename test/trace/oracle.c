/* The Vulkan engine against the ray-traced one, on random scenes and on edits to them. */
#include "render/support/random_scene.h"
#include "tracing.h"

#include <stdio.h>

enum { WIDTH = 128, HEIGHT = 96, THINGS = 30, LIMBS = 6, BILLBOARDS = 20, SPRITES = 5 };

typedef struct stage {
    kit parts;
    dio_model limb;
    dio_mesh land;
    dio_sprite sprites[SPRITES];
    dio_object melting, things[THINGS], limbs[LIMBS], props[LIMBS];
    dio_billboard billboards[BILLBOARDS];
} stage;

static void shape_land(rig *r, stage *s, uint64_t *seed) {
    float heights[20 * 12];
    for (size_t i = 0; i < COUNT_OF(heights); i++) heights[i] = random_unit(seed);
    dio_terrain_desc desc = {20, 12, heights, 12, 9};
    if (dio_is_null(s->land)) s->land = dio_terrain_create(r->scene, &desc);
    dio_terrain_update(r->scene, s->land, &desc);
}

static void play_something(rig *r, dio_object limb, uint64_t *seed) {
    dio_play_desc play = {.clip_index = random_below(seed, 2)};
    play.offset = random_unit(seed);
    play.layer = random_below(seed, 2);
    play.fade = 0.5f * (float)random_below(seed, 2);
    dio_play(r->scene, limb, &play);
}

/* Each but the first of three rides on the one before, so that sockets nest. */
static void add_limb(rig *r, stage *s, size_t i, uint64_t *seed) {
    recipe made = random_recipe(seed);
    bool rides = i % 3 > 0;
    s->limbs[i] = dio_spawn(r->scene, s->limb,
                            &(dio_spawn_desc){.position = times(made.position, rides ? 0.2 : 0.8),
                                              .rotation = made.rotation,
                                              .scale = {i % 2 ? -1.2f : 1.2f, 1, 1}});
    if (rides) dio_object_attach(r->scene, s->limbs[i], s->limbs[i - 1], "lower");
    s->props[i] = OBJECT(s->parts.meshes[6], .position = {1.2}, .scale = {0.5f, 0.5f, 0.5f});
    dio_object_attach(r->scene, s->props[i], s->limbs[i], "lower");
    play_something(r, s->limbs[i], seed);
}

static dio_billboard_desc random_billboard(const stage *s, uint64_t *seed) {
    recipe made = random_recipe(seed);
    uint32_t sprite = random_below(seed, SPRITES);
    float size = sprite == SPRITES - 1 ? 9 : 1;
    return (dio_billboard_desc){.sprite = s->sprites[sprite],
                                .parent = made.group == 0   ? s->props[made.material]
                                          : made.group == 1 ? s->parts.groups[1]
                                                            : (dio_object){0},
                                .position = made.position,
                                .size = {size * (float)(1 + made.mesh % 2), size * 1.5f},
                                .tint = {1, 0.5f, 0.25f, made.material % 3 ? 0.9f : 0.4f},
                                .roll = made.mesh < 4 ? 0 : made.scale.y,
                                .axis = made.scale,
                                .hidden = made.hidden};
}

static void add_billboards(rig *r, stage *s, uint64_t *seed) {
    s->sprites[0] = SPRITE(.pivot = {0, -0.5f});
    s->sprites[1] = SPRITE(s->parts.checks, .facing = DIO_FACING_CAMERA,
                           .blending = DIO_BLENDING_CUTOUT, .alpha_cutoff = 0.45f);
    s->sprites[2] = SPRITE(.facing = DIO_FACING_AXIS, .pivot = {0.3f, 0.1f});
    s->sprites[3] = SPRITE(.blending = DIO_BLENDING_ADDITIVE);
    s->sprites[4] = SPRITE(.facing = DIO_FACING_CAMERA, .pixel_size = true);
    for (size_t i = 0; i < BILLBOARDS; i++) {
        dio_billboard_desc desc = random_billboard(s, seed);
        s->billboards[i] = dio_billboard_create(r->scene, &desc);
    }
}

static void restyle(rig *r, const stage *s, uint64_t seed) {
    restyle_kit(r, &s->parts, seed);
    for (size_t i = 0; i < KIT_MATERIALS; i++) {
        dio_material_desc desc;
        dio_material_get(r->scene, s->parts.materials[i], &desc);
        desc.unlit = true;
        dio_material_update(r->scene, s->parts.materials[i], &desc);
    }
}

/* Every scene has every feature, so that one set of shaders draws them all. */
static stage set_stage(rig *r, uint64_t *seed) {
    rig_new_scene(r);
    stage s = {make_kit(r, *seed)};
    restyle(r, &s, *seed);
    const dio_material *materials = s.parts.materials;
    for (size_t i = 0; i < THINGS; i++) {
        recipe made = random_recipe(seed);
        s.things[i] = add_recipe(r, &s.parts, &made, i);
    }
    shape_land(r, &s, seed);
    OBJECT(s.land, materials[3], .position = {0, -5});
    dio_mesh_desc ball = make_ball(r, 12, 8, 0.1).mesh;
    s.melting = OBJECT(dio_mesh_create(r->scene, &ball), materials[0], .position = {2});
    OVERRIDE(s.melting, DIO_FIELD_OPACITY | DIO_FIELD_DISSOLVE, .opacity = 0.7f,
             .dissolve.amount = 0.3f);
    dio_vec3 ends[8];
    for (size_t i = 0; i < COUNT_OF(ends); i++) ends[i] = narrow(random_recipe(seed).position);
    OBJECT(MESH(8, ends, .topology = DIO_TOPOLOGY_LINES), materials[0], s.parts.groups[2]);
    OBJECT(MESH(8, ends, .topology = DIO_TOPOLOGY_POINTS), materials[1], s.parts.groups[3]);
    s.limb = make_limb(r, materials[2]);
    for (size_t i = 0; i < LIMBS; i++) add_limb(r, &s, i, seed);
    for (size_t i = 0; i < LIMBS; i++) dio_object_set_material(r->scene, s.props[i], materials[4]);
    add_billboards(r, &s, seed);
    return s;
}

static void edit_something(rig *r, stage *s, uint64_t *seed) {
    dio_scene *scene = r->scene;
    dio_object *thing = &s->things[random_below(seed, THINGS)];
    uint32_t limb = random_below(seed, LIMBS), billboard = random_below(seed, BILLBOARDS);
    recipe made = random_recipe(seed);
    dio_billboard_desc stood = random_billboard(s, seed);
    switch (random_below(seed, 12)) {
    case 0: dio_object_set_position(scene, *thing, made.position); break;
    case 1: dio_object_set_mesh(scene, *thing, s->parts.meshes[made.mesh]); break;
    case 2: dio_object_set_hidden(scene, s->limbs[limb], limb > 0 && made.mesh < 3); break;
    case 3: dio_object_attach(scene, *thing, s->limbs[limb], "lower"); break;
    case 4:
        dio_object_set_parent(scene, s->props[limb], s->parts.groups[made.group], DIO_KEEP_WORLD);
        break;
    case 5: play_something(r, s->limbs[limb], seed); break;
    case 6: dio_billboard_update(scene, s->billboards[billboard], &stood); break;
    case 7: shape_land(r, s, seed); break;
    case 8: restyle(r, s, *seed); break;
    case 9:
        OVERRIDE(*thing, DIO_FIELD_OPACITY | DIO_FIELD_MULTIPLY, .multiply = {1, 0.5f, 1},
                 .opacity = made.mesh % 2 ? 0.3f : 0.8f);
        break;
    case 10: OVERRIDE(*thing, DIO_FIELD_DISSOLVE, .dissolve = {0.4f, made.scale.y}); break;
    default: dio_object_destroy(scene, *thing); *thing = add_recipe(r, &s->parts, &made, 0);
    }
}

typedef struct pair {
    screen drawn, traced;
    size_t frames, differing, covered, like_colors;
} pair;

static pair open_pair(rig *r, dio_view_desc desc) {
    desc.no_lod = true;
    pair both = {open_screen(r, desc)};
    both.traced = open_screen_on(r, add_tracer(r), desc);
    return both;
}

static bool is_like(pixel a, pixel b) {
    return fabs((double)a.r - b.r) + fabs((double)a.g - b.g) + fabs((double)a.b - b.b) <= 12 &&
           a.a == b.a;
}

static void compare(rig *r, pair *both, dio_camera camera) {
    picture drawn = draw(r, both->drawn, camera), traced = draw(r, both->traced, camera);
    char name[32];
    snprintf(name, sizeof name, "frame %zu", both->frames++);
    both->differing += check_agreement(&drawn, &traced, name);
    both->covered += pixels_covered(&traced);
    for (size_t i = 0; i < pixel_count(&drawn); i++)
        both->like_colors += is_like(drawn.color[i], traced.color[i]);
}

/* Colours differ more than ids do, since the two filter textures in different ways. */
static void check_totals(const pair *both) {
    double all = (double)both->frames * WIDTH * HEIGHT;
    print_message("%.3f%% of ids and %.2f%% of colours agree; %.0f%% of pixels are covered\n",
                  100 - 100 * (double)both->differing / all, 100 * (double)both->like_colors / all,
                  100 * (double)both->covered / all);
    assert_true((double)both->covered > 0.2 * all && (double)both->like_colors > 0.95 * all);
}

PICTURE_TEST(random_scenes_agree) {
    pair both = open_pair(r, plain_view(WIDTH, HEIGHT));
    for (uint64_t number = 1; number <= 10; number++) {
        uint64_t seed = number;
        set_stage(r, &seed);
        for (int shot = 0; shot < 3; shot++, r->time += 0.21)
            compare(r, &both, random_camera(&seed));
    }
    check_totals(&both);
}

PICTURE_TEST(random_edits_agree) {
    pair both = open_pair(r, plain_view(WIDTH, HEIGHT));
    uint64_t seed = 77;
    stage s = set_stage(r, &seed);
    for (int frame = 0; frame < 40; frame++, r->time += 0.13) {
        for (int i = 0; i < 4; i++) edit_something(r, &s, &seed);
        compare(r, &both, random_camera(&seed));
    }
    check_totals(&both);
}

PICTURE_TEST(the_sky_and_the_tone_curves_agree) {
    for (uint64_t i = 0; i < 3; i++) {
        dio_view_desc desc = plain_view(WIDTH, HEIGHT);
        desc.background = DIO_BACKGROUND_SKY, desc.tonemap = (dio_tonemap)i, desc.exposure = 0.5f;
        pair both = open_pair(r, desc);
        uint64_t seed = 20 + i;
        set_stage(r, &seed);
        compare(r, &both, (dio_camera){.eye = {3, 1, 9}});
        check_totals(&both);
    }
}

PICTURE_TEST(picks_agree) {
    pair both = open_pair(r, plain_view(WIDTH, HEIGHT));
    uint64_t seed = 9;
    set_stage(r, &seed);
    compare(r, &both, (dio_camera){.eye = {3, 6, 6}, .target = {0, -2, 0}});
    int hits = 0, same = 0;
    for (int32_t i = 0; i < 200; i++) {
        dio_pick_desc where = {i * 37 % WIDTH, i * 11 % HEIGHT};
        dio_pick a, b;
        assert_true(dio_view_pick(both.drawn.engine, both.drawn.view, &where, &a));
        assert_true(dio_view_pick(both.traced.engine, both.traced.view, &where, &b));
        hits += a.hit || b.hit;
        same += a.hit && dio_is_same(a.object, b.object) && dio_is_same(a.billboard, b.billboard) &&
                a.triangle == b.triangle && length_of(minus(a.position, b.position)) < 0.01 &&
                dot(widen(a.normal), widen(b.normal)) > 0.999;
    }
    assert_in_range(hits, 80, same + 3);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(random_scenes_agree),
        picture_test(random_edits_agree),
        picture_test(the_sky_and_the_tone_curves_agree),
        picture_test(picks_agree),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
