/* Engineering views: section planes, edges and colour maps. Each style is a member of
 * dio_view_desc, where all zero is off, so views of one scene may differ in them. */
#ifndef DIORAMA_ENGINEERING_H
#define DIORAMA_ENGINEERING_H

#include "hud.h"

#define DIO_MAX_SECTION_PLANES 6u /* of one view */
#define DIO_MAX_STROKE_WIDTH 64   /* pixels across a point, a line or an edge */
#define DIO_MAX_SCALAR 1e18f      /* the size of a scalar, either side of zero */
#define DIO_MAX_COLOR_BANDS 256u  /* of a colour map */

/* In world space. */
typedef struct dio_section_plane {
    dio_point point;
    dio_vec3 normal; /* toward what is cut away, of any length. Zero: the plane is unused */
} dio_section_plane;

/* What is cut away is gone from the picture, ids, depth, picks, shadows and reflections. Where a
 * plane passes through an opaque solid it is capped, and the cap has the solid's id. Billboards,
 * particles and debug shapes are never cut. */
typedef struct dio_section_style {
    dio_section_plane planes[DIO_MAX_SECTION_PLANES];
    bool cutaway;          /* cut only what is beyond all of the planes, rather than beyond any */
    bool no_caps;          /* solids are hollow, and show their insides */
    bool no_hatching;      /* caps are plain */
    dio_rgba cap_color;    /* its alpha is ignored. All zero: each solid's own colour */
    uint32_t uncut_layers; /* objects on any of these stay whole, as shafts and bolts should */
} dio_section_style;

/* Which edges of meshes are drawn as lines. They are those of the full detail. */
typedef enum dio_edges {
    DIO_EDGES_NONE,
    DIO_EDGES_FEATURE, /* creases, borders, silhouettes and the outlines of sections */
    DIO_EDGES_ALL      /* every side of every triangle as well: a wireframe */
} dio_edges;

/* What becomes of edges that are behind opaque surfaces. */
typedef enum dio_hidden_lines {
    DIO_HIDDEN_REMOVED,
    DIO_HIDDEN_DASHED, /* and fainter */
    DIO_HIDDEN_SOLID
} dio_hidden_lines;

/* Like debug shapes, edges ignore light and exposure, and are not in the id and depth pictures. */
typedef struct dio_edge_style {
    dio_edges kind;
    dio_hidden_lines hidden;
    float crease_angle; /* radians between two faces, above which their edge is a crease. Zero: pi /
                           6 */
    float width;        /* pixels. Zero: 1.5 */
    dio_rgba color;     /* all zero: black, or white in a drawing on a dark background */
} dio_edge_style;

/* The colours that scalars run through, from low to high. */
typedef enum dio_color_map {
    DIO_COLOR_MAP_NONE,
    DIO_COLOR_MAP_VIRIDIS,   /* purple, teal and yellow, in even steps of lightness */
    DIO_COLOR_MAP_INFERNO,   /* black, red and pale yellow, likewise */
    DIO_COLOR_MAP_TURBO,     /* a smooth rainbow from blue to red */
    DIO_COLOR_MAP_COOL_WARM, /* blue, grey and red, for values either side of a middle */
    DIO_COLOR_MAP_GREY
} dio_color_map;

/* An object's scalar (see override.h), or else that of its mesh's vertices, takes the place of its
 * material's colour. Scalars are interpolated before they are mapped. Other objects keep theirs. */
typedef struct dio_scalar_style {
    dio_color_map map;
    float low, high; /* at the map's two ends, which values past them get too. Both zero: 0 and 1 */
    uint32_t bands;  /* equal steps of one colour each, as in a contour plot. Zero: smooth */
    bool logarithmic; /* low and high must then be above zero */
    bool unlit;       /* with DIO_TONEMAP_NONE too, colours are exactly the legend's */
} dio_scalar_style;

/* The linear colour of a value. All zero if the style has no map or is not valid. */
DIO_API dio_rgba dio_scalar_color(const dio_scalar_style *style, float value);

/* Sets the style's low and high to the least and the greatest scalar of all meshes and objects,
 * hidden ones too; if it is logarithmic, of those above zero. It visits them all. False, with no
 * error recorded, if there are none. */
DIO_API bool dio_scene_fit_scalars(dio_scene *scene, dio_scalar_style *style);

/* The members that dio_hud_text_desc has too mean the same. */
typedef struct dio_legend_desc {
    const char *title; /* optional UTF-8, such as "Stress (MPa)" */
    dio_hud_box box;   /* its contents give its size. All zero: at the middle of the right side */
    float height;      /* of the bar, in points, up to 2,048. Zero: 200 */
    int32_t order;
    uint32_t layers;
} dio_legend_desc;

/* Adds a bar of the style's colours, marked with their values, to the next commit's HUD. */
DIO_API bool dio_hud_legend(dio_scene *scene, const dio_scalar_style *style,
                            const dio_legend_desc *desc);

#endif
