/* How objects are stored, for the files that work on them. */
#ifndef DIORAMA_SCENE_OBJECTS_OBJECTS_H
#define DIORAMA_SCENE_OBJECTS_OBJECTS_H

#include "scene/animation/rigs.h"
#include "scene/containers/tree.h"
#include "scene/objects/by_name.h"
#include "scene/objects/carried.h"

#include <diorama/camera.h>
#include <diorama/object.h>

/* Why an object is hidden. A model's node that is hidden for good counts as the program's. */
enum { HIDDEN_BY_PROGRAM = 1, HIDDEN_BY_CLIP = 2 };

/* All zero for a free index. */
typedef struct object_state {
    uint32_t mesh, material;
    uint32_t branch; /* zero until the object is first given a child */
    uint16_t socket; /* 1 + the joint that it follows, of its parent; or 0 */
    uint8_t hidden;  /* bits, each a reason */
    bool is_part;    /* of the same spawned model as its parent */
} object_state;

/* What most objects lack. The camera is a shared block. */
typedef struct object_extras {
    void *user;
    const dio_camera *camera;
    uint32_t first_carried[CARRIED_KINDS], first_billboard;
} object_extras;

/* What only the roots and parts of characters, and of models with variants, have. */
typedef struct object_role {
    uint32_t character, variants; /* of a root */
    uint32_t node;                /* 1 + the node that it was made from */
    binding bound;
    uint32_t pose; /* the character that deforms it, when last settled */
} object_role;

/* Which cameras see an object. Either is zero where it is left to the parent. */
typedef struct object_visibility {
    uint32_t world, layers;
} object_visibility;

/* What an object takes from its ancestors, or is itself. */
typedef struct inherited {
    uint32_t anchor;    /* the nearest that is on a socket, or 0 */
    uint32_t owner;     /* the nearest that is not a part */
    uint32_t overrides; /* those of the nearest that has any, or 0 */
    uint32_t socket_depth;
    object_visibility visibility;
} inherited;

/* What a parent remembers for its children. Branch 0 stands for the world. */
typedef struct branch {
    dio_affine anchor_from_object;
    inherited passed_on;
    bool shown;
    bool known;     /* the three above are up to date, as are those of every ancestor */
    uint32_t below; /* the way back down, while a path is being worked out */
} branch;

typedef struct branch_store {
    pool ids;
    branch *items;
    tree_node *known_tree; /* links the known branches only, so forgetting costs what knowing did */
    uint32_t known_count;
} branch_store;

typedef struct object_store {
    pool ids;
    dio_point *positions;
    dio_quat *rotations;
    dio_vec3 *scales;
    object_state *states;
    tree_node *tree;
    ARRAY(object_extras) extras; /* reaches only as far as it is needed */
    ARRAY(const char *) names;   /* likewise: shared blocks */
    object_names by_name;
    ARRAY(object_role) roles;              /* likewise */
    ARRAY(uint32_t) overrides;             /* likewise: each object's own, or 0 */
    ARRAY(object_visibility) visibilities; /* likewise */
    branch_store branches;
    size_t socket_count;

    index_set parents;  /* those with a branch */
    index_set children; /* those with a parent */
    index_set carriers; /* those that carry anything: see carried.h */

    /* Edits, which settling turns into the sets below. The first two reach descendants. */
    index_set moved;
    index_set toggled;   /* hidden, shown, or given another parent or override index */
    index_set unsettled; /* new, or given another mesh or other followers */
    index_set destroyed; /* though the index may be in use again */
    index_set fresh;     /* new, and simply to be drawn unless they are unsettled too */

    index_set drawn;
    index_set followed;        /* shown, and the parent of a billboard */
    index_set overridden;      /* drawn, with overrides */
    index_set showing_targets; /* drawn, and perhaps with a render target: see targets.c */
    index_set in_snapshot;     /* scratch */
    index_set deformed;        /* drawn, with a pose */

    /* Engines need to know where these are. The anchored follow a joint, and the placed do not. */
    index_set placed, anchored;
    index_set unsent_transforms, unsent_sockets;
    index_set unanchored; /* since the last commit */
} object_store;

static inline pose object_pose(const object_store *objects, uint32_t index) {
    return (pose){objects->positions[index], objects->rotations[index], objects->scales[index]};
}

static inline void object_store_pose(object_store *objects, uint32_t index, const pose *local) {
    objects->positions[index] = local->position;
    objects->rotations[index] = local->rotation;
    objects->scales[index] = local->scale;
}

static ALWAYS_INLINE void object_prefetch_pose(const object_store *objects, uint32_t index) {
    __builtin_prefetch(&objects->positions[index]);
    __builtin_prefetch(&objects->rotations[index]);
    __builtin_prefetch(&objects->scales[index]);
}

static inline branch *branch_of(const object_store *objects, uint32_t index) {
    return &objects->branches.items[objects->states[index].branch];
}

/* Writes the object's transform. Its parent's branch is known. */
static ALWAYS_INLINE void object_place(const object_store *objects, uint32_t index,
                                       dio_point *origin, dio_vec3 axes[3]) {
    axis_lanes own = axes_of_pose(objects->rotations[index], objects->scales[index]);
    if (index_set_has(&objects->children, index) && !objects->states[index].socket) {
        const branch *above = branch_of(objects, objects->tree[index].parent);
        place_under(&above->anchor_from_object, objects->positions[index], own, origin, axes);
    } else {
        *origin = objects->positions[index];
        store_axes(axes, own);
    }
}

static inline object_extras object_extras_of(const object_store *objects, uint32_t index) {
    return index < objects->extras.count ? objects->extras.items[index] : (object_extras){0};
}

static inline const char *object_name(const object_store *objects, uint32_t index) {
    return index < objects->names.count ? objects->names.items[index] : NULL;
}

static inline object_role object_role_of(const object_store *objects, uint32_t index) {
    return index < objects->roles.count ? objects->roles.items[index] : (object_role){0};
}

static inline uint32_t object_own_override(const object_store *objects, uint32_t index) {
    return index < objects->overrides.count ? objects->overrides.items[index] : 0;
}

static inline object_visibility object_own_visibility(const object_store *objects, uint32_t index) {
    return index < objects->visibilities.count ? objects->visibilities.items[index]
                                               : (object_visibility){0};
}

/* objects.c */

bool objects_init(object_store *objects);
void objects_free(object_store *objects);

/* The object's extras for writing, or null with an error recorded. */
object_extras *object_edit_extras(dio_scene *scene, uint32_t index);

/* The name is a shared block, whose user it takes over, or null. `names` reaches the index. */
void object_put_name(object_store *objects, uint32_t index, const char *name);
void object_set_material(dio_scene *scene, uint32_t index, uint32_t material);

/* lifetime.c */

/* What a batch of object_add calls will need. */
typedef struct object_needs {
    size_t objects, branches;
    bool extras, names, roles, visibilities;
} object_needs;

bool objects_reserve(const subject *about, object_needs needs);

/* Adds a checked and reserved object. The name of `desc` is a shared block, and its own position,
 * rotation and scale are ignored. */
dio_object object_add(dio_scene *scene, const dio_object_desc *desc, const pose *local);

/* hierarchy.c */

/* Gives a live object another parent, and a socket on that or none. */
bool object_rehang(dio_scene *scene, uint32_t index, uint32_t parent, uint16_t socket,
                   dio_keep keep);
void object_set_socket(object_store *objects, uint32_t index, uint16_t socket);

/* Gives or takes away one reason for being hidden. */
void object_hide(object_store *objects, uint32_t index, uint8_t reason, bool hidden);

/* Whether `count` sockets, one within another, may go under `parent`. */
bool check_socket_depth(const subject *about, uint32_t parent, uint32_t count);

/* What follows `at` among the parts of one model under `root`, or 0. */
uint32_t next_part(const object_store *objects, uint32_t root, uint32_t at);

/* Gives a root a parent, or none. The parent has a branch, or one is reserved. */
void object_attach(object_store *objects, uint32_t index, uint32_t parent);

/* How many branches it takes to give `parent` a child. */
size_t branches_needed(const object_store *objects, uint32_t parent);

/* array_checks.c */

/* The arrays of an array call. Any may be null, and is then not checked. */
typedef struct object_entries {
    size_t count;
    const dio_object *ids;
    dio_transform_arrays transforms;
    bool rising; /* the check finds whether the ids' indices do */
} object_entries;

bool check_entries(dio_scene *scene, object_entries *given);

/* For a call that has only transforms, which may be null. */
bool check_transforms(dio_scene *scene, size_t count, const dio_transform_arrays *transforms);

/* For a call that needs ids: that there are a scene and an array, and then that all are live. */
bool check_ids_given(dio_scene *scene, size_t count, const dio_object *ids);
bool check_objects(dio_scene *scene, size_t count, const dio_object *ids);

/* `shared`, with the parts that entry `i` of `transforms` (which may be null) gives. */
static inline pose pose_of_entry(pose shared, const dio_transform_arrays *transforms, size_t i) {
    if (!transforms) return shared;
    if (transforms->positions) shared.position = transforms->positions[i];
    if (transforms->rotations) shared.rotation = transforms->rotations[i];
    if (transforms->scales) shared.scale = transforms->scales[i];
    return shared;
}

/* transforms.c */

/* Sets a checked pose. */
void object_move(object_store *objects, uint32_t index, const pose *local);

/* inheritance.c */

bool branches_init(branch_store *branches);

/* The up-to-date branch of a parent, or of the world. It only reads if the branch is known. */
const branch *object_branch(object_store *objects, uint32_t index);

/* Brings the branches of the members' parents up to date. */
void objects_learn_parents(object_store *objects, const index_set *members);

/* To be called when the object's transform, or what it inherits, may have changed. */
void object_forget_world(object_store *objects, uint32_t index);

/* For these, index 0 is the world. */

/* Relative to the joint that the object's anchor follows or, with no anchor, to the world. */
dio_affine object_transform(object_store *objects, uint32_t index);
inherited object_inherited(object_store *objects, uint32_t index);

/* The character whose root or part it is, or 0. */
uint32_t object_character(object_store *objects, uint32_t index);
dio_affine object_world(dio_scene *scene, uint32_t index);
bool object_is_shown(object_store *objects, uint32_t index);

/* changes.c */

/* Works out what the edits so far mean for the next packet. It cannot fail. */
void objects_settle(dio_scene *scene);

/* To be called when the object's mesh or material has changed. */
void object_mark_look_changed(object_store *objects, uint32_t index);

/* To be called when the joints or targets that a mesh names have changed. */
void objects_rebind(object_store *objects, uint32_t mesh);
void objects_forget_changes(object_store *objects);

/* records.c */

dio_section objects_write(dio_scene *scene, packet_writer *writer);
dio_section transforms_write(dio_scene *scene, packet_writer *writer);
dio_section sockets_write(dio_scene *scene, packet_writer *writer);

/* camera.c */

bool check_camera(const subject *about, const dio_camera *camera);

#endif
