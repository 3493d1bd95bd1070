/* Small glTF files, written in a scratch folder that is the test's working directory.
 * JSON is given with single quotes, which become double ones. */
#ifndef DIORAMA_TEST_ASSETS_FIXTURE_H
#define DIORAMA_TEST_ASSETS_FIXTURE_H

#include "check.h"
#include "system/path.h"

#include <diorama/diorama.h>

enum { TEXT_SIZE = 8192 };

typedef struct fixture {
    dio_scene *scene;
    char folder[PATH_SIZE];
    int error_count, notice_count;
    char last_notice[1024];
    dio_load_desc how; /* for every load; its notice handler and user are replaced */

    uint8_t buffer[4096];
    size_t buffer_size, view_count;
    char views[TEXT_SIZE], accessors[TEXT_SIZE];
} fixture;

int set_up(void **state);
int tear_down(void **state);

#define FILE_TEST(name)                                                                            \
    static void name##_body(fixture *f);                                                           \
    TEST(name) {                                                                                   \
        name##_body(*state);                                                                       \
    }                                                                                              \
    static void name##_body(fixture *f __attribute__((unused)))
#define WITH_FIXTURE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

#define FLOATS "'componentType':5126,"
#define BYTES "'componentType':5121,"
#define SHORTS "'componentType':5123,"

/* One mesh on one node. */
#define PRIMITIVE(members) "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" members "}]}]"
#define POSITIONS "'attributes':{'POSITION':0}"
#define TRIANGLE_MESH "'meshes':[{'primitives':[{" POSITIONS "}]}]"

/* Accessor 0 and bufferView 0 are always the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0).
 * These add to them, and `members` may be empty for a view. */
void add_view(fixture *f, const void *data, size_t size, const char *members);
void add_accessor(fixture *f, const char *members);
void add_array(fixture *f, const void *data, size_t size, const char *members); /* both */

void write_bytes(const char *path, const void *data, size_t size);
void write_json(const char *path, const char *text);

/* A symbolic one. On Windows the test is skipped, since Wine makes none. */
void make_link(const char *path, const char *target);

/* Returns the size, which must fit. */
size_t read_bytes(const char *path, void *data, size_t capacity);

/* A file of the arrays added so far and these top-level members. The first also writes model.bin.
 */
void write_gltf(fixture *f, const char *path, const char *members);
void write_glb(fixture *f, const char *path, const char *members);

/* Two by one pixels: red, then half-transparent green. */
void write_picture(const char *path);

/* One row of pixels, each 0xRRGGBBAA. */
void write_row(const char *path, size_t count, const uint32_t *colors);
#define WRITE_ROW(path, ...)                                                                       \
    write_row(path, sizeof((uint32_t[]){__VA_ARGS__}) / 4, (uint32_t[]){__VA_ARGS__})

dio_model_desc load_path(fixture *f, const char *path);
dio_model_desc load(fixture *f, const char *members);
dio_mesh_desc load_mesh(fixture *f, const char *members);

dio_model_node first_drawn(dio_model_desc model);
dio_mesh_desc first_mesh(fixture *f, dio_model_desc model);

dio_mesh_desc mesh_of(fixture *f, dio_model_node node);
dio_material_desc material_of(fixture *f, dio_model_node node);
dio_material_desc first_material(fixture *f, dio_model_desc model);

/* The first node of that name. */
dio_model_node node_named(dio_model_desc model, const char *name);

/* How many nodes have a mesh, and the one at this position among those. */
size_t count_drawn(dio_model_desc model);
dio_model_node drawn_at(dio_model_desc model, size_t position);

/* The texel that the map shows at a mesh's coordinates, as 0xRRGGBBAA. It repeats. */
uint32_t texel_at(fixture *f, dio_map map, float u, float v);

/* The same text as other programs and systems save it. */
typedef enum text_variant {
    VARIANT_PLAIN,
    VARIANT_CRLF,
    VARIANT_CR,
    VARIANT_INDENTED,
    VARIANT_PADDED,
    VARIANT_BYTE_ORDER_MARK,
    VARIANT_UTF16,
    VARIANT_CAPITALS,
    VARIANT_COUNT
} text_variant;
void write_variant(const char *path, const char *text, text_variant variant);

/* The load must fail with one error that names the file and holds `cause`, and leave no trace. */
void refuse_path(fixture *f, const char *path, dio_status code, const char *cause);
void refuse(fixture *f, const char *members, dio_status code, const char *cause);

#define assert_xyz(v, ex, ey, ez)                                                                  \
    (assert_near((v).x, ex, 1e-5), assert_near((v).y, ey, 1e-5), assert_near((v).z, ez, 1e-5))

#endif
