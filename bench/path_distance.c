/* Path-traces a workload's first frame, and prints a line of JSON with each picture's distance from
 * that. The output has the pictures in rows of two, with the path tracer's beside each row. */
#include "bench/trial.h"
#include "commands/command.h"
#include "support/console.h"
#include "support/json.h"

#include <assert.h>
#include <stdlib.h>

/* At any size the pictures are compared in the same 64 blocks across, which hide the noise. */
enum { TRACED_WIDTH = 256, BLOCK = 4, COLUMNS = 3 };

static const char usage[] =
    "Usage: path_distance WORKLOAD PICTURE.png... --count N --size WxH -o SHEET.png [OPTION...]\n"
    "The options are those of 'diorama bench'.\n";

static bool create_image(dio_image *out, uint32_t width, uint32_t height) {
    assert(width > 0 && height > 0);
    *out = (dio_image){width, height, calloc(width, 4 * (size_t)height)};
    return out->pixels || fail_for_memory();
}

static uint8_t *pixel_at(const dio_image *image, size_t x, size_t y) {
    return image->pixels + 4 * (y * image->width + x);
}

/* The mean of what pixel x, y would cover if the image had this size. */
static void sample_box(const dio_image *image, size_t width, size_t height, size_t x, size_t y,
                       uint8_t *rgba) {
    size_t left = x * image->width / width, right = (x + 1) * image->width / width,
           top = y * image->height / height, bottom = (y + 1) * image->height / height;
    right += right == left;
    bottom += bottom == top;
    for (size_t channel = 0; channel < 4; channel++) {
        double sum = 0;
        for (size_t row = top; row < bottom; row++)
            for (size_t column = left; column < right; column++)
                sum += pixel_at(image, column, row)[channel];
        rgba[channel] = (uint8_t)(sum / (double)((right - left) * (bottom - top)) + 0.5);
    }
}

/* Fills one cell of a grid, whose cells have this size. */
static void paste(const dio_image *from, const dio_image *grid, size_t width, size_t height,
                  size_t column, size_t row) {
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            sample_box(from, width, height, x, y,
                       pixel_at(grid, column * width + x, row * height + y));
}

static bool draw_first_frame(const renderer *r, const trial *plan, workload_scene *world,
                             uint8_t *rgba) {
    dio_camera camera;
    if (!workload_update(world, 0, &camera)) return fail("%s", dio_scene_error(world->scene));
    dio_view view = dio_view_create(r->engine, &plan->view);
    return renderer_apply(r, world->scene, 0) && renderer_draw(r, view, &camera) &&
           renderer_check(r, dio_view_read_color(r->engine, view, rgba));
}

static bool trace(const options *given, dio_image *out) {
    trial plan = {workload_find(given->operands[0]), given->count, .view = given->view};
    if (!plan.workload || !plan.workload->camera)
        return fail("there is no view of \"%s\"", given->operands[0]);
    if (plan.view.width > TRACED_WIDTH) {
        plan.view.height = (plan.view.height * TRACED_WIDTH - 1) / plan.view.width + 1;
        plan.view.width = TRACED_WIDTH;
    }
    renderer r;
    workload_scene world = {0};
    renderer_start_as_given(&r, &(options){.engine_kind = ENGINE_PATH});
    bool traced = renderer_wait(&r) && trial_build(&r, &plan, given, &world) &&
                  create_image(out, plan.view.width, plan.view.height) &&
                  draw_first_frame(&r, &plan, &world, out->pixels);
    renderer_stop(&r);
    workload_free(&world);
    dio_scene_destroy(world.scene);
    return traced;
}

/* In sRGB levels. */
static bool print_distance(const dio_image *drawn, const dio_image *traced, json *out) {
    dio_image shrunk;
    if (!create_image(&shrunk, traced->width, traced->height)) return false;
    paste(drawn, &shrunk, shrunk.width, shrunk.height, 0, 0);
    picture tested = {shrunk.width, shrunk.height, .rgba = shrunk.pixels},
            reference = {traced->width, traced->height, .rgba = traced->pixels};
    json_number(out, NULL, 255 * picture_mean_error(&tested, &reference, BLOCK));
    free(shrunk.pixels);
    return true;
}

static bool judge(const options *given, const dio_image *traced, dio_image *sheet) {
    uint32_t width = given->view.width, height = given->view.height;
    size_t count = given->operand_count - 1, rows = (count + 1) / 2;
    if (!create_image(sheet, COLUMNS * width, (uint32_t)rows * height)) return false;
    dio_error error;
    json out = {0};
    json_open(&out, NULL, '[');
    for (size_t i = 0; i < count; i++) {
        dio_image drawn;
        if (!dio_image_load(given->operands[i + 1], &drawn, &error))
            return fail("%s", error.message);
        paste(&drawn, sheet, width, height, i % 2, i / 2);
        bool printed = print_distance(&drawn, traced, &out);
        dio_image_destroy(&drawn);
        if (!printed) return false;
    }
    json_close(&out, ']');
    for (size_t row = 0; row < rows; row++) paste(traced, sheet, width, height, COLUMNS - 1, row);
    return dio_image_save_png(sheet, given->output, &error) || fail("%s", error.message);
}

int main(int argument_count, char **arguments) {
    options given;
    if (argument_count < 2 ||
        !options_parse(&given, "bench", bench_command.option_groups, arguments + 1) ||
        given.operand_count < 2 || !given.count || !given.view.width || !given.output)
        return fputs(usage, stderr), EXIT_FAILURE;
    dio_image traced = {0}, sheet = {0};
    bool succeeded = trace(&given, &traced) && judge(&given, &traced, &sheet);
    progress_clear();
    free(traced.pixels);
    free(sheet.pixels);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
