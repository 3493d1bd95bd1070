/* Reading and writing numbers the same way whatever the program's locale is. */
#ifndef DIORAMA_SYSTEM_PLAIN_LOCALE_H
#define DIORAMA_SYSTEM_PLAIN_LOCALE_H

/* Gives this thread the "C" locale, and returns the one to go back to. Null if memory ran out. */
void *plain_locale_enter(void);
void plain_locale_leave(void *previous);

#endif
