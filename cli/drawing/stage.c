#include "drawing/stage.h"

#include "support/console.h"
#include "support/points.h"

#include <diorama/diorama.h>

#include <math.h>
#include <string.h>

enum { POSES_FRAMED = 48, GROUND_REACH = 20 };

/* Something that a model may have several of, each with a name and a number. */
typedef struct choice {
    const char *noun;
    size_t (*count)(const dio_model_desc *model);
    const char *(*name)(const dio_model_desc *model, size_t index);
    bool (*take)(dio_scene *scene, dio_object root, const char *name, uint32_t index);
} choice;

static size_t clip_count(const dio_model_desc *model) {
    return model->clip_count;
}

static const char *clip_name(const dio_model_desc *model, size_t index) {
    return model->clips[index].name;
}

static bool take_clip(dio_scene *scene, dio_object root, const char *name, uint32_t index) {
    return dio_play(
        scene, root,
        &(dio_play_desc){.clip = index == UINT32_MAX ? name : NULL, .clip_index = index});
}

static size_t variant_count(const dio_model_desc *model) {
    return model->variant_count;
}

static const char *variant_name(const dio_model_desc *model, size_t index) {
    return model->variants[index];
}

static bool take_variant(dio_scene *scene, dio_object root, const char *name, uint32_t index) {
    (void)index;
    return dio_object_set_variant(scene, root, name);
}

static const choice clips = {"clip", clip_count, clip_name, take_clip};
static const choice variants = {"variant", variant_count, variant_name, take_variant};

/* A name wins over a number. UINT32_MAX if there is neither. */
static uint32_t find(const choice *kind, const dio_model_desc *model, const char *wanted) {
    for (uint32_t i = 0; i < kind->count(model); i++)
        if (kind->name(model, i) && strcmp(kind->name(model, i), wanted) == 0) return i;
    uint32_t index;
    return parse_index(wanted, &index) && index < kind->count(model) ? index : UINT32_MAX;
}

/* Asking the scene for what is not there gets a message that lists what is. */
static bool fail_for_lack(const files *loaded, const choice *kind, const char *wanted) {
    for (size_t i = 0; i < loaded->root_count; i++) {
        dio_model_desc model = files_model(loaded, i);
        if (kind->count(&model) > 0 &&
            !kind->take(loaded->scene, loaded->roots[i], wanted, UINT32_MAX))
            return fail("%s: %s", loaded->paths[i], dio_scene_error(loaded->scene));
    }
    return fail("%s: there is no %s \"%s\": it has no %ss", loaded->paths[0], kind->noun, wanted,
                kind->noun);
}

/* In every file that has it, of which there must be one. */
static bool choose(const files *loaded, const choice *kind, const char *wanted) {
    bool found = false;
    for (size_t i = 0; i < loaded->root_count; i++) {
        dio_model_desc model = files_model(loaded, i);
        uint32_t index = find(kind, &model, wanted);
        if (index == UINT32_MAX) continue;
        if (!kind->take(loaded->scene, loaded->roots[i], kind->name(&model, index), index))
            return fail("%s: %s", loaded->paths[i], dio_scene_error(loaded->scene));
        found = true;
    }
    return found || fail_for_lack(loaded, kind, wanted);
}

/* A panorama takes the sun's place too, unless a sun is asked for. */
static bool load_panorama(const files *loaded, const char *path) {
    if (!loaded->for_gpu) return dio_scene_load_environment(loaded->scene, path);
    dio_asset *asset = asset_open(&(dio_asset_desc){DIO_ASSET_PANORAMA, path}, NULL);
    bool adopted = dio_scene_adopt_environment(loaded->scene, asset);
    dio_asset_destroy(asset);
    return adopted;
}

static bool set_sky(const files *loaded, const options *given) {
    dio_scene *scene = loaded->scene;
    dio_daylight daylight = dio_scene_daylight(scene);
    dio_point to_sun = given->sun.at;
    daylight.sun_direction = (dio_vec3){(float)-to_sun.x, (float)-to_sun.y, (float)-to_sun.z};
    daylight.turbidity = given->turbidity;
    /* Above the air it is white, and bright enough for a sky like the default one. */
    if (given->turbidity > 0) daylight.sun = (dio_rgb){7, 7, 7};
    daylight.environment_rotation = given->environment_rotation;
    if (given->environment && !given->sun.given) daylight.sun = (dio_rgb){0};
    return (!given->environment || load_panorama(loaded, given->environment)) &&
           dio_scene_set_daylight(scene, &daylight);
}

bool stage_dress(const files *loaded, const options *given) {
    if (!set_sky(loaded, given)) return fail("%s", dio_scene_error(loaded->scene));
    return (!given->clip || choose(loaded, &clips, given->clip)) &&
           (!given->variant || choose(loaded, &variants, given->variant));
}

/* Moves every playing clip to `time` plus a share of its own length. */
static void seek_all(const files *loaded, double time, double share) {
    for (size_t i = 0; i < loaded->root_count; i++) {
        dio_playback playing;
        if (files_model(loaded, i).clip_count > 0 &&
            dio_playback_get(loaded->scene, loaded->roots[i], 0, &playing) && playing.active)
            dio_playback_seek(loaded->scene, loaded->roots[i], 0, time + share * playing.duration);
    }
}

dio_bounds stage_bounds(const files *loaded, const options *given) {
    seek_all(loaded, given->frame_range.given ? 0 : given->time, 0);
    dio_bounds bounds = dio_scene_bounds(loaded->scene);
    for (int i = 1; given->clip && given->frame_range.given && i <= POSES_FRAMED; i++) {
        /* The last falls just short of the end, which would loop to the start. */
        seek_all(loaded, 0, i / (POSES_FRAMED + 0.01));
        bounds = bounds_joined(bounds, dio_scene_bounds(loaded->scene));
    }
    seek_all(loaded, 0, 0);
    return bounds;
}

bool stage_add_ground(dio_scene *scene, dio_bounds bounds, bool z_up) {
    if (bounds_are_empty(bounds)) return true;
    dio_point min = bounds.min, sides = bounds_size(bounds), middle = bounds_centre(bounds);
    double size = fmax(sides.x, fmax(sides.y, sides.z));
    /* Slightly low, so that it does not fight with a floor of the model's own. */
    *(z_up ? &middle.z : &middle.y) = (z_up ? min.z : min.y) - size * 1e-4;

    float width = (float)(GROUND_REACH * size);
    dio_material_desc catcher = {.alpha_mode = DIO_ALPHA_BLEND, .shadow_catcher = true};
    dio_object_desc desc = {.mesh = (z_up ? dio_mesh_quad : dio_mesh_plane)(scene, 1, 1),
                            .material = dio_material_create(scene, &catcher),
                            .position = middle,
                            .scale = {width, width, width}};
    dio_object ground = dio_object_create(scene, &desc);
    dio_override_desc unpickable = {.fields = DIO_FIELD_UNPICKABLE, .unpickable = true};
    return (!dio_is_null(desc.mesh) && !dio_is_null(desc.material) &&
            dio_override(scene, ground, &unpickable)) ||
           fail("%s", dio_scene_error(scene));
}
