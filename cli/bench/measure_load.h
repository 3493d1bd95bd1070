/* Timing `diorama render` as a user meets it: a new process, from its start to its end. */
#ifndef DIORAMA_CLI_BENCH_MEASURE_LOAD_H
#define DIORAMA_CLI_BENCH_MEASURE_LOAD_H

#include "bench/trial.h"

/* For a workload that writes a file. Each run of `diorama render` takes the place of a frame, and
 * cpu_ms is the mean time of all of its threads. The host's memory is not measured. */
bool measure_load(const trial *plan, const options *given, measurement *out);

#endif
