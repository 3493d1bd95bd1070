/* The benchmark's scenes. They use the public API only, and are the same on every run. To add one:
 * a file that defines it, and a line in workloads.c. */
#ifndef DIORAMA_SCENES_WORKLOADS_H
#define DIORAMA_SCENES_WORKLOADS_H

#include <diorama/diorama.h>

/* Every camera path has this many poses. */
enum { WORKLOAD_FRAMES = 240 };

typedef struct workload workload;

typedef struct workload_scene {
    dio_scene *scene; /* the caller's to create and destroy */
    const workload *workload;
    uint32_t count;
    dio_object_desc prop; /* a plain material, with the monkey if the workload uses it */
    void *state;          /* the workload's own */
    struct workload_block *blocks;
    size_t own_bytes; /* that the blocks take: the program's memory, not the library's */
} workload_scene;

struct workload {
    const char *name, *summary;
    const char *caveat;      /* optional: how it falls short of its definition */
    uint32_t counts[4];      /* the standard ones, ending with zero */
    uint32_t software_count; /* what a CPU can draw in reasonable time */
    bool uses_monkey;
    bool (*build)(workload_scene *world);
    bool (*update)(workload_scene *world, uint32_t frame); /* optional */
    dio_camera (*camera)(const workload_scene *world, uint32_t frame);
};

/* Ends with null. */
extern const workload *const workloads[];

const workload *workload_find(const char *name);

/* Fills world->scene; the rest of `world` starts zeroed. The monkey is the first mesh of the file
 * at `monkey_path`, or with null a stand-in. Errors are recorded in the scene, here and below. */
bool workload_build(workload_scene *world, const workload *chosen, uint32_t count,
                    const char *monkey_path);

/* Makes the program's calls for one frame, and gives its camera. */
bool workload_update(workload_scene *world, uint32_t frame, dio_camera *camera);

/* Call it whether or not the build succeeded. */
void workload_free(workload_scene *world);

#endif
