/* An STL's normals add nothing to its faces, and are often wrong, so they are not read. */
#include "assets/color_table.h"
#include "assets/plain_text.h"
#include "assets/scan/bare_mesh.h"
#include "assets/scan/scan.h"
#include "assets/scan/words.h"
#include "assets/two_paints.h"

enum { TITLE_SIZE = 80, HEADER_SIZE = 84, FACE_SIZE = 50, CORNERS_AT = 12, COLOR_AT = 48 };
enum { COLOR_FLAG = 1 << 15, SHORTEST_VERTEX = sizeof "vertex 0 0 0" - 1 };

typedef struct solid {
    byte_span name;
    dio_point origin;
    bare_mesh mesh;
} solid;

static uint16_t packed_color(byte_span content, size_t face) {
    uint16_t packed;
    memcpy(&packed, content.data + HEADER_SIZE + face * FACE_SIZE + COLOR_AT, sizeof packed);
    return packed;
}

static dio_rgba unpack_color(uint16_t packed, bool red_first) {
    float low = (float)(packed & 31) / 31, high = (float)(packed >> 10 & 31) / 31;
    return (dio_rgba){red_first ? low : high, (float)(packed >> 5 & 31) / 31,
                      red_first ? high : low, 1};
}

/* Where the title has "COLOR=" and four bytes, the four bytes; else null. */
static const uint8_t *title_color(byte_span content) {
    for (byte_span rest = {content.data, TITLE_SIZE}; rest.size >= 10; rest = span_skip(rest, 1))
        if (span_starts_with(rest, "COLOR=")) return rest.data + strlen("COLOR=");
    return NULL;
}

/* There are two customs. With a colour in the title, a face that lacks the flag has its own, red
 * first. Without, a face that has the flag does, blue first. If all faces are blank, the title's
 * colour holds, provided that it is opaque and so not just padding. */
static void read_colors(gltf *file, byte_span content, bare_mesh *mesh) {
    const uint8_t *title = title_color(content);
    size_t faces = mesh->vertex_count / 3, flagged = 0, blank = 0;
    for (size_t face = 0; face < faces; face++) {
        flagged += packed_color(content, face) >= COLOR_FLAG;
        blank += packed_color(content, face) == 0;
    }
    bool is_blank = blank == faces;
    if (title ? is_blank && title[3] < UINT8_MAX : flagged == 0) return;
    mesh->colors = gltf_take(file, mesh->vertex_count, sizeof *mesh->colors);
    dio_rgba usual = {0.8f, 0.8f, 0.8f, 1};
    if (title) usual = (dio_rgba){title[0] / 255.0f, title[1] / 255.0f, title[2] / 255.0f, 1};
    color_table tones;
    color_table_init(&tones);
    for (size_t v = 0; mesh->colors && v < mesh->vertex_count; v++) {
        uint16_t packed = packed_color(content, v / 3);
        bool has_own = !is_blank && (packed >= COLOR_FLAG) == !title;
        mesh->colors[v] =
            color_table_apply(&tones, has_own ? unpack_color(packed, title != NULL) : usual);
    }
}

static size_t stated_faces(byte_span content) {
    uint32_t count = 0;
    if (content.size >= HEADER_SIZE) memcpy(&count, content.data + TITLE_SIZE, sizeof count);
    return count;
}

static json add_material(draft *d, const bare_mesh *mesh) {
    phong_converter converter = {d};
    json material = bare_mesh_add_material(&converter, mesh, (phong_map){0});
    return material;
}

static void add_solid(draft *d, const solid *s, json material) {
    json primitive = bare_mesh_primitive(d, &s->mesh, material);
    bare_mesh_add_node(d, s->name, s->origin, 1, &primitive, ABSENT);
}

/* A program that writes to a pipe cannot go back to fill in the count. */
static size_t face_count(byte_span content) {
    size_t stated = stated_faces(content);
    bool is_whole = content.size > HEADER_SIZE && (content.size - HEADER_SIZE) % FACE_SIZE == 0;
    return stated == 0 && is_whole ? (content.size - HEADER_SIZE) / FACE_SIZE : stated;
}

static void read_binary(draft *d, byte_span content) {
    size_t faces = face_count(content), size = HEADER_SIZE + faces * FACE_SIZE;
    if (content.size < size) {
        error_set(&d->file->error, DIO_ERROR_FORMAT,
                  "is truncated or not STL: it has %zu of the %zu bytes that %zu faces take",
                  content.size, size, faces);
        return;
    }
    bare_mesh mesh = {MODE_TRIANGLES, .vertex_count = 3 * faces};
    mesh.positions = faces > 0 ? gltf_take(d->file, faces, sizeof(dio_vec3[3])) : NULL;
    if (!mesh.positions) return;
    for (size_t face = 0; face < faces; face++)
        memcpy(&mesh.positions[3 * face],
               content.data + HEADER_SIZE + face * FACE_SIZE + CORNERS_AT, sizeof(dio_vec3[3]));
    read_colors(d->file, content, &mesh);
    add_solid(d, &(solid){.mesh = mesh}, add_material(d, &mesh));
    if (mesh.colors) draft_split_two_paints(d);
}

static bool fail_for_no_end(gltf *file) {
    return error_set(&file->error, DIO_ERROR_FORMAT, "is truncated: there is no endsolid");
}

static bool read_vertex(gltf *file, byte_span *text, solid *s) {
    double at[3];
    for (int axis = 0; axis < 3; axis++) {
        byte_span word = word_take(text);
        if (text->size == 0) return fail_for_no_end(file);
        if (!word_to_real(word, &at[axis]))
            return error_set(&file->error, DIO_ERROR_FORMAT, "has \"%.*s\" in place of a number",
                             QUOTED(word));
    }
    size_t index = s->mesh.vertex_count++;
    s->mesh.positions[index] = bare_mesh_place(&s->origin, index, (dio_point){at[0], at[1], at[2]});
    return true;
}

/* Some programs write "end solid", and some begin the next solid without ending this one. */
static bool read_solid(gltf *file, byte_span *text, solid *s) {
    s->name = word_take_line(text, span_line_end(*text));
    for (byte_span before = *text;; before = *text) {
        byte_span word = word_take(text), ahead = *text;
        if (word.size == 0) return fail_for_no_end(file);
        if (word_is(word, "vertex") && !read_vertex(file, text, s)) return false;
        if (word_is(word, "endfacet") && s->mesh.vertex_count % 3 != 0)
            return error_set(&file->error, DIO_ERROR_FORMAT, "facet %zu is not a triangle",
                             s->mesh.vertex_count / 3);
        if (word_is(word, "solid")) {
            *text = before;
            return true;
        }
        if (word_starts_with(word, "endsolid") ||
            (word_is(word, "end") && word_is(word_take(&ahead), "solid"))) {
            word_take_line(text, span_line_end(*text));
            return true;
        }
    }
}

/* Anything between solids is passed over. A name may follow the word with no space. */
static bool find_solid(byte_span *text) {
    for (byte_span word; (word = word_take(text)).size > 0;) {
        if (!word_starts_with(word, "solid")) continue;
        size_t name_size = word.size - strlen("solid");
        *text = (byte_span){text->data - name_size, text->size + name_size};
        return true;
    }
    return false;
}

static void read_text(draft *d, byte_span text) {
    dio_vec3 *room = gltf_take(d->file, text.size / SHORTEST_VERTEX + 1, sizeof *room);
    json material = add_material(d, &(bare_mesh){0});
    while (room && find_solid(&text)) {
        solid s = {.mesh = {MODE_TRIANGLES, .positions = room}};
        if (!read_solid(d->file, &text, &s)) return;
        if (s.mesh.vertex_count > 0) add_solid(d, &s, material);
        room += s.mesh.vertex_count;
    }
}

static bool has_stated_size(byte_span content) {
    return content.size == HEADER_SIZE + stated_faces(content) * FACE_SIZE;
}

/* A binary STL may start as a text one does, but has zeros early on, and no facet. */
static bool is_text(byte_span content) {
    enum { EARLY = 512 };
    byte_span words = skip_spaces(content);
    if (!word_starts_with(words, "solid")) return false;
    words.size = MIN(words.size, EARLY);
    if (!memchr(words.data, 0, words.size)) return true;
    while (words.size > 0)
        if (word_is(word_take(&words), "endfacet")) return true;
    return false;
}

bool stl_open(gltf *file, byte_span content) {
    draft document = {file};
    byte_span text = content;
    if (!has_stated_size(content) && plain_text(file, &text) && is_text(text))
        read_text(&document, text);
    else if (gltf_ok(file))
        read_binary(&document, content);
    if (gltf_ok(file) && document.tables[GLTF_MESHES].items.count == 0)
        error_set(&file->error, DIO_ERROR_FORMAT, "has no faces");
    return draft_finish(&document);
}
