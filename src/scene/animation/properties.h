/* Playing the channels of visibility, materials, lights and cameras. The scene works them out for
 * each character that has played such a clip, and engines get ordinary records.
 *
 * An object keeps naming the model's material. Its record names the character's own copy of that,
 * which has no id. */
#ifndef DIORAMA_SCENE_ANIMATION_PROPERTIES_H
#define DIORAMA_SCENE_ANIMATION_PROPERTIES_H

#include "scene/animation/rigs.h"

typedef enum visibility { VISIBILITY_UNKNOWN, VISIBILITY_SHOWN, VISIBILITY_HIDDEN } visibility;

/* What one character keeps for the first slot of a run. */
typedef union slot_state {
    uint32_t material; /* its own copy */
    dio_light light;
    visibility visibility; /* with that of its ancestors */
} slot_state;

/* It is indexed by character, and the characters' pool grows the sets. */
typedef struct property_store {
    ARRAY(slot_state *) states; /* an entry for each slot. Reaches only as far as it is needed */
    index_set animated;         /* those that have states */
    index_set stale;            /* changed since they were last worked out */
    index_set moving;           /* whose values change with time */
} property_store;

void properties_free(property_store *store);

/* Sets the rest values of a new rig's slots, and makes it a user of their materials. */
void properties_adopt(dio_scene *scene, stored_rig *rig, const dio_model_desc *model);
void properties_disown(dio_scene *scene, const stored_rig *rig);

/* Readies a character to play a clip that has such channels. */
bool properties_prepare(const subject *about, uint32_t character);
void properties_destroy(dio_scene *scene, uint32_t character);

/* To be called before a part, with the parts under it, leaves its model. */
void properties_leave(dio_scene *scene, uint32_t object);

/* Brings what calls have changed up to date at the scene's time, for a query. */
void properties_refresh(dio_scene *scene);

/* Brings everything up to date at `time`, for a packet. It cannot fail. */
void properties_settle(dio_scene *scene, double time);

/* The material that engines are to draw a settled object with. */
uint32_t properties_material(dio_scene *scene, uint32_t object);

/* The camera that an object carries, as clips have it at the scene's time. */
dio_camera properties_camera(dio_scene *scene, uint32_t object, dio_camera camera);

#endif
