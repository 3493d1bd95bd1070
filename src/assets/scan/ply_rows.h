/* The rows of a PLY file's elements, by what their properties mean. */
#ifndef DIORAMA_ASSETS_SCAN_PLY_ROWS_H
#define DIORAMA_ASSETS_SCAN_PLY_ROWS_H

#include "assets/gltf/document.h"
#include "assets/scan/ply_layout.h"

/* clang-format off */
typedef enum ply_use {
    PLY_UNUSED,
    PLY_X, PLY_Y, PLY_Z, PLY_NX, PLY_NY, PLY_NZ, PLY_U, PLY_V,
    PLY_RED, PLY_GREEN, PLY_BLUE, PLY_ALPHA, PLY_PACKED_COLOR, PLY_INTENSITY,
    PLY_SPLAT_RED, PLY_SPLAT_GREEN, PLY_SPLAT_BLUE,
    PLY_MATERIAL, PLY_TEXTURE, PLY_FACE, PLY_FROM, PLY_TO, PLY_SCALAR,
    PLY_CORNERS, PLY_CORNER_UVS, PLY_CORNER_COLORS, /* these are lists */
    PLY_USE_COUNT
} ply_use;
/* clang-format on */

/* All zero but for the file and the layout is a new one. */
typedef struct ply_rows {
    gltf *file;
    ply layout;
    struct {
        dio_rgba *colors; /* as ply_row_color gives them */
        size_t count;
        float least_range;
    } materials;

    /* Of the element being read. */
    const ply_property *first, *end, *used[PLY_USE_COUNT];
    double values[PLY_USE_COUNT];
    const ply_property
        *scalar; /* that dio_load_desc.scalars names, or null. It may have a use too */
    struct {
        byte_span start;
        size_t length;
    } lists[PLY_USE_COUNT];
} ply_rows;

/* Goes to the first row of the first such element that has any. Null if there is none. */
const ply_element *ply_start(ply_rows *rows, const char *name);

void ply_read_row(ply_rows *rows);

/* The next value of one of the row's lists, which must have one left. */
double ply_take_item(ply_rows *rows, ply_use list);

/* Reads the colours of the element "material", if there is one, for rows that refer to them. */
void ply_read_materials(ply_rows *rows);

/* Colours, and their least range, as vertex_colors_normalize takes them. */
bool ply_has_color(const ply_rows *rows);
dio_rgba ply_row_color(const ply_rows *rows);
float ply_color_range(const ply_rows *rows);

/* Whether a vertex of that number exists. If not, it records a failure of the row. */
bool ply_check_vertex(ply_rows *rows, const char *noun, size_t row, double vertex, size_t count);

#endif
