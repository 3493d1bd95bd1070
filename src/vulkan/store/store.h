/* The engine's copy of the scene, on the GPU, kept in step by packets. */
#ifndef DIORAMA_VULKAN_STORE_STORE_H
#define DIORAMA_VULKAN_STORE_STORE_H

#include "animation/pose.h"
#include "base/trash.h"
#include "panorama/prefilter.h"
#include "vulkan/store/effects.h"
#include "vulkan/store/formats.h"
#include "vulkan/store/table.h"
#include "vulkan/store/textures.h"
#include "vulkan/store/uploads.h"
#include "vulkan/store/worlds.h"

#include <diorama/engine.h>
#include <diorama/packet.h>

/* What has been found out about a mesh: see edges.c. */
enum { SURVEY_SOLID = 1, SURVEY_EDGES = 2 };

typedef struct stored_mesh {
    struct mesh_geometry *geometry;
    gpu_mesh record;   /* the geometry's, with what is the mesh's own */
    uint64_t held_by;  /* the upload that it is hidden until, or zero */
    gpu_level *raised; /* optional: its levels and then its groups, with errors for close layers */
    buffer raised_copy;
    uint32_t users, surveyed;
    uint32_t fewest_meshlets, most_meshlets; /* in the range of any one level */
} stored_mesh;

/* Arrays that both the CPU and the GPU read, and the palettes that are baked from them. */
typedef struct kept_data {
    char *bytes;
    buffer copy, palettes;
    size_t baked_bytes; /* of a clip's palettes */
} kept_data;

typedef struct stored_rig {
    kept_data data;
    rig_view view;
    gpu_rig record;
} stored_rig;

typedef struct stored_clip {
    kept_data data;
    clip_view view;
    gpu_clip record;
    uint32_t rig;
    bool changed;
} stored_clip;

typedef struct stored_pose {
    buffer tracks;  /* only if it mixes */
    uint32_t words; /* of scratch, to work it out; zero at rest */
} stored_pose;

/* The GPU has no room for a billboard's generation, so picks look it up here. */
typedef struct billboard_generation_record {
    uint32_t generation;
    uint32_t since; /* a version of the store */
} billboard_generation_record;

typedef enum shadow_kind { SHADOW_NONE, SHADOW_CUBE, SHADOW_CLIPMAP, SHADOW_KINDS } shadow_kind;

typedef struct environment {
    image panorama, prefiltered;
    buffer irradiance;
    panorama_light light;
    uint64_t arriving; /* the upload that is to replace those, or zero */
    buffer dfg;        /* see store/dfg.c */
} environment;

/* X(NAME, the type of its records) */
#define STORE_TABLES(X)                                                                            \
    X(TRANSFORMS, gpu_transform)                                                                   \
    X(OBJECTS, gpu_object)                                                                         \
    X(MESHES, gpu_mesh)                                                                            \
    X(MATERIALS, gpu_material)                                                                     \
    X(OVERRIDES, gpu_override)                                                                     \
    X(RIGS, gpu_rig)                                                                               \
    X(CLIPS, gpu_clip)                                                                             \
    X(POSES, gpu_pose)                                                                             \
    X(LIGHTS, gpu_light)                                                                           \
    X(SPRITES, gpu_sprite)                                                                         \
    X(BILLBOARDS, gpu_billboard)                                                                   \
    X(BILLBOARD_EXTRAS, gpu_billboard_extra)                                                       \
    X(PERSISTENT_SHAPES, gpu_shape)                                                                \
    X(FRAME_SHAPES, gpu_shape)                                                                     \
    X(SHADERS, gpu_shader)                                                                         \
    X(DECALS, gpu_decal)                                                                           \
    X(EMITTERS, gpu_emitter)                                                                       \
    X(HUD_ITEMS, gpu_hud_item)

/* The functions that take a packet in, in the order that they run. */
#define STORE_STEPS(X)                                                                             \
    X(store_worlds)                                                                                \
    X(store_textures)                                                                              \
    X(store_meshes)                                                                                \
    X(store_mesh_overlaps)                                                                         \
    X(store_shaders)                                                                               \
    X(store_materials)                                                                             \
    X(store_overrides)                                                                             \
    X(store_rigs)                                                                                  \
    X(store_poses)                                                                                 \
    X(store_objects)                                                                               \
    X(store_overlaps)                                                                              \
    X(store_environment)                                                                           \
    X(store_lights)                                                                                \
    X(store_sprites)                                                                               \
    X(store_billboards)                                                                            \
    X(store_shapes)                                                                                \
    X(store_decals)                                                                                \
    X(store_emitters)                                                                              \
    X(store_hud)                                                                                   \
    X(store_end_uploads)

#define NAME_TABLE(NAME, type) TABLE_##NAME,
typedef enum table_name { STORE_TABLES(NAME_TABLE) TABLE_COUNT } table_name;

typedef struct store {
    pipelines *shaders;
    table tables[TABLE_COUNT];
    upload_queue uploads;
    trash freed;
    uint64_t round; /* counts the frames that have had a budget */
    stored_textures textures;
    ARRAY(stored_mesh) meshes;
    hash_table geometries; /* by content */
    uint32_t surveyed;     /* of every mesh */
    struct late_lods *late;
    bool is_running; /* the last views drawn would rather not wait for LODs */
    ARRAY(stored_rig) rigs;
    ARRAY(stored_clip) clips;
    ARRAY(uint32_t) changed_clips;
    ARRAY(stored_pose) poses;
    ARRAY(uint32_t) object_meshes;
    ARRAY(billboard_generation_record) billboard_generations;
    ARRAY(shadow_kind) light_shadows;
    ARRAY(dio_packet_light) held_lights;    /* by index: those that wait for a mesh, else zero */
    uint32_t shadowed_lights[SHADOW_KINDS]; /* but for SHADOW_NONE, how many there are */
    ARRAY(library_program) programs;
    ARRAY(dio_packet_shader) user_shaders;
    shader_library *library; /* of those programs; null before there has been any */
    bool has_moving_shaders; /* that read the time */
    stored_decals decals;
    stored_particles particles;
    worlds worlds;
    struct overlap_search *overlaps; /* see overlaps/overlaps.h */
    buffer overlapping_objects;
    uint32_t overlapping_words;
    bool has_overlaps;
    VkSampler samplers[SAMPLER_DESCRIPTORS];
    feature_set kept_features; /* of things that come and go too fast for pipelines to follow */
    environment sky;
    dio_daylight daylight;
    dio_fog fog;
    double time;

    uint32_t version; /* rises with every packet that changes a table */
    uint32_t texture_version;
    uint32_t changes; /* rises with every packet that may change a picture */
    uint32_t geometry_changes, light_changes; /* those of them that indirect light depends on */

    ARRAY(feature_set) features[TABLE_COUNT]; /* that each record needs, for the tables that say */
    uint32_t feature_users[64];               /* by bit of the FEATURE_ flags */
    bool has_sockets;
    size_t baked_bytes; /* of all clips */
    uint32_t objects_shown;
    uint64_t fewest_meshlets, most_meshlets; /* that all objects together can ask for */
    uint64_t mixed_words, unmixed_words;     /* of scratch, to work out every pose */
} store;

/* On failure, store_close frees what was made. */
bool store_open(store *scene, pipelines *shaders, const dio_vulkan_desc *desc);
void store_close(store *scene);

bool store_apply(store *scene, const dio_packet *packet);

/* Spends a frame's budget on uploads and on mipmaps that come and go. See also uploads_advance.
 * After a failure of these three, the engine has no scene. */
bool store_stream(store *scene, bool may_show);
bool store_finish_streaming(store *scene);

/* See residency_settle. */
bool store_settle_textures(store *scene);

/* After a draw that may read textures otherwise than the last did. */
static inline void store_expect_feedback(store *scene) {
    residency *own = &scene->textures.memory;
    own->rounds_to_settle = own->evicted_bytes > 0 ? ROUNDS_TO_SETTLE : 0;
}

/* Whether more frames would bring more. */
bool store_is_streaming(const store *scene);

/* Brings up to date what only draws need, and what only those of such a view do. */
bool store_prepare_to_draw(store *scene, const dio_view_desc *desc);

static inline bool view_has_edges(const dio_view_desc *desc) {
    return desc->edges.kind != DIO_EDGES_NONE || desc->mode == DIO_MODE_DRAWING;
}

/* Replaces transforms between packets, with changes as for table_update_from. */
bool store_move_objects(store *scene, const buffer *changes, size_t count);

/* Null for an id that is null or stale. */
const shader_header *store_shader_code(const store *scene, dio_shader id);

/* Searches what has moved for close layers at once, rather than when it comes to rest. */
bool store_settle_overlaps(store *scene);

/* The FEATURE_ flags that the scene needs. */
feature_set store_features(const store *scene);

gpu_sky sky_values(const store *scene, const dio_view_desc *desc);

/* Gives a render target images of this size for a view to fill. Null on failure. */
const stored_texture *store_fit_target(store *scene, uint32_t index, uint32_t width,
                                       uint32_t height, bool has_alpha);

/* The rest is for the files of this folder. */
#define DECLARE_STEP(name) bool name(store *scene, const dio_packet *packet);
STORE_STEPS(DECLARE_STEP)

bool store_describe_textures(store *scene);
bool store_held_lights(store *scene);
void store_release_geometry(store *scene, struct mesh_geometry *shared);

/* Takes in a search for close layers that ran in the background, if it has ended or with `wait`. */
bool store_collect_overlaps(store *scene, bool wait);
bool store_is_searching(const store *scene);

/* Forgets a scene that cannot be drawn, so that the engine needs a snapshot. Returns false. */
bool store_abandon(store *scene);
bool store_mesh_records(store *scene, const uint32_t *indices, size_t count);
bool store_bake_clip(store *scene, uint32_t index);
bool store_changed_clips(store *scene);
bool store_dfg(store *scene);
void store_forget(store *scene);
void store_forget_textures(store *scene);
void store_forget_environment(store *scene);
void store_forget_overlaps(store *scene);
void store_forget_meshes(store *scene);
void store_forget_rigs(store *scene);
void store_forget_poses(store *scene);
void store_forget_worlds(store *scene);
void store_forget_shaders(store *scene);
void store_forget_decals(store *scene);
void store_forget_emitters(store *scene);
bool store_step_particles(store *scene);
bool store_survey_meshes(store *scene, const dio_view_desc *desc);

/* From the space of a thing whose +Z is along `direction`, with its top toward +Y before it rolls.
 */
gpu_transform place_carried(const dio_packet_carrier *carrier, dio_point position,
                            dio_vec3 direction, float roll, dio_vec3 scale);

/* Sets which features a record needs from now on. */
bool store_set_features(store *scene, table_name name, uint32_t index, feature_set features);

/* Makes the sampler if need be. Its descriptor is sampler_number(sampler). */
bool store_sampler(store *scene, dio_sampler sampler);
uint32_t sampler_number(dio_sampler sampler);

#define CLAMPING_SAMPLER ((dio_sampler){DIO_WRAP_CLAMP, DIO_WRAP_CLAMP})
#define PANORAMA_SAMPLER ((dio_sampler){.wrap_v = DIO_WRAP_CLAMP})

/* The context of a record_writer that needs the store too. */
typedef struct store_changes {
    const store *scene;
    const void *changes;
} store_changes;

typedef struct data_part {
    const void *data;
    size_t size;
} data_part;

/* Lays parts end to end at multiples of 16, into `joined` unless it is null. Returns their size. */
size_t join_parts(const data_part *parts, size_t count, char *joined, size_t *offsets);

static inline const device *store_gpu(const store *scene) {
    return scene->shaders->work->gpu;
}

static inline size_t store_shape_limit(const store *scene) {
    return scene->tables[TABLE_PERSISTENT_SHAPES].limit + scene->tables[TABLE_FRAME_SHAPES].limit;
}

/* The descriptor of a texture's image: `covers` if its alpha is to count as coverage. Those of
 * texture 0, which is none, serve the environment. */
static inline uint32_t image_number(uint32_t texture, bool covers) {
    return FORM_COUNT * texture + covers;
}

/* The most that the objects of meshes which wait for their upload will ask for. */
uint64_t store_hidden_meshlets(const store *scene);

/* late_lods.c. The first takes a mesh whose geometry is provisional. */
bool store_expect_lods(store *scene, uint32_t mesh);
bool store_advance_lods(store *scene, bool waits);
bool store_has_late_lods(const store *scene);
void store_forget_late_lods(store *scene);

/* Adds `change` users of the mesh to the store's totals. */
static inline void store_count_meshlets(store *scene, const stored_mesh *mesh, int64_t change) {
    scene->fewest_meshlets += change * mesh->fewest_meshlets;
    scene->most_meshlets += change * mesh->most_meshlets;
}

#endif
