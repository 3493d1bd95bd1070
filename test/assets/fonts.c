/* Fonts from files. */
#include "assets/fixture.h"

FILE_TEST(a_loaded_font_draws_text) {
    dio_text_style style = {.font = dio_font_load(f->scene, FONT_FILE)};
    assert_false(dio_is_null(style.font));
    assert_true(dio_debug_text(dio_scene_debug(f->scene), (dio_point){0}, "Größe", &style));
    assert_non_null(dio_scene_commit(f->scene, 0));
    assert_true(dio_font_destroy(f->scene, style.font));
    assert_int_equal(f->error_count, 0);
}

static void refuse_font(fixture *f, const char *path, dio_status code, const char *words) {
    assert_true(dio_is_null(dio_font_load(f->scene, path)));
    assert_contains(dio_scene_error(f->scene), words);
    assert_int_equal(dio_scene_status(f->scene), code);
}

FILE_TEST(bad_fonts) {
    refuse_font(f, NULL, DIO_ERROR_ARGUMENT, "needs a path");
    refuse_font(f, "absent.ttf", DIO_ERROR_FILE, "absent.ttf: cannot be read");
    write_picture("picture.ttf");
    refuse_font(f, "picture.ttf", DIO_ERROR_FORMAT, "picture.ttf: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_loaded_font_draws_text),
        WITH_FIXTURE(bad_fonts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
