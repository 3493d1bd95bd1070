#include "shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int enter_folder(void **state) {
    (void)state;
    char folder[] = SCRATCH_FOLDER "/run-XXXXXX";
    return !mkdtemp(folder) || chdir(folder) || setenv("FOLDER", folder, 1) ||
           setenv("PROGRAM_FOLDER", PROGRAM_FOLDER, 1) || setenv("MODELS", MODELS, 1) ||
           unsetenv("DISPLAY") || setenv("WAYLAND_DISPLAY", "none", 1) ||
           run("cp \"$MODELS\"/* .").status;
}

int leave_folder(void **state) {
    (void)state;
    return chdir(SCRATCH_FOLDER) || system("rm -r \"$FOLDER\"");
}

static void read_text(const char *path, char *text, size_t size) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, size - 1, file)] = '\0';
    bool whole = fgetc(file) == EOF;
    fclose(file);
    if (!whole) fail_msg("%s is longer than the %zu bytes kept for it", path, size - 1);
}

outcome run(const char *format, ...) {
    char command[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);

    setenv("COMMAND", command, 1);
    /* What is said about the machine's devices and drivers is left out. */
    int status =
        system("PATH=\"$PROGRAM_FOLDER:$PATH\" sh -c \"$COMMAND\" >.out 2>.said; status=$?;"
               "grep -avEf \"$MODELS/../device_remarks.txt\" .said >.err; exit $status");
    outcome result = {.status = WEXITSTATUS(status)};
    read_text(".out", result.out, sizeof result.out);
    read_text(".err", result.err, sizeof result.err);
    return result;
}

static outcome expect(const char *command, int status) {
    outcome result = run("%s", command);
    if (result.status != status)
        fail_msg("%s: exit %d, not %d\n%s%s", command, result.status, status, result.out,
                 result.err);
    return result;
}

outcome succeed(const char *command) {
    return expect(command, 0);
}

void need_tracer(void) {
    if (strstr(run("diorama pick squares.gltf --size 1x1 --at 0,0 --engine trace").err,
               "diorama-tracer"))
        skip();
}

void assert_refused(const char *command, int status, const char *cause) {
    outcome files = succeed("ls -A"), result = expect(command, status);
    assert_contains(result.err, cause);
    assert_string_equal(result.err + strcspn(result.err, "\n"), "\n");
    assert_string_equal(result.out, "");
    outcome files_after = succeed("ls -A");
    assert_string_equal(files_after.out, files.out);
}

void assert_json(const outcome *of, const char *condition) {
    setenv("JSON", of->out, 1);
    setenv("CONDITION", condition, 1);
    outcome verdict = run(
        "printf %%s \"$JSON\" | jq -Rne \"[inputs | fromjson] | length > 0 and all($CONDITION)\"");
    if (verdict.status != 0) fail_msg("%s is not true of %s%s", condition, of->out, verdict.err);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

dio_image load_png(const char *path) {
    dio_image image;
    dio_error error;
    if (!dio_image_load(path, &image, &error)) fail_msg("%s", error.message);
    return image;
}

uint32_t pixel_at(const dio_image *image, uint32_t x, uint32_t y) {
    const uint8_t *p = image->pixels + 4 * ((size_t)y * image->width + x);
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

uint32_t pixel_of(const char *path, uint32_t x, uint32_t y) {
    dio_image image = load_png(path);
    uint32_t pixel = pixel_at(&image, x, y);
    dio_image_destroy(&image);
    return pixel;
}

uint32_t count_color(const char *path, uint32_t color) {
    dio_image image = load_png(path);
    uint32_t count = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++)
        count += pixel_at(&image, i % image.width, i / image.width) == color;
    dio_image_destroy(&image);
    return count;
}

void assert_picture(const char *path, uint32_t width, uint32_t height) {
    dio_image image = load_png(path);
    assert_int_equal(image.width, width);
    assert_int_equal(image.height, height);
    uint32_t edges = 0;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 1; x < width; x++)
            edges += abs((int)(pixel_at(&image, x, y) >> 24) -
                         (int)(pixel_at(&image, x - 1, y) >> 24)) > 16;
    dio_image_destroy(&image);
    if (edges < height / 4) fail_msg("%s has only %u sharp edges", path, edges);
}
