#include "scene/resources/targets.h"

#include "packet/material_fields.h"
#include "scene/state.h"

#include <diorama/memory.h>

bool targets_init(target_store *targets) {
    *targets = (target_store){0};
    return true;
}

void targets_free(target_store *targets) {
    dio_free(targets->by_texture.items);
    dio_free(targets->textures.items);
}

bool targets_reserve(target_store *targets, size_t limit) {
    return ARRAY_EXTEND(&targets->by_texture, limit) &&
           ARRAY_RESERVE(&targets->textures, targets->textures.count + 1);
}

void target_add(target_store *targets, dio_texture texture) {
    stored_target *target = &targets->by_texture.items[texture.index];
    if (!target->now.index) targets->textures.items[targets->textures.count++] = texture.index;
    target->now = (dio_packet_target){texture.index, texture.generation};
}

void target_remove(target_store *targets, uint32_t texture) {
    if (is_target(targets, texture))
        targets->by_texture.items[texture].now = (dio_packet_target){texture};
}

/* Each of the next seven returns whether the thing shows a target. Given where the thing is seen,
 * it also adds that to where the target is. */

static bool texture_shows(dio_scene *scene, dio_texture texture, const object_visibility *where) {
    if (!is_target(&scene->targets, texture.index)) return false;
    dio_packet_target *target = &scene->targets.by_texture.items[texture.index].now;
    if (!where) return true;
    target->world = target->layers == 0 || target->world == where->world ? where->world : 0;
    target->layers |= where->layers ? where->layers : DIO_DEFAULT_LAYER;
    return true;
}

static bool shader_shows(dio_scene *scene, uint32_t shader, const object_visibility *where) {
    bool shows = false;
    for (size_t i = 0; shader && i < DIO_MAX_SHADER_TEXTURES; i++)
        shows |= texture_shows(scene, scene->shaders.items[shader].textures[i], where);
    return shows;
}

static bool sprite_shows(dio_scene *scene, uint32_t index, const object_visibility *where) {
    const dio_sprite_desc *sprite = &scene->sprites.items[index];
    bool shows = texture_shows(scene, sprite->texture, where);
    return shader_shows(scene, sprite->shader.index, where) || shows;
}

static bool own_maps_show(dio_scene *scene, uint32_t material, const object_visibility *where) {
    bool shows = shader_shows(scene, scene->materials.items[material].desc.shader.index, where);
    for (size_t i = 0; i < MATERIAL_TEXTURES; i++)
        shows |= texture_shows(scene, material_texture(&scene->materials.items[material].desc, i),
                               where);
    return shows;
}

static bool material_shows(dio_scene *scene, uint32_t material, const object_visibility *where) {
    const dio_material *layers = scene->materials.items[material].desc.layers;
    bool shows = own_maps_show(scene, material, where);
    for (size_t i = 0; i < LAYER_COUNT; i++)
        shows |= layers[i].index && own_maps_show(scene, layers[i].index, where);
    return shows;
}

static bool override_shows(dio_scene *scene, uint32_t index, const object_visibility *where) {
    bool shows = false;
    for (; index; index = scene->overrides.tree[index].parent) {
        shows |= texture_shows(scene, scene->overrides.items[index].texture, where);
        shows |= texture_shows(scene, scene->overrides.items[index].rim.noise_texture, where);
    }
    return shows;
}

static bool object_shows(dio_scene *scene, uint32_t index, const object_visibility *where) {
    object_store *objects = &scene->objects;
    if (!index_set_has(&objects->drawn, index)) return false;
    uint32_t material = objects->states[index].material;
    bool shows =
        scene->materials.items[material].shows_target && material_shows(scene, material, where);
    if (!index_set_has(&objects->overridden, index)) return shows;
    return override_shows(scene, object_inherited(objects, index).overrides, where) || shows;
}

static bool billboard_shows(dio_scene *scene, uint32_t index) {
    const stored_billboard *billboard = &scene->billboards.items[index];
    return billboard->sprite && !billboard->hidden && sprite_shows(scene, billboard->sprite, NULL);
}

/* Returns whether any has come to show a target. */
static bool mark_materials(dio_scene *scene, const index_set *indices) {
    bool gained = false;
    FOR_EACH_IN_BOTH(index, indices, &scene->materials.pool.ids.taken) {
        bool shows = material_shows(scene, index, NULL);
        gained |= shows && !scene->materials.items[index].shows_target;
        scene->materials.items[index].shows_target = shows;
    }
    return gained;
}

static bool has_changed_shader_with_target(dio_scene *scene) {
    FOR_EACH_IN(index, &scene->shaders.pool.ids.changed) {
        if (shader_shows(scene, index, NULL)) return true;
    }
    return false;
}

/* Only a material or an override that comes to show a target makes this look at unchanged objects.
 */
static void find_objects(dio_scene *scene) {
    object_store *objects = &scene->objects;
    const index_set *candidates[2] = {&objects->ids.changed};
    FOR_EACH_IN_BOTH(index, &scene->overrides.ids.changed, &scene->overrides.ids.taken) {
        if (override_shows(scene, index, NULL)) candidates[1] = &objects->overridden;
    }
    const pool *materials = &scene->materials.pool.ids;
    if (mark_materials(scene, has_changed_shader_with_target(scene) ? &materials->taken
                                                                    : &materials->changed)) {
        mark_materials(scene, &scene->materials.pool.ids.taken); /* it may be a layer of others */
        candidates[1] = &objects->drawn;
    }
    for (size_t i = 0; i < COUNT_OF(candidates) && candidates[i]; i++) {
        FOR_EACH_IN(index, candidates[i]) {
            if (object_shows(scene, index, NULL)) index_set_add(&objects->showing_targets, index);
        }
    }
}

static void find_billboards(dio_scene *scene) {
    billboard_store *billboards = &scene->billboards;
    const index_set *candidates =
        has_changed_shader_with_target(scene) ? &billboards->ids.taken : &billboards->ids.changed;
    FOR_EACH_IN_BOTH(index, &scene->sprites.pool.ids.changed, &scene->sprites.pool.ids.taken) {
        if (sprite_shows(scene, index, NULL)) candidates = &billboards->ids.taken;
    }
    FOR_EACH_IN_BOTH(index, candidates, &billboards->ids.taken) {
        if (billboard_shows(scene, index)) index_set_add(&billboards->showing_targets, index);
    }
}

static void add_sprite(dio_scene *scene, uint32_t sprite, uint32_t parent) {
    if (!object_is_shown(&scene->objects, parent)) return;
    object_visibility where = object_inherited(&scene->objects, parent).visibility;
    if (scene->sprites.items[sprite].layers) where.layers = scene->sprites.items[sprite].layers;
    sprite_shows(scene, sprite, &where);
}

static void add_decals_and_emitters(dio_scene *scene) {
    FOR_EACH_IN(index, &scene->decals.ids.taken) {
        const dio_decal_desc *decal = &scene->decals.items[index];
        object_visibility where = {0, decal->layers ? decal->layers : UINT32_MAX};
        texture_shows(scene, decal->texture, &where);
    }
    FOR_EACH_IN(index, &scene->emitters.ids.taken) {
        const dio_emitter_desc *emitter = &scene->emitters.items[index];
        add_sprite(scene, emitter->sprite.index, emitter->parent.index);
    }
}

static void add_to_screen(dio_scene *scene, uint32_t texture) {
    if (is_target(&scene->targets, texture))
        scene->targets.by_texture.items[texture].now.on_screen = true;
}

static void add_hud_and_effects(dio_scene *scene) {
    for (size_t i = 0; i < scene->hud.shown.count; i++)
        add_to_screen(scene, scene->hud.shown.items[i].record.texture);
    FOR_EACH_IN(index, &scene->shaders.pool.ids.taken) {
        const dio_packet_shader *shader = &scene->shaders.items[index];
        if (!(shader_stages(scene->programs.items[shader->program].code) & DIO_STAGE_EFFECT))
            continue;
        for (size_t i = 0; i < DIO_MAX_SHADER_TEXTURES; i++)
            add_to_screen(scene, shader->textures[i].index);
    }
}

static void find_where_seen(dio_scene *scene) {
    target_store *targets = &scene->targets;
    find_objects(scene);
    find_billboards(scene);
    for (size_t i = 0; i < targets->textures.count; i++) {
        dio_packet_target *target = &targets->by_texture.items[targets->textures.items[i]].now;
        target->world = target->layers = target->on_screen = 0;
    }
    add_decals_and_emitters(scene);
    add_hud_and_effects(scene);
    FOR_EACH_IN(index, &scene->objects.showing_targets) {
        bool drawn = index_set_has(&scene->objects.drawn, index);
        object_visibility where = object_inherited(&scene->objects, drawn ? index : 0).visibility;
        if (!object_shows(scene, index, &where))
            index_set_remove(&scene->objects.showing_targets, index);
    }
    FOR_EACH_IN(index, &scene->billboards.showing_targets) {
        if (billboard_shows(scene, index))
            add_sprite(scene, scene->billboards.items[index].sprite,
                       billboard_parent(&scene->billboards, index));
        else
            index_set_remove(&scene->billboards.showing_targets, index);
    }
}

static bool is_due(const stored_target *target, bool snapshot) {
    return snapshot ? target->now.generation != 0
                    : !same_bytes(&target->now, &target->sent, sizeof target->now);
}

/* The next commit must suit an engine that has seen this snapshot, even if it undoes the change. */
static void resend_changed(target_store *targets) {
    for (size_t i = 0; i < targets->textures.count; i++) {
        stored_target *target = &targets->by_texture.items[targets->textures.items[i]];
        if (is_due(target, false)) target->sent = (dio_packet_target){0};
    }
}

dio_section targets_write(dio_scene *scene, packet_writer *writer) {
    const target_store *targets = &scene->targets;
    if (targets->textures.count == 0) return (dio_section){0};
    find_where_seen(scene);
    size_t count = 0;
    for (size_t i = 0; i < targets->textures.count; i++)
        count += is_due(&targets->by_texture.items[targets->textures.items[i]], writer->snapshot);
    dio_section section = packet_section(writer, count, sizeof(dio_packet_target));
    for (size_t i = 0, written = 0; written < section.count; i++) {
        const stored_target *target = &targets->by_texture.items[targets->textures.items[i]];
        if (is_due(target, writer->snapshot))
            ((dio_packet_target *)packet_records(writer, section))[written++] = target->now;
    }
    if (writer->snapshot) resend_changed(&scene->targets);
    return section;
}

void targets_forget_changes(target_store *targets) {
    size_t kept = 0;
    for (size_t i = 0; i < targets->textures.count; i++) {
        stored_target *target = &targets->by_texture.items[targets->textures.items[i]];
        if (target->now.generation == 0)
            target->now = (dio_packet_target){0};
        else
            targets->textures.items[kept++] = target->now.index;
        target->sent = target->now;
    }
    targets->textures.count = kept;
}
