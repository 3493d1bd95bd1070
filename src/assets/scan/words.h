/* Taking text apart at its spaces and line ends. */
#ifndef DIORAMA_ASSETS_SCAN_WORDS_H
#define DIORAMA_ASSETS_SCAN_WORDS_H

#include "assets/bytes.h"

/* Each takes from the front of `text`. A line loses its end and the spaces around it. */
byte_span word_take(byte_span *text); /* empty if there are no more */
byte_span word_take_line(byte_span *text, uint8_t line_end);

/* Whether the word is `lower_case`, in any case. */
bool word_is(byte_span word, const char *lower_case);

/* False unless all of the word is a number. The thread must be in the "C" locale. */
bool word_to_number(byte_span word, double *out);

/* The arguments for "%.*s" that show the start of some text. */
#define QUOTED(text) (int)((text).size < 40 ? (text).size : 40), (const char *)(text).data

#endif
