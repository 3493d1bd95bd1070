#include "assets/file.h"
#include "assets/image.h"
#include "base/array.h"
#include "base/error.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* Each scan of a progressive file visits every block, however few bytes it has. */
enum { MAX_SCANS = 500 };

typedef struct decoder {
    struct jpeg_decompress_struct jpeg; /* first, so that callbacks can find the rest */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf failure;
    dio_error *error;
} decoder;

static void on_error(j_common_ptr common) {
    decoder *d = (decoder *)common;
    char cause[JMSG_LENGTH_MAX];
    d->errors.format_message(common, cause);
    switch (d->errors.msg_code) {
    case JERR_OUT_OF_MEMORY: error_no_memory(d->error); break;
    case JWRN_JPEG_EOF: error_set(d->error, DIO_ERROR_FORMAT, "the JPEG is truncated"); break;
    default: error_set(d->error, DIO_ERROR_FORMAT, "the JPEG cannot be decoded: %s", cause);
    }
    longjmp(d->failure, 1);
}

/* A negative level is a warning. All but a few quirks of cameras mean that pixels are lost. */
static void on_message(j_common_ptr common, int level) {
    int code = common->err->msg_code;
    bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                    code == JWRN_NOT_SEQUENTIAL || code == JWRN_ADOBE_XFORM;
    if (level < 0 && !harmless) on_error(common);
}

static void on_progress(j_common_ptr common) {
    decoder *d = (decoder *)common;
    if (d->jpeg.input_scan_number <= MAX_SCANS) return;
    error_set(d->error, DIO_ERROR_LIMIT, "the JPEG has more than %d scans", MAX_SCANS);
    longjmp(d->failure, 1);
}

/* Files hold inks as Photoshop does, with 255 for none. */
static void rgba_from_inks(uint8_t *pixel, const uint8_t *end) {
    for (; pixel < end; pixel += 4) {
        for (int c = 0; c < 3; c++) pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

static void decode(j_decompress_ptr jpeg, dio_image *image) {
    bool inks = jpeg->out_color_space == JCS_CMYK;
    if (!inks) jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < image->height) {
        JSAMPROW row = image->pixels + (size_t)jpeg->output_scanline * image->width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (inks) rgba_from_inks(image->pixels, image->pixels + image_byte_count(image));
}

static bool run(decoder *d, byte_span file, dio_image *image) {
    if (setjmp(d->failure)) return false;
    jpeg_create_decompress(&d->jpeg);
    d->jpeg.progress = &d->progress;
    jpeg_mem_src(&d->jpeg, file.data, (uint32_t)MIN(file.size, UINT32_MAX));
    jpeg_read_header(&d->jpeg, TRUE);
    image->width = d->jpeg.image_width;
    image->height = d->jpeg.image_height;
    if (image->pixels) decode(&d->jpeg, image);
    return true;
}

bool image_read_jpeg(byte_span file, dio_image *image, dio_error *error) {
    decoder d = {.error = error, .progress.progress_monitor = on_progress};
    d.jpeg.err = jpeg_std_error(&d.errors);
    d.errors.error_exit = on_error;
    d.errors.emit_message = on_message;
    bool ok = run(&d, file, image);
    jpeg_destroy_decompress(&d.jpeg);
    return ok;
}
