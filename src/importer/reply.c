#include "importer/reply.h"

#include "assets/gltf/view.h"
#include "assets/importer_protocol.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <yajl/yajl_gen.h>

enum { ALIGNMENT = 4 };

typedef struct writer {
    yajl_gen generator;
    ARRAY(char) text;
    ARRAY(byte_span) views;
    uint64_t binary_size;
} writer;

static void send_head(dio_status status, const char *text, size_t size, uint64_t binary_size) {
    fwrite(&(importer_reply){status, size, binary_size}, sizeof(importer_reply), 1, stdout);
    fwrite(text, 1, size, stdout);
}

static _Noreturn void finish(void) {
    _Exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

void reply_with_error(const dio_error *error) {
    send_head(error->code, error->message, strlen(error->message), 0);
    finish();
}

static void append(void *context, const char *text, size_t size) {
    writer *w = context;
    if (!ARRAY_RESERVE(&w->text, w->text.count + size)) import_fail_for_memory();
    memcpy(w->text.items + w->text.count, text, size);
    w->text.count += size;
}

/* Older exporters write names in the Windows code page, which is taken for Latin-1. */
static void write_string(writer *w, const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (yajl_gen_string(w->generator, bytes, strlen(text)) != yajl_gen_invalid_string) return;
    unsigned char *utf8 = NEW(unsigned char, 2 * strlen(text)), *end = utf8;
    for (; *bytes; bytes++) {
        if (*bytes >= 0x80) *end++ = 0xC0 | *bytes >> 6;
        *end++ = *bytes >= 0x80 ? *bytes & 0xBF : *bytes;
    }
    yajl_gen_string(w->generator, utf8, end - utf8);
}

/* JSON has no NaN, but the reader refuses an overflow in the same words. */
static void write_number(writer *w, double value) {
    if (!isfinite(value))
        yajl_gen_number(w->generator, "1e999", strlen("1e999"));
    else if (value == floor(value) && fabs(value) < 0x1p53)
        yajl_gen_integer(w->generator, (long long)value);
    else
        yajl_gen_double(w->generator, value);
}

/* NOLINTNEXTLINE(misc-no-recursion): a glTF document is a few levels deep */
static void write_value(writer *w, const json *value) {
    if (value->type == JSON_NULL) yajl_gen_null(w->generator);
    if (value->type == JSON_BOOLEAN) yajl_gen_bool(w->generator, value->boolean);
    if (value->type == JSON_NUMBER) write_number(w, value->number);
    if (value->type == JSON_STRING) write_string(w, value->string);
    bool is_object = value->type == JSON_OBJECT;
    if (!is_object && value->type != JSON_ARRAY) return;
    (is_object ? yajl_gen_map_open : yajl_gen_array_open)(w->generator);
    for (const json *item = value->items; item < value->items + value->count; item++) {
        if (is_object && is_absent(*item)) continue;
        if (is_object) write_string(w, item->key);
        write_value(w, item);
    }
    (is_object ? yajl_gen_map_close : yajl_gen_array_close)(w->generator);
}

/* A draft's accessors and views point at memory. In the reply they lie in one buffer. */
static void describe_accessors(draft *d) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    for (size_t i = 0; i < d->tables[GLTF_ACCESSORS].items.count; i++) {
        const accessor *a = d->tables[GLTF_ACCESSORS].parts.items[i];
        json view = a->data ? draft_view(d, (byte_span){a->data, a->count * a->stride}) : ABSENT;
        d->tables[GLTF_ACCESSORS].items.items[i] = OBJECT(
            d, named("bufferView", view), named("componentType", number(a->type)),
            named("count", number((double)a->count)), named("type", string(types[a->width])));
    }
}

static void describe_views(draft *d, writer *w) {
    for (size_t i = 0; i < d->tables[GLTF_BUFFER_VIEWS].items.count; i++) {
        const gltf_view *view = d->tables[GLTF_BUFFER_VIEWS].parts.items[i];
        d->tables[GLTF_BUFFER_VIEWS].items.items[i] = OBJECT(
            d, named("buffer", number(0)), named("byteOffset", number((double)w->binary_size)),
            named("byteLength", number((double)view->bytes.size)));
        PUSH(&w->views, view->bytes);
        w->binary_size += ROUND_UP(view->bytes.size, ALIGNMENT);
    }
    draft_add(d, GLTF_BUFFERS, OBJECT(d, named("byteLength", number((double)w->binary_size))));
}

static json describe_document(import *im) {
    draft *d = im->draft;
#define TABLE(key, table) named(key, LIST(im, d->tables[table].items))
    json lights = OBJECT(d, named("KHR_lights_punctual", OBJECT(d, TABLE("lights", GLTF_LIGHTS))));
    return OBJECT(d, named("leftOut", string(im->left_out.message)),
                  named("pictures", LIST(im, im->pictures)), named("extensions", lights),
                  TABLE("accessors", GLTF_ACCESSORS), TABLE("animations", GLTF_ANIMATIONS),
                  TABLE("buffers", GLTF_BUFFERS), TABLE("bufferViews", GLTF_BUFFER_VIEWS),
                  TABLE("cameras", GLTF_CAMERAS), TABLE("materials", GLTF_MATERIALS),
                  TABLE("meshes", GLTF_MESHES), TABLE("nodes", GLTF_NODES),
                  TABLE("skins", GLTF_SKINS));
#undef TABLE
}

void reply_with_model(import *im) {
    writer w = {yajl_gen_alloc(NULL)};
    if (!w.generator || !gltf_ok(im->draft->file)) import_fail_for_memory();
    yajl_gen_config(w.generator, yajl_gen_validate_utf8, true);
    yajl_gen_config(w.generator, yajl_gen_print_callback, append, &w);
    describe_accessors(im->draft);
    describe_views(im->draft, &w);
    json document = describe_document(im);
    if (!gltf_ok(im->draft->file)) import_fail_for_memory();
    write_value(&w, &document);

    send_head(DIO_OK, w.text.items, w.text.count, w.binary_size);
    for (size_t i = 0; i < w.views.count; i++) {
        byte_span bytes = w.views.items[i];
        fwrite(bytes.data, 1, bytes.size, stdout);
        fwrite((char[ALIGNMENT]){0}, 1, ROUND_UP(bytes.size, ALIGNMENT) - bytes.size, stdout);
    }
    finish();
}
