/* Comparing names whatever their letter case. */
#ifndef DIORAMA_BASE_LETTER_CASE_H
#define DIORAMA_BASE_LETTER_CASE_H

#include <stdbool.h>

/* As strcmp, of UTF-8 text whose Latin, Greek and Cyrillic capitals count as small letters. */
int compare_in_any_case(const char *a, const char *b);
bool same_in_any_case(const char *a, const char *b);

#endif
