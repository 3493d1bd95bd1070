#include "assets/obj/statement.h"

static bool is_line_end(uint8_t letter) {
    return letter == '\n' || letter == '\r';
}

static byte_span take_line(byte_span *text) {
    byte_span line = {text->data, 0};
    while (line.size < text->size && !is_line_end(text->data[line.size])) line.size++;
    *text = span_skip(*text, line.size);
    while (line.size > 0 && line.data[line.size - 1] <= ' ') line.size--;
    return line;
}

/* Converting a file twice leaves several carriage returns before each line feed. */
static void skip_line_end(byte_span *text) {
    size_t returns = 0;
    while (returns < text->size && text->data[returns] == '\r') returns++;
    bool has_feed = returns < text->size && text->data[returns] == '\n';
    *text = span_skip(*text, has_feed ? returns + 1 : MIN(returns, 1));
}

static bool continues(byte_span line) {
    return line.size > 0 && line.data[line.size - 1] == '\\';
}

/* A copy of the line and those that continue it, with spaces in place of the backslashes. */
static byte_span join_lines(gltf *file, byte_span first, byte_span *text) {
    byte_span last = first;
    while (continues(last) && text->size > 0) {
        skip_line_end(text);
        last = take_line(text);
    }
    byte_span all = {first.data, (size_t)(last.data + last.size - first.data)};
    uint8_t *copy = gltf_take(file, all.size, 1);
    if (!copy) return first;
    memcpy(copy, all.data, all.size);
    for (byte_span rest = all; rest.size > 0; rest = skip_spaces(rest)) {
        byte_span line = take_line(&rest);
        if (continues(line)) copy[line.data + line.size - 1 - all.data] = ' ';
    }
    return (byte_span){copy, all.size};
}

/* A comment, or the name of a group or an object, may well be that of a Windows folder. */
static bool ends_with_folder(byte_span line) {
    bool is_name = span_starts_with(line, "g ") || span_starts_with(line, "o ");
    return line.data[0] == '#' || (is_name && line.data[line.size - 2] > ' ');
}

bool statement_take(gltf *file, byte_span *text, statement *out) {
    *text = skip_spaces(*text);
    if (text->size == 0 || !gltf_ok(file)) return false;
    out->start = text->data;
    out->rest = take_line(text);
    if (continues(out->rest) && !ends_with_folder(out->rest))
        out->rest = join_lines(file, out->rest, text);
    /* Joining files leaves their marks inside. */
    out->rest = span_skip_byte_order_mark(out->rest);
    out->keyword = word_take(&out->rest);
    return true;
}

size_t line_number(byte_span text, const uint8_t *place) {
    size_t feeds = 0, returns = 0;
    for (const uint8_t *at = text.data; at < place; at++) {
        feeds += *at == '\n';
        returns += *at == '\r';
    }
    return 1 + (feeds > 0 ? feeds : returns);
}

byte_span argument_take(byte_span *rest) {
    byte_span word = word_take(rest);
    const uint8_t *comment = NULL;
    for (size_t i = word.size; i-- > 0;)
        if (word.data[i] == '#' && (i == 0 || word.data[i - 1] != '.')) comment = word.data + i;
    if (!comment) return word;
    *rest = span_skip(*rest, rest->size);
    return (byte_span){word.data, (size_t)(comment - word.data)};
}

size_t numbers_take(byte_span *rest, size_t most, double *out) {
    size_t count = 0;
    for (byte_span ahead = *rest; count < most; count++, *rest = ahead) {
        double value;
        if (!word_to_real(argument_take(&ahead), &value)) break;
        out[count] = value;
    }
    return count;
}

byte_span whole_name_in(byte_span rest) {
    return unquoted(trim_spaces(rest));
}

byte_span name_in(byte_span rest) {
    for (size_t i = 1; i + 1 < rest.size; i++)
        if (rest.data[i] == '#' && rest.data[i - 1] <= ' ' && rest.data[i + 1] <= ' ')
            rest.size = i;
    return whole_name_in(rest);
}
