/* The objects, lights and billboards of each world, so that a view's work follows what it can see.
 * A scene that uses only world 0 keeps none of this. */
#ifndef DIORAMA_VULKAN_STORE_WORLDS_H
#define DIORAMA_VULKAN_STORE_WORLDS_H

#include "vulkan/gpu/memory.h"
#include "vulkan/shaders/interface/scene.h"

typedef enum member_kind {
    MEMBER_OBJECTS,
    MEMBER_LIGHTS,
    MEMBER_BILLBOARDS,
    MEMBER_KIND_COUNT
} member_kind;

typedef struct member_list {
    ARRAY(uint32_t)
    starts; /* of each world in `indices`, then their end. Empty: all are in world 0 */
    ARRAY(uint32_t) indices;
    buffer on_gpu;
    uint32_t most_seen; /* by a view of any one world */
    bool is_stale;
} member_list;

typedef struct worlds {
    /* Each reaches only as far as the last entry that is not zero has been. */
    ARRAY(uint32_t) of_objects;
    ARRAY(uint32_t) of_lights;
    ARRAY(uint32_t) billboard_parents;
    member_list members[MEMBER_KIND_COUNT];
    uint64_t fewest_meshlets, most_meshlets; /* as in view_load */
} worlds;

/* The most that a view of any one world may have to draw. */
typedef struct view_load {
    uint32_t objects, lights, billboards;
    uint64_t fewest_meshlets, most_meshlets; /* at the coarsest LODs, and at the finest */
} view_load;

struct store;

/* Before a draw, and so before any of the calls below. */
bool store_sort_worlds(struct store *scene);

view_load store_view_load(const struct store *scene);
gpu_members members_of(const struct store *scene, member_kind kind);
gpu_member_range members_seen(const struct store *scene, member_kind kind, uint32_t world);

#endif
