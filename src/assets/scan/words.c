#include "assets/scan/words.h"

#include "base/array.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { LONGEST_NUMBER = 127 };

byte_span word_take_line(byte_span *text, uint8_t line_end) {
    const uint8_t *end = memchr(text->data, line_end, text->size);
    byte_span line = {text->data, end ? (size_t)(end - text->data) + 1 : text->size};
    *text = span_skip(*text, line.size);
    return trim_spaces(line);
}

byte_span unquoted(byte_span text) {
    bool quoted = text.size >= 2 && text.data[0] == '"' &&
                  memchr(text.data + 1, '"', text.size - 1) == text.data + text.size - 1;
    return quoted ? (byte_span){text.data + 1, text.size - 2} : text;
}

static bool take_letter(byte_span *text, uint8_t letter) {
    bool found = text->size > 0 && text->data[0] == letter;
    if (found) *text = span_skip(*text, 1);
    return found;
}

/* Returns whether it is a minus. */
static bool take_sign(byte_span *text) {
    return !take_letter(text, '+') && take_letter(text, '-');
}

/* Appends them to `value`, and returns how many there were. */
static int take_digits(byte_span *text, uint64_t *value) {
    int count = 0;
    for (; text->size > 0 && text->data[0] >= '0' && text->data[0] <= '9'; count++) {
        *value = 10 * *value + text->data[0] - '0';
        *text = span_skip(*text, 1);
    }
    return count;
}

/* Where a double holds both the digits and the power of ten exactly, one operation rounds as strtod
 * does, in a fifth of its time. See Clinger, "How to Read Floating Point Numbers Accurately", 1990.
 */
static bool read_short_number(byte_span word, double *out) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    uint64_t digits = 0, exponent = 0;
    double sign = take_sign(&word) ? -1 : 1;
    int whole = take_digits(&word, &digits);
    int places = take_letter(&word, '.') ? take_digits(&word, &digits) : 0, power = -places;
    if (take_letter(&word, 'e') || take_letter(&word, 'E')) {
        int way = take_sign(&word) ? -1 : 1, length = take_digits(&word, &exponent);
        if (length == 0 || length > 3) return false;
        power += way * (int)exponent;
    }
    if (word.size > 0 || whole == 0 || whole + places > DBL_DIG ||
        abs(power) >= (int)COUNT_OF(powers))
        return false;
    *out = sign * (power < 0 ? (double)digits / powers[-power] : (double)digits * powers[power]);
    return true;
}

bool word_to_number(byte_span word, double *out) {
    if (word.size == 0 || word.size > LONGEST_NUMBER) return false;
    if (read_short_number(word, out)) return true;
    char text[LONGEST_NUMBER + 1], *end;
    memcpy(text, word.data, word.size);
    text[word.size] = '\0';
    *out = strtod(text, &end);
    if (end == text || *end != '#') return end == text + word.size;
    *out = strncmp(end, "#INF", strlen("#INF")) == 0 ? *out * INFINITY : NAN;
    return end[-1] == '.';
}

bool word_to_real(byte_span word, double *out) {
    if (word_to_number(word, out)) return true;
    const uint8_t *comma = word.size > 0 ? memchr(word.data, ',', word.size) : NULL;
    if (!comma || word.size > LONGEST_NUMBER) return false;
    uint8_t copy[LONGEST_NUMBER];
    memcpy(copy, word.data, word.size);
    copy[comma - word.data] = '.';
    return word_to_number((byte_span){copy, word.size}, out);
}
