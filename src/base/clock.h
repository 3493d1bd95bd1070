/* The monotonic clock that standard C lacks. */
#ifndef DIORAMA_BASE_CLOCK_H
#define DIORAMA_BASE_CLOCK_H

/* Seconds from some fixed moment. It never runs backwards. */
double clock_seconds(void);

#endif
