/* Prints JSON, one top-level value a line. Start from a zeroed writer. `key` is
 * the member's name inside an object, and null elsewhere. */
#ifndef DIORAMA_CLI_SUPPORT_JSON_H
#define DIORAMA_CLI_SUPPORT_JSON_H

#include <diorama/engine.h>

#include <stdio.h>

typedef struct json {
    FILE *stream; /* null: standard output */
    int depth;
    bool needs_comma;
} json;

/* `bracket` is a square or a curly one. */
void json_open(json *out, const char *key, char bracket);
void json_close(json *out, char bracket);

/* Bytes that are not UTF-8 become U+FFFD. Null text, like a number that is not finite, is null. */
void json_text(json *out, const char *key, const char *text);
void json_number(json *out, const char *key, double number);
void json_count(json *out, const char *key, uint64_t count);
void json_flag(json *out, const char *key, bool flag);
void json_point(json *out, const char *key, dio_point point);

/* The members that tell of a draw, for an object that is already open. */
void json_stats(json *out, const dio_stats *stats);

#endif
