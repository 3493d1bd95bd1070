/* Automatic LODs: fewer triangles at a distance, the same outline, and no holes. */
#include "support/props.h"
#include "support/ray_caster.h"

static dio_object add_mesh(rig *r, dio_mesh_desc mesh) {
    return dio_object_create(r->scene, &(dio_object_desc){dio_mesh_create(r->scene, &mesh)});
}

static dio_mesh_desc unindexed(rig *r, dio_mesh_desc mesh) {
    dio_vec3 *corners = rig_allocate(r, mesh.index_count, sizeof *corners);
    for (size_t i = 0; i < mesh.index_count; i++) corners[i] = mesh.positions[mesh.indices[i]];
    return (dio_mesh_desc){.vertex_count = mesh.index_count, .positions = corners};
}

/* As an exporter writes a faceted mesh: no two triangles share a vertex or a normal. */
static dio_mesh_desc with_face_normals(rig *r, dio_mesh_desc mesh) {
    mesh = unindexed(r, mesh);
    dio_vec3 *normals = rig_allocate(r, mesh.vertex_count, sizeof *normals);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        const dio_vec3 *face = &mesh.positions[i - i % 3];
        vector a = widen(face[0]), n = cross(minus(widen(face[1]), a), minus(widen(face[2]), a));
        normals[i] = narrow(unit(length_of(n) > 0 ? n : a));
    }
    mesh.normals = normals;
    return mesh;
}

static dio_mesh_desc smooth_ball(rig *r) {
    dio_mesh_desc mesh = make_ball(r, 128, 64, 0.05).mesh;
    mesh.smooth = true;
    return mesh;
}

static picture draw_from(rig *r, double distance, bool no_lod) {
    dio_view_desc view = {.width = 256, .height = 256, .no_lod = no_lod, .no_indirect_light = true};
    return draw_once(r, view, (dio_camera){.eye = times(unit((vector){1, 2, 3}), distance)});
}

/* The ball is 155, 74 and 44 pixels across. Much smaller, and the pixel by which an outline may
 * stray is by itself far more than 5% of the area. */
static void check_detail_falls_with_distance(rig *r, dio_mesh_desc mesh) {
    add_mesh(r, mesh);
    const double distances[] = {3, 6, 10};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        picture p = draw_from(r, distances[i], false), full = draw_from(r, distances[i], true);
        assert_near((double)pixels_covered(&p) / (double)pixels_covered(&full), 1, 0.05);
        if (i > 0) assert_in_range(p.stats.triangles_drawn, 1, full.stats.triangles_drawn / 4);
    }
    picture speck = draw_from(r, 100, false);
    assert_true(pixels_covered(&speck) > 0);
    assert_in_range(speck.stats.triangles_drawn, 1, 200);
}

PICTURE_TEST(a_smooth_mesh_loses_triangles_but_not_area) {
    check_detail_falls_with_distance(r, smooth_ball(r));
}

PICTURE_TEST(a_flat_shaded_mesh_loses_triangles_but_not_area) {
    check_detail_falls_with_distance(r, with_face_normals(r, smooth_ball(r)));
}

PICTURE_TEST(an_unindexed_mesh_loses_triangles_but_not_area) {
    check_detail_falls_with_distance(r, unindexed(r, smooth_ball(r)));
}

PICTURE_TEST(a_larger_allowed_error_draws_fewer_triangles) {
    add_mesh(r, smooth_ball(r));
    dio_view_desc view = plain_view(128, 128);
    dio_camera camera = {.eye = {0, 0, 4}};
    picture fine = draw_once(r, view, camera);
    view.detail_error = 8;
    picture coarse = draw_once(r, view, camera);
    assert_in_range(coarse.stats.triangles_drawn, 1, fine.stats.triangles_drawn / 2);
}

PICTURE_TEST(detail_follows_size_on_screen_whatever_the_scale_or_lens) {
    dio_object ball = add_mesh(r, smooth_ball(r));
    dio_view_desc view = plain_view(128, 128);
    picture usual = draw_once(r, view, (dio_camera){.eye = {0, 0, 4}, .ortho_height = 4});
    const dio_camera same_size[] = {
        {.eye = {0, 0, 4000}, .ortho_height = 256},
        {.eye = {0, 0, 12800}, .fov = 0.02f},
    };
    dio_object_set_scale(r->scene, ball, (dio_vec3){64, 64, 64});
    for (size_t i = 0; i < COUNT_OF(same_size); i++) {
        picture p = draw_once(r, view, same_size[i]);
        assert_in_range(p.stats.triangles_drawn, usual.stats.triangles_drawn / 2,
                        usual.stats.triangles_drawn * 2);
    }
}

PICTURE_TEST(a_dynamic_mesh_keeps_full_detail) {
    dio_mesh_desc mesh = smooth_ball(r);
    mesh.dynamic = true;
    add_mesh(r, mesh);
    picture p = draw_from(r, 20, false), full = draw_from(r, 20, true);
    assert_same_picture(&p, &full);
}

/* Asserts that every pixel whose ray passes `must_hit` is covered. Back faces are not drawn, so a
 * hole shows the background. */
static void check_no_holes(rig *r, screen s, dio_camera camera, bool (*must_hit)(ray)) {
    picture p = draw_against_no_culling(r, s, camera);
    size_t checked = 0;
    for (uint32_t y = 0; y < p.height; y++) {
        for (uint32_t x = 0; x < p.width; x++) {
            if (!must_hit(camera_ray(camera, p.width, p.height, x + 0.5, y + 0.5))) continue;
            assert_in_picture(&p, p.ids[place_of(&p, x, y)], "a hole at %u, %u", x, y);
            checked++;
        }
    }
    assert_true(checked > 100);
    assert_in_range(p.stats.triangles_drawn, 1, 100000);
}

static bool passes_through_ball(ray line) {
    return length_of(cross(line.origin, unit(line.direction))) < 0.85;
}

PICTURE_TEST(a_large_closed_mesh_has_no_holes) {
    add_mesh(r, make_ball(r, 320, 160, 0.05).mesh);
    screen s = open_screen(r, plain_view(240, 180));
    const dio_point eyes[] = {{0, 0, 1.3}, {1.2, 0.9, -0.4}, {0.1, 2.5, 0}, {-3, -2, 1}, {5, 1, 9}};
    for (size_t i = 0; i < COUNT_OF(eyes); i++)
        check_no_holes(r, s, (dio_camera){.eye = eyes[i]}, passes_through_ball);
}

static bool passes_through_terrain(ray line) {
    if (line.direction.y >= 0) return false;
    vector beneath = along(line, (-3 - line.origin.y) / line.direction.y);
    return fabs(beneath.x) < 90 && fabs(beneath.z) < 90;
}

PICTURE_TEST(a_large_terrain_has_no_holes_between_near_and_far) {
    sheet terrain = make_sheet(r, 240, 240);
    for (size_t i = 0; i < terrain.mesh.vertex_count; i++) {
        float x = 200 * terrain.positions[i].x - 100, z = 100 - 200 * terrain.positions[i].y;
        float height = 2 * sinf(x / 9) * cosf(z / 7) + 0.3f * sinf(x + z / 2);
        terrain.positions[i] = (dio_vec3){x, height, z};
    }
    terrain.mesh.smooth = true;
    add_mesh(r, terrain.mesh);
    screen s = open_screen(r, plain_view(240, 180));
    const dio_point eyes[] = {{-88, 5, 85}, {10, 4, 20}, {60, 30, -70}, {5, 250, 40}};
    for (size_t i = 0; i < COUNT_OF(eyes); i++)
        check_no_holes(r, s, (dio_camera){.eye = eyes[i]}, passes_through_terrain);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_smooth_mesh_loses_triangles_but_not_area),
        picture_test(a_flat_shaded_mesh_loses_triangles_but_not_area),
        picture_test(an_unindexed_mesh_loses_triangles_but_not_area),
        picture_test(a_larger_allowed_error_draws_fewer_triangles),
        picture_test(detail_follows_size_on_screen_whatever_the_scale_or_lens),
        picture_test(a_dynamic_mesh_keeps_full_detail),
        picture_test(a_large_closed_mesh_has_no_holes),
        picture_test(a_large_terrain_has_no_holes_between_near_and_far),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
