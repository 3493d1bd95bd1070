/* Timing a workload that draws a batch of cameras. */
#ifndef DIORAMA_CLI_BENCH_MEASURE_BATCH_H
#define DIORAMA_CLI_BENCH_MEASURE_BATCH_H

#include "bench/trial.h"

/* As measure. What it saves is a sheet of the first pictures. */
bool measure_batch(const renderer *r, const trial *plan, const options *given, measurement *out);

#endif
