/* Taking text apart at its spaces and line ends. Control characters count as spaces. */
#ifndef DIORAMA_ASSETS_SCAN_WORDS_H
#define DIORAMA_ASSETS_SCAN_WORDS_H

#include "base/bytes.h"

static inline byte_span skip_spaces(byte_span text) {
    while (text.size > 0 && text.data[0] <= ' ') text = span_skip(text, 1);
    return text;
}

static inline byte_span trim_spaces(byte_span text) {
    while (text.size > 0 && text.data[text.size - 1] <= ' ') text.size--;
    return skip_spaces(text);
}

/* Takes from the front of `text`. Empty if there are no more. */
static inline byte_span word_take(byte_span *text) {
    byte_span rest = skip_spaces(*text), word = {rest.data, 0};
    while (word.size < rest.size && rest.data[word.size] > ' ') word.size++;
    *text = span_skip(rest, word.size);
    return word;
}

/* Likewise. A line loses its end and the spaces around it. */
byte_span word_take_line(byte_span *text, uint8_t line_end);

/* These two ignore the word's case. */
static inline bool word_starts_with(byte_span word, const char *lower_case) {
    for (size_t i = 0; lower_case[i]; i++) {
        int letter = i < word.size ? word.data[i] : 0;
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
        if (letter != lower_case[i]) return false;
    }
    return true;
}

static inline bool word_is(byte_span word, const char *lower_case) {
    return word_starts_with(word, lower_case) && word.size == strlen(lower_case);
}

/* The text without a pair of double quotes around all of it. */
byte_span unquoted(byte_span text);

/* False unless all of the word is a number, which may be a NaN or an infinity as Windows prints
 * them. The thread must be in the "C" locale. */
bool word_to_number(byte_span word, double *out);

/* The same, with a decimal point or the decimal comma that CAD programs write in some countries. */
bool word_to_real(byte_span word, double *out);

/* The arguments for "%.*s" that show the start of some text. */
#define QUOTED(text) (int)((text).size < 40 ? (text).size : 40), (const char *)(text).data

#endif
