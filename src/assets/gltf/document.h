/* A glTF file being read, and checked access to its JSON.
 *
 * The first failure is kept and later ones are ignored. After one, getters still return harmless
 * values, so a function can read all its fields and ask gltf_ok once. */
#ifndef DIORAMA_ASSETS_GLTF_DOCUMENT_H
#define DIORAMA_ASSETS_GLTF_DOCUMENT_H

#include "assets/file_search.h"
#include "assets/json.h"
#include "assets/search_tree.h"
#include "base/array.h"

#include <diorama/assets.h>

/* The arrays whose elements refer to each other by index. */
typedef enum gltf_table {
    GLTF_ACCESSORS,
    GLTF_ANIMATIONS,
    GLTF_BUFFERS,
    GLTF_BUFFER_VIEWS,
    GLTF_CAMERAS,
    GLTF_IMAGES,
    GLTF_LIGHTS,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SAMPLERS,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_VARIANTS,
    GLTF_TABLE_COUNT
} gltf_table;

typedef ARRAY(struct gltf_job) gltf_jobs;

/* The last two are the reads that packing takes, which are of every mesh and not of one scene. */
typedef enum gltf_purpose { GLTF_FOR_SHOWING, GLTF_FOR_PACKING, GLTF_FOR_LODS } gltf_purpose;

typedef struct gltf {
    const char *path;
    gltf_purpose purpose;
    dio_load_desc desc;
    struct load_progress *progress;
    dio_error error; /* without the path */
    arena memory;
    file_cache files;
    size_t imported_size; /* of the importer's reply, which counts among the files */
    file_search search;
    const json *root;
    byte_span binary_chunk;
    struct {
        const json *array;
        void **parts; /* what gltf_once made of each element */
    } tables[GLTF_TABLE_COUNT];

    gltf_jobs early_jobs, jobs;
    struct gltf_packed *packed; /* null: the file has no packed data */
    search_tree *geometry_tree;
    struct gltf_material *default_material;
    bool *animated_materials; /* for each, once any is asked about */
    uint32_t skin_count;      /* of those in use */
    uint64_t charged_bytes, pixel_bytes;
    ARRAY(const char *) notice_formats; /* of the notices given */
} gltf;

/* A JSON object, with what a message needs to say where it is. */
typedef struct element {
    gltf *file;
    const json *value; /* null: absent, as are all its members */
    const json *owner; /* the table's element that it is or lies in. Null: none */
    gltf_table table;
    uint32_t index; /* of the owner */
    uint32_t item_index;
    const char *item_noun; /* of what it lies in within the owner, such as a primitive, or null */
    const char *key;       /* of the member that it is, or null */
} element;

bool gltf_ok(const gltf *file);

/* These record "where: cause", and return false. */
bool gltf_fail(element where, dio_status code, const char *format, ...) DIO_PRINTF(3, 4);
bool gltf_fail_with(element where, const dio_error *cause);
bool gltf_fail_for_memory(gltf *file);

/* Tells the caller of something left out, or fails if the load is strict. Only the first notice of
 * each format is given. */
void gltf_notice(element where, const char *format, ...) DIO_PRINTF(2, 3);

/* The same for what is no loss, and so never a failure. */
void gltf_remark(element where, const char *format, ...) DIO_PRINTF(2, 3);

/* Zeroed memory that lasts until the load ends. Null after recording a failure. */
void *gltf_take(gltf *file, size_t count, size_t item_size);

/* Counts memory that the model will need, and fails if it is out of all proportion to the files. */
bool gltf_charge(element where, uint64_t bytes);
bool gltf_charge_each(element where, uint64_t count, uint64_t bytes);

bool gltf_index_tables(gltf *file);
/* The name of a table's array, and the extension of the root that holds it, or null. */
const char *gltf_table_key(gltf_table table, const char **extension);
element gltf_root(gltf *file);
uint32_t gltf_count(const gltf *file, gltf_table table);
element gltf_at(gltf *file, gltf_table table, size_t index);

/* An element of the array `key`, which messages call `noun`. The index must be in range. */
element gltf_item(element from, const char *key, const char *noun, size_t index);

/* The element that a number refers to; `what` names the number in messages. */
element gltf_resolve(element from, const char *what, const json *number, gltf_table table);

/* What `read` makes of a table's element, in `size` zeroed bytes. It runs once for each element.
 * Null if the element is absent or anything has failed. */
void *gltf_once(element item, size_t size, void (*read)(element item, void *part));

bool gltf_has(element from, const char *key);
bool gltf_require(element from, const char *key);

/* Each of these fails on a member of the wrong type, and gives a default for an absent one. */
element gltf_object(element from, const char *key);
element gltf_extension(element from, const char *name);
element gltf_reference(element from, const char *key, gltf_table table);
const json *gltf_array(element from, const char *key); /* never null */
const char *gltf_string(element from, const char *key, const char *fallback);
bool gltf_flag(element from, const char *key);
float gltf_float(element from, const char *key, float fallback);
uint64_t gltf_integer(element from, const char *key, uint64_t fallback); /* from 0 to 2^48 */

/* These leave `out` alone if the member is absent. Numbers are within the range of a float. */
void gltf_doubles(element from, const char *key, size_t count, double *out);
void gltf_floats(element from, const char *key, size_t count, float *out);

/* To 0 and `most`. The next three do so to what they read. */
float gltf_clamp(float value, float most);
float gltf_factor(element from, const char *key, float fallback); /* from 0 to 1 */
float gltf_amount(element from, const char *key, float fallback); /* from 0 up */
dio_rgb gltf_color(element from, const char *key, float fallback, float most);

/* The position of the member's string in a null-ended list; 0 if it is absent. */
size_t gltf_choice(element from, const char *key, const char *const *choices);

#endif
