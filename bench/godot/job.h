/* Writes a workload down for stage.gd: job.json, with every pose of the path, and its models. */
#ifndef DIORAMA_BENCH_GODOT_JOB_H
#define DIORAMA_BENCH_GODOT_JOB_H

#include "peer.h"

/* The scene may hold copies of the level, walkers, an even sky, and point and directional lights.
 * It takes the world along its whole path. If it fails, it says why. */
bool job_write(const peer_desc *desc, const char *folder);

#endif
