#include "assets/obj/content.h"
#include "assets/obj/statement.h"
#include "assets/scan/bare_mesh.h"
#include "assets/scan/polygon.h"
#include "assets/scan/vertex_colors.h"
#include "base/vector.h"

#include <diorama/memory.h>

#include <ctype.h>

/* The highest index of one kind, which may refer to what comes later in the file. */
typedef struct highest_index {
    uint32_t index;
    const uint8_t *place;
} highest_index;

typedef struct parser {
    gltf *file;
    byte_span text;
    statement now;
    obj_content *out;

    byte_span object, group, material;
    bool names_changed; /* since the last run began */
    uint32_t smoothing_group;
    highest_index highest_position, highest_uv, highest_normal;
    ARRAY(dio_rgba) polypaint; /* for the vertices just before it */
    statement free_form;       /* the first, if any */
} parser;

static bool pushed(parser *p, bool ok) {
    return ok || gltf_fail_for_memory(p->file);
}

#define PUSH(p, array, value) pushed(p, ARRAY_PUSH(array, value))

static size_t line_of(const parser *p, const uint8_t *place) {
    return line_number(p->text, place);
}

static void fail_for_word(parser *p, byte_span word, const char *expected) {
    gltf_fail(gltf_root(p->file), DIO_ERROR_FORMAT, "line %zu has \"%.*s\" in place of %s",
              line_of(p, p->now.start), QUOTED(word), expected);
}

/* Returns how many there are, or zero after recording a failure. Further words are ignored. */
static size_t take_values(parser *p, size_t least, size_t most, double *out) {
    size_t count = numbers_take(&p->now.rest, most, out);
    if (count >= least) return count;
    byte_span word = argument_take(&p->now.rest);
    if (word.size > 0)
        fail_for_word(p, word, "a number");
    else
        gltf_fail(
            gltf_root(p->file), DIO_ERROR_FORMAT,
            "is truncated or damaged: line %zu has %zu of the %zu numbers that \"%.*s\" needs",
            line_of(p, p->now.start), count, least, QUOTED(p->now.keyword));
    return 0;
}

static bool pad_colors(parser *p, size_t count) {
    while (p->out->colors.count < count)
        if (!PUSH(p, &p->out->colors, NO_COLOR)) return false;
    return true;
}

static void apply_polypaint(parser *p) {
    size_t vertices = p->out->positions.count, count = MIN(p->polypaint.count, vertices);
    if (count == 0 || !pad_colors(p, vertices)) return;
    memcpy(p->out->colors.items + vertices - count, p->polypaint.items, count * sizeof(dio_rgba));
    p->polypaint.count = 0;
}

/* ZBrush writes a mask, red, green and blue for each vertex, as two hexadecimal digits each. */
static void read_polypaint(parser *p) {
    enum { DIGITS = 8 };
    for (byte_span rest = word_take(&p->now.rest); rest.size >= DIGITS;
         rest = span_skip(rest, DIGITS)) {
        uint32_t bits = 0;
        for (const uint8_t *digit = rest.data; digit < rest.data + DIGITS; digit++) {
            if (!isxdigit(*digit)) return;
            bits =
                bits << 4 | (uint32_t)(isdigit(*digit) ? *digit - '0' : tolower(*digit) - 'a' + 10);
        }
        dio_rgba color = {(float)(bits >> 16 & 255) / 255, (float)(bits >> 8 & 255) / 255,
                          (float)(bits & 255) / 255, NAN};
        if (!PUSH(p, &p->polypaint, color)) return;
    }
}

/* A fourth number alone is a weight, which only free-form shapes use. */
static void read_vertex(parser *p) {
    double v[7] = {[6] = NAN};
    size_t count = take_values(p, 3, COUNT_OF(v), v);
    if (p->polypaint.count <= p->out->positions.count) apply_polypaint(p);
    if (count >= 6 && pad_colors(p, p->out->positions.count))
        PUSH(p, &p->out->colors, ((dio_rgba){(float)v[3], (float)v[4], (float)v[5], (float)v[6]}));
    PUSH(p, &p->out->positions, ((dio_point){v[0], v[1], v[2]}));
}

static void read_uv(parser *p) {
    double v[2] = {0};
    if (take_values(p, 1, 2, v)) PUSH(p, &p->out->uvs, bare_mesh_uv(v[0], v[1]));
}

static void read_normal(parser *p) {
    double v[3];
    if (take_values(p, 3, 3, v)) PUSH(p, &p->out->normals, narrow((dio_point){v[0], v[1], v[2]}));
}

/* Takes an index and the slash after it. A negative one counts back from the last of `count`. The
 * result is zero if there is none, or if it counts back too far. */
static uint32_t take_index(byte_span *word, size_t count) {
    const uint8_t *at = word->data, *end = at + word->size;
    bool from_last = at < end && *at == '-';
    if (at < end && (*at == '-' || *at == '+')) at++;
    uint64_t value = 0;
    for (; at < end && *at >= '0' && *at <= '9'; at++)
        value = MIN(10 * value + *at - '0', UINT32_MAX);
    if (at < end && *at == '/') at++;
    *word = span_skip(*word, (size_t)(at - word->data));
    if (from_last) value = value > 0 && value <= count ? count + 1 - value : 0;
    return (uint32_t)MIN(value, UINT32_MAX);
}

static void note_index(const parser *p, highest_index *highest, uint32_t index) {
    if (index > highest->index) *highest = (highest_index){index, p->now.start};
}

static bool take_corner(parser *p, obj_corner *out) {
    byte_span word = argument_take(&p->now.rest), rest = word;
    if (word.size == 0) return false;
    out->position = take_index(&rest, p->out->positions.count);
    out->uv = take_index(&rest, p->out->uvs.count);
    out->normal = take_index(&rest, p->out->normals.count);
    if (rest.size > 0 || out->position == 0) {
        fail_for_word(p, word, "a vertex's index, which counts from 1 or back from -1");
        return false;
    }
    note_index(p, &p->highest_position, out->position);
    note_index(p, &p->highest_uv, out->uv);
    note_index(p, &p->highest_normal, out->normal);
    return true;
}

static uint32_t current_node(parser *p) {
    name_table *nodes = &p->out->nodes;
    if (p->object.size == 0 && p->group.size == 0)
        return names_add(p->file, nodes, OBJ_ROOT, span_of_text("defaultobject"));
    uint32_t object =
        p->object.size > 0 ? names_add(p->file, nodes, OBJ_ROOT, p->object) : OBJ_ROOT;
    bool repeats_object = p->group.size == p->object.size &&
                          memcmp(p->group.data, p->object.data, p->group.size) == 0;
    return p->group.size == 0 || repeats_object ? object
                                                : names_add(p->file, nodes, object, p->group);
}

static bool start_run(parser *p, primitive_mode mode, size_t first_corner) {
    obj_content *out = p->out;
    obj_run run = {.mode = mode, .first_shape = out->shapes.count, .first_corner = first_corner};
    const obj_run *last = out->runs.count > 0 ? &out->runs.items[out->runs.count - 1] : NULL;
    bool keeps_names = last && !p->names_changed;
    if (keeps_names && last->mode == mode) return true;
    run.node = keeps_names ? last->node : current_node(p);
    run.material =
        keeps_names ? last->material : names_add(p->file, &out->materials, 0, p->material);
    p->names_changed = false;
    return PUSH(p, &out->runs, run);
}

/* Of the corners that were added last. */
static void add_shape(parser *p, size_t corner_count) {
    obj_content *out = p->out;
    primitive_mode mode = corner_count > 2    ? MODE_TRIANGLES
                          : corner_count == 2 ? MODE_LINES
                                              : MODE_POINTS;
    if (!start_run(p, mode, out->corners.count - corner_count) ||
        !PUSH(p, &out->shapes, ((obj_shape){(uint32_t)corner_count, p->smoothing_group})))
        return;
    obj_run *run = &out->runs.items[out->runs.count - 1];
    run->shape_count++;
    run->corner_count += corner_count;
}

/* Some programs write a loose edge or point as a face. */
static void read_face(parser *p) {
    size_t count = 0;
    for (obj_corner corner; take_corner(p, &corner) && PUSH(p, &p->out->corners, corner);) count++;
    if (count > MAX_POLYGON_CORNERS)
        gltf_fail(gltf_root(p->file), DIO_ERROR_LIMIT,
                  "the face on line %zu has %zu corners, but the limit is %d",
                  line_of(p, p->now.start), count, MAX_POLYGON_CORNERS);
    else if (count > 0)
        add_shape(p, count);
}

static void read_polyline(parser *p) {
    obj_corner from, to;
    if (!take_corner(p, &from)) return;
    for (; take_corner(p, &to); from = to)
        if (PUSH(p, &p->out->corners, from) && PUSH(p, &p->out->corners, to)) add_shape(p, 2);
}

static void read_points(parser *p) {
    for (obj_corner corner; take_corner(p, &corner) && PUSH(p, &p->out->corners, corner);)
        add_shape(p, 1);
}

/* A material holds until the next, but Blender names each object's own, if it has one. */
static void read_object(parser *p) {
    if (span_starts_with(p->text, "# Blender")) p->material = (byte_span){0};
    p->object = name_in(p->now.rest);
    p->group = (byte_span){0};
    p->names_changed = true;
}

static void read_group(parser *p) {
    p->group = name_in(p->now.rest);
    p->names_changed = true;
}

static void read_material(parser *p) {
    p->material = whole_name_in(p->now.rest);
    p->names_changed = true;
}

static void read_library(parser *p) {
    byte_span names = name_in(p->now.rest);
    if (names.size > 0) names_add(p->file, &p->out->libraries, 0, names);
}

static void read_smoothing(parser *p) {
    byte_span word = argument_take(&p->now.rest);
    p->smoothing_group = word_is(word, "on") ? 1 : take_index(&word, 0);
}

static void read_free_form(parser *p) {
    if (!p->free_form.start) p->free_form = p->now;
}

/* Free-form data that draws nothing alone, and hints for Wavefront's own renderer. */
static bool is_ignored(byte_span keyword) {
    static const char *const keywords[] = {
        "vp",    "cstype", "deg",    "bmat",     "step",     "curv2",      "parm",     "trim",
        "hole",  "scrv",   "sp",     "end",      "con",      "mg",         "ctech",    "stech",
        "bevel", "lod",    "maplib", "c_interp", "d_interp", "shadow_obj", "trace_obj"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (word_is(keyword, keywords[i])) return true;
    return keyword.size == 0 || keyword.data[0] == '#';
}

/* False if the statement is not known. */
static bool read_statement(parser *p) {
    static const struct {
        const char *keyword;
        void (*read)(parser *p);
    } readers[] = {{"f", read_face},    {"v", read_vertex},        {"vt", read_uv},
                   {"vn", read_normal}, {"s", read_smoothing},     {"usemtl", read_material},
                   {"g", read_group},   {"o", read_object},        {"l", read_polyline},
                   {"p", read_points},  {"#mrgb", read_polypaint}, {"mtllib", read_library},
                   {"fo", read_face},   {"curv", read_free_form},  {"surf", read_free_form}};
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (!word_is(p->now.keyword, readers[i].keyword)) continue;
        readers[i].read(p);
        return true;
    }
    return is_ignored(p->now.keyword) ||
           (word_is(p->now.keyword, "usemap") && word_is(name_in(p->now.rest), "off"));
}

static void make_cloud(parser *p) {
    obj_content *out = p->out;
    size_t count = out->positions.count;
    out->is_cloud = true;
    for (uint32_t i = 1; i <= count && gltf_ok(p->file); i++) {
        obj_corner corner = {i, out->uvs.count == count ? i : 0,
                             out->normals.count == count ? i : 0};
        if (PUSH(p, &out->corners, corner)) add_shape(p, 1);
    }
}

static void check_free_form(parser *p) {
    if (!p->free_form.start) return;
    size_t line = line_of(p, p->free_form.start);
    if (p->out->shapes.count == 0)
        gltf_fail(gltf_root(p->file), DIO_ERROR_UNSUPPORTED,
                  "has only free-form curves or surfaces, from line %zu; export it as polygons",
                  line);
    gltf_notice(
        gltf_root(p->file),
        "free-form curves and surfaces are left out, from line %zu; export them as polygons", line);
}

/* Many files' faces name coordinates or normals when there are none at all, which loses nothing. */
static void check_attribute(parser *p, const char *nouns, highest_index highest, size_t count) {
    if (highest.index > count && count > 0)
        gltf_notice(gltf_root(p->file),
                    "%s that the file lacks are left out: line %zu uses number %u of %zu", nouns,
                    line_of(p, highest.place), highest.index, count);
}

static void check_indices(parser *p) {
    obj_content *out = p->out;
    if (p->highest_position.index > out->positions.count)
        gltf_fail(gltf_root(p->file), DIO_ERROR_FORMAT,
                  "line %zu uses vertex %u, but there are %zu vertices",
                  line_of(p, p->highest_position.place), p->highest_position.index,
                  out->positions.count);
    check_attribute(p, "texture coordinates", p->highest_uv, out->uvs.count);
    check_attribute(p, "normals", p->highest_normal, out->normals.count);
    if (p->highest_uv.index <= out->uvs.count && p->highest_normal.index <= out->normals.count)
        return;
    for (obj_corner *c = out->corners.items; c < out->corners.items + out->corners.count; c++) {
        if (c->uv > out->uvs.count) c->uv = 0;
        if (c->normal > out->normals.count) c->normal = 0;
    }
}

static void finish(parser *p, statement first_unknown) {
    obj_content *out = p->out;
    if (out->positions.count == 0)
        gltf_fail(gltf_root(p->file), DIO_ERROR_FORMAT, "has no vertices");
    if (MAX(out->positions.count, out->corners.count) >= INT32_MAX)
        gltf_fail(gltf_root(p->file), DIO_ERROR_LIMIT, "has 2^31 or more vertices or corners");
    check_free_form(p);
    if (out->shapes.count == 0) make_cloud(p);
    check_indices(p);
    if (first_unknown.start)
        gltf_notice(gltf_root(p->file),
                    "statements that are not known are left out: line %zu: %.*s",
                    line_of(p, first_unknown.start), QUOTED(first_unknown.keyword));
    apply_polypaint(p);
    if (out->colors.count > 0 && pad_colors(p, out->positions.count))
        vertex_colors_normalize(out->colors.items, out->colors.count, 1);
}

bool obj_parse(gltf *file, byte_span text, obj_content *out) {
    *out = (obj_content){0};
    parser p = {file, text, .out = out};
    names_add(file, &out->nodes, UINT32_MAX, span_of_text(path_last_name(file->path)));
    names_add(file, &out->materials, 0, (byte_span){0});
    statement first_unknown = {0};
    while (statement_take(file, &text, &p.now))
        if (!read_statement(&p) && !first_unknown.start) first_unknown = p.now;
    if (gltf_ok(file)) finish(&p, first_unknown);
    dio_free(p.polypaint.items);
    return gltf_ok(file);
}

void obj_free(obj_content *content) {
    dio_free(content->positions.items);
    dio_free(content->colors.items);
    dio_free(content->uvs.items);
    dio_free(content->normals.items);
    dio_free(content->corners.items);
    dio_free(content->shapes.items);
    dio_free(content->runs.items);
    names_free(&content->nodes);
    names_free(&content->materials);
    names_free(&content->libraries);
}
