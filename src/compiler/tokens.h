/* Splits preprocessed GLSL into tokens, as finely as translating needs. */
#ifndef DIORAMA_COMPILER_TOKENS_H
#define DIORAMA_COMPILER_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

/* A word, a number, a whole directive, or any other one character. The last has no length. */
typedef struct token {
    const char *text;
    size_t length;
    unsigned line;
} token;

token token_first(const char *source);
token token_after(token before);

bool token_is(token given, const char *text);
bool token_starts_with(token given, const char *text);
bool token_is_word(token given);

/* `list` ends with a null. */
bool token_is_among(token given, const char *const *list);

#endif
