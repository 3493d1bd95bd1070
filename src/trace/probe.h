/* One ray's search for the nearest things along it. */
#ifndef DIORAMA_TRACE_PROBE_H
#define DIORAMA_TRACE_PROBE_H

#include "trace/texture.h"

#include <diorama/engine_interface.h>

/* Less opacity than this cannot change an 8-bit pixel. */
#define NEGLIGIBLE (1.0f / 4096)

enum { PROBE_LAYERS = 8 };

/* A view's camera. Its axes are right, down and forward. */
typedef struct sight {
    const dio_view_desc *desc;
    dio_lens lens;
    dio_point axes[3];
} sight;

/* Nearer comes first. At the same depth the higher id does, then the higher primitive. */
typedef struct rank {
    float depth;
    uint32_t id, primitive;
} rank;

typedef struct fragment {
    rank order;
    double depth;     /* along the probe's line. Lines and points rank a pixel nearer than this */
    dio_rgba color;   /* with straight alpha */
    dio_point normal; /* of a triangle: of any length, on either side. Else zero */
    bool additive;
    bool on_edge; /* of its triangle, so the next triangle may report the same spot */
} fragment;

typedef struct probe {
    replica *scene;
    const sight *view; /* null: the line is of unit length, and meets only triangles */
    ray line;          /* in a view, t is depth */
    ray steps[2];      /* how the line changes from one pixel to the next, in x and in y */
    beam path;         /* the line, moved a hair so that it is on one side of every edge */
    double x, y;       /* pixels from the middle of the view */
    pixel_sample sample;
    double near_clip, far_clip;

    float least_opacity;
    bool picking; /* unpickable things do not count */
    bool back_faces;
    size_t ignored_count;
    const dio_object *ignored;

    /* What a search finds, in order. Nothing follows one that is opaque. */
    uint32_t wanted, count;
    fragment found[PROBE_LAYERS];
    fragment passed; /* only what is behind this counts, unless its id is zero */
    double from, to; /* the depths that are still of use */
} probe;

sight probe_sight(const dio_view_desc *desc, const dio_lens *lens);

/* These set up a probe that counts everything. */
void probe_along(probe *p, replica *scene, ray line, double reach);
void probe_through(probe *p, replica *scene, const sight *view, pixel_sample sample,
                   dio_vec2 offset);

/* Finds up to `wanted` fragments, and returns whether there are any. A search for one is for what
 * stops a ray, which additive light never does. */
bool probe_search(probe *p, uint32_t wanted);

/* For what a search meets. Ask before working out a colour, then offer the fragment. Offering
 * returns whether nothing beyond it is of use. */
bool probe_wants(const probe *p, const fragment *met);
bool probe_offer(probe *p, const fragment *met);

/* `entry` is no farther than the object. */
void probe_object(probe *p, uint32_t index, double entry);
void probe_billboard(probe *p, uint32_t index);

static inline bool hides_all(const fragment *met) {
    return met->color.a >= 1 && !met->additive;
}

static inline double meters_per_pixel(const sight *view, double depth) {
    return (view->lens.orthographic ? 1 : depth) / view->lens.pixels_per_meter;
}

#endif
