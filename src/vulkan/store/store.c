#include "vulkan/store/store.h"

#include <diorama/memory.h>

#define EMPTY_TABLE(NAME, type) [TABLE_##NAME] = {sizeof(type)},
#define LIST_STEP(name) name,

/* With the frame's other data, it fits in one submission's staging buffer. */
enum { USUAL_UPLOAD_BUDGET = STAGING_SIZE * 3 / 4 };

bool store_open(store *scene, pipelines *shaders, const dio_vulkan_desc *desc) {
    *scene =
        (store){.shaders = shaders,
                .tables = {STORE_TABLES(EMPTY_TABLE)},
                .uploads.budget = desc->upload_budget ? desc->upload_budget : USUAL_UPLOAD_BUDGET,
                .textures.memory.budget = desc->memory_budget};
    return store_dfg(scene);
}

/* Samplers outlive the scene's contents. */
void store_forget(store *scene) {
    queue *work = scene->shaders->work;
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        table_clear(&scene->tables[i], work);
        scene->features[i].count = 0;
    }
    uploads_forget(scene);
    store_forget_textures(scene);
    store_forget_environment(scene);
    store_forget_overlaps(scene);
    store_forget_late_lods(scene);
    store_forget_meshes(scene);
    store_forget_rigs(scene);
    store_forget_poses(scene);
    store_forget_worlds(scene);
    store_forget_shaders(scene);
    store_forget_decals(scene);
    store_forget_emitters(scene);
    scene->object_meshes.count = scene->billboard_generations.count = scene->light_shadows.count =
        0;
    scene->held_lights.count = 0;
    memset(scene->shadowed_lights, 0, sizeof scene->shadowed_lights);
    memset(scene->feature_users, 0, sizeof scene->feature_users);
    scene->has_sockets = false;
    scene->kept_features = NO_FEATURES;
    scene->objects_shown = 0;
    scene->fewest_meshlets = scene->most_meshlets = 0;
}

void store_close(store *scene) {
    if (!scene->shaders) return;
    store_forget(scene);
    trash_close(&scene->freed);
    queue_retire(scene->shaders->work, &scene->sky.dfg);
    queue_retire(scene->shaders->work, &scene->textures.memory.feedback);
    queue_retire(scene->shaders->work, &scene->textures.memory.feedback_copy);
    for (size_t i = 0; i < SAMPLER_DESCRIPTORS; i++)
        vkDestroySampler(store_gpu(scene)->handle, scene->samplers[i], NULL);
    void *arrays[] = {scene->textures.all.items,  scene->meshes.items,
                      scene->rigs.items,          scene->clips.items,
                      scene->changed_clips.items, scene->poses.items,
                      scene->object_meshes.items, scene->billboard_generations.items,
                      scene->light_shadows.items, scene->held_lights.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) dio_free(arrays[i]);
    for (size_t i = 0; i < TABLE_COUNT; i++) dio_free(scene->features[i].items);
}

static bool changes_geometry(const store *scene, const dio_packet *packet) {
    uint64_t records = packet->objects.count + packet->transforms.count + packet->sockets.count +
                       packet->meshes.count + packet->materials.count + packet->overrides.count +
                       packet->textures.count + packet->rigs.count + packet->clips.count +
                       packet->poses.count + packet->shaders.count + packet->programs.count;
    bool is_posed_anew = scene->tables[TABLE_POSES].limit > 0 && packet->time != scene->time;
    return records > 0 || is_posed_anew || packet->base == 0;
}

static void take_header(store *scene, const dio_packet *packet) {
    bool moves_with_time =
        scene->tables[TABLE_POSES].limit > 0 ||
        store_features(scene) & (FEATURE_BILLBOARDS | FEATURE_EFFECTS | FEATURE_DECALS) ||
        scene->has_moving_shaders;
    dio_fog fog = packet->fog, old = scene->fog;
    bool same_fog = fog.density == old.density && fog.falloff == old.falloff &&
                    fog.base_height == old.base_height &&
                    same_bytes(&fog.color, &old.color, sizeof fog.color);
    bool same_daylight = same_bytes(&packet->daylight, &scene->daylight, sizeof scene->daylight);
    scene->changes += packet->version != packet->base ||
                      (moves_with_time && packet->time != scene->time) || !same_fog ||
                      !same_daylight;
    scene->geometry_changes += changes_geometry(scene, packet);
    scene->light_changes += packet->lights.count + packet->environments.count > 0 || !same_daylight;
    scene->daylight = packet->daylight;
    scene->fog = fog;
    scene->time = packet->time;
}

bool store_apply(store *scene, const dio_packet *packet) {
    static bool (*const steps[])(store *, const dio_packet *) = {STORE_STEPS(LIST_STEP)};
    trash_empty(&scene->freed);
    take_header(scene, packet);
    if (packet->version == packet->base) return store_overlaps(scene, packet);
    scene->version++;
    if (packet->base == 0) store_forget(scene);
    queue_barrier(scene->shaders->work);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i](scene, packet)) continue;
        /* Half a packet may refer to things that are absent, and must never be drawn. */
        store_forget(scene);
        return false;
    }
    return true;
}

bool store_abandon(store *scene) {
    store_forget(scene);
    dio_engine_leave_scene(store_gpu(scene)->engine);
    return false;
}

/* The frames that take in a large asset have enough to do, and then the memory of what it replaces
 * goes back, a block a frame. */
static bool uploads_rest(store *scene) {
    enum { LEAST_FRAMES = 4, MOST_FRAMES = 24 };
    upload_queue *uploads = &scene->uploads;
    uint32_t frames = scene->shaders->work->unused.count > 0 ? MOST_FRAMES : LEAST_FRAMES;
    bool rests = uploads->frames_rested < frames && uploads->bytes_left > uploads->budget;
    uploads->frames_rested = rests ? uploads->frames_rested + 1 : MOST_FRAMES;
    return rests;
}

/* Indirect light hears of what has been shown a frame after shadows do, which spreads the work. */
static void update_indirect_light(store *scene) {
    if (!scene->uploads.has_shown) return;
    scene->uploads.has_shown = false;
    scene->changes++, scene->geometry_changes++, scene->light_changes++;
}

bool store_stream(store *scene, bool may_show) {
    scene->round++;
    trash_empty(&scene->freed);
    update_indirect_light(scene);
    return (uploads_advance(scene, uploads_rest(scene) ? 0 : scene->uploads.budget, may_show) &&
            store_advance_lods(scene, false) && store_collect_overlaps(scene, false) &&
            residency_advance(scene)) ||
           store_abandon(scene);
}

bool store_finish_streaming(store *scene) {
    bool finished = uploads_advance(scene, SIZE_MAX, true) && store_advance_lods(scene, true) &&
                    store_collect_overlaps(scene, true);
    update_indirect_light(scene);
    return finished || store_abandon(scene);
}

bool store_settle_textures(store *scene) {
    return residency_settle(scene) || store_abandon(scene);
}

bool store_is_streaming(const store *scene) {
    return scene->uploads.jobs.count > 0 || scene->uploads.has_shown || store_is_searching(scene) ||
           store_has_late_lods(scene) || scene->textures.memory.rounds_to_settle > 0;
}

bool store_prepare_to_draw(store *scene, const dio_view_desc *desc) {
    return store_sort_worlds(scene) && store_step_particles(scene) &&
           store_survey_meshes(scene, desc);
}

bool store_set_features(store *scene, table_name name, uint32_t index, feature_set features) {
    if (index >= scene->features[name].count && !ARRAY_EXTEND(&scene->features[name], index + 1))
        return device_out_of_memory(store_gpu(scene));
    for (feature_set changed = scene->features[name].items[index] ^ features; changed;
         changed &= changed - 1)
        scene->feature_users[__builtin_ctzll(changed)] += features & changed & -changed ? 1 : -1;
    scene->features[name].items[index] = features;
    return true;
}

feature_set store_features(const store *scene) {
    const table *tables = scene->tables;
    feature_set features =
        flag_if(tables[TABLE_LIGHTS].limit > 0, FEATURE_LIGHTS) |
        flag_if(tables[TABLE_BILLBOARDS].limit > 0, FEATURE_BILLBOARDS) | scene->kept_features |
        flag_if(tables[TABLE_HUD_ITEMS].limit > 0, FEATURE_HUD) |
        flag_if(store_shape_limit(scene) > 0, FEATURE_SHAPES) |
        flag_if(scene->textures.memory.feedback.size > 0, FEATURE_TEXTURE_FEEDBACK) |
        flag_if(scene->fog.density > 0, FEATURE_FOG) |
        flag_if(scene->has_sockets, FEATURE_SOCKETS) |
        flag_if(scene->sky.panorama.handle != VK_NULL_HANDLE, FEATURE_PANORAMA);
    for (uint32_t bit = 0; bit < COUNT_OF(scene->feature_users); bit++)
        features |= flag_if(scene->feature_users[bit] > 0, FEATURE_BIT(bit));
    return features | flag_if(features & FEATURE_POINTS && features & FEATURE_CUTOUTS,
                              FEATURES_OF_FORCED_BLENDING);
}

size_t join_parts(const data_part *parts, size_t count, char *joined, size_t *offsets) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        offsets[i] = size;
        if (joined && parts[i].size > 0) memcpy(joined + size, parts[i].data, parts[i].size);
        size += ROUND_UP(parts[i].size, 16);
    }
    return size;
}
