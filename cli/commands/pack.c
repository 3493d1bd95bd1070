/* diorama pack: a copy of a model that loads quickly. */
#include "commands/command.h"
#include "support/console.h"
#include "support/json.h"

#include <diorama/packing.h>

#include <math.h>

static bool check(const options *given) {
    return given->output || fail("pack needs a file to write: add -o OUT.glb");
}

static void show_progress(const char *stage, size_t done, size_t total, void *user) {
    (void)user;
    progress(stage, done * 100 / total, 100);
}

static void show_notice(const char *message, void *user) {
    (void)user;
    note("%s", message);
}

static void print_json(const dio_pack_report *report) {
    json out = {0};
    json_open(&out, NULL, '{');
    json_count(&out, "input_bytes", report->input_bytes);
    json_count(&out, "output_bytes", report->output_bytes);
    json_count(&out, "meshes", report->mesh_count);
    json_count(&out, "lod_bytes", report->lod_bytes);
    json_count(&out, "textures", report->texture_count);
    json_count(&out, "texture_bytes", report->texture_bytes);
    json_number(&out, "psnr", report->psnr);
    json_number(&out, "worst_psnr", report->worst_psnr);
    json_close(&out, '}');
}

static double mebibytes(uint64_t bytes) {
    return (double)bytes / (1 << 20);
}

static void print_table(const dio_pack_report *report) {
    printf("read       %9.2f MiB\n", mebibytes(report->input_bytes));
    printf("written    %9.2f MiB\n", mebibytes(report->output_bytes));
    printf("  LODs     %9.2f MiB for %zu mesh%s\n", mebibytes(report->lod_bytes),
           report->mesh_count, report->mesh_count == 1 ? "" : "es");
    printf("  textures %9.2f MiB for %zu", mebibytes(report->texture_bytes), report->texture_count);
    if (isfinite(report->psnr))
        printf(", with a PSNR of %.1f dB, and %.1f dB in the worst\n", report->psnr,
               report->worst_psnr);
    else
        puts(report->texture_count > 0 ? ", with no loss" : "");
}

static bool run(const options *given) {
    dio_pack_desc desc = {given->operands[0],
                          given->output,
                          given->lossless,
                          {.on_progress = show_progress,
                           .on_notice = show_notice,
                           .root = given->root,
                           .strict = given->strict,
                           .z_up = given->view.z_up,
                           .scalars = given->scalars}};
    dio_pack_report report;
    dio_error error;
    if (!dio_pack(&desc, &report, &error)) return fail("%s", error.message);
    progress_clear();
    (given->json ? print_json : print_table)(&report);
    return true;
}

const command pack_command = {
    .name = "pack",
    .synopsis = "FILE -o OUT.glb",
    .summary = "Write a copy of a model that loads quickly",
    .details = "It is still glTF, which other programs open, and also holds LODs and BC7 textures.",
    .option_groups = OPTIONS_PACK | OPTIONS_JSON,
    .least_operands = 1,
    .most_operands = 1,
    .check = check,
    .run = run,
};
