#include "assets/obj/mtl_map.h"

#include "assets/obj/statement.h"
#include "assets/plain_text.h"

#include <float.h>

typedef enum option { OFFSET, SCALE, TURBULENCE, RANGE, STRENGTH, CLAMP, CHANNEL, IGNORED } option;

typedef struct option_form {
    const char *name;
    option meaning;
    size_t most_numbers; /* zero: it takes one word */
} option_form;

/* The ignored ones tune Wavefront's own filtering, or say what the map's use implies. */
static const option_form *form_of(byte_span word) {
    static const option_form forms[] = {
        {"-o", OFFSET, 3},    {"-s", SCALE, 3},        {"-t", TURBULENCE, 3}, {"-mm", RANGE, 2},
        {"-bm", STRENGTH, 1}, {"-clamp", CLAMP},       {"-imfchan", CHANNEL}, {"-blendu", IGNORED},
        {"-blendv", IGNORED}, {"-boost", IGNORED},     {"-texres", IGNORED},  {"-cc", IGNORED},
        {"-type", IGNORED},   {"-colorspace", IGNORED}};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (word_is(word, forms[i].name)) return &forms[i];
    return NULL;
}

static image_channel channel_named(byte_span word) {
    static const char *const names[] = {
        [CHANNEL_RED] = "r", [CHANNEL_GREEN] = "g", [CHANNEL_BLUE] = "b", [CHANNEL_ALPHA] = "m"};
    for (image_channel channel = CHANNEL_RED; channel <= CHANNEL_ALPHA; channel++)
        if (word_is(word, names[channel])) return channel;
    return CHANNEL_LUMINANCE;
}

/* In a phong_map, a pair of zeros stands for the default. */
static float nonzero(double value) {
    return value == 0 ? FLT_MIN : (float)value;
}

static void read_option(const option_form *form, byte_span *rest, mtl_map *out) {
    phong_map *map = &out->map;
    double first = form->meaning == SCALE || form->meaning == STRENGTH;
    double v[3] = {first, form->meaning == SCALE || form->meaning == RANGE};
    numbers_take(rest, form->most_numbers, v);
    byte_span word = form->most_numbers == 0 ? word_take(rest) : (byte_span){0};
    switch (form->meaning) {
    case OFFSET: map->offset = (dio_vec2){(float)v[0], (float)v[1]}; break;
    case SCALE: map->scale = (dio_vec2){(float)v[0], (float)v[1]}; break;
    case TURBULENCE: out->is_turbulent = v[0] != 0 || v[1] != 0; break;
    case RANGE: map->base = (float)v[0], map->gain = nonzero(v[1]); break;
    case STRENGTH: map->strength = (float)v[0], out->is_flat = v[0] == 0; break;
    case CLAMP:
        map->wrap_u = map->wrap_v = word_is(word, "on") ? DIO_WRAP_CLAMP : DIO_WRAP_REPEAT;
        break;
    case CHANNEL: map->channel = channel_named(word); break;
    case IGNORED: break;
    }
}

static bool is_absolute(byte_span name) {
    return name.data[0] == '/' || name.data[0] == '\\' || memchr(name.data, ':', name.size);
}

/* The name may have spaces, and Maya writes options after it. */
static mtl_map read_map(gltf *file, byte_span folder, byte_span rest) {
    mtl_map out = {0};
    byte_span name = {0};
    bool name_is_over = false;
    for (byte_span word; (word = word_take(&rest)).size > 0;) {
        const option_form *form = form_of(word);
        if (form) {
            read_option(form, &rest, &out);
            name_is_over = name.size > 0;
        } else if (!name_is_over) {
            if (name.size == 0) name.data = word.data;
            name.size = (size_t)(rest.data - name.data);
        }
    }
    if (name.size > 0) name = whole_name_in(name);
    if (name.size > 0)
        out.map.path = joined_text(file, is_absolute(name) ? (byte_span){0} : folder, name);
    return out;
}

/* What follows " # " is a comment, unless a file has that in its name. */
mtl_map mtl_read_map(gltf *file, byte_span folder, byte_span arguments) {
    byte_span whole = whole_name_in(arguments), cut = name_in(arguments);
    if (whole.size != cut.size) {
        mtl_map map = read_map(file, folder, whole);
        if (map.map.path && file_search_finds(&file->search, map.map.path, FILE_PICTURE))
            return map;
    }
    return read_map(file, folder, cut);
}
