/* Files to scene calls, and pictures to files. Link diorama::assets. Paths are UTF-8. */
#ifndef DIORAMA_ASSETS_H
#define DIORAMA_ASSETS_H

#include "engine.h"
#include "material.h"
#include "model.h"

/* Hears, on the calling thread, that `done` of `total` steps of `stage` are finished. The
 * first call comes once the file has been parsed. */
typedef void dio_progress_handler(const char *stage, size_t done, size_t total, void *user);

/* Hears of something in a file that was left out, such as an optional extension. */
typedef void dio_notice_handler(const char *message, void *user);

/* Hears the path of a file that a model names, such as a texture, even if it is not read. It may
 * hear of one file several times. */
typedef void dio_file_handler(const char *path, void *user);

/* What to take from a file, and who hears how it goes. */
typedef struct dio_load_desc {
    const char *scene_name; /* the name or number of a scene in the file. Null: its default */
    dio_progress_handler *on_progress;
    dio_notice_handler *on_notice;
    void *user; /* passed to each handler */

    /* The folder in or below which the model's other files must really lie, whatever links lead to
     * them. Null: its own folder, and for pictures also "textures" and "materials" beside that. */
    const char *root;
    bool strict; /* fail rather than leave anything out */
    dio_file_handler *on_file;
    bool z_up; /* stand FBX and COLLADA files, which say which way is up, along Z rather than Y */
    /* What becomes meshes' scalars, where they have it: a property of a PLY file's vertices, or a
     * glTF attribute such as "_TEMPERATURE". Null: nothing. */
    const char *scalars;
} dio_load_desc;

/* Loads a file as a model that owns its parts: glTF (.gltf, .glb), .obj, .ply, .stl, .fbx or .dae.
 * The last two are read by a short-lived process, diorama-importer. On failure the scene is as it
 * was, and its error names the file and the cause. */
DIO_API dio_model dio_model_load(dio_scene *scene, const char *path);

/* The same, with choices and handlers. */
DIO_API dio_model dio_model_load_with(dio_scene *scene, const char *path,
                                      const dio_load_desc *desc);

/* RGBA with straight alpha, rows from the top. */
typedef struct dio_image {
    uint32_t width, height;
    uint8_t *pixels;
} dio_image;

/* Reads a PNG, JPEG, WebP, BMP or TGA file, or the finest level of a KTX2 or DDS. The caller ends
 * the image with dio_image_destroy. `error` may be null, here and below. */
DIO_API bool dio_image_load(const char *path, dio_image *out, dio_error *error);

/* Frees the pixels that dio_image_load gave, and zeroes the image. Null is allowed. */
DIO_API void dio_image_destroy(dio_image *image);

/* Like every call that saves, it writes the whole file or leaves the path as it was. A symbolic
 * link stays, and its target is replaced. */
DIO_API bool dio_image_save_png(const dio_image *image, const char *path, dio_error *error);

#define DIO_MAX_PATH 4096 /* bytes, with the terminating zero */

/* Whether a file could be saved there, to ask before long work. It changes nothing. `real_path`
 * may be null, or gets the absolute path of the file that would be written. */
DIO_API bool dio_path_check_writable(const char *path, char real_path[DIO_MAX_PATH],
                                     dio_error *error);

/* Reads any of those as a texture. `linear` is as in dio_texture_desc. */
DIO_API dio_texture dio_texture_load(dio_scene *scene, const char *path, bool linear);

/* Reads an 8- or 16-bit PNG or a JPEG as a terrain (see terrain.h), whose grey or red gives heights
 * from 0 to size.y. size.x and size.z are its width and depth. */
DIO_API dio_mesh dio_terrain_load(dio_scene *scene, const char *path, dio_vec3 size);

/* Reads a Radiance .hdr or OpenEXR panorama and makes it the scene's environment (see light.h). */
DIO_API bool dio_scene_load_environment(dio_scene *scene, const char *path);

/* Reads a TrueType or OpenType font, for debug.h. */
DIO_API dio_font dio_font_load(dio_scene *scene, const char *path);

/* Reads code that `diorama compile` wrote, for shader.h. */
DIO_API dio_shader dio_shader_load(dio_scene *scene, const char *path);

/* Saves the view's last draw, as dio_view_read_color gives it. Errors are the engine's, here
 * and below. */
DIO_API bool dio_view_save_png(dio_engine *engine, dio_view view, const char *path);

/* A PNG in which the id is R + 256 G + 65536 B. Billboards are white. */
DIO_API bool dio_view_save_ids(dio_engine *engine, dio_view view, const char *path);

/* Turns pixels that hold what dio_view_read_ids gave into that PNG's, to save on another thread. */
DIO_API void dio_image_color_ids(dio_image *image);

/* A one-channel PFM, as dio_view_read_depth gives it. */
DIO_API bool dio_view_save_depth(dio_engine *engine, dio_view view, const char *path);

/* A three-channel PFM, as dio_view_read_normals gives it. */
DIO_API bool dio_view_save_normals(dio_engine *engine, dio_view view, const char *path);

/* OpenEXR in half floats: what dio_view_read_linear gives, premultiplied by its alpha. */
DIO_API bool dio_view_save_exr(dio_engine *engine, dio_view view, const char *path);

#endif
