/* Loading while a program runs. An asset is prepared away from any scene, on any thread. A scene
 * then adopts it in a time that does not depend on the size of its meshes and pictures, and an
 * engine uploads it over the next frames. Link diorama::assets. */
#ifndef DIORAMA_LOADING_H
#define DIORAMA_LOADING_H

#include "assets.h"

/* Once it is ready it never changes. Any threads may make calls on it at once, but for the one that
 * destroys it. */
typedef struct dio_asset dio_asset;

/* What an asset is, and so which files it may be read from: see assets.h. */
typedef enum dio_asset_kind {
    DIO_ASSET_MODEL,
    DIO_ASSET_TEXTURE,
    DIO_ASSET_PANORAMA,
    DIO_ASSET_FONT
} dio_asset_kind;

/* Gives the files of the program's own archive. With a null `buffer` it sets `size`, and otherwise
 * it fills that many bytes. False if there is no such file, or it cannot be read. */
typedef bool dio_file_reader(const char *path, void *buffer, size_t *size, void *user);

/* Makes a model by calls on an empty scene, which is the asset's. Its materials can have no shader
 * and no render target. A null result fails with that scene's error. */
typedef dio_model dio_model_builder(dio_scene *scene, void *user);

/* Strings are copied. Callbacks run on the thread that prepares the asset, and get load.user. */
typedef struct dio_asset_desc {
    dio_asset_kind kind;
    const char *path; /* with `bytes` or `build`, only a name: its ending tells a model's format */

    /* Optional: the file's content, which must last until the asset is prepared. A model's other
     * files then come from `read` or load.root, and from nowhere else. */
    const void *bytes;
    size_t size;

    dio_file_reader *read;    /* optional: in place of the disk, for every file */
    dio_model_builder *build; /* optional: in place of any file */
    bool linear;              /* of a texture: see dio_texture_desc */
    dio_load_desc load;
} dio_asset_desc;

/* Starts preparing on a thread of its own, or as a long task of the program's (see tasks.h), and
 * leaves some cores free. Null only when memory runs out: other errors are the asset's. */
DIO_API dio_asset *dio_asset_start(const dio_asset_desc *desc);

/* The same, but nothing happens until dio_asset_wait is called. */
DIO_API dio_asset *dio_asset_create(const dio_asset_desc *desc);

/* Returns once the asset is ready (true), has failed or is cancelled. If no thread has begun to
 * prepare it, this one does. `error` may be null. */
DIO_API bool dio_asset_wait(dio_asset *asset, dio_error *error);

/* How far an asset has got. */
typedef struct dio_asset_progress {
    bool is_done;      /* so dio_asset_wait returns at once */
    float fraction;    /* from 0 to 1. It never falls */
    const char *stage; /* a constant, such as "decoding" */
} dio_asset_progress;

/* It never waits. */
DIO_API dio_asset_progress dio_asset_poll(dio_asset *asset);

/* Returns at once. Unless the asset was done, it soon ends with DIO_ERROR_CANCELLED. */
DIO_API void dio_asset_cancel(dio_asset *asset);

/* Cancels it, waits for that, and frees it. What scenes have adopted lives on. Null is allowed. */
DIO_API void dio_asset_destroy(dio_asset *asset);

/* Any number of scenes may adopt an asset, any number of times. These first call dio_asset_wait,
 * and its error becomes the scene's. The next packet borrows the asset's data: see dio_packet_copy.
 */

/* A model that owns its parts, as from dio_model_load. */
DIO_API dio_model dio_model_adopt(dio_scene *scene, dio_asset *asset);

/* As from dio_texture_load. */
DIO_API dio_texture dio_texture_adopt(dio_scene *scene, dio_asset *asset);

/* As from dio_font_load. */
DIO_API dio_font dio_font_adopt(dio_scene *scene, dio_asset *asset);

/* As dio_scene_load_environment. */
DIO_API bool dio_scene_adopt_environment(dio_scene *scene, dio_asset *asset);

#endif
