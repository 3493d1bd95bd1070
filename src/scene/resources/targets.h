/* Render targets, and which cameras may see each. Engines order their draws by that. */
#ifndef DIORAMA_SCENE_RESOURCES_TARGETS_H
#define DIORAMA_SCENE_RESOURCES_TARGETS_H

#include "scene/commit/packet_writer.h"

typedef struct stored_target {
    dio_packet_target now, sent; /* with no generation, there is none */
} stored_target;

typedef struct target_store {
    ARRAY(stored_target) by_texture; /* reaches only as far as it is needed */
    ARRAY(uint32_t) textures;        /* that are targets, or were when last sent */
} target_store;

bool targets_init(target_store *targets);
void targets_free(target_store *targets);

/* False when memory runs out. Adding then cannot fail for any texture below `limit`. */
bool targets_reserve(target_store *targets, size_t limit);
void target_add(target_store *targets, dio_texture texture);
void target_remove(target_store *targets, uint32_t texture);

static inline bool is_target(const target_store *targets, uint32_t texture) {
    return texture < targets->by_texture.count &&
           targets->by_texture.items[texture].now.generation != 0;
}

/* The objects and overrides are settled. */
dio_section targets_write(dio_scene *scene, packet_writer *writer);
void targets_forget_changes(target_store *targets);

#endif
