/* See Ramey, Rose and Tyerman, "MTL material format", 1995, and Houston, "Extending Wavefront MTL
 * for Physically-Based Rendering", 2015. */
#include "assets/obj/mtl.h"

#include "assets/obj/mtl_map.h"
#include "assets/plain_text.h"
#include "base/letter_case.h"

#include <math.h>

/* clang-format off */
typedef enum value_key {
    KA, KD, KS, KE, TF, PS, NS, NI, D, TR, ILLUM, PR, PM, PC, PCR, ANISO, ANISOR, VALUE_COUNT
} value_key;

static const char *const value_keywords[VALUE_COUNT] = {
    "ka", "kd", "ks", "ke", "tf", "ps", "ns", "ni", "d", "tr", "illum", "pr", "pm", "pc", "pcr",
    "aniso", "anisor"};

/* These follow the slots, and stand in for some of them. */
enum { AMBIENT = PHONG_SLOT_COUNT, TRANSPARENCY, DISPLACEMENT, REFLECTION, ORM, RMA, OTHER_MAP, MAP_COUNT };

static const char *const map_keywords[OTHER_MAP][4] = {
    [PHONG_COLOR] = {"map_kd"}, [PHONG_OPACITY] = {"map_d", "map_opacity"},
    [PHONG_NORMAL] = {"norm", "map_kn", "map_norm", "map_normal"},
    [PHONG_BUMP] = {"bump", "map_bump"}, [PHONG_SPECULAR] = {"map_ks"},
    [PHONG_SHININESS] = {"map_ns"}, [PHONG_ROUGHNESS] = {"map_pr"}, [PHONG_METALLIC] = {"map_pm"},
    [PHONG_EMISSION] = {"map_ke", "map_emissive"}, [PHONG_OCCLUSION] = {"map_ao"},
    [PHONG_SHEEN] = {"map_ps"}, [AMBIENT] = {"map_ka"}, [TRANSPARENCY] = {"map_tr"},
    [DISPLACEMENT] = {"disp", "map_disp"}, [REFLECTION] = {"refl", "map_refl"},
    [ORM] = {"map_orm"}, [RMA] = {"map_rma"}};
/* clang-format on */

/* A material's statements, as they are written. */
typedef struct stated {
    gltf *file;
    const mtl_definition *definition;
    bool has[VALUE_COUNT];
    dio_rgb values[VALUE_COUNT]; /* a single number is in all three channels */
    phong_map maps[MAP_COUNT];
} stated;

mtl_exporter mtl_exporter_named_in(statement s) {
    if (!span_starts_with(s.keyword, "#")) return MTL_OTHER;
    for (byte_span word = span_skip(s.keyword, 1); word.size + s.rest.size > 0;
         word = word_take(&s.rest)) {
        if (word_is(word, "blender")) return MTL_BLENDER;
        if (word_is(word, "tinkercad")) return MTL_TINKERCAD;
    }
    return MTL_OTHER;
}

/* Negative if the statement is not for a map. */
static int map_named(byte_span keyword) {
    for (int map = 0; map < OTHER_MAP; map++)
        for (size_t i = 0; i < COUNT_OF(*map_keywords) && map_keywords[map][i]; i++)
            if (word_is(keyword, map_keywords[map][i])) return map;
    return word_starts_with(keyword, "map_") || word_is(keyword, "decal") ? OTHER_MAP : -1;
}

void mtl_report_picture(gltf *file, byte_span folder, statement s) {
    if (!file->desc.on_file || map_named(s.keyword) < 0) return;
    const char *path = mtl_read_map(file, folder, s.rest).map.path;
    if (path) file_search_report(&file->search, path, FILE_PICTURE);
}

static void leave_out(const stated *m, const char *what, byte_span keyword) {
    gltf_notice(gltf_root(m->file), "material \"%.*s\": %s%.*s is left out",
                QUOTED(m->definition->name), what, QUOTED(keyword));
}

/* The matrix is that of IEC 61966-2-1. */
static dio_rgb rgb_from_xyz(const double c[3]) {
    return (dio_rgb){(float)(3.2406 * c[0] - 1.5372 * c[1] - 0.4986 * c[2]),
                     (float)(-0.9689 * c[0] + 1.8758 * c[1] + 0.0415 * c[2]),
                     (float)(0.0557 * c[0] - 0.2040 * c[1] + 1.0570 * c[2])};
}

static void read_value(stated *m, value_key key, statement s) {
    byte_span after_first = s.rest, first = argument_take(&after_first);
    if (first.size == 0) return;
    bool is_xyz = word_is(first, "xyz");
    if (is_xyz || word_is(first, "-halo")) s.rest = after_first;
    double c[3];
    size_t count = numbers_take(&s.rest, 3, c);
    if (count == 0) {
        leave_out(m, "for want of a number, ", s.keyword);
        return;
    }
    if (count < 3) c[1] = c[2] = c[0];
    m->values[key] = is_xyz ? rgb_from_xyz(c) : (dio_rgb){(float)c[0], (float)c[1], (float)c[2]};
    m->has[key] = true;
}

static void read_map(stated *m, int key, statement s) {
    if (word_is(s.keyword, "map_aat")) return; /* a switch for antialiasing */
    mtl_map read = mtl_read_map(m->file, m->definition->folder, s.rest);
    if (!read.map.path) return;
    if (key == OTHER_MAP || (key == REFLECTION && m->definition->exporter != MTL_BLENDER))
        leave_out(m, "", s.keyword);
    else if (read.is_turbulent)
        leave_out(m, "the turbulence of ", s.keyword);
    bool has_strength = key == PHONG_NORMAL || key == PHONG_BUMP || key == DISPLACEMENT;
    if (!has_strength) read.map.strength = 0;
    if (!has_strength || !read.is_flat) m->maps[key] = read.map;
}

static void read_statements(stated *m) {
    byte_span text = m->definition->statements;
    for (statement s; statement_take(m->file, &text, &s) && !word_is(s.keyword, "newmtl");) {
        int map = map_named(s.keyword);
        if (map >= 0) read_map(m, map, s);
        for (value_key key = 0; key < VALUE_COUNT; key++)
            if (word_is(s.keyword, value_keywords[key])) read_value(m, key, s);
    }
}

static float mean(dio_rgb c) {
    return c.r == c.g && c.g == c.b ? c.r : (c.r + c.g + c.b) / 3;
}

static float value_or(const stated *m, value_key key, float fallback) {
    return m->has[key] ? mean(m->values[key]) : fallback;
}

/* Some exporters write bytes. */
static dio_rgb reflectance_or(const stated *m, value_key key, dio_rgb fallback) {
    dio_rgb c = m->has[key] ? m->values[key] : fallback;
    float brightest = fmaxf(c.r, fmaxf(c.g, c.b)), range = brightest > 8 ? UINT8_MAX : 1;
    return (dio_rgb){c.r / range, c.g / range, c.b / range};
}

static bool is_physical(const stated *m) {
    return m->has[PR] || m->has[PM] || m->maps[PHONG_ROUGHNESS].path ||
           m->maps[PHONG_METALLIC].path;
}

static bool has_illumination(const stated *m, float model) {
    return value_or(m, ILLUM, 2) == model;
}

static void fill_slot(phong_material *out, phong_slot slot, phong_map map, image_channel channel) {
    if (out->maps[slot].path) return;
    if (channel != CHANNEL_USUAL) map.channel = channel;
    out->maps[slot] = map;
}

static bool is_same_picture(const phong_map *a, const phong_map *b) {
    return a->path && b->path && same_in_any_case(path_last_name(a->path), path_last_name(b->path));
}

/* An ambient map is mostly a copy of the colour map, and else holds occlusion. A transparency map
 * is clear where it is white, unless it is the colour map, named for its alpha. */
static void choose_maps(const stated *m, phong_material *out) {
    memcpy(out->maps, m->maps, sizeof out->maps);
    fill_slot(out, PHONG_BUMP, m->maps[DISPLACEMENT], CHANNEL_USUAL);
    fill_slot(out, PHONG_OCCLUSION, m->maps[ORM], CHANNEL_USUAL);
    fill_slot(out, PHONG_ROUGHNESS, m->maps[ORM], CHANNEL_GREEN);
    fill_slot(out, PHONG_METALLIC, m->maps[ORM], CHANNEL_BLUE);
    fill_slot(out, PHONG_ROUGHNESS, m->maps[RMA], CHANNEL_RED);
    fill_slot(out, PHONG_METALLIC, m->maps[RMA], CHANNEL_GREEN);
    fill_slot(out, PHONG_OCCLUSION, m->maps[RMA], CHANNEL_BLUE);

    const phong_map *color = &out->maps[PHONG_COLOR];
    if (!m->has[KD] || mean(m->values[KD]) == 1)
        fill_slot(out, PHONG_COLOR, m->maps[AMBIENT], CHANNEL_USUAL);
    if (!is_same_picture(color, &m->maps[AMBIENT]))
        fill_slot(out, PHONG_OCCLUSION, m->maps[AMBIENT], CHANNEL_USUAL);

    phong_map transparency = m->maps[TRANSPARENCY];
    if (!is_same_picture(color, &transparency)) {
        transparency.base = 1 - transparency.base;
        transparency.gain = transparency.gain == 0 ? -1 : -transparency.gain;
    }
    fill_slot(out, PHONG_OPACITY, transparency, CHANNEL_USUAL);
}

/* Maya writes opacity only as Tf, under illumination model 4. A zero is not believed where the
 * other statement or a map contradicts it. */
static float opacity_of(const stated *m, const phong_material *material) {
    bool tf_is_opacity = (has_illumination(m, 4) || has_illumination(m, 9)) && !is_physical(m);
    float from_tr = m->has[TR] ? 1 - mean(m->values[TR]) : tf_is_opacity ? value_or(m, TF, 1) : 1;
    float opacity = value_or(m, D, from_tr);
    if (opacity > 0) return opacity;
    bool is_meant = m->has[D] && (!m->has[TR] || from_tr <= 0);
    return is_meant && !material->maps[PHONG_OPACITY].path ? 0 : 1;
}

/* Blender writes its own material's values under the nearest classic names. */
static void apply_blender_meanings(const stated *m, phong_material *out) {
    if (!m->has[PR] && m->has[NS])
        out->roughness = 1 - sqrtf(gltf_clamp(mean(m->values[NS]) / 1000, 1));
    if (!m->has[PM] && (has_illumination(m, 3) || has_illumination(m, 6)))
        out->metallic = value_or(m, KA, 1);
    out->transmission = value_or(m, TF, 0);
    out->ior = value_or(m, NI, 0);
    fill_slot(out, PHONG_ROUGHNESS, m->maps[PHONG_SHININESS], CHANNEL_USUAL);
    fill_slot(out, PHONG_METALLIC, m->maps[REFLECTION], CHANNEL_USUAL);
}

static bool is_mirror(const stated *m, const phong_material *material) {
    return (has_illumination(m, 3) || has_illumination(m, 5) || has_illumination(m, 8)) &&
           !material->maps[PHONG_COLOR].path && mean(material->diffuse) < 0.1f &&
           mean(material->specular) > 0.5f;
}

/* Model 0 is a constant colour, though Tinkercad writes it for everything. Model 1 has no
 * highlight, 3, 5 and 8 reflect, and 6 and 7 refract. */
static void apply_illumination_model(const stated *m, phong_material *out) {
    out->unlit = has_illumination(m, 0) && m->definition->exporter != MTL_TINKERCAD;
    if (has_illumination(m, 1)) out->specular = (dio_rgb){0};
    if (is_mirror(m, out)) {
        out->diffuse = out->specular;
        out->metallic = 1;
    }
    if ((has_illumination(m, 6) || has_illumination(m, 7)) && out->opacity == 1 &&
        value_or(m, TF, 1) > 0 && value_or(m, NI, 1) > 1) {
        out->diffuse = reflectance_or(m, TF, (dio_rgb){1, 1, 1});
        out->transmission = 1;
        out->ior = mean(m->values[NI]);
    }
}

phong_material mtl_describe(gltf *file, const mtl_definition *definition) {
    stated m = {file, definition};
    read_statements(&m);
    phong_material out = phong_defaults();
    out.name = joined_text(file, definition->name, (byte_span){0});
    out.diffuse = reflectance_or(&m, KD, phong_plain(false).diffuse);
    out.specular = reflectance_or(&m, KS, out.specular);
    out.emission = m.values[KE];
    out.sheen = m.values[PS];
    out.shininess = value_or(&m, NS, 0);
    out.roughness = value_or(&m, PR, -1);
    out.metallic = value_or(&m, PM, 0);
    out.clearcoat = value_or(&m, PC, 0);
    out.clearcoat_roughness = value_or(&m, PCR, 0);
    out.anisotropy = value_or(&m, ANISO, 0);
    out.anisotropy_rotation = 2 * (float)DIO_PI * value_or(&m, ANISOR, 0);
    choose_maps(&m, &out);
    out.opacity = opacity_of(&m, &out);
    if (definition->exporter == MTL_BLENDER)
        apply_blender_meanings(&m, &out);
    else if (is_physical(&m))
        out.ior = value_or(&m, NI, 0);
    else
        apply_illumination_model(&m, &out);
    return out;
}
