/* Adding blend spaces to a model, and finding which clips show at a position in one. */
#include "scene/containers/shared.h"
#include "scene/state.h"

static bool add_clip(const subject *about, const stored_rig *rig, const dio_blend_clip *given,
                     blend_space *space) {
    triangulation *layout = &space->layout;
    uint32_t clip = rig_find_clip(about, rig, given->clip, given->clip_index);
    if (!clip || !CHECK_FINITE(about, "position", given->position)) return false;
    for (size_t i = 0; i < layout->point_count; i++)
        if (layout->points[i].x == given->position.x && layout->points[i].y == given->position.y)
            return REFUSE(about, DIO_ERROR_ARGUMENT, "its position is that of entry %zu", i);
    space->has_slots |= about->scene->rigs.clips[clip].has_slots;
    space->clips[layout->point_count] = clip;
    layout->points[layout->point_count++] = given->position;
    return true;
}

static bool check_space(const subject *about, const stored_rig *rig,
                        const dio_blend_space_desc *desc) {
    if (!CHECK_GIVEN(about, desc->name, "its name") ||
        !check_array(about, "clips", desc->clips, desc->clip_count, DIO_MAX_BLEND_CLIPS))
        return false;
    if (desc->clip_count == 0) return REFUSE(about, DIO_ERROR_ARGUMENT, "it has no clips");
    return name_list_find(&rig->space_names, desc->name) == rig->spaces.count ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "the model already has one of that name");
}

static bool install(stored_rig *rig, const char *name, const blend_space *space) {
    const char *kept = shared_text(name);
    bool added = kept && name_list_reserve(&rig->space_names, rig->spaces.count + 1) &&
                 ARRAY_PUSH(&rig->spaces, *space);
    if (added) name_list_add(&rig->space_names, kept);
    shared_release(kept);
    return added;
}

bool dio_model_add_blend_space(dio_scene *scene, dio_model model,
                               const dio_blend_space_desc *desc) {
    if (!SCENE_HAS(scene, models.ids, model)) return false;
    dio_blend_space_desc given = desc ? *desc : (dio_blend_space_desc){0};
    const subject *about = &(subject){scene, "blend space", given.name};
    stored_rig *rig = &scene->rigs.items[scene->models.items[model.index].rig];
    if (!check_space(about, rig, &given)) return false;
    blend_space space = {0};
    for (size_t i = 0; i < given.clip_count; i++)
        if (!add_clip(PART_OF(about, "entry", i), rig, &given.clips[i], &space)) return false;
    triangulate(&space.layout);
    return install(rig, given.name, &space) || REFUSE_MEMORY(about);
}

/* A still pose has no say, or the others would race as it took over. */
static float blended_duration(const rig_store *rigs, const clip_mix *mix) {
    double sum = 0, shares = 0;
    for (size_t i = 0; i < mix->count; i++) {
        double duration = rigs->clips[mix->clips[i]].view.duration;
        sum += mix->shares[i] * duration;
        if (duration > 0) shares += mix->shares[i];
    }
    return shares > 0 ? (float)(sum / shares) : 0;
}

/* Rotations blend differently in another order. The clips keep that of the space, so that the pose
 * does not jump from one triangle to the next. */
uint32_t blend_move(blend_state *blend, const rig_store *rigs, uint32_t rig, dio_vec2 position) {
    const double least_share = 1e-7; /* any less is rounding, and not worth a track */
    const blend_space *space = &rigs->items[rig].spaces.items[blend->space];
    barycentrics found = triangulation_locate(&space->layout, position);
    clip_mix mix = {0};
    uint32_t heaviest = 0;
    for (size_t i = 0; i < MOST_BLENDED; i++) {
        if (found.weights[i] < least_share) continue;
        mix.clips[mix.count] = clip_in_place(rigs, space->clips[found.points[i]], blend->root);
        mix.shares[mix.count] = clamp_weight((float)found.weights[i]);
        if (mix.shares[mix.count] > mix.shares[heaviest]) heaviest = mix.count;
        mix.count++;
    }
    mix.duration = blended_duration(rigs, &mix);
    blend->position = position;
    blend->mix = mix;
    return mix.clips[heaviest];
}
