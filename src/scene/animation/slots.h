/* A rig has a slot for each property that the scene animates for it: a node's visibility, or one
 * member of a material, light or camera. Slots' floats follow the morph weights in the rig's
 * `weights`, in its clips' curves and in its tracks' arrays, so they fade and mix as those do. */
#ifndef DIORAMA_SCENE_ANIMATION_SLOTS_H
#define DIORAMA_SCENE_ANIMATION_SLOTS_H

#include "scene/animation/animatable.h"

typedef struct property_slot {
    animatable what;
    uint32_t owner; /* a material's index, or a node's position */
    uint32_t first; /* of its floats, among those of all slots */
    uint32_t above; /* for visibility: 1 + the slot of the nearest ancestor that has one, or 0 */
} property_slot;

/* All zero for a rig that animates only joints and morph weights. */
typedef struct slot_list {
    property_slot *items; /* in order of property, then of owner */
    uint32_t count, float_count;
    uint32_t *node_visibility; /* for each node, as `above` but counting itself. May be null */
} slot_list;

/* The slots of one material, light, camera or visibility. Empty if it has none. */
typedef struct slot_run {
    const property_slot *begin, *end;
} slot_run;

/* Gives a slot to whatever a checked model's clips animate. False when memory runs out. */
bool slots_create(const dio_model_desc *desc, slot_list *out);
void slots_free(slot_list *slots);

slot_run slots_of(const slot_list *slots, dio_property property, uint32_t owner);

/* Null if what the checked channel animates has no slot. */
const property_slot *slot_of_channel(const slot_list *slots, const dio_channel *channel);

/* The run that starts at `begin`, which may be the end of the list. */
slot_run slot_run_at(const slot_list *slots, const property_slot *begin);

#define FOR_EACH_RUN(run, slots)                                                                   \
    for (slot_run(run) = slot_run_at(slots, (slots)->items); (run).begin != (run).end;             \
         (run) = slot_run_at(slots, (run).end))

#endif
