/* Timing a workload that draws views. */
#ifndef DIORAMA_CLI_BENCH_MEASURE_H
#define DIORAMA_CLI_BENCH_MEASURE_H

#include "bench/trial.h"

/* `r` has started, and has been given no scene. Saves a frame if the options name an output. */
bool measure(const renderer *r, const trial *plan, const options *given, measurement *out);

#endif
