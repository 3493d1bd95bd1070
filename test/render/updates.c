/* Changes to meshes and textures are whole in the very next frame, and free what they replace. */
#include "support/picture.h"
#include "support/props.h"

enum { FRAMES = 6 };

static const dio_view_desc VIEW = {.width = 64, .height = 48, .no_indirect_light = true};
static const dio_camera CAMERA = {.eye = {1, 1, 5}};

/* 12 triangles or 50,000, by turns. */
static sheet ball_of_frame(rig *r, int frame, bool dynamic) {
    sheet ball = frame % 2 ? make_ball(r, 200, 125, 0.03 * frame) : make_ball(r, 3, 2, 0);
    ball.mesh.dynamic = dynamic;
    return ball;
}

static void scribble_over(sheet used) {
    memset(used.positions, 0xff, used.mesh.vertex_count * sizeof *used.positions);
    memset((void *)used.mesh.indices, 0xff, used.mesh.index_count * sizeof *used.mesh.indices);
}

static dio_object_desc make_bystander(rig *r, int frame) {
    sheet ball = make_ball(r, 4 + 9 * frame, 8, 0.1);
    dio_object_desc desc = {dio_mesh_create(r->scene, &ball.mesh), .position = {-2, 0, 0},
                            .name = "2"};
    scribble_over(ball);
    return desc;
}

static picture draw_frame_afresh(rig *r, int frame, bool dynamic) {
    rig_new_scene(r);
    sheet ball = ball_of_frame(r, frame, dynamic);
    dio_object_desc bystander = make_bystander(r, frame);
    dio_object_create(r->scene,
                      &(dio_object_desc){dio_mesh_create(r->scene, &ball.mesh), .name = "1"});
    dio_object_create(r->scene, &bystander);
    picture p = draw_once(r, VIEW, CAMERA);
    number_by_name(&p);
    return p;
}

/* Each frame has its own view and none is read until the end, so that old geometry is replaced
 * while draws that use it are still under way. */
static void check_mesh_switching(rig *r, bool dynamic) {
    dio_mesh mesh = dio_mesh_box(r->scene, (dio_vec3){1, 1, 1});
    dio_object ball = dio_object_create(r->scene, &(dio_object_desc){mesh});
    screen screens[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) screens[frame] = open_screen(r, VIEW);
    for (int frame = 0; frame < FRAMES; frame++) {
        sheet next = ball_of_frame(r, frame, dynamic);
        dio_mesh_update(r->scene, mesh, &next.mesh);
        scribble_over(next);
        dio_object_desc desc = make_bystander(r, frame);
        dio_object bystander = dio_object_create(r->scene, &desc);
        rig_commit(r);
        assert_true(dio_view_draw(r->engine, screens[frame].view, &CAMERA));
        dio_object_destroy(r->scene, bystander);
        dio_mesh_destroy(r->scene, desc.mesh);
    }
    picture live[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) live[frame] = read_screen(r, screens[frame]);
    for (int frame = 0; frame < FRAMES; frame++) {
        picture *p = &live[frame], fresh = draw_frame_afresh(r, frame, dynamic);
        assert_true(pixels_showing(p, ball) > 0);
        for (size_t i = 0; i < pixel_count(p); i++)
            if (p->ids[i]) p->ids[i] = p->ids[i] == ball.index ? 1 : 2;
        assert_same_picture(p, &fresh);
    }
}

PICTURE_TEST(a_mesh_switched_between_small_and_large_is_right_in_every_frame) {
    check_mesh_switching(r, false);
}

PICTURE_TEST(a_dynamic_mesh_switched_between_small_and_large_is_right_in_every_frame) {
    check_mesh_switching(r, true);
}

/* The triangles stay, so the engine reuses what it built, while earlier draws are under way. */
PICTURE_TEST(a_dynamic_mesh_whose_vertices_move_is_right_in_every_frame) {
    dio_mesh mesh = dio_mesh_box(r->scene, (dio_vec3){1, 1, 1});
    dio_object_create(r->scene, &(dio_object_desc){mesh});
    screen screens[FRAMES];
    sheet balls[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        screens[frame] = open_screen(r, VIEW);
        balls[frame] = make_ball(r, 40, 25, 0.05 * frame);
        balls[frame].mesh.dynamic = true;
        dio_mesh_update(r->scene, mesh, &balls[frame].mesh);
        rig_commit(r);
        assert_true(dio_view_draw(r->engine, screens[frame].view, &CAMERA));
    }
    picture live[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) live[frame] = read_screen(r, screens[frame]);
    for (int frame = 0; frame < FRAMES; frame++) {
        rig_new_scene(r);
        dio_object_create(r->scene,
                          &(dio_object_desc){dio_mesh_create(r->scene, &balls[frame].mesh)});
        picture fresh = draw_once(r, VIEW, CAMERA);
        assert_same_picture(&live[frame], &fresh);
    }
}

PICTURE_TEST(an_updated_texture_shows_in_the_next_frame) {
    dio_texture texture = dio_texture_create(r->scene, &(dio_texture_desc){1, 1, (uint8_t[4]){0}});
    add_swatch(r->scene, swatch_mesh(),
               (dio_material_desc){.color_map.texture = texture, .unlit = true});
    screen s = open_screen(r, plain_view(8, 8));
    for (int frame = 0; frame < FRAMES; frame++) {
        uint8_t red = (uint8_t)(40 * frame);
        const uint8_t colors[2][4] = {{red, 200, 10, 255}, {red, 200, 10, 255}};
        dio_texture_desc next = make_checks(r, frame % 2 ? 3 : 100, 1, colors);
        dio_texture_update(r->scene, texture, &next);
        picture p = draw(r, s, swatch_camera());
        assert_color(&p, 4, 4, linear_color((pixel){red, 200, 10}), 1);
    }
}

PICTURE_TEST(an_object_keeps_its_destroyed_mesh_material_and_texture) {
    dio_texture_desc texel = {1, 1, (uint8_t[]){0, 255, 0, 255}};
    dio_texture texture = dio_texture_create(r->scene, &texel);
    dio_object swatch = add_swatch(
        r->scene, swatch_mesh(), (dio_material_desc){.color_map.texture = texture, .unlit = true});
    picture before = draw_once(r, plain_view(8, 8), swatch_camera());

    dio_object_desc parts = {0};
    dio_object_get(r->scene, swatch, &parts);
    dio_mesh_destroy(r->scene, parts.mesh);
    dio_material_destroy(r->scene, parts.material);
    dio_texture_destroy(r->scene, texture);
    add_box(r->scene, unlit(r->scene, RED), (dio_point){0, 0, -9}, (dio_vec3){1, 1, 1});
    picture after = draw_once(r, plain_view(8, 8), swatch_camera());
    assert_same_picture(&after, &before);
}

PICTURE_TEST(memory_levels_off_while_things_come_and_go) {
    screen s = open_screen(r, VIEW);
    sheet ball = make_ball(r, 200, 125, 0);
    ball.mesh.dynamic = true;
    dio_texture_desc checks = make_checks(r, 512, 8, (const uint8_t[2][4]){{255}, {0}});
    uint64_t settled = 0;
    for (int frame = 0; frame < 40; frame++) {
        dio_material_desc paint = {.color_map.texture = dio_texture_create(r->scene, &checks)};
        dio_object_desc desc = {dio_mesh_create(r->scene, &ball.mesh),
                                dio_material_create(r->scene, &paint), .position = {0, 0, 20}};
        dio_object object = dio_object_create(r->scene, &desc);
        uint64_t bytes = draw(r, s, CAMERA).stats.gpu_bytes;
        if (frame < 8) settled = MAX(settled, bytes);
        assert_in_range(bytes, 1, settled);
        dio_object_destroy(r->scene, object);
        dio_mesh_destroy(r->scene, desc.mesh);
        dio_material_destroy(r->scene, desc.material);
        dio_texture_destroy(r->scene, paint.color_map.texture);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_mesh_switched_between_small_and_large_is_right_in_every_frame),
        picture_test(a_dynamic_mesh_switched_between_small_and_large_is_right_in_every_frame),
        picture_test(a_dynamic_mesh_whose_vertices_move_is_right_in_every_frame),
        picture_test(an_updated_texture_shows_in_the_next_frame),
        picture_test(an_object_keeps_its_destroyed_mesh_material_and_texture),
        picture_test(memory_levels_off_while_things_come_and_go),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
