/* Creating, changing and destroying billboards, one at a time or by the million. */
#include "scene/state.h"

#include <diorama/memory.h>

bool billboards_init(billboard_store *billboards) {
    pool_layout layout = {"billboard",
                          DIO_MAX_BILLBOARDS,
                          {POOL_COLUMN(billboards->items)},
                          {&billboards->showing_targets}};
    return pool_init(&billboards->ids, &layout);
}

void billboards_free(billboard_store *billboards) {
    dio_free(billboards->links.items);
    pool_free(&billboards->ids);
}

/* The descriptor as a single entry, so that one check serves both. */
static dio_billboard_arrays entry_of(const dio_billboard_desc *desc) {
    return (dio_billboard_arrays){&desc->position, &desc->size,  &desc->tint,      &desc->roll,
                                  &desc->axis,     &desc->frame, &desc->start_time};
}

/* Engines wrap frames themselves, as far as a packet can hold them. */
static uint32_t sendable_frame(const dio_scene *scene, uint32_t sprite, uint32_t frame) {
    return frame < DIO_MAX_SPRITE_FRAMES ? frame : frame % scene->sprites.items[sprite].frame_count;
}

static void apply_entry(const dio_scene *scene, stored_billboard *billboard,
                        const dio_billboard_arrays *given, size_t i) {
    if (given->positions) billboard->position = given->positions[i];
    if (given->sizes)
        billboard->size = (dio_vec2){MAX(given->sizes[i].x, 0), MAX(given->sizes[i].y, 0)};
    if (given->tints) billboard->tint = clamp_color(given->tints[i]);
    if (given->rolls) billboard->roll = given->rolls[i];
    if (given->axes) billboard->axis = given->axes[i];
    if (given->frames)
        billboard->frame = sendable_frame(scene, billboard->sprite, given->frames[i]);
    if (given->start_times) billboard->start_time = given->start_times[i];
}

static stored_billboard stored_from(const dio_scene *scene, const dio_billboard_desc *desc) {
    stored_billboard billboard = {.sprite = (uint16_t)desc->sprite.index, .hidden = desc->hidden};
    dio_billboard_arrays entry = entry_of(desc);
    dio_vec2 size = vec2_or_one(desc->size);
    dio_rgba tint = color_or_white(desc->tint);
    entry.sizes = &size;
    entry.tints = &tint;
    apply_entry(scene, &billboard, &entry, 0);
    return billboard;
}

/* The sprite that the billboard has already, `held`, may have a stale id. */
static bool check_desc(const subject *about, const dio_billboard_desc *desc, uint32_t held) {
    const pool *sprites = &about->scene->sprites.pool.ids;
    dio_billboard_arrays entry = entry_of(desc);
    return ((held && dio_is_same(desc->sprite, POOL_ID(dio_sprite, sprites, held))) ||
            CHECK_ID(about, sprites, desc->sprite)) &&
           CHECK_OPTIONAL_ID(about, &about->scene->objects.ids, desc->parent) &&
           check_billboard_entry(about, &entry, 0, true);
}

/* Readies `parent`, unless it is 0, to be followed by billboards with indices below `limit`. */
static bool prepare_parent(const subject *about, uint32_t parent, size_t limit) {
    return !parent ||
           (object_edit_extras(about->scene, parent) &&
            (ARRAY_EXTEND(&about->scene->billboards.links, limit) || REFUSE_MEMORY(about)));
}

static uint32_t *first_follower(dio_scene *scene, uint32_t object) {
    return &scene->objects.extras.items[object].first_billboard;
}

static void set_parent(dio_scene *scene, uint32_t index, uint32_t parent) {
    tree_node *links = scene->billboards.links.items;
    uint32_t previous = billboard_parent(&scene->billboards, index);
    if (parent == previous) return;
    if (previous) {
        siblings_remove(links, first_follower(scene, previous), index);
        index_set_add(&scene->objects.unsettled, previous);
    }
    if (parent) {
        siblings_append(links, first_follower(scene, parent), index);
        index_set_add(&scene->objects.unsettled, parent);
    }
    links[index].parent = parent;
}

static void store(dio_scene *scene, uint32_t index, const stored_billboard *billboard,
                  uint32_t parent) {
    scene->billboards.items[index] = *billboard;
    resource_retain(&scene->sprites.pool, billboard->sprite);
    set_parent(scene, index, parent);
    index_set_add(&scene->billboards.ids.changed, index);
}

static void destroy_billboard(dio_scene *scene, uint32_t index) {
    billboard_store *billboards = &scene->billboards;
    set_parent(scene, index, 0);
    sprite_release(scene, billboards->items[index].sprite);
    billboards->items[index].sprite = 0;
    pool_remove(&billboards->ids, index);
    index_set_add(&billboards->ids.changed, index);
}

void billboards_destroy_followers(dio_scene *scene, uint32_t object) {
    for (uint32_t index; (index = *first_follower(scene, object));) destroy_billboard(scene, index);
}

/* The entries that an array call has skipped. */
typedef struct skips {
    subject about;
    dio_error first;
    size_t count;
} skips;

static void skips_begin(skips *skipped, dio_scene *scene) {
    skipped->about = (subject){scene, "billboards", .part = "entry", .sink = &skipped->first};
    skipped->first.code = DIO_OK;
    skipped->count = 0;
}

/* True if there were none. */
static bool skips_report(const skips *skipped) {
    const dio_error *first = &skipped->first;
    dio_scene *scene = skipped->about.scene;
    if (skipped->count <= 1)
        return skipped->count == 0 || dio_scene_fail(scene, first->code, "%s", first->message);
    return dio_scene_fail(scene, first->code, "%s; %zu more skipped", first->message,
                          skipped->count - 1);
}

static bool prepare_new(const subject *about, const dio_billboard_desc *desc, size_t count) {
    pool *ids = &about->scene->billboards.ids;
    return check_desc(about, desc, 0) && check_room(about, ids, count) &&
           prepare_parent(about, desc->parent.index, pool_limit_after(ids, count));
}

static dio_billboard add_billboard(dio_scene *scene, const stored_billboard *billboard,
                                   uint32_t parent) {
    uint32_t index = pool_take(&scene->billboards.ids);
    store(scene, index, billboard, parent);
    return POOL_ID(dio_billboard, &scene->billboards.ids, index);
}

bool dio_billboard_create_many(dio_scene *scene, size_t count, const dio_billboard_desc *shared,
                               const dio_billboard_arrays *arrays, dio_billboard *out) {
    dio_billboard_desc desc = shared ? *shared : (dio_billboard_desc){0};
    dio_billboard_arrays given = arrays ? *arrays : (dio_billboard_arrays){0};
    if (!scene || !prepare_new(&(subject){scene, "new billboard"}, &desc, count)) return false;
    stored_billboard billboard = stored_from(scene, &desc);
    skips skipped;
    skips_begin(&skipped, scene);
    for (size_t i = 0; i < count; i++) {
        dio_billboard id = {0};
        skipped.about.position = i;
        if (check_billboard_entry(&skipped.about, &given, i, true)) {
            apply_entry(scene, &billboard, &given, i);
            id = add_billboard(scene, &billboard, desc.parent.index);
        }
        skipped.count += dio_is_null(id);
        if (out) out[i] = id;
    }
    return skips_report(&skipped);
}

dio_billboard dio_billboard_create(dio_scene *scene, const dio_billboard_desc *desc) {
    dio_billboard billboard = {0};
    dio_billboard_create_many(scene, 1, desc, NULL, &billboard);
    return billboard;
}

/* Calls `change` for each entry that is good. */
typedef void entry_change(dio_scene *scene, uint32_t index, const dio_billboard_arrays *given,
                          size_t i);

static inline bool change_each(dio_scene *scene, size_t count, const dio_billboard *ids,
                               const dio_billboard_arrays *arrays, entry_change *change) {
    const subject *about = &(subject){scene, "billboards"};
    if (!scene || (count > 0 && !CHECK_GIVEN(about, ids, "the array of ids"))) return false;
    dio_billboard_arrays given = arrays ? *arrays : (dio_billboard_arrays){0};
    skips skipped;
    skips_begin(&skipped, scene);
    for (size_t i = 0; i < count; i++) {
        skipped.about.position = i;
        if (CHECK_ID(&skipped.about, &scene->billboards.ids, ids[i]) &&
            check_billboard_entry(&skipped.about, &given, i, true))
            change(scene, ids[i].index, &given, i);
        else
            skipped.count++;
    }
    return skips_report(&skipped);
}

static void update_entry(dio_scene *scene, uint32_t index, const dio_billboard_arrays *given,
                         size_t i) {
    apply_entry(scene, &scene->billboards.items[index], given, i);
    index_set_add(&scene->billboards.ids.changed, index);
}

bool dio_billboard_update_many(dio_scene *scene, size_t count, const dio_billboard *billboards,
                               const dio_billboard_arrays *arrays) {
    return change_each(scene, count, billboards, arrays, update_entry);
}

static bool set_parts(dio_scene *scene, dio_billboard billboard, dio_billboard_arrays parts) {
    const subject *about = &(subject){scene, .part = "billboard", .position = billboard.index};
    if (!SCENE_HAS(scene, billboards.ids, billboard) ||
        !check_billboard_entry(about, &parts, 0, true))
        return false;
    update_entry(scene, billboard.index, &parts, 0);
    return true;
}

bool dio_billboard_set_position(dio_scene *scene, dio_billboard billboard, dio_point position) {
    return set_parts(scene, billboard, (dio_billboard_arrays){.positions = &position});
}

bool dio_billboard_set_size(dio_scene *scene, dio_billboard billboard, dio_vec2 size) {
    return set_parts(scene, billboard, (dio_billboard_arrays){.sizes = &size});
}

bool dio_billboard_set_tint(dio_scene *scene, dio_billboard billboard, dio_rgba tint) {
    return set_parts(scene, billboard, (dio_billboard_arrays){.tints = &tint});
}

static void destroy_entry(dio_scene *scene, uint32_t index, const dio_billboard_arrays *given,
                          size_t i) {
    (void)given, (void)i;
    destroy_billboard(scene, index);
}

bool dio_billboard_destroy_many(dio_scene *scene, size_t count, const dio_billboard *billboards) {
    return change_each(scene, count, billboards, NULL, destroy_entry);
}

bool dio_billboard_update(dio_scene *scene, dio_billboard billboard,
                          const dio_billboard_desc *desc) {
    if (!SCENE_HAS(scene, billboards.ids, billboard)) return false;
    const subject *about = &(subject){scene, .part = "billboard", .position = billboard.index};
    dio_billboard_desc given = desc ? *desc : (dio_billboard_desc){0};
    uint32_t held = scene->billboards.items[billboard.index].sprite;
    if (!check_desc(about, &given, held) ||
        !prepare_parent(about, given.parent.index, billboard.index + 1))
        return false;
    stored_billboard fresh = stored_from(scene, &given);
    store(scene, billboard.index, &fresh, given.parent.index);
    sprite_release(scene, held);
    return true;
}

bool dio_billboard_get(dio_scene *scene, dio_billboard billboard, dio_billboard_desc *out) {
    const subject *about = &(subject){scene, "billboard"};
    if (!SCENE_HAS(scene, billboards.ids, billboard) || !CHECK_GIVEN(about, out, "out"))
        return false;
    const stored_billboard *stored = &scene->billboards.items[billboard.index];
    *out = (dio_billboard_desc){
        .sprite = POOL_ID(dio_sprite, &scene->sprites.pool.ids, stored->sprite),
        .parent = dio_object_at(scene, billboard_parent(&scene->billboards, billboard.index)),
        .position = stored->position,
        .size = {meant(stored->size.x), stored->size.y},
        .tint = {stored->tint.r, stored->tint.g, stored->tint.b, meant(stored->tint.a)},
        .roll = stored->roll,
        .axis = stored->axis,
        .frame = stored->frame,
        .start_time = stored->start_time,
        .hidden = stored->hidden,
    };
    return true;
}

bool dio_billboard_destroy(dio_scene *scene, dio_billboard billboard) {
    if (!SCENE_HAS(scene, billboards.ids, billboard)) return false;
    destroy_billboard(scene, billboard.index);
    return true;
}

dio_billboard dio_billboard_at(const dio_scene *scene, uint32_t index) {
    if (!scene || index >= scene->billboards.ids.limit) return (dio_billboard){0};
    dio_billboard billboard = POOL_ID(dio_billboard, &scene->billboards.ids, index);
    return POOL_HAS(&scene->billboards.ids, billboard) ? billboard : (dio_billboard){0};
}
