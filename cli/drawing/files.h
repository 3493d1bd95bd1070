/* The files named on the command line, loaded into one scene. */
#ifndef DIORAMA_CLI_DRAWING_FILES_H
#define DIORAMA_CLI_DRAWING_FILES_H

#include "drawing/opening.h"
#include "drawing/outputs.h"

#include <diorama/model.h>

typedef struct files {
    dio_scene *scene;
    dio_object *cameras; /* the objects that carry one, file by file, parents first */
    size_t camera_count;
    char *const *paths; /* these three have an entry for each file */
    dio_model *models;
    dio_object *roots;
    size_t root_count;
    dio_shader shader; /* of --shader */
    dio_error shader_error;
    char *notice_text; /* each notice ends with a zero */
    size_t notice_size;
    bool for_gpu; /* so LODs and mipmaps are made as the files are read */
    opening *followed;
    outputs written; /* by the command, which no model may name */
} files;

/* Also applies --clip, --variant, --env and --shader. Call files_close whether or not this
 * succeeds. `followed` is optional. */
bool files_load(files *loaded, const options *given, bool for_gpu, opening *followed);

/* Tells what was left out of the files, unless the command has failed and said so already. */
void files_close(files *loaded, bool succeeded);

/* The object after this one in a walk of `root` that takes parents first; null at the end. */
dio_object next_object(dio_scene *scene, dio_object root, dio_object object);

/* The object's name, or "" if it has none. */
const char *object_name(dio_scene *scene, dio_object object);

dio_model_desc files_model(const files *loaded, size_t file);

/* The object that carries the camera of this name or number. */
bool files_find_carrier(const files *loaded, const char *name_or_index, dio_object *out);

#endif
