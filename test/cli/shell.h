/* Runs the real program as a user would: from a shell, in an empty folder, with no display. */
#ifndef DIORAMA_TEST_CLI_SHELL_H
#define DIORAMA_TEST_CLI_SHELL_H

#include "check.h"

#include <diorama/assets.h>

/* Each test gets a folder of its own, holding the files of test/cli/models. */
#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)
int enter_folder(void **state);
int leave_folder(void **state);

/* For checks that light has no part in: these two passes take most of a small picture's time. */
#define UNSHADED " --no-shadows --no-ambient-occlusion "

typedef struct outcome {
    int status;
    char out[32768], err[4096];
} outcome;

outcome run(const char *format, ...) DIO_PRINTF(1, 2);

/* The command must exit with 0. */
outcome succeed(const char *command);

/* Skips the test in a build that has no ray tracer. */
void need_tracer(void);

/* The command must exit with `status`, say one line that contains `cause`, and write nothing. */
void assert_refused(const char *command, int status, const char *cause);

/* Every line of the outcome's output must be JSON for which jq finds `condition` true. */
void assert_json(const outcome *of, const char *condition);

bool file_exists(const char *path);
dio_image load_png(const char *path);

/* As 0xRRGGBBAA. */
uint32_t pixel_at(const dio_image *image, uint32_t x, uint32_t y);

/* The same, of a file. */
uint32_t pixel_of(const char *path, uint32_t x, uint32_t y);

uint32_t count_color(const char *path, uint32_t color);

/* The PNG must be of this size and show something other than smooth sky. */
void assert_picture(const char *path, uint32_t width, uint32_t height);

#endif
