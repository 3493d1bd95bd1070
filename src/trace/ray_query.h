/* One ray's search for the nearest things along it. */
#ifndef DIORAMA_TRACE_RAY_QUERY_H
#define DIORAMA_TRACE_RAY_QUERY_H

#include "base/section.h"
#include "trace/texture.h"

#include <diorama/engine_interface.h>

/* Less opacity than this cannot change an 8-bit pixel. */
#define NEGLIGIBLE (1.0f / 4096)

enum { QUERY_LAYERS = 8 };

/* A view's camera. Its axes are right, down and forward. */
typedef struct view_camera {
    const dio_view_desc *desc;
    dio_lens lens;
    dio_point axes[3];
    section_planes planes;
} view_camera;

/* Nearer comes first. At the same depth the higher id does, then the higher primitive. */
typedef struct sort_key {
    float depth;
    uint32_t id, primitive;
} sort_key;

typedef struct fragment {
    sort_key order;
    double depth;      /* along the query's line. Lines and points rank nearer, by their width */
    dio_rgba color;    /* with straight alpha */
    dio_point normal;  /* of a triangle's front, of any length. Else zero */
    dio_point weights; /* of its corners */
    bool additive;
    bool on_edge; /* of its triangle, so the next triangle may report the same spot */
    bool on_cap;  /* of a section. The normal is then the plane's */
} fragment;

typedef struct ray_query {
    replica *scene;
    const view_camera *view; /* null: the line is of unit length, and meets only triangles */
    ray line;                /* in a view, t is depth */
    ray steps[2];            /* how the line changes from one pixel to the next, in x and in y */
    beam path;               /* the line, moved a hair so that it is on one side of every edge */
    double x, y;             /* pixels from the optical axis */
    pixel_sample sample;
    double near_clip, far_clip;

    const view_camera *styled_by; /* whose sections and colour map count, or null */
    bool counts_faces; /* it finds all that could bound a solid, cut away or not: see search.c */
    bool has_sought_cap;
    fragment cap; /* its id is zero if there is none */

    uint32_t world, layers;
    float least_opacity;
    bool picking;      /* unpickable things do not count */
    bool casters_only; /* nor do those with the no_shadow override */
    bool back_faces;
    size_t ignored_count;
    const dio_object *ignored;

    /* What a search finds, in order. Nothing follows one that is opaque. */
    uint32_t wanted, count;
    fragment found[QUERY_LAYERS];
    fragment passed; /* only what is behind this counts, unless its id is zero */
    double from, to; /* the depths that are still of use */
} ray_query;

view_camera view_camera_of(const dio_view_desc *desc, const dio_lens *lens);

/* These set up a query that counts everything. */
void query_along(ray_query *p, replica *scene, ray line, double reach);
void query_through(ray_query *p, replica *scene, const view_camera *view, pixel_sample sample,
                   dio_vec2 offset);

/* For what a search meets. Ask before working out a colour, then offer the fragment. Offering
 * returns whether nothing beyond it is of use. */
bool query_wants(const ray_query *p, const fragment *met);
bool query_offer(ray_query *p, const fragment *met);

/* Ranks are rounded, and on a slope the path meets things at other depths than the line does. */
double slack_at(const ray_query *p, double depth);

/* Of unit length, toward the ray's origin. What has no face looks back along the ray. */
dio_vec3 fragment_normal(const ray_query *p, const fragment *met);

static inline bool query_sees(const ray_query *p, uint32_t world, uint32_t layers) {
    return (world == 0 || world == p->world) &&
           (p->layers & (layers ? layers : DIO_DEFAULT_LAYER)) != 0;
}

static inline bool hides_all(const fragment *met) {
    return met->color.a >= 1 && !met->additive;
}

/* Over its height, which is what meters_per_pixel gives. */
static inline double pixel_width(const view_camera *view) {
    return (double)view->lens.focal.y / view->lens.focal.x;
}

static inline double meters_per_pixel(const view_camera *view, double depth) {
    return (view->lens.orthographic ? 1 : depth) / view->lens.pixels_per_meter;
}

#endif
