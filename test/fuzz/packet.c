/* The checker, given packets end to end. What it passes must be safe for an engine, so the
 * ray-traced one draws it, if that is built. */
#include "base/array.h"
#include "fuzz/target.h"

#include <diorama/checker.h>
#include <diorama/engine.h>
#include <diorama/packet.h>
#include <diorama/trace.h>

/* One engine serves every input, since each starts with a snapshot and a new one is slow. */
static void show(const dio_packet *packet) {
    static dio_engine *engine;
    static dio_view view;
    if (!engine && (engine = dio_trace_create(NULL)))
        view = dio_view_create(engine, &(dio_view_desc){6, 4});
    if (engine && dio_engine_apply(engine, packet))
        dio_view_draw(engine, view, &(dio_camera){.eye = {0, 0, 10}, .ortho_height = 6});
}

static size_t first_packet_size(const uint8_t *data, size_t size) {
    dio_packet header = {0};
    memcpy(&header, data, MIN(size, sizeof header));
    return header.size >= sizeof header ? MIN(header.size, size) : size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    dio_checker *checker = dio_checker_create(NULL);
    for (size_t at = 0, length; at < size; at += length) {
        length = first_packet_size(data + at, size - at);
        void *bytes = exact_copy(data + at, length);
        dio_error error = {DIO_OK};
        const dio_packet *packet = dio_checker_pass(checker, bytes, length, &error);
        REQUIRE(packet || error.code != DIO_OK);
        if (packet) show(packet);
        free(bytes);
    }
    dio_checker_destroy(checker);
    return 0;
}
