#include "importer/reply.h"

#include "assets/gltf/view.h"
#include "assets/importer_protocol.h"

#include <stdio.h>
#include <stdlib.h>

enum { ALIGNMENT = 4 };

typedef struct writer {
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
    writer w = {0};
    if (!gltf_ok(im->draft->file)) import_fail_for_memory();
    describe_accessors(im->draft);
    describe_views(im->draft, &w);
    json document = describe_document(im);
    byte_span text = json_write(&document);
    if (!text.data || !gltf_ok(im->draft->file)) import_fail_for_memory();

    send_head(DIO_OK, (const char *)text.data, text.size, w.binary_size);
    for (size_t i = 0; i < w.views.count; i++) {
        byte_span bytes = w.views.items[i];
        fwrite(bytes.data, 1, bytes.size, stdout);
        fwrite((char[ALIGNMENT]){0}, 1, ROUND_UP(bytes.size, ALIGNMENT) - bytes.size, stdout);
    }
    finish();
}
