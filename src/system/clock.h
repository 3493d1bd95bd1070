/* The monotonic clock that standard C lacks. */
#ifndef DIORAMA_SYSTEM_CLOCK_H
#define DIORAMA_SYSTEM_CLOCK_H

/* Seconds from some fixed moment. It never runs backwards. */
double clock_seconds(void);

/* Sleeps between two looks at another thread's work. */
void pause_briefly(void);

#endif
