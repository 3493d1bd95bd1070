/* The benchmark's scenes. They use the public API only, and are the same on every run. To add one:
 * a file that defines it, and a line in workloads.c. */
#ifndef DIORAMA_SCENES_WORKLOADS_WORKLOADS_H
#define DIORAMA_SCENES_WORKLOADS_WORKLOADS_H

#include <diorama/assets.h>
#include <diorama/diorama.h>

/* Every camera path has this many poses. */
enum { WORKLOAD_FRAMES = 240 };

typedef struct workload workload;

typedef struct workload_scene {
    dio_scene *scene; /* the caller's to create and destroy */
    const workload *workload;
    uint32_t count;
    dio_object_desc prop; /* a plain material, with the monkey if the workload uses it */
    dio_model walker;     /* if the workload uses it */
    dio_model model;      /* the level or the product, likewise */
    const char *panorama; /* a path, or null */
    dio_camera *cameras;  /* `count` of them, if it draws a batch */
    void *state;          /* the workload's own */
    struct workload_block *blocks;
    size_t own_bytes; /* that the blocks take: the program's memory, not the library's */
} workload_scene;

struct workload {
    const char *name, *summary;
    uint32_t counts[4];      /* the standard ones, ending with zero */
    uint32_t software_count; /* what a CPU can draw in reasonable time */
    bool extra;              /* not of the standard set, so run only when asked for */
    bool uses_monkey, uses_walker, uses_level, uses_product;
    enum { LISTED_BARE, LISTED_DEFAULT, LISTED_BOTH } looks;
    uint32_t batch_size; /* pixels along a side. Zero: it draws one view */
    bool times_picks;    /* in its first frame, rather than frames */
    bool counts_points;  /* of which there may be more than of objects */
    bool grows;          /* along the path, so the warm-up stays at its start */
    /* Optional: its default look is this demo's. */
    const struct demo *demo;
    bool (*build)(workload_scene *world);                  /* optional */
    bool (*update)(workload_scene *world, uint32_t frame); /* optional */
    dio_camera (*camera)(const workload_scene *world, uint32_t frame);
    /* Optional: comes before each timed frame, and they go on until it returns false. It hears
     * whether the engine shows all that was adopted. */
    bool (*stream)(workload_scene *world, bool is_shown);
    void (*end)(workload_scene *world); /* optional: frees what is not in the scene */

    /* A workload that times loading has these two, and no scene. A failure sets errno. */
    const char *file_name;
    bool (*write_file)(const char *path, uint32_t count);
};

/* Ends with null. */
extern const workload *const workloads[];

const workload *workload_find(const char *name);

/* Paths of the standard models. For a null one there is a built-in one. */
typedef struct workload_models {
    const char *monkey; /* its first mesh is used */
    const char *walker; /* its first clip is used */
    const char *level, *product, *panorama;
    dio_load_desc how; /* to load them */
} workload_models;

/* Fills world->scene; the rest of `world` starts zeroed. Commit it first at time zero, so that
 * clips start then. Errors are recorded in the scene, here and below. */
bool workload_build(workload_scene *world, const workload *chosen, uint32_t count,
                    workload_models models);

/* Makes the program's calls for one frame, and gives its camera unless it draws a batch. */
bool workload_update(workload_scene *world, uint32_t frame, dio_camera *camera);

/* Call it whether or not the build succeeded. */
void workload_free(workload_scene *world);

#endif
