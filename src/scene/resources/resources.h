/* Meshes, textures and materials: the things that others use. Each counts its users, of which its
 * own id is one, and keeps its index and its contents until the last has gone. */
#ifndef DIORAMA_SCENE_RESOURCES_RESOURCES_H
#define DIORAMA_SCENE_RESOURCES_RESOURCES_H

#include "scene/resources/deformation.h"

#include <diorama/terrain.h>

typedef struct resource_pool {
    pool ids;
    uint32_t *users;
} resource_pool;

/* `items` is the store's array. */
bool resource_pool_init(resource_pool *resources, const char *kind, uint32_t most,
                        pool_column items);

/* A reserved index, marked as changed, whose one user is its id. */
uint32_t resource_take(resource_pool *resources);

/* Index 0 is allowed, and is not counted. */
static inline void resource_retain(resource_pool *resources, uint32_t index) {
    if (index) resources->users[index]++;
}

/* A quick release, which does nothing and returns false for the last user. */
static inline bool resource_leave_to_others(resource_pool *resources, uint32_t index) {
    return !index || (resources->users[index] > 1 && resources->users[index]--);
}

/* True if that was the last user, in which case the caller frees the contents. */
bool resource_release(resource_pool *resources, uint32_t index);

struct stored_mesh {
    dio_mesh_desc desc;       /* its arrays point into `block`, and its name is shared */
    dio_terrain_desc terrain; /* if it has heights, they are the block, and `desc` has no arrays */
    const char *block;        /* a blob, laid out as in a packet */
    uint64_t content;         /* as in a packet, */
    const void *lods;         /* and this, which is a blob */
    bool is_borrowed;         /* by packets, which copy the others */
    dio_bounds bounds;
    bool bounds_known;
    deformation deforms;
};

typedef struct mesh_store {
    resource_pool pool;
    stored_mesh *items;
} mesh_store;

bool meshes_init(mesh_store *meshes);
void meshes_free(mesh_store *meshes);
void mesh_release(dio_scene *scene, uint32_t index);
dio_section meshes_write(dio_scene *scene, packet_writer *writer);

/* Checks a descriptor, and copies it into a mesh that has only its name so far. Whatever the mesh
 * replaces is still whole, so the descriptor may point into that. */
typedef bool mesh_builder(const subject *about, const void *desc, stored_mesh *mesh);

/* The subject has the mesh's name, if it is given one, and the scene, which may be null. */
dio_mesh mesh_create(subject about, mesh_builder *build, const void *desc);
bool mesh_update(subject about, dio_mesh mesh, mesh_builder *build, const void *desc);

/* mesh_sharing.c. Makes the mesh use the process's one copy of its arrays, and gives it a
 * `content`. Any thread may do so. */
void mesh_intern(stored_mesh *mesh);

/* Of an interned mesh's arrays and counts. Zero if it could not be interned. */
uint64_t mesh_hash(const stored_mesh *mesh);

/* A new mesh with the arrays of one in any scene, which is only read. */
dio_mesh mesh_share(dio_scene *scene, const stored_mesh *source);

dio_bounds terrain_bounds(const dio_terrain_desc *terrain);

/* The box around the vertices that are drawn. Empty for index 0. */
const dio_bounds *mesh_bounds(dio_scene *scene, uint32_t index);

/* Fills in a normal for each vertex of a triangle mesh. False when memory runs out. */
bool mesh_smooth_normals(const dio_mesh_desc *desc, dio_vec3 *normals);

typedef struct stored_texture {
    dio_texture_desc
        desc;      /* its pixels are a blob, but for a page of letters; its name is shared */
    uint32_t uses; /* these three are as in a packet */
    uint64_t content;
    const void *prepared; /* a blob. With one, packets borrow the texture */
} stored_texture;

typedef struct texture_store {
    resource_pool pool;
    stored_texture *items;
} texture_store;

bool textures_init(texture_store *textures);
void textures_free(texture_store *textures);

/* `uses` are dio_texture_use flags. Index 0 is allowed. */
void texture_retain(dio_scene *scene, uint32_t index, uint32_t uses);
void texture_release(dio_scene *scene, uint32_t index);

/* As mesh_share. */
dio_texture texture_share(dio_scene *scene, const stored_texture *source);
dio_section textures_write(dio_scene *scene, packet_writer *writer);

typedef struct stored_material {
    dio_material_desc desc; /* with defaults filled in */
    uint32_t layer_uses;    /* how often it is a layer of others */
    bool shows_target;      /* as of the last packet, while there are any */
    bool animated;          /* characters may have their own copies of it */
} stored_material;

typedef struct material_store {
    resource_pool pool;
    stored_material *items; /* the first is for objects that have none */
} material_store;

bool materials_init(material_store *materials);
void materials_free(material_store *materials);
void material_release(dio_scene *scene, uint32_t index);
dio_section materials_write(dio_scene *scene, packet_writer *writer);

/* A reserved copy that has no id, and whose one user is the caller. */
uint32_t material_copy(dio_scene *scene, uint32_t source);

/* The descriptor is checked and filled in. */
void material_replace(dio_scene *scene, uint32_t index, const dio_material_desc *desc);

/* Destroys those of the material's textures whose ids are still live. */
void material_destroy_textures(dio_scene *scene, uint32_t index);

#endif
