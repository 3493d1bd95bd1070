#include "compiler/tokens.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define DIGITS "0123456789"

token token_after(token before) {
    token next = {before.text + before.length, 0, before.line};
    for (; *next.text && strchr(" \t\r\n", *next.text); next.text++)
        next.line += *next.text == '\n';
    next.length = *next.text == '#' ? strcspn(next.text, "\n") : strspn(next.text, LETTERS DIGITS);
    if (next.length == 0 && *next.text) next.length = 1;
    return next;
}

token token_first(const char *source) {
    return token_after((token){source, 0, 1});
}

bool token_starts_with(token given, const char *text) {
    return strlen(text) <= given.length && strncmp(given.text, text, strlen(text)) == 0;
}

bool token_is(token given, const char *text) {
    return strlen(text) == given.length && token_starts_with(given, text);
}

bool token_is_word(token given) {
    return strspn(given.text, LETTERS) > 0;
}

bool token_is_among(token given, const char *const *list) {
    while (*list && !token_is(given, *list)) list++;
    return *list != NULL;
}
