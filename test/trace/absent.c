/* What a build without Embree says. */
#include "check.h"

#include <diorama/trace.h>

static void keep_error(const dio_error *error, void *user) {
    *(dio_error *)user = *error;
}

TEST(creation_fails_and_names_embree) {
    dio_error error = {DIO_OK};
    assert_null(dio_trace_create(&(dio_trace_desc){keep_error, &error}));
    assert_int_equal(error.code, DIO_ERROR_UNSUPPORTED);
    assert_contains(error.message, "Embree");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(creation_fails_and_names_embree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
