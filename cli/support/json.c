#include "support/json.h"

#include "system/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static FILE *stream_of(const json *out) {
    return out->stream ? out->stream : stdout;
}

/* Returns how many bytes it used. */
static size_t print_character(const json *out, const char *text, size_t available) {
    uint32_t code;
    size_t length = utf8_decode(text, available, &code);
    if (length == 0) {
        fputs("\\ufffd", stream_of(out));
        return 1;
    }
    if (code == '"' || code == '\\') fputc('\\', stream_of(out));
    if (code < ' ')
        fprintf(stream_of(out), "\\u%04x", (unsigned)code);
    else
        fwrite(text, 1, length, stream_of(out));
    return length;
}

static void print_string(const json *out, const char *text) {
    fputc('"', stream_of(out));
    for (const char *end = text + strlen(text); text < end;)
        text += print_character(out, text, (size_t)(end - text));
    fputc('"', stream_of(out));
}

static void begin_value(json *out, const char *key) {
    if (out->needs_comma) fputs(", ", stream_of(out));
    out->needs_comma = true;
    if (!key) return;
    print_string(out, key);
    fputs(": ", stream_of(out));
}

void json_open(json *out, const char *key, char bracket) {
    begin_value(out, key);
    fputc(bracket, stream_of(out));
    out->depth++;
    out->needs_comma = false;
}

void json_close(json *out, char bracket) {
    fputc(bracket, stream_of(out));
    out->needs_comma = --out->depth > 0;
    if (out->depth > 0) return;
    fputc('\n', stream_of(out));
    fflush(stream_of(out));
}

void json_text(json *out, const char *key, const char *text) {
    begin_value(out, key);
    if (text)
        print_string(out, text);
    else
        fputs("null", stream_of(out));
}

void json_number(json *out, const char *key, double number) {
    begin_value(out, key);
    if (isfinite(number))
        fprintf(stream_of(out), "%.10g", number);
    else
        fputs("null", stream_of(out));
}

void json_count(json *out, const char *key, uint64_t count) {
    begin_value(out, key);
    fprintf(stream_of(out), "%" PRIu64, count);
}

void json_flag(json *out, const char *key, bool flag) {
    begin_value(out, key);
    fputs(flag ? "true" : "false", stream_of(out));
}

void json_point(json *out, const char *key, dio_point point) {
    json_open(out, key, '[');
    json_number(out, NULL, point.x);
    json_number(out, NULL, point.y);
    json_number(out, NULL, point.z);
    json_close(out, ']');
}

void json_stats(json *out, const dio_stats *stats) {
    json_count(out, "objects", stats->objects);
    json_count(out, "objects_in_view", stats->objects_in_view);
    json_count(out, "objects_drawn", stats->objects_drawn);
    json_count(out, "billboards_drawn", stats->billboards_drawn);
    json_count(out, "debug_shapes_drawn", stats->debug_shapes_drawn);
    json_count(out, "meshlets_drawn", stats->meshlets_drawn);
    json_count(out, "triangles_drawn", stats->triangles_drawn);
    json_count(out, "gpu_bytes", stats->gpu_bytes);
    json_count(out, "quality", stats->quality);
    json_count(out, "render_width", stats->render_width);
    json_count(out, "render_height", stats->render_height);
    if (stats->pass_count == 0) return;
    json_open(out, "passes", '{');
    for (uint32_t i = 0; i < stats->pass_count; i++)
        json_number(out, stats->passes[i].name, stats->passes[i].ms);
    json_close(out, '}');
}
