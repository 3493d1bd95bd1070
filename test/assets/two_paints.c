/* Sheets with a paint on each side, in formats whose materials are otherwise two-sided. */
#include "assets/fixture.h"

#define SQUARE "mtllib quad.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

static dio_model_desc load_painted(fixture *f, const char *text) {
    write_json("quad.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
    write_json("quad.obj", text);
    return load_path(f, "quad.obj");
}

static size_t count_triangles(fixture *f, dio_model_desc model, bool two_sided) {
    size_t count = 0;
    for (size_t i = 0; i < count_drawn(model); i++)
        if (material_of(f, drawn_at(model, i)).double_sided == two_sided)
            count += mesh_of(f, drawn_at(model, i)).index_count / 3;
    return count;
}

FILE_TEST(each_paint_shows_from_its_own_side) {
    const char *const files[] = {SQUARE "usemtl red\nf 1 2 3 4\nusemtl blue\nf 4 3 2 1\n",
                                 SQUARE "usemtl red\nf 1 2 3 4\nusemtl blue\nf 1 4 3 2\n",
                                 SQUARE "v 0 0 0\nv 1 0 0\ng a\nusemtl red\nf 1 2 3 4\n"
                                        "g b\nusemtl blue\nf 4 3 6 5\n"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        dio_model_desc model = load_painted(f, files[i]);
        assert_int_equal(count_triangles(f, model, false), 4);
        assert_int_equal(count_triangles(f, model, true), 0);
    }
}

FILE_TEST(a_face_with_one_paint_shows_from_both_sides) {
    dio_model_desc model =
        load_painted(f, SQUARE "v 2 0 0\nusemtl red\nf 1 2 3 4\nf 2 5 3\nusemtl blue\nf 4 3 2 1\n");
    assert_int_equal(count_triangles(f, model, false), 4);
    assert_int_equal(count_triangles(f, model, true), 1);
}

FILE_TEST(faces_that_only_meet_or_lie_apart_stay_two_sided) {
    dio_model_desc model = load_painted(
        f, SQUARE "v 0 0 -0.001\nv 1 0 -0.001\nv 1 1 -0.001\nv 2 0 0\nusemtl red\nf 1 2 3\n"
                  "usemtl blue\nf 7 6 5\nf 2 3 8\n");
    assert_int_equal(count_triangles(f, model, true), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(each_paint_shows_from_its_own_side),
        WITH_FIXTURE(a_face_with_one_paint_shows_from_both_sides),
        WITH_FIXTURE(faces_that_only_meet_or_lie_apart_stay_two_sided),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
