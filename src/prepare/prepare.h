/* Prepared assets. One is made in a scene of its own, by the usual calls. That scene is then
 * sealed, after which it never changes, and other scenes adopt what it holds by sharing its blobs.
 */
#ifndef DIORAMA_PREPARE_PREPARE_H
#define DIORAMA_PREPARE_PREPARE_H

#include "base/bytes.h"

#include <diorama/model.h>
#include <diorama/texture.h>

/* Progress counts bytes of pictures, and this many for each triangle of a mesh. */
enum { BYTES_PER_TRIANGLE = 512 };

/* Any thread may call its functions. */
typedef struct seal_desc {
    /* Packets are to borrow it, with LODs and mipmaps. Else they copy it, and engines make those.
     */
    bool for_streaming;
    byte_span (*find_lods)(uint64_t content, void *user); /* optional: see packet/lods.h */
    void *user;
    void (*on_progress)(size_t done, size_t total, void *progress); /* optional */
    void *progress;
} seal_desc;

/* seal.c. Stores each mesh and picture once for the whole process. An error is the scene's. */
bool scene_seal(dio_scene *scene, const seal_desc *desc);

/* Visits the LODs of a scene that is sealed for streaming, with their meshes' hashes. Equal meshes
 * each have a visit. */
typedef bool lods_visitor(uint64_t content, byte_span lods, void *user);
bool scene_visit_lods(const dio_scene *sealed, lods_visitor *visit, void *user);

/* adopt.c. These only read `sealed`. */
dio_model adopt_model(dio_scene *scene, const dio_scene *sealed, dio_model model);
dio_texture adopt_texture(dio_scene *scene, const dio_scene *sealed, dio_texture texture);
void adopt_environment(dio_scene *scene, const dio_scene *sealed);
dio_font adopt_font(dio_scene *scene, const dio_scene *sealed, dio_font font);

#endif
