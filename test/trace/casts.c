/* Ray casts against arithmetic and against what the scene itself knows. */
#include "tracing.h"

static dio_ray_hit cast(rig *r, dio_ray given, dio_cast_desc desc) {
    dio_ray_hit hit;
    rig_commit(r);
    assert_true(dio_trace_cast(r->engine, 1, &given, &desc, &hit));
    return hit;
}

static dio_ray_hit cast_inward(rig *r, double x, double y) {
    return cast(r, (dio_ray){{x, y, 10}, {0, 0, -1}}, (dio_cast_desc){0});
}

PICTURE_TEST(a_ray_gives_the_point_normal_and_distance_far_from_the_origin) {
    dio_object box =
        add_box(r->scene, (dio_material){0}, (dio_point){1e7, 0, 0}, (dio_vec3){2, 2, 2});
    dio_ray slanted = {{1e7 - 4, -3.75, 0.001}, {30, 40, 0}};
    dio_ray_hit hit = cast(r, slanted, (dio_cast_desc){0});
    assert_true(hit.hit && dio_is_same(hit.object, box) && hit.normal.x == -1);
    assert_near(hit.distance, 5, 1e-6);
    assert_near(length_of(minus(hit.position, (vector){1e7 - 1, 0.25, 0.001})), 0, 1e-8);
    slanted.reach = 4.99f;
    assert_false(cast(r, slanted, (dio_cast_desc){0}).hit);
    assert_near(cast(r, (dio_ray){{0}, {1, 0, 0}}, (dio_cast_desc){0}).position.x, 1e7 - 1, 1e-8);
}

PICTURE_TEST(the_descriptor_chooses_what_stops_a_ray) {
    dio_object shell = add_box(r->scene, (dio_material){0}, (dio_point){0}, (dio_vec3){2, 2, 2});
    dio_material glass = MATERIAL(.color = {1, 1, 1, 0.3f}, .alpha_mode = DIO_ALPHA_BLEND);
    add_wall(r->scene, glass, (dio_point){-1, -1, -3}, (dio_point){1, 1, -3});
    BILLBOARD(SPRITE(.lit = true), .position = {0, 0, -2});
    dio_ray out = {{0}, {0, 0, -1}};
    assert_false(cast(r, out, (dio_cast_desc){0}).hit);
    assert_near(cast(r, out, (dio_cast_desc){.opacity = 0.2f}).distance, 3, 1e-6);
    dio_ray_hit inside = cast(r, out, (dio_cast_desc){.back_faces = true});
    assert_true(inside.distance == 1 && inside.normal.z == 1);
    dio_object own[] = {shell,
                        add_box(r->scene, (dio_material){0}, (dio_point){0}, (dio_vec3){3, 3, 3})};
    dio_cast_desc through = {.back_faces = true, .ignore_count = 1, .ignore = own};
    assert_near(cast(r, out, through).distance, 1.5, 1e-6);
    through.ignore_count = 2;
    assert_false(cast(r, out, through).hit);
    own[0].generation++;
    assert_near(cast(r, out, through).distance, 1, 1e-6);
}

PICTURE_TEST(a_batch_lands_where_the_scene_says_the_ground_is) {
    enum { COLUMNS = 27, ROWS = 19, RAYS = 5000 };
    uint64_t seed = 3;
    float heights[COLUMNS * ROWS];
    for (size_t i = 0; i < COUNT_OF(heights); i++) heights[i] = random_unit(&seed);
    dio_object land =
        OBJECT(dio_terrain_create(r->scene, &(dio_terrain_desc){COLUMNS, ROWS, heights}),
               .rotation = dio_rotation((dio_vec3){0, 1, 0}, 1), .scale = {2, 3, -1});
    dio_point *spots = rig_allocate(r, RAYS, sizeof *spots);
    assert_int_equal(dio_terrain_scatter(r->scene, land, NULL, RAYS, spots, NULL), RAYS);
    dio_ray *rays = rig_allocate(r, RAYS, sizeof *rays);
    dio_ray_hit *hits = rig_allocate(r, RAYS, sizeof *hits);
    for (size_t i = 0; i < RAYS; i++) rays[i] = (dio_ray){{spots[i].x, 9, spots[i].z}, {0, -1, 0}};
    rig_commit(r);
    assert_true(dio_trace_cast(r->engine, RAYS, rays, NULL, hits));
    for (size_t i = 0; i < RAYS; i++) assert_near(hits[i].position.y, spots[i].y, 1e-4);
}

PICTURE_TEST(rays_meet_the_pose_of_the_moment_and_what_it_carries) {
    dio_object limb = dio_spawn(r->scene, make_limb(r, (dio_material){0}), NULL);
    dio_object prop =
        add_box(r->scene, (dio_material){0}, (dio_point){2, 0, 0}, (dio_vec3){0.2f, 0.2f, 0.2f});
    dio_object_attach(r->scene, prop, limb, "lower");
    dio_play(r->scene, limb, &(dio_play_desc){"wave"});
    assert_true(cast_inward(r, 1.7, 0).hit && dio_is_same(cast_inward(r, 3, 0).object, prop));
    r->time = 0.5;
    assert_false(cast_inward(r, 1.7, 0).hit || cast_inward(r, 3, 0).hit);
    assert_true(cast_inward(r, 1, 0.7).hit && dio_is_same(cast_inward(r, 1, 2).object, prop));
    double thin = cast_inward(r, 0.4, 0).position.z;
    dio_morph_set(r->scene, limb, "0", 1);
    assert_true(thin > 0.1);
    assert_near(cast_inward(r, 0.4, 0).position.z, 2 * thin, 1e-6);
}

PICTURE_TEST(a_new_mesh_reaches_objects_that_did_not_change) {
    dio_mesh_desc swatch = swatch_mesh();
    dio_mesh mesh = dio_mesh_create(r->scene, &swatch);
    OBJECT(mesh);
    assert_false(cast_inward(r, 5.1, 0.1).hit);
    dio_mesh_update(r->scene, mesh, &(dio_mesh_desc){3, (dio_vec3[]){{5, 0}, {6, 0}, {5, 1}}});
    assert_true(cast_inward(r, 5.1, 0.1).hit);
    assert_false(cast_inward(r, 0, 0).hit);
}

PICTURE_TEST(bad_rays_are_refused_by_position) {
    const dio_ray bad[] = {{{0}, {0}}, {{NAN}, {1}}, {{0}, {INFINITY}}, {{0}, {1}, -1}};
    dio_ray_hit hits[2];
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const dio_ray rays[] = {{{0}, {1}}, bad[i]};
        assert_refused(r, dio_trace_cast(r->engine, 2, rays, NULL, hits), DIO_ERROR_ARGUMENT);
        assert_contains(r->last_error.message, "ray 1");
    }
    assert_refused(r, dio_trace_cast(r->engine, 1, NULL, NULL, hits), DIO_ERROR_ARGUMENT);
    assert_refused(r, dio_trace_cast(r->engine, 0, NULL, &(dio_cast_desc){.ignore_count = 1}, NULL),
                   DIO_ERROR_ARGUMENT);
    assert_refused(r, dio_trace_cast(r->engine, 0, NULL, &(dio_cast_desc){2}, NULL),
                   DIO_ERROR_ARGUMENT);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_ray_gives_the_point_normal_and_distance_far_from_the_origin),
        picture_test(the_descriptor_chooses_what_stops_a_ray),
        picture_test(a_batch_lands_where_the_scene_says_the_ground_is),
        picture_test(rays_meet_the_pose_of_the_moment_and_what_it_carries),
        picture_test(a_new_mesh_reaches_objects_that_did_not_change),
        picture_test(bad_rays_are_refused_by_position),
    };
    return run_trace_tests(argc, argv, tests, COUNT_OF(tests));
}
