/* An STL's normals add nothing to its faces, and are often wrong, so they are not read. */
#include "assets/color_table.h"
#include "assets/scan/bare_mesh.h"
#include "assets/scan/scan.h"
#include "assets/scan/words.h"

enum { TITLE_SIZE = 80, HEADER_SIZE = 84, FACE_SIZE = 50, CORNERS_AT = 12, COLOR_AT = 48 };
enum { COLOR_FLAG = 1 << 15, SHORTEST_VERTEX = sizeof "vertex 0 0 0" - 1 };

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
 * first. Without, a face that has the flag does, blue first. */
static void read_colors(gltf *file, byte_span content, bare_mesh *mesh) {
    const uint8_t *title = title_color(content);
    size_t faces = mesh->vertex_count / 3, flagged = 0, blank = 0;
    for (size_t face = 0; face < faces; face++) {
        flagged += packed_color(content, face) >= COLOR_FLAG;
        blank += packed_color(content, face) == 0;
    }
    if (title ? blank == faces : flagged == 0) return;
    mesh->colors = gltf_take(file, mesh->vertex_count, sizeof *mesh->colors);
    dio_rgba usual = {0.8f, 0.8f, 0.8f, 1};
    if (title) usual = (dio_rgba){title[0] / 255.0f, title[1] / 255.0f, title[2] / 255.0f, 1};
    color_table tones;
    color_table_init(&tones);
    for (size_t v = 0; mesh->colors && v < mesh->vertex_count; v++) {
        uint16_t packed = packed_color(content, v / 3);
        bool has_own = (packed >= COLOR_FLAG) == !title;
        mesh->colors[v] =
            color_table_apply(&tones, has_own ? unpack_color(packed, title != NULL) : usual);
    }
}

static size_t stated_faces(byte_span content) {
    uint32_t count = 0;
    if (content.size >= HEADER_SIZE) memcpy(&count, content.data + TITLE_SIZE, sizeof count);
    return count;
}

static void read_binary(draft *d, byte_span content) {
    size_t faces = stated_faces(content), size = HEADER_SIZE + faces * FACE_SIZE;
    if (content.size < size) {
        error_set(&d->file->error, DIO_ERROR_FORMAT,
                  "is truncated or not STL: it has %zu of the %zu bytes that %zu faces take",
                  content.size, size, faces);
        return;
    }
    bare_mesh mesh = {.vertex_count = 3 * faces};
    mesh.positions = faces > 0 ? gltf_take(d->file, faces, sizeof(dio_vec3[3])) : NULL;
    if (!mesh.positions) return;
    for (size_t face = 0; face < faces; face++)
        memcpy(&mesh.positions[3 * face],
               content.data + HEADER_SIZE + face * FACE_SIZE + CORNERS_AT, sizeof(dio_vec3[3]));
    read_colors(d->file, content, &mesh);
    bare_mesh_add_material(d, mesh.colors != NULL, (byte_span){0});
    bare_mesh_add(d, &mesh);
}

static bool fail_for_no_end(gltf *file) {
    return error_set(&file->error, DIO_ERROR_FORMAT, "is truncated: there is no endsolid");
}

static bool read_vertex(gltf *file, byte_span *text, bare_mesh *solid) {
    double at[3];
    for (int axis = 0; axis < 3; axis++) {
        byte_span word = word_take(text);
        if (text->size == 0) return fail_for_no_end(file);
        if (!word_to_number(word, &at[axis]))
            return error_set(&file->error, DIO_ERROR_FORMAT, "has \"%.*s\" in place of a number",
                             QUOTED(word));
    }
    size_t index = solid->vertex_count++;
    solid->positions[index] = bare_mesh_place(solid, index, (dio_point){at[0], at[1], at[2]});
    return true;
}

/* Some programs write "end solid", and some begin the next solid without ending this one. */
static bool read_solid(gltf *file, byte_span *text, bare_mesh *solid) {
    solid->name = word_take_line(text, span_line_end(*text));
    for (byte_span before = *text;; before = *text) {
        byte_span word = word_take(text), ahead = *text;
        if (word.size == 0) return fail_for_no_end(file);
        if (word_is(word, "vertex") && !read_vertex(file, text, solid)) return false;
        if (word_is(word, "endfacet") && solid->vertex_count % 3 != 0)
            return error_set(&file->error, DIO_ERROR_FORMAT, "facet %zu is not a triangle",
                             solid->vertex_count / 3);
        if (word_is(word, "solid")) {
            *text = before;
            return true;
        }
        if (word_is(word, "endsolid") ||
            (word_is(word, "end") && word_is(word_take(&ahead), "solid"))) {
            word_take_line(text, span_line_end(*text));
            return true;
        }
    }
}

static void read_text(draft *d, byte_span text) {
    dio_vec3 *room = gltf_take(d->file, text.size / SHORTEST_VERTEX + 1, sizeof *room);
    bare_mesh_add_material(d, false, (byte_span){0});
    while (room && word_is(word_take(&text), "solid")) {
        bare_mesh solid = {.positions = room};
        if (!read_solid(d->file, &text, &solid)) return;
        if (solid.vertex_count > 0) bare_mesh_add(d, &solid);
        room += solid.vertex_count;
    }
}

/* A binary STL may start as a text one does. It then has just its stated size, or zeros early on.
 */
static bool is_text(byte_span content) {
    enum { EARLY = 512 };
    byte_span words = span_skip_byte_order_mark(content);
    return word_is(word_take(&words), "solid") &&
           content.size != HEADER_SIZE + stated_faces(content) * FACE_SIZE &&
           !memchr(content.data, 0, MIN(content.size, EARLY));
}

bool stl_open(gltf *file, byte_span content) {
    draft document = {file};
    if (is_text(content))
        read_text(&document, span_skip_byte_order_mark(content));
    else
        read_binary(&document, content);
    if (gltf_ok(file) && document.tables[GLTF_MESHES].items.count == 0)
        error_set(&file->error, DIO_ERROR_FORMAT, "has no faces");
    return draft_finish(&document);
}
