#include "assets/scan/ply_rows.h"

#include "assets/scan/vertex_colors.h"

/* clang-format off */
static const char *const names[PLY_USE_COUNT][6] = {
    [PLY_X] = {"x"}, [PLY_Y] = {"y"}, [PLY_Z] = {"z"},
    [PLY_NX] = {"nx", "normal_x"}, [PLY_NY] = {"ny", "normal_y"}, [PLY_NZ] = {"nz", "normal_z"},
    [PLY_U] = {"u", "s", "tx", "texture_u", "texture_s"},
    [PLY_V] = {"v", "t", "ty", "texture_v", "texture_t"},
    [PLY_RED] = {"red", "r", "diffuse_red"}, [PLY_GREEN] = {"green", "g", "diffuse_green"},
    [PLY_BLUE] = {"blue", "b", "diffuse_blue"}, [PLY_ALPHA] = {"alpha", "a", "diffuse_alpha"},
    [PLY_PACKED_COLOR] = {"rgb", "rgba"},
    [PLY_INTENSITY] = {"intensity", "scalar_intensity", "reflectance", "gray", "grey"},
    [PLY_SPLAT_RED] = {"f_dc_0"}, [PLY_SPLAT_GREEN] = {"f_dc_1"}, [PLY_SPLAT_BLUE] = {"f_dc_2"},
    [PLY_MATERIAL] = {"material_index"}, [PLY_TEXTURE] = {"texnumber", "tx"}, [PLY_FACE] = {"tn"},
    [PLY_FROM] = {"vertex1", "v1"}, [PLY_TO] = {"vertex2", "v2"},
    [PLY_CORNERS] = {"vertex_indices", "vertex_index", "texture_vertex_indices"},
    [PLY_CORNER_UVS] = {"texcoord"}, [PLY_CORNER_COLORS] = {"color"}};
/* clang-format on */

/* The last use that has the name wins, so "tx" is a texture's number unless there is a "ty". */
static ply_use use_of(const ply_property *property, bool has_ty) {
    if (has_ty && word_is(property->name, "tx")) return PLY_U;
    bool is_list = property->length_type.size > 0;
    for (ply_use use = is_list ? PLY_USE_COUNT : PLY_CORNERS;
         --use >= (is_list ? PLY_CORNERS : PLY_X);)
        for (size_t i = 0; i < COUNT_OF(*names) && names[use][i]; i++)
            if (word_is(property->name, names[use][i])) return use;
    return PLY_UNUSED;
}

static bool is_scalar(const ply_rows *r, const ply_property *property) {
    const char *wanted = r->file->desc.scalars;
    return wanted && property->length_type.size == 0 && property->name.size == strlen(wanted) &&
           memcmp(property->name.data, wanted, property->name.size) == 0;
}

static void assign_uses(ply_rows *r, ply_property *first, size_t count) {
    bool has_ty = false;
    for (size_t i = 0; i < count; i++) has_ty |= word_is(first[i].name, "ty");
    memset(r->used, 0, sizeof r->used);
    memset(r->values, 0, sizeof r->values);
    memset(r->lists, 0, sizeof r->lists);
    r->scalar = NULL;
    for (ply_property *each = first; each < first + count; each++) {
        each->use = (int)use_of(each, has_ty);
        if (is_scalar(r, each)) r->scalar = each;
        if (each == r->scalar && each->use == PLY_UNUSED) each->use = PLY_SCALAR;
        r->used[each->use] = each;
        /* Only a packed colour's bits matter, and as a float they may be a NaN's. */
        if (each->use == PLY_PACKED_COLOR && !r->layout.is_text)
            each->type = (ply_type){each->type.size};
    }
    r->first = first;
    r->end = first + count;
}

const ply_element *ply_start(ply_rows *rows, const char *name) {
    for (size_t e = 0; e < rows->layout.elements.count; e++) {
        const ply_element *kind = &rows->layout.elements.items[e];
        if (kind->count == 0 || !word_is(kind->name, name)) continue;
        assign_uses(rows, rows->layout.properties.items + kind->first_property,
                    kind->property_count);
        rows->layout.rest = kind->rows;
        return kind;
    }
    return NULL;
}

void ply_read_row(ply_rows *rows) {
    for (const ply_property *each = rows->first; each < rows->end; each++) {
        if (each->use != PLY_UNUSED && each->use < PLY_CORNERS) {
            rows->values[each->use] = ply_take(&rows->layout, each->type);
            continue;
        }
        size_t length = rows->lists[each->use].length = ply_take_length(&rows->layout, each);
        rows->lists[each->use].start = rows->layout.rest;
        ply_skip(&rows->layout, each->type, length);
    }
}

double ply_take_item(ply_rows *rows, ply_use list) {
    byte_span next_row = rows->layout.rest;
    rows->layout.rest = rows->lists[list].start;
    double value = ply_take(&rows->layout, rows->used[list]->type);
    rows->lists[list].start = rows->layout.rest;
    rows->layout.rest = next_row;
    return value;
}

bool ply_has_color(const ply_rows *rows) {
    return rows->used[PLY_RED] || rows->used[PLY_PACKED_COLOR] || rows->used[PLY_SPLAT_RED] ||
           (rows->used[PLY_MATERIAL] && rows->materials.count > 0);
}

/* Bytes are sometimes declared signed. */
static float channel(const ply_rows *r, ply_use use) {
    if (!r->used[use]) return NAN;
    double value = r->values[use];
    return (float)(value < 0 && r->used[use]->type.size == 1 ? value + 256 : value);
}

/* The Point Cloud Library packs red, green and blue into a number's three low bytes. */
static dio_rgba unpack_color(const ply_rows *r) {
    double value = r->values[PLY_PACKED_COLOR];
    uint32_t bits = fabs(value) < 0x1p32 ? (uint32_t)(int64_t)value : 0;
    if (r->used[PLY_PACKED_COLOR]->type.is_real && !(value == floor(value) && fabs(value) < 0x1p32))
        memcpy(&bits, &(float){(float)value}, sizeof bits);
    return (dio_rgba){(float)(bits >> 16 & 255), (float)(bits >> 8 & 255), (float)(bits & 255),
                      NAN};
}

/* A Gaussian splat holds the weight of the constant spherical harmonic, about mid-grey. */
static float splat_channel(const ply_rows *r, ply_use use) {
    return gltf_clamp((float)(0.5 + r->values[use] / (2 * sqrt(DIO_PI))), 1);
}

dio_rgba ply_row_color(const ply_rows *rows) {
    if (rows->used[PLY_RED])
        return (dio_rgba){channel(rows, PLY_RED), channel(rows, PLY_GREEN), channel(rows, PLY_BLUE),
                          channel(rows, PLY_ALPHA)};
    if (rows->used[PLY_PACKED_COLOR]) return unpack_color(rows);
    if (rows->used[PLY_SPLAT_RED])
        return (dio_rgba){splat_channel(rows, PLY_SPLAT_RED), splat_channel(rows, PLY_SPLAT_GREEN),
                          splat_channel(rows, PLY_SPLAT_BLUE), NAN};
    double material = rows->values[PLY_MATERIAL];
    bool exists = material >= 0 && material < (double)rows->materials.count;
    return exists ? rows->materials.colors[(size_t)material] : NO_COLOR;
}

float ply_color_range(const ply_rows *rows) {
    const ply_property *first =
        rows->used[PLY_CORNER_COLORS] ? rows->used[PLY_CORNER_COLORS] : rows->used[PLY_RED];
    if (first) return first->type.is_real ? 1 : UINT8_MAX;
    if (rows->used[PLY_PACKED_COLOR]) return UINT8_MAX;
    return rows->used[PLY_SPLAT_RED] ? 1 : rows->materials.least_range;
}

void ply_read_materials(ply_rows *rows) {
    const ply_element *kind = ply_start(rows, "material");
    dio_rgba *colors =
        kind && ply_has_color(rows) ? gltf_take(rows->file, kind->count, sizeof *colors) : NULL;
    if (!colors) return;
    for (size_t i = 0; i < kind->count; i++) {
        ply_read_row(rows);
        colors[i] = ply_row_color(rows);
    }
    rows->materials.least_range = ply_color_range(rows);
    rows->materials.colors = colors;
    rows->materials.count = kind->count;
}

bool ply_check_vertex(ply_rows *rows, const char *noun, size_t row, double vertex, size_t count) {
    return (vertex >= 0 && vertex < (double)count) ||
           gltf_fail(gltf_root(rows->file), DIO_ERROR_FORMAT,
                     "%s %zu uses vertex %.0f, but there are %zu vertices", noun, row, vertex,
                     count);
}
