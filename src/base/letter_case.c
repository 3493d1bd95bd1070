#include "base/letter_case.h"

#include "base/array.h"

#include <stdint.h>

/* The C library's case tables depend on which locales are installed. */
static unsigned small_letter(unsigned letter) {
    static const struct {
        unsigned first, last, step, to_small;
    } capitals[] = {{'A', 'Z', 1, 32},    {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},
                    {0x100, 0x136, 2, 1}, {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1},
                    {0x179, 0x17D, 2, 1}, {0x391, 0x3AB, 1, 32}, {0x400, 0x40F, 1, 80},
                    {0x410, 0x42F, 1, 32}};
    for (size_t i = 0; i < COUNT_OF(capitals) && letter >= capitals[i].first; i++)
        if (letter <= capitals[i].last && (letter - capitals[i].first) % capitals[i].step == 0)
            return letter + capitals[i].to_small;
    return letter;
}

/* Takes a character of one or two bytes, or else one byte, which is numbered beyond those. */
static unsigned next_small_letter(const char **text) {
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0x80) return small_letter(bytes[0]);
    if (bytes[0] < 0xC2 || bytes[0] > 0xDF || (bytes[1] & 0xC0) != 0x80) return 0x800u + bytes[0];
    ++*text;
    return small_letter((bytes[0] & 0x1Fu) << 6 | (bytes[1] & 0x3Fu));
}

int compare_in_any_case(const char *a, const char *b) {
    for (;;) {
        unsigned first = next_small_letter(&a), second = next_small_letter(&b);
        if (first != second || first == 0) return (int)first - (int)second;
    }
}

bool same_in_any_case(const char *a, const char *b) {
    return compare_in_any_case(a, b) == 0;
}
