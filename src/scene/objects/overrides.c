/* Setting and clearing overrides, on one object or on many. */
#include "scene/state.h"

#define COLUMN(array, field, member, float_count, low, high)                                       \
    {                                                                                              \
#member, offsetof(dio_override_arrays, array), offsetof(dio_override_desc, member),        \
            float_count, field, low, high                                                          \
    }

/* One of dio_override_arrays, and where its entries go. */
typedef struct column {
    const char *what;
    size_t array_offset, member_offset, float_count;
    uint32_t field;
    float low, high;
} column;

static const column columns[] = {
    COLUMN(multiplies, DIO_FIELD_MULTIPLY, multiply, 3, 0, FLT_MAX),
    COLUMN(adds, DIO_FIELD_ADD, add, 3, 0, FLT_MAX),
    COLUMN(emissives, DIO_FIELD_EMISSIVE, emissive, 3, 0, FLT_MAX),
    COLUMN(opacities, DIO_FIELD_OPACITY, opacity, 1, 0, 1),
    COLUMN(roughnesses, DIO_FIELD_ROUGHNESS, roughness, 1, 0, 1),
    COLUMN(metallics, DIO_FIELD_METALLIC, metallic, 1, 0, 1),
    COLUMN(uv_offsets, DIO_FIELD_UV, uv_offset, 2, -FLT_MAX, FLT_MAX),
    COLUMN(rim_intensities, DIO_FIELD_RIM, rim.intensity, 1, 0, FLT_MAX),
    COLUMN(dissolve_amounts, DIO_FIELD_DISSOLVE, dissolve.amount, 1, 0, 1),
    COLUMN(scalars, DIO_FIELD_SCALAR, scalar, 1, -DIO_MAX_SCALAR, DIO_MAX_SCALAR),
};

#define FOR_EACH_COLUMN(name, work)                                                                \
    for (const column *(name) = columns; (work)->arrays && (name) < columns + COUNT_OF(columns);   \
         (name)++)

/* Entries are set a run at a time, so that every column finds the run's overrides in the cache. */
enum { RUN_LENGTH = 128 };

typedef struct batch {
    dio_scene *scene;
    size_t count;
    const dio_object *objects;
    const dio_override_desc *shared;
    const dio_override_arrays *arrays; /* may be null */
} batch;

static const float *entries_of(const batch *work, const column *which) {
    const float *entries;
    memcpy((void *)&entries, (const char *)work->arrays + which->array_offset, sizeof entries);
    return entries;
}

static const dio_override_desc *own_override(const dio_scene *scene, dio_object object) {
    return &scene->overrides.items[object_own_override(&scene->objects, object.index)];
}

/* One that the objects have already may have a stale id, so that an override can always be read,
 * edited and written back. */
static bool check_texture(const subject *about, const batch *work, dio_texture texture) {
    const pool *textures = &work->scene->textures.pool.ids;
    if (dio_is_null(texture) || POOL_HAS(textures, texture)) return true;
    for (size_t i = 0; i < work->count; i++) {
        const dio_override_desc *own = own_override(work->scene, work->objects[i]);
        if (!dio_is_same(own->texture, texture) && !dio_is_same(own->rim.noise_texture, texture))
            return CHECK_ID(about, textures, texture);
    }
    return true;
}

static bool check_shared(const subject *about, const batch *work) {
    const dio_override_desc *shared = work->shared;
    uint32_t fields = shared->fields;
    return check_override_fields(about, fields) &&
           fields_check(about, &override_fields, shared, fields) &&
           (!(fields & DIO_FIELD_TEXTURE) || check_texture(about, work, shared->texture)) &&
           (!(fields & DIO_FIELD_RIM) || check_texture(about, work, shared->rim.noise_texture));
}

static bool check_arrays(const subject *about, const batch *work) {
    FOR_EACH_COLUMN(which, work) {
        const float *entries = entries_of(work, which);
        size_t width = which->float_count;
        if (!entries) continue;
        size_t fault = first_outside(entries, work->count * width, ANY_FLOAT) / width;
        if (fault < work->count)
            return check_floats(PART_OF(about, "entry", fault), which->what,
                                entries + fault * width, width * sizeof(float), ANY_FLOAT);
    }
    return true;
}

static bool reserve(const subject *about, const batch *work) {
    object_store *objects = &work->scene->objects;
    size_t lacking = 0, limit = 0;
    for (size_t i = 0; i < work->count; i++) {
        lacking += !object_own_override(objects, work->objects[i].index);
        limit = MAX(limit, work->objects[i].index + 1u);
    }
    return lacking == 0 || (check_room(about, &work->scene->overrides.ids, lacking) &&
                            (ARRAY_EXTEND(&objects->overrides, limit) || REFUSE_MEMORY(about)));
}

static void set_shared(dio_scene *scene, dio_override_desc *own, const dio_override_desc *shared) {
    uint32_t before[] = {own->texture.index, own->rim.noise_texture.index};
    override_copy_fields(own, shared, shared->fields);
    if (!(shared->fields & (DIO_FIELD_TEXTURE | DIO_FIELD_RIM))) return;
    texture_retain(scene, own->texture.index, DIO_TEXTURE_USE_CHANNELS | DIO_TEXTURE_USE_COVERAGE);
    texture_retain(scene, own->rim.noise_texture.index, DIO_TEXTURE_USE_CHANNELS);
    for (size_t i = 0; i < COUNT_OF(before); i++) texture_release(scene, before[i]);
}

static void set_column(dio_override_desc *const *owns, size_t count, const column *which,
                       const float *entries) {
    size_t offset = which->member_offset, width = which->float_count;
    for (size_t part = 0; part < width; part++, offset += sizeof(float))
        for (size_t i = 0; i < count; i++)
            *(float *)((char *)owns[i] + offset) =
                MIN(MAX(entries[i * width + part], which->low), which->high);
}

/* There is room for it, if it is new. */
static dio_override_desc *edit_own(dio_scene *scene, uint32_t object) {
    uint32_t index = scene->objects.overrides.items[object];
    if (!index) index = override_add(scene, object);
    index_set_add(&scene->overrides.ids.changed, index);
    return &scene->overrides.items[index];
}

static void set_run(const batch *work, size_t begin, size_t count, uint32_t fields) {
    dio_scene *scene = work->scene;
    dio_override_desc *owns[RUN_LENGTH];
    for (size_t i = 0; i < count; i++) {
        owns[i] = edit_own(scene, work->objects[begin + i].index);
        __builtin_prefetch(owns[i], 1);
        __builtin_prefetch(&owns[i]->metallic, 1);
    }
    for (size_t i = 0; i < count; i++) {
        owns[i]->fields |= fields;
        if (work->shared->fields) set_shared(scene, owns[i], work->shared);
    }
    FOR_EACH_COLUMN(which, work) {
        const float *entries = entries_of(work, which);
        if (entries) set_column(owns, count, which, entries + begin * which->float_count);
    }
}

static bool set_all(const subject *about, batch given) {
    batch *work = &given;
    dio_override_desc shared = work->shared ? *work->shared : (dio_override_desc){0};
    if (!shared.fields && override_has_values(&work->scene->overrides, &shared))
        return REFUSE(about, DIO_ERROR_ARGUMENT,
                      "the override has values, but its `fields` names none of them");
    fields_fill_in(&override_fields, &shared);
    fields_clamp(&override_fields, &shared);
    work->shared = &shared;
    if (!check_shared(about, work) || !check_arrays(about, work)) return false;
    uint32_t fields = work->shared->fields;
    FOR_EACH_COLUMN(which, work) fields |= entries_of(work, which) ? which->field : 0;
    if (!fields) return true;
    if (!reserve(about, work)) return false;
    for (size_t begin = 0; begin < work->count; begin += RUN_LENGTH)
        set_run(work, begin, MIN(work->count - begin, RUN_LENGTH), fields);
    return true;
}

bool dio_override(dio_scene *scene, dio_object object, const dio_override_desc *desc) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    return set_all(&about, (batch){scene, 1, &object, desc});
}

bool dio_override_many(dio_scene *scene, size_t count, const dio_object *objects,
                       const dio_override_desc *shared, const dio_override_arrays *arrays) {
    return check_objects(scene, count, objects) &&
           set_all(&(subject){scene, "overrides"}, (batch){scene, count, objects, shared, arrays});
}

/* The place that has the key, or else a free one, or else the count of places. */
static uint32_t place_for_key(const dio_object_parameters *own, uint32_t key) {
    uint32_t place = DIO_MAX_OBJECT_PARAMETERS;
    for (uint32_t i = DIO_MAX_OBJECT_PARAMETERS; i-- > 0;) {
        if (own->keys[i] == key) return i;
        if (own->keys[i] == 0) place = i;
    }
    return place;
}

static bool check_parameters(const subject *about, const batch *work, uint32_t key,
                             const dio_vec4 *values) {
    for (size_t i = 0; i < work->count; i++) {
        if (!CHECK_FINITE(PART_OF(about, "entry", i), "the value", values[i])) return false;
        if (place_for_key(&own_override(work->scene, work->objects[i])->parameters, key) ==
            DIO_MAX_OBJECT_PARAMETERS)
            return REFUSE(about, DIO_ERROR_LIMIT, "object %u has %u others, which is the limit",
                          work->objects[i].index, DIO_MAX_OBJECT_PARAMETERS);
    }
    return true;
}

bool dio_object_set_parameter_many(dio_scene *scene, size_t count, const dio_object *objects,
                                   const char *name, const dio_vec4 *values) {
    const subject *about = &(subject){scene, "parameter", name};
    batch work = {scene, count, objects};
    if (!check_objects(scene, count, objects) || !check_parameter_name(about, name) ||
        !check_array(about, "values", values, count, SIZE_MAX))
        return false;
    uint32_t key = parameter_key(name);
    if (!check_parameters(about, &work, key, values) || !reserve(about, &work)) return false;
    for (size_t i = 0; i < count; i++) {
        dio_override_desc *own = edit_own(scene, objects[i].index);
        uint32_t place = place_for_key(&own->parameters, key);
        own->fields |= DIO_FIELD_PARAMETERS;
        own->parameters.keys[place] = key;
        own->parameters.values[place] = values[i];
    }
    return true;
}

bool dio_object_set_parameter(dio_scene *scene, dio_object object, const char *name,
                              dio_vec4 value) {
    return SCENE_HAS(scene, objects.ids, object) &&
           dio_object_set_parameter_many(scene, 1, &object, name, &value);
}

bool dio_override_clear(dio_scene *scene, dio_object object, uint32_t fields) {
    return SCENE_HAS(scene, objects.ids, object) &&
           dio_override_clear_many(scene, 1, &object, fields);
}

bool dio_override_clear_many(dio_scene *scene, size_t count, const dio_object *objects,
                             uint32_t fields) {
    const subject *about = &(subject){scene, "overrides"};
    if (!check_objects(scene, count, objects) || !check_override_fields(about, fields))
        return false;
    for (size_t i = 0; i < count; i++) override_clear(scene, objects[i].index, fields);
    return true;
}

bool dio_override_get(dio_scene *scene, dio_object object, dio_override_desc *out) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    if (!CHECK_GIVEN(&about, out, "out")) return false;
    *out = *own_override(scene, object);
    return true;
}
