/* Planning and recording one sample, of a lone view or of many at once. frame.c lists the passes.
 */
#ifndef DIORAMA_VULKAN_FRAME_FRAME_H
#define DIORAMA_VULKAN_FRAME_FRAME_H

#include "shaders.h"
#include "vulkan/views/view.h"

/* What a sample has to do for indirect light. */
typedef struct light_work {
    bool is_real_time;
    bool places_samples; /* else those of the sample before will do */
    bool starts_afresh;  /* from no probes, and converges at once */
    bool builds_proxy;
    uint change;                /* CHANGE_NONE and so on */
    dio_point center;           /* of the view scale */
    double step;                /* of that, since the last draw */
    gpu_probe_round late_round; /* zeroed if there is none */
} light_work;

/* One dispatch of a chain that runs beside other passes: see frame_defer. */
typedef struct deferred_step {
    const char *pass;
    program source;
    union {
        uint number;
        gpu_probe_round round;
    } argument;
    size_t groups;
    const buffer *lists; /* if not null, the gpu_list in it gives the groups */
    size_t list_offset;
} deferred_step;

/* The proxy's rounds and sort; its triangles and BVH; the probes' links and round; own motion. */
enum { MOST_DEFERRED_STEPS = 2 * PROXY_ROUNDS + 3 * SORT_PASSES + 3 + 3 + 5 + 1 };

typedef struct frame {
    renderer *owner;
    vulkan_view *view;
    const store *scene;
    const dio_view_desc *desc;    /* as drawn, which is before any upscaling */
    const dio_lens *lens;         /* the first view's, likewise */
    const dio_lens *picture_lens; /* a lone view's, after it */

    /* Shaders find their view by the dispatch's third axis, rather than in the uniforms. */
    bool has_many_views;
    uint32_t first_view, view_count; /* among a batch's cameras */
    uint32_t view_capacity;          /* the most that buffers are to have room for */

    scene_needs ready;
    feature_set features;
    gpu_frame values;
    view_load load;
    size_t sizes[BUFFER_COUNT]; /* in bytes; of a view's buffer, for each view */
    const buffer *buffers[BUFFER_COUNT];
    buffer counters; /* the first view's, which also size indirect dispatches */

    bool shades;          /* else only depths, ids or normals are wanted */
    bool keeps_shadows;   /* a batch's, of the sample before */
    bool has_late_shapes; /* debug shapes wait until the picture has been upscaled */
    bool lists_tiles;     /* by what they have to blend */
    light_work lighting;
    bool takes_every_turn; /* it is a trial, for passes that run only now and then */
    deferred_step deferred[MOST_DEFERRED_STEPS];
    uint32_t steps_deferred, steps_run;
    bool timed;
    const char *pass;
    bool failed; /* a pipeline could not be made, so no later shader may run */
} frame;

/* Where in its pixels a sample lies: the arguments of dio_sample_offset. */
typedef struct jitter {
    uint32_t index, count;
} jitter;

/* Fills in all but the addresses of buffers. The frame comes with its view, lens and counts. */
void plan_frame(frame *f, uint32_t sample, jitter offset);

/* The most objects and meshlets that culling and rasterising need room for, in `sizes`. */
void plan_lists(const frame *f, uint32_t large_triangles, size_t sizes[BUFFER_COUNT]);

gpu_viewpoint viewpoint_of(const frame *f, const dio_lens *lens);
uint depth_at(const dio_lens *lens, float distance);

/* The bytes that the plan needs for each view that is drawn at once. */
size_t scratch_per_view(const frame *f);

/* Gives the frame the buffers that the plan needs, and its values their addresses. */
bool provide_buffers(frame *f);

/* Frees the view's own buffers, and whatever scratch memory no other view needs. */
void release_buffers(renderer *owner, vulkan_view *view);

/* Goes through the passes without drawing, and leaves the pipelines that they lack as wanted. */
bool find_wanted_pipelines(const frame *f);

/* Whether the view's last sample was drawn with the same pipelines. */
bool is_prewarmed(const frame *f);

/* Records the sample into the open submission. */
bool record_sample(frame *f);

static inline bool frame_has(const frame *f, uint flag) {
    return f->values.flags & flag;
}

static inline size_t frame_pixels(const frame *f) {
    return (size_t)f->desc->width * f->desc->height;
}

/* A size that changes empties a cache, so counts go up in steps of about a quarter. */
static inline uint32_t with_room(uint32_t count) {
    uint32_t step = 8;
    while (8 * step < count) step *= 2;
    return ROUND_UP(count, step);
}

/* In pixels, for LOD and shadows. Those stray by a pixel or a few, which a small picture of many
 * samples would show. */
static inline float frame_sample_size(const frame *f) {
    const float FINE_LINES = 360;
    return MIN(MAX((float)f->desc->height / FINE_LINES, f->values.texture_footprint), 1);
}

static inline bool frame_is_last_sample(const frame *f) {
    return f->values.sample_index + 1 == f->values.sample_count;
}

static inline scene_needs needs_of(const store *scene) {
    return (scene_needs){store_features(scene), scene->library};
}

#endif
