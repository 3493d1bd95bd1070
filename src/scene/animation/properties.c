#include "base/camera.h"
#include "scene/state.h"

#include <diorama/memory.h>

/* No run has more floats than the largest descriptor. */
enum { MOST_RUN_FLOATS = sizeof(animated_material) / sizeof(float) };

/* One character's run of slots at one time. */
typedef struct run_work {
    dio_scene *scene;
    uint32_t character;
    double time;
    slot_run run;
} run_work;

static dio_property property_of(slot_run run) {
    return run.begin->what.property;
}

static slot_state *states_of(const dio_scene *scene, uint32_t character) {
    const property_store *store = &scene->characters.properties;
    return character < store->states.count ? store->states.items[character] : NULL;
}

static slot_state *state_of(const dio_scene *scene, uint32_t character, slot_run run) {
    return &states_of(scene, character)[run.begin - character_rig(scene, character)->slots.items];
}

static dio_packet_weight *rests_of(const stored_rig *rig, const property_slot *slot) {
    return &rig->weights[rig->weight_count + slot->first];
}

/* Takes the rest values of a run from the descriptor that its members lie in. */
static void set_rests(stored_rig *rig, slot_run run, const void *desc) {
    for (const property_slot *slot = run.begin; slot < run.end; slot++)
        for (size_t i = 0; i < slot->what.width; i++)
            memcpy(&rests_of(rig, slot)[i].rest,
                   (const char *)desc + slot->what.offset + i * sizeof(float), sizeof(float));
}

/* Writes a run's members into their descriptor. A rest value is not clamped, as it may be a zero
 * that stands for "no limit". */
static void put_values(const stored_rig *rig, slot_run run, const float *values, void *desc) {
    for (const property_slot *slot = run.begin; slot < run.end; slot++) {
        for (size_t i = 0; i < slot->what.width; i++) {
            float value = values ? *values++ : rests_of(rig, slot)[i].rest;
            if (value != rests_of(rig, slot)[i].rest)
                value = fminf(fmaxf(value, slot->what.low), slot->what.high);
            memcpy((char *)desc + slot->what.offset + i * sizeof value, &value, sizeof value);
        }
    }
}

static void animate(const run_work *work, void *desc) {
    stored_character *self = &work->scene->characters.items[work->character];
    const stored_rig *rig = character_rig(work->scene, work->character);
    const property_slot *first = work->run.begin, *last = work->run.end - 1;
    weight_range range = {rig->weight_count + first->first,
                          last->first + (uint32_t)last->what.width - first->first};
    float values[MOST_RUN_FLOATS];
    tracks_blend_weights(&work->scene->rigs, self, range, work->time, values);
    put_values(rig, work->run, values, desc);
}

static animated_material material_at_rest(const dio_scene *scene, uint32_t index) {
    animated_material material = {.emissive_strength = 1};
    memcpy(&material.desc, &scene->materials.items[index].desc, sizeof material.desc);
    return material;
}

static void update_material(const run_work *work) {
    dio_scene *scene = work->scene;
    animated_material material = material_at_rest(scene, work->run.begin->owner);
    set_rests(character_rig(scene, work->character), work->run, &material);
    animate(work, &material);
    dio_rgb *glow = &material.desc.emissive;
    float strength = material.emissive_strength;
    *glow = (dio_rgb){fminf(glow->r * strength, FLT_MAX), fminf(glow->g * strength, FLT_MAX),
                      fminf(glow->b * strength, FLT_MAX)};
    material.desc.color.a = fminf(material.desc.color.a, 1);
    uint32_t copy = state_of(scene, work->character, work->run)->material;
    if (!same_bytes(&material.desc, &scene->materials.items[copy].desc, sizeof material.desc))
        material_replace(scene, copy, &material.desc);
}

static void update_light(const run_work *work) {
    dio_scene *scene = work->scene;
    dio_light id = state_of(scene, work->character, work->run)->light;
    if (!POOL_HAS(&scene->lights.ids, id)) return;
    dio_light_desc *stored = &scene->lights.items[id.index], light;
    memcpy(&light, stored, sizeof light);
    if (object_character(&scene->objects, light.parent.index) == work->character)
        animate(work, &light);
    else
        put_values(character_rig(scene, work->character), work->run, NULL, &light);
    light.inner_angle = fminf(light.inner_angle, light.outer_angle);
    if (same_bytes(&light, stored, sizeof light)) return;
    memcpy(stored, &light, sizeof light);
    index_set_add(&scene->lights.ids.changed, id.index);
}

/* Returns whether it has changed. Those of its ancestors are up to date. */
static bool update_visibility(const run_work *work) {
    float visible = 0;
    animate(work, &visible);
    uint32_t above = work->run.begin->above;
    bool hidden =
        visible < 0.5f || (above && states_of(work->scene, work->character)[above - 1].visibility ==
                                        VISIBILITY_HIDDEN);
    slot_state *state = state_of(work->scene, work->character, work->run);
    visibility before = state->visibility;
    state->visibility = hidden ? VISIBILITY_HIDDEN : VISIBILITY_SHOWN;
    return state->visibility != before;
}

static void show_parts(dio_scene *scene, uint32_t character) {
    object_store *objects = &scene->objects;
    const uint32_t *nearest = character_rig(scene, character)->slots.node_visibility;
    uint32_t root = scene->characters.items[character].root;
    for (uint32_t at = root; (at = next_part(objects, root, at));) {
        uint32_t slot = nearest[object_role_of(objects, at).node - 1];
        if (slot)
            object_hide(objects, at, HIDDEN_BY_CLIP,
                        states_of(scene, character)[slot - 1].visibility == VISIBILITY_HIDDEN);
    }
}

static void update_character(dio_scene *scene, uint32_t character, double time) {
    bool toggled = false;
    FOR_EACH_RUN(run, &character_rig(scene, character)->slots) {
        const run_work *work = &(run_work){scene, character, time, run};
        switch (property_of(run)) {
        case DIO_PROPERTY_VISIBLE: toggled |= update_visibility(work); break;
        case DIO_PROPERTY_MATERIAL: update_material(work); break;
        case DIO_PROPERTY_LIGHT: update_light(work); break;
        default: break; /* a camera is worked out when it is asked for */
        }
    }
    if (toggled) show_parts(scene, character);
    index_set_put(&scene->characters.properties.moving, character,
                  tracks_move_slots(&scene->rigs, &scene->characters.items[character]));
}

static void update_stale(dio_scene *scene, double time) {
    property_store *store = &scene->characters.properties;
    FOR_EACH_IN(character, &store->stale) update_character(scene, character, time);
    index_set_clear(&store->stale);
}

void properties_refresh(dio_scene *scene) {
    if (scene->characters.properties.states.count > 0) update_stale(scene, scene->time);
}

static bool any_source_changed(const material_store *materials) {
    FOR_EACH_IN(index, &materials->pool.ids.changed) {
        if (materials->items[index].animated) return true;
    }
    return false;
}

/* Changed characters may have been refreshed, but what waits in them starts only at `time`. */
void properties_settle(dio_scene *scene, double time) {
    property_store *store = &scene->characters.properties;
    if (store->states.count == 0) return;
    index_set_add_to(any_source_changed(&scene->materials) ? &store->animated : &store->moving,
                     &store->stale);
    index_set_add_common(&scene->characters.ids.changed, &store->animated, &store->stale);
    update_stale(scene, time);
}

/* The slots that a part's character has for `owner`. Empty if it has never played any. */
static run_work work_for_part(dio_scene *scene, uint32_t object, dio_property property,
                              uint32_t owner) {
    run_work work = {scene, .time = scene->time};
    if (!object_role_of(&scene->objects, object).node) return work;
    work.character = object_character(&scene->objects, object);
    if (states_of(scene, work.character))
        work.run = slots_of(&character_rig(scene, work.character)->slots, property, owner);
    return work;
}

uint32_t properties_material(dio_scene *scene, uint32_t object) {
    uint32_t material = scene->objects.states[object].material;
    run_work work = work_for_part(scene, object, DIO_PROPERTY_MATERIAL, material);
    return work.run.begin ? state_of(scene, work.character, work.run)->material : material;
}

static dio_camera with_default_fov(dio_camera camera) {
    camera.fov = (float)camera_fov(&camera);
    return camera;
}

dio_camera properties_camera(dio_scene *scene, uint32_t object, dio_camera camera) {
    uint32_t node = object_role_of(&scene->objects, object).node;
    run_work work = work_for_part(scene, object, DIO_PROPERTY_CAMERA, node - 1);
    if (!work.run.begin) return camera;
    camera = with_default_fov(camera);
    set_rests(character_rig(scene, work.character), work.run, &camera);
    animate(&work, &camera);
    if (camera.ortho_height == 0) camera.near_clip = fmaxf(camera.near_clip, 0);
    if (camera.far_clip <= camera.near_clip) camera.far_clip = 0;
    return camera;
}

static void adopt_material(dio_scene *scene, stored_rig *rig, slot_run run) {
    animated_material material = material_at_rest(scene, run.begin->owner);
    set_rests(rig, run, &material);
    resource_retain(&scene->materials.pool, run.begin->owner);
    scene->materials.items[run.begin->owner].animated = true;
}

static void adopt_node(stored_rig *rig, slot_run run, const dio_model_node *node) {
    if (property_of(run) == DIO_PROPERTY_VISIBLE) {
        rests_of(rig, run.begin)->rest = node->hidden ? 0 : 1;
    } else if (property_of(run) == DIO_PROPERTY_LIGHT) {
        dio_light_desc light = light_with_defaults(*node->light);
        set_rests(rig, run, &light);
    } else {
        dio_camera camera = with_default_fov(*node->camera);
        set_rests(rig, run, &camera);
    }
}

void properties_adopt(dio_scene *scene, stored_rig *rig, const dio_model_desc *model) {
    FOR_EACH_RUN(run, &rig->slots) {
        if (property_of(run) == DIO_PROPERTY_MATERIAL)
            adopt_material(scene, rig, run);
        else
            adopt_node(rig, run, &model->nodes[run.begin->owner]);
    }
}

void properties_disown(dio_scene *scene, const stored_rig *rig) {
    FOR_EACH_RUN(run, &rig->slots) {
        if (property_of(run) == DIO_PROPERTY_MATERIAL) material_release(scene, run.begin->owner);
    }
}

static size_t count_materials(const slot_list *slots) {
    size_t count = 0;
    FOR_EACH_RUN(run, slots) count += property_of(run) == DIO_PROPERTY_MATERIAL;
    return count;
}

/* A node's light is the first that its object carries. */
static void bind_part(dio_scene *scene, uint32_t character, uint32_t object) {
    object_store *objects = &scene->objects;
    uint32_t node = object_role_of(objects, object).node;
    uint32_t light = object_extras_of(objects, object).first_carried[CARRIED_LIGHT];
    slot_run run = work_for_part(scene, object, DIO_PROPERTY_LIGHT, node - 1).run;
    if (run.begin && light)
        state_of(scene, character, run)->light = POOL_ID(dio_light, &scene->lights.ids, light);
    if (properties_material(scene, object) != objects->states[object].material)
        object_mark_look_changed(objects, object);
}

bool properties_prepare(const subject *about, uint32_t character) {
    dio_scene *scene = about->scene;
    property_store *store = &scene->characters.properties;
    const slot_list *slots = &character_rig(scene, character)->slots;
    if (states_of(scene, character)) return true;
    if (!check_room(about, &scene->materials.pool.ids, count_materials(slots))) return false;
    if (!ARRAY_EXTEND(&store->states, character + 1) ||
        !(store->states.items[character] = dio_calloc(slots->count, sizeof(slot_state))))
        return REFUSE_MEMORY(about);
    FOR_EACH_RUN(run, slots) {
        if (property_of(run) == DIO_PROPERTY_MATERIAL)
            state_of(scene, character, run)->material = material_copy(scene, run.begin->owner);
    }
    uint32_t root = scene->characters.items[character].root;
    for (uint32_t at = root; at; at = next_part(&scene->objects, root, at))
        bind_part(scene, character, at);
    index_set_add(&store->animated, character);
    return true;
}

void properties_destroy(dio_scene *scene, uint32_t character) {
    property_store *store = &scene->characters.properties;
    if (!states_of(scene, character)) return;
    FOR_EACH_RUN(run, &character_rig(scene, character)->slots) {
        if (property_of(run) == DIO_PROPERTY_MATERIAL)
            material_release(scene, state_of(scene, character, run)->material);
    }
    dio_free(store->states.items[character]);
    store->states.items[character] = NULL;
    index_set_remove(&store->animated, character);
    index_set_remove(&store->stale, character);
    index_set_remove(&store->moving, character);
}

void properties_leave(dio_scene *scene, uint32_t object) {
    object_store *objects = &scene->objects;
    uint32_t character = object_character(objects, object);
    if (character_rig(scene, character)->slots.count == 0) return;
    character_mark_changed(&scene->characters, character);
    for (uint32_t at = object; at; at = next_part(objects, object, at)) {
        object_hide(objects, at, HIDDEN_BY_CLIP, false);
        object_mark_look_changed(objects, at);
    }
}

void properties_free(property_store *store) {
    for (size_t i = 0; i < store->states.count; i++) dio_free(store->states.items[i]);
    dio_free((void *)store->states.items);
}
