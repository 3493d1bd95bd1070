/* What the benchmark prints of a trial. */
#ifndef DIORAMA_CLI_BENCH_REPORT_H
#define DIORAMA_CLI_BENCH_REPORT_H

#include "bench/trial.h"

bool trial_passes(const trial *plan, const measurement *result);

void report_json(const options *given, const char *device, const trial *plan,
                 const measurement *result);
void report_heading(const char *device, const options *given, uint32_t frames);
void report_row(const options *given, const trial *plan, const measurement *result);

#endif
