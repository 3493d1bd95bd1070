/* Keeping overrides, merging them down the hierarchy, and sending them. */
#include "scene/state.h"

#include <assert.h>

#define SPAN(first, next)                                                                          \
    {                                                                                              \
        offsetof(dio_override_desc, first),                                                        \
            offsetof(dio_override_desc, next) - offsetof(dio_override_desc, first)                 \
    }

/* In the order of dio_field's bits. */
static const struct {
    size_t offset, size;
} spans[FIELD_COUNT] = {
    SPAN(multiply, add),
    SPAN(add, opacity),
    SPAN(opacity, emissive),
    SPAN(emissive, roughness),
    SPAN(roughness, metallic),
    SPAN(metallic, texture),
    SPAN(texture, uv_offset),
    SPAN(uv_offset, rim),
    SPAN(rim, dissolve),
    SPAN(dissolve, outline),
    SPAN(outline, unpickable),
    SPAN(unpickable, no_shadow),
    {offsetof(dio_override_desc, no_shadow), sizeof(bool)},
    {offsetof(dio_override_desc, parameters), sizeof(dio_object_parameters)},
    {offsetof(dio_override_desc, scalar), sizeof(float)},
};

static_assert(DIO_FIELD_ALL == (1 << FIELD_COUNT) - 1, "each field has a span");

bool overrides_init(override_store *overrides) {
    pool_layout layout = {
        "override",
        .columns = {POOL_COLUMN(overrides->items), POOL_COLUMN(overrides->tree),
                    POOL_COLUMN(overrides->sources)},
        .sets = {&overrides->nested},
    };
    if (!pool_init(&overrides->ids, &layout)) return false;
    dio_override_desc *blank = overrides->items;
    blank->multiply = (dio_rgb){1, 1, 1};
    blank->opacity = 1;
    fields_fill_in(&override_fields, blank);
    return true;
}

void overrides_free(override_store *overrides) {
    pool_free(&overrides->ids);
}

void override_copy_fields(dio_override_desc *to, const dio_override_desc *from, uint32_t fields) {
    for (; fields; fields &= fields - 1) {
        int bit = __builtin_ctz(fields);
        memcpy((char *)to + spans[bit].offset, (const char *)from + spans[bit].offset,
               spans[bit].size);
    }
}

bool override_has_values(const override_store *overrides, const dio_override_desc *desc) {
    static const dio_override_desc zero;
    for (size_t bit = 0; bit < FIELD_COUNT; bit++) {
        size_t at = spans[bit].offset, size = spans[bit].size;
        if (!same_bytes((const char *)desc + at, (const char *)&zero + at, size) &&
            !same_bytes((const char *)desc + at, (const char *)overrides->items + at, size))
            return true;
    }
    return false;
}

/* The object and its descendants now take their overrides from another index. */
static void set_own(object_store *objects, uint32_t object, uint32_t index) {
    objects->overrides.items[object] = index;
    object_forget_world(objects, object);
    index_set_add(&objects->toggled, object);
}

uint32_t override_add(dio_scene *scene, uint32_t object) {
    override_store *overrides = &scene->overrides;
    uint32_t index = pool_take(&overrides->ids);
    memcpy(&overrides->items[index], overrides->items, sizeof *overrides->items);
    overrides->tree[index] = (tree_node){0};
    set_own(&scene->objects, object, index);
    return index;
}

void override_nest(override_store *overrides, uint32_t index, uint32_t parent) {
    if (overrides->tree[index].parent == parent) return;
    tree_detach(overrides->tree, index);
    tree_attach(overrides->tree, index, parent);
    index_set_add(&overrides->ids.changed, index);
    index_set_add(&overrides->nested, index);
    if (parent) index_set_add(&overrides->nested, parent);
}

static void remove_override(override_store *overrides, uint32_t index) {
    for (uint32_t child; (child = overrides->tree[index].first_child);)
        override_nest(overrides, child, 0);
    tree_detach(overrides->tree, index);
    index_set_remove(&overrides->nested, index);
    pool_remove(&overrides->ids, index);
}

void override_clear(dio_scene *scene, uint32_t object, uint32_t fields) {
    override_store *overrides = &scene->overrides;
    uint32_t index = object_own_override(&scene->objects, object);
    dio_override_desc *own = &overrides->items[index];
    fields &= own->fields;
    if (!fields) return;
    if (fields & DIO_FIELD_TEXTURE) texture_release(scene, own->texture.index);
    if (fields & DIO_FIELD_RIM) texture_release(scene, own->rim.noise_texture.index);
    override_copy_fields(own, overrides->items, fields);
    own->fields &= ~fields;
    index_set_add(&overrides->ids.changed, index);
    if (own->fields) return;
    remove_override(overrides, index);
    set_own(&scene->objects, object, 0);
}

static uint32_t source_of(const override_store *overrides, uint32_t index, uint32_t bit) {
    if (overrides->items[index].fields & 1u << bit) return index;
    return overrides->tree[index].parent ? overrides->sources[index].of[bit] : 0;
}

static void find_sources(override_store *overrides, uint32_t top) {
    for (uint32_t at = top; at; at = tree_next(overrides->tree, top, at, true))
        for (uint32_t bit = 0; bit < FIELD_COUNT; bit++)
            overrides->sources[at].of[bit] = source_of(overrides, overrides->tree[at].parent, bit);
}

/* Whatever lies under a changed override has changed too. Each subtree is visited from its top. */
static void merge_nested(override_store *overrides) {
    index_set *changed = &overrides->ids.changed;
    FOR_EACH_IN_BOTH(root, changed, &overrides->nested) {
        for (uint32_t at = overrides->tree[root].first_child; at;) {
            bool reached = !index_set_has(changed, at);
            index_set_add(changed, at);
            at = tree_next(overrides->tree, root, at, reached);
        }
    }
    FOR_EACH_IN_BOTH(index, changed, &overrides->nested) {
        if (!index_set_has(changed, overrides->tree[index].parent)) find_sources(overrides, index);
    }
}

static void inherit(const override_store *overrides, uint32_t index, dio_override_desc *merged) {
    for (uint32_t bit = 0; bit < FIELD_COUNT; bit++) {
        uint32_t source = source_of(overrides, index, bit);
        if (!source || source == index) continue;
        override_copy_fields(merged, &overrides->items[source], 1u << bit);
        merged->fields |= 1u << bit;
    }
}

static void write_overrides(void *context, const uint32_t *indices, size_t count, size_t rank) {
    const section_work *work = context;
    const override_store *overrides = work->store;
    dio_packet_override *records = (dio_packet_override *)work->records + rank;
    for (size_t i = 0; i < count; i++) {
        records[i].index = indices[i];
        memcpy(&records[i].desc, &overrides->items[indices[i]], sizeof records[i].desc);
        if (index_set_has(&overrides->nested, indices[i]))
            inherit(overrides, indices[i], &records[i].desc);
    }
}

dio_section overrides_write(dio_scene *scene, packet_writer *writer) {
    override_store *overrides = &scene->overrides;
    merge_nested(overrides);
    return packet_write_set(writer, packet_indices(writer, &overrides->ids),
                            sizeof(dio_packet_override), write_overrides, overrides);
}
