/* One workload at one count and in one look, and what is measured of it. */
#ifndef DIORAMA_CLI_BENCH_TRIAL_H
#define DIORAMA_CLI_BENCH_TRIAL_H

#include "bench/picture_check.h"
#include "drawing/renderer.h"
#include "options/options.h"
#include "workloads/workloads.h"

#define TRIAL_BACKGROUND 0x202830u

typedef struct trial {
    const workload *workload;
    uint32_t count, warm_up_frames, frames, views;
    bench_look look;
    dio_view_desc view; /* its background colour is TRIAL_BACKGROUND */
} trial;

/* Where picks are timed, each takes the place of a frame. */
typedef struct measurement {
    double median_ms, p95_ms,
        max_ms;                  /* the program's calls, the commit and the draw, GPU finished */
    double cpu_ms;               /* the median of the same, up to where waiting starts */
    double update_ms, commit_ms; /* medians of two parts of that; the commit includes applying */
    double setup_ms;             /* from an empty scene to the end of its first frame */
    uint32_t reduced_frames;     /* timed frames that had less detail than was asked */
    uint32_t wrong_picks;        /* timed answers that the id picture contradicts */
    double host_copy_ms,
        shadows_ms;    /* of a batch: median_ms with its pictures read, and with shadows */
    double id_error;   /* of a batch: the share of its ids that are not the ray tracer's */
    size_t host_bytes; /* heap that the scene, the view and drawing added */
    dio_stats stats;   /* of the last timed frame's first view, but pass times are means */
    picture_difference difference; /* the most of the sampled frames; zero with --no-check */
} measurement;

/* Spreads `steps` frames evenly over a camera path. */
static inline uint32_t pose_of(uint32_t step, uint32_t steps) {
    return (uint32_t)((uint64_t)step * WORKLOAD_FRAMES / steps);
}

/* Builds the workload in a new scene. */
bool trial_build_scene(const trial *plan, const options *given, workload_scene *world);

/* The same, and gives the renderer its first commit. */
bool trial_build(const renderer *r, const trial *plan, const options *given, workload_scene *world);

/* Sorts them. */
double median_of(double *ms, size_t count);

/* Sets the median, the 95th percentile and the maximum from at least one time. It sorts them. */
void measurement_set_times(measurement *out, double *ms, size_t count);

#endif
