/* Ending cleanly on Ctrl-C, SIGTERM or a closed terminal. The process still dies of the signal. */
#ifndef DIORAMA_CLI_SUPPORT_INTERRUPTS_H
#define DIORAMA_CLI_SUPPORT_INTERRUPTS_H

/* Any number of threads may be between these two, and the end waits a few seconds for them. Once a
 * signal has come, the first never returns. */
void interrupts_hold(void);
void interrupts_release(void);

/* What to do before the end, or null. Call it while holding. */
void interrupts_set_cleanup(void (*cleanup)(const void *context), const void *context);

/* Never returns if a signal has come, so that the exit status is the signal's. */
void interrupts_await(void);

#endif
