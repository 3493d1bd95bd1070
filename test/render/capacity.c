/* Nothing has a small fixed size, and no list drops geometry when it fills. */
#include "support/picture.h"
#include "support/props.h"

/* Asserts that each pixel shows its own object. Objects are in rows from the top. */
static void check_one_object_a_pixel(const picture *p, const dio_object *objects) {
    size_t wrong = 0;
    for (size_t i = 0; i < pixel_count(p); i++) wrong += p->ids[i] != objects[i].index;
    assert_in_picture(p, wrong == 0, "%zu pixels do not show their object", wrong);
}

/* Covers the centre of one pixel under pixel_camera; `shape`, from 0 to 1, makes it unique. */
static dio_mesh make_speck(dio_scene *scene, float shape) {
    dio_vec3 corners[] = {{-0.4f, -0.4f, 0}, {0.4f, -0.4f, 0}, {0.4f * shape, 0.4f, 0}};
    return dio_mesh_create(scene, &(dio_mesh_desc){.vertex_count = 3, .positions = corners});
}

static void check_field_of_specks(rig *r, uint32_t width, uint32_t height, size_t mesh_count) {
    size_t count = (size_t)width * height, per_mesh = count / mesh_count;
    dio_point *positions = rig_allocate(r, count, sizeof *positions);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            positions[y * width + x] = (dio_point){x + 0.5, height - y - 0.5, 0};

    dio_object *objects = rig_allocate(r, count, sizeof *objects);
    dio_object_desc speck = {.material = unlit(r->scene, GREEN)};
    for (size_t first = 0; first < count; first += per_mesh) {
        speck.mesh = make_speck(r->scene, (float)first / (float)count);
        dio_object_create_many(r->scene, per_mesh, &speck,
                               &(dio_transform_arrays){positions + first}, objects + first);
    }
    picture p = draw_once(r, plain_view(width, height), pixel_camera(width, height));
    check_one_object_a_pixel(&p, objects);
    assert_int_equal(p.stats.objects_drawn, count);
}

PICTURE_TEST(twenty_thousand_meshes_and_half_a_million_objects_are_in_the_first_frame) {
    check_field_of_specks(r, 1000, 500, 20000);
}

/* A list starts with room for about a million meshlets, and these have no detail to give up. */
PICTURE_TEST(more_objects_than_a_list_holds_are_in_the_first_frame) {
    check_field_of_specks(r, 1100, 1000, 1);
}

/* Over a million meshlets at full detail, yet quick: only the edge of each plate is in view. Plate
 * number x starts at column x, in front of the one before. */
PICTURE_TEST(more_meshlets_than_a_list_holds_lose_no_object) {
    enum { PLATES = 2000 };
    sheet plate = make_sheet(r, 200, 200);
    dio_object_desc desc = {dio_mesh_create(r->scene, &plate.mesh), .scale = {2e4f, 2e4f, 1}};
    dio_object *plates = rig_allocate(r, PLATES, sizeof *plates);
    for (int x = 0; x < PLATES; x++) {
        desc.position = (dio_point){x, -50, 0.04 * x};
        plates[x] = dio_object_create(r->scene, &desc);
    }
    dio_view_desc view = exact_view(PLATES, 1);
    screen s = open_screen(r, view);
    for (int frame = 0; frame < 2; frame++) {
        picture p = draw(r, s, pixel_camera(PLATES, 1));
        check_one_object_a_pixel(&p, plates);
        if (frame > 0) assert_false(p.stats.detail_reduced);
    }
}

PICTURE_TEST(thousands_of_textures_each_reach_their_object) {
    enum { SIDE = 48 };
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            dio_texture_desc texel = {1, 1,
                                      (uint8_t[]){(uint8_t)(5 * x), (uint8_t)(5 * y), 0, 255}};
            dio_material_desc paint = {.color_map.texture = dio_texture_create(r->scene, &texel),
                                       .unlit = true};
            add_wall(r->scene, dio_material_create(r->scene, &paint), (dio_point){x, SIDE - y, 0},
                     (dio_point){x + 1, SIDE - y - 1, 0});
        }
    }
    picture p = draw_once(r, plain_view(SIDE, SIDE), pixel_camera(SIDE, SIDE));
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_color(&p, x, y, linear_color((pixel){(uint8_t)(5 * x), (uint8_t)(5 * y)}), 1);
}

PICTURE_TEST(a_texture_at_the_limit_is_drawn_and_one_texel_more_is_refused) {
    uint8_t *white = rig_allocate(r, DIO_MAX_TEXTURE_SIZE + 1, 4);
    memset(white, 255, (DIO_MAX_TEXTURE_SIZE + 1) * 4);
    dio_texture_desc strip = {DIO_MAX_TEXTURE_SIZE + 1, 1, white};
    assert_refused(r, !dio_is_null(dio_texture_create(r->scene, &strip)), DIO_ERROR_LIMIT);

    strip.width--;
    dio_material_desc paint = {.color_map.texture = dio_texture_create(r->scene, &strip),
                               .unlit = true};
    add_swatch(r->scene, swatch_mesh(), paint);
    picture p = draw_once(r, plain_view(4, 4), swatch_camera());
    assert_color(&p, 2, 2, ((dio_rgb){1, 1, 1}), 0.5);
}

PICTURE_TEST(views_at_the_size_limit_are_drawn_to_their_ends) {
    dio_object wall = add_wall(r->scene, unlit(r->scene, GREEN), (dio_point){0},
                               (dio_point){DIO_MAX_VIEW_SIZE, DIO_MAX_VIEW_SIZE, 0});
    const uint32_t sizes[][2] = {{DIO_MAX_VIEW_SIZE, 2}, {2, DIO_MAX_VIEW_SIZE}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        uint32_t width = sizes[i][0], height = sizes[i][1];
        picture p = draw_once(r, plain_view(width, height), pixel_camera(width, height));
        assert_int_equal(pixels_showing(&p, wall), pixel_count(&p));
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(twenty_thousand_meshes_and_half_a_million_objects_are_in_the_first_frame),
        picture_test(more_objects_than_a_list_holds_are_in_the_first_frame),
        picture_test(more_meshlets_than_a_list_holds_lose_no_object),
        picture_test(thousands_of_textures_each_reach_their_object),
        picture_test(a_texture_at_the_limit_is_drawn_and_one_texel_more_is_refused),
        picture_test(views_at_the_size_limit_are_drawn_to_their_ends),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
