#include "compiler/translate.h"

#include "base/error.h"
#include "compiler/tokens.h"
#include "system/plain_locale.h"

#include <diorama/memory.h>

#include <stdio.h>
#include <stdlib.h>

#define QUOTED(word) (int)MIN((word).length, 64), (word).text

enum { MOST_SITES = 256 };

/* A function that needs derivatives, itself or through others. Each call gets sites of its own, and
 * passes the first as an added argument. */
typedef struct helper {
    token name;
    unsigned site_count;
} helper;

typedef struct helpers {
    helper items[MOST_SITES];
    size_t count;
    bool has_grown;
} helpers;

typedef struct translator {
    translation *out;
    const char *name;
    dio_error *error;
    helpers *known;
    token at;
    token function;          /* the one at hand */
    unsigned sites;          /* that it has used so far */
    const char *written_end; /* in the source */
    int depth;               /* in brackets of any kind */
    bool lacks_memory;
} translator;

static const char *const signatures[STAGE_COUNT][6] = {
    {"void", "vertex", "(", "inout", "dio_vertex"},
    {"void", "surface", "(", "inout", "dio_surface"},
    {"vec3", "light", "("},
    {"void", "effect", "(", "inout", "dio_pixel"}};

static const char *const usages[STAGE_COUNT] = {
    "void vertex(inout dio_vertex v)", "void surface(inout dio_surface s)",
    "vec3 light(dio_surface s, dio_light l)", "void effect(inout dio_pixel p)"};

static DIO_PRINTF(2, 3) bool refuse(translator *self, const char *format, ...) {
    dio_error cause;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&cause, DIO_ERROR_FORMAT, format, arguments);
    va_end(arguments);
    return error_set(self->error, DIO_ERROR_FORMAT, "%s:%u: %s", self->name, self->at.line,
                     cause.message);
}

static void put_bytes(translator *self, const char *bytes, size_t count) {
    size_t start = self->out->text.count;
    if (count == 0) return;
    if (ARRAY_EXTEND(&self->out->text, start + count))
        memcpy(self->out->text.items + start, bytes, count);
    else
        self->lacks_memory = true;
}

static DIO_PRINTF(2, 3) void put(translator *self, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put_bytes(self, text, strlen(text));
}

/* Writes the space before the token at hand, and moves on. */
static token take(translator *self) {
    token taken = self->at;
    put_bytes(self, self->written_end, (size_t)(taken.text - self->written_end));
    self->written_end = taken.text + taken.length;
    self->at = token_after(taken);
    if (taken.length == 1)
        self->depth += (strchr("([{", *taken.text) != NULL) - (strchr(")]}", *taken.text) != NULL);
    return taken;
}

static bool take_if(translator *self, const char *text) {
    return token_is(self->at, text) && take(self).length > 0;
}

static bool read_reach(translator *self, const char *rest) {
    char *end;
    void *locale = plain_locale_enter();
    if (!locale) return error_no_memory(self->error);
    const char *number = strncmp(rest, "reach", strlen("reach")) == 0 ? rest + strlen("reach") : "";
    float reach = self->out->header.reach = strtof(number, &end);
    plain_locale_leave(locale);
    return (end > number && end[strspn(end, "f")] == 0 && isfinite(reach) && reach >= 0) ||
           refuse(self, "write \"#pragma dio reach R\", where R is a number from 0 up");
}

/* Some versions of the preprocessor run a pragma's words together, so spaces are ignored. */
static bool translate_directive(translator *self) {
    char line[64] = {0};
    for (size_t from = 0, to = 0; from < self->at.length && to + 1 < sizeof line; from++)
        if (!strchr(" \t\r", self->at.text[from])) line[to++] = self->at.text[from];
    token squeezed = {line, strlen(line)};
    if (token_starts_with(squeezed, "#extension"))
        return refuse(self, "a shader cannot ask for extensions");
    if (token_starts_with(squeezed, "#pragmadio") && !read_reach(self, line + strlen("#pragmadio")))
        return false;
    take(self);
    return true;
}

/* A point ends a token, so this may be all of the literal or only its end. */
static bool is_double_literal(token word) {
    const char *suffix = word.text + word.length - MIN(word.length, 2);
    return !token_is_word(word) && (strncmp(suffix, "lf", 2) == 0 || strncmp(suffix, "LF", 2) == 0);
}

/* Null for a word that is allowed. */
static const char *objection_to(token word) {
    static const char *const of_other_shaders[] = {"layout",
                                                   "buffer",
                                                   "shared",
                                                   "barrier",
                                                   "memoryBarrier",
                                                   "memoryBarrierShared",
                                                   "memoryBarrierBuffer",
                                                   "memoryBarrierImage",
                                                   "groupMemoryBarrier",
                                                   "varying",
                                                   "attribute",
                                                   "hook_words",
                                                   "put_hook",
                                                   NULL};
    if (token_is(word, "discard"))
        return "set s.color.a to 0, on a material whose alpha mode is mask or blend";
    if (token_is(word, "main")) return "define vertex, surface, light or effect";
    if (token_is(word, "double") || token_starts_with(word, "dvec") ||
        token_starts_with(word, "dmat") || is_double_literal(word))
        return "use single precision";
    if (token_starts_with(word, "gl_") || token_is_among(word, of_other_shaders))
        return "a function has only its argument and the shader's uniforms";
    return token_starts_with(word, "HOOK_") ? "the name is the engine's own" : NULL;
}

static void note_uses(translator *self, token word) {
    uint32_t *uses = &self->out->header.uses;
    if (token_is(word, "dio_time")) *uses |= USES_TIME;
    if (token_is(word, "dio_depth_at") || token_is(word, "dio_id_at") ||
        token_is(word, "dio_surface_at"))
        *uses |= USES_DEPTHS;
    if (token_is(word, "dio_color_at")) *uses |= USES_COLORS;
    if (token_is(word, "dio_normal_at")) *uses |= USES_DEPTHS | USES_NORMALS;
}

static helper *find_helper(helpers *known, token name) {
    for (helper *each = known->items; each < known->items + known->count; each++)
        if (each->name.length == name.length && same_bytes(each->name.text, name.text, name.length))
            return each;
    return NULL;
}

static bool is_stage(token name) {
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        if (token_is(name, signatures[stage][1])) return true;
    return false;
}

static bool add_sites(translator *self, unsigned count) {
    helpers *known = self->known;
    self->sites += count;
    self->out->site_count = MAX(self->out->site_count, self->sites);
    if (self->sites > MOST_SITES || known->count == MOST_SITES)
        return refuse(self,
                      "a function can call texture and its kin only %d times, and never itself",
                      MOST_SITES);
    if (self->function.length == 0 || is_stage(self->function)) return true;
    helper *own = find_helper(known, self->function);
    if (!own) *(own = &known->items[known->count++]) = (helper){self->function};
    known->has_grown |= self->sites > own->site_count;
    own->site_count = MAX(own->site_count, self->sites);
    return true;
}

/* Any token that means the same wherever it stands. */
static bool translate_token(translator *self) {
    static const char *const with_sites[] = {"texture", "dFdx", "dFdy", "fwidth", NULL};
    static const char *const renamed[] = {"sampler2D",   "textureLod", "textureGrad",
                                          "textureSize", "texelFetch", NULL};
    if (*self->at.text == '#') return translate_directive(self);
    const char *objection = objection_to(self->at);
    if (objection) return refuse(self, "'%.*s' is not available: %s", QUOTED(self->at), objection);
    token word = take(self);
    note_uses(self, word);
    bool is_call = token_is(self->at, "("), has_site = is_call && token_is_among(word, with_sites);
    if (has_site || token_is_among(word, renamed)) put(self, "dio_");
    put_bytes(self, word.text, word.length);
    const helper *called = is_call ? find_helper(self->known, word) : NULL;
    if (!has_site && !called) return true;
    take(self);
    bool is_definition = word.text == self->function.text;
    if (is_definition)
        put(self, "(int dio_site");
    else
        put(self, "(dio_site + %u", self->sites);
    if (!take_if(self, "void") && !token_is(self->at, ")")) put(self, ", ");
    return is_definition || add_sites(self, has_site ? 1 : called->site_count);
}

static bool declare_name(translator *self, char (*names)[PARAMETER_NAME_SIZE], uint32_t *count,
                         uint32_t most, const char *kind) {
    if (!token_is_word(self->at)) return refuse(self, "a uniform needs a name");
    if (self->at.length > DIO_MAX_PARAMETER_NAME)
        return refuse(self, "'%.*s' is longer than %u characters", QUOTED(self->at),
                      DIO_MAX_PARAMETER_NAME);
    if (*count == most) return refuse(self, "a shader can have only %u %s", most, kind);
    memcpy(names[(*count)++], self->at.text, self->at.length);
    return translate_token(self);
}

static bool declare_texture(translator *self) {
    shader_header *header = &self->out->header;
    if (!declare_name(self, header->textures, &header->texture_count, DIO_MAX_SHADER_TEXTURES,
                      "textures"))
        return false;
    put(self, " = dio_texture_in(%u)", header->texture_count - 1);
    return true;
}

static bool ends_declaration(const translator *self) {
    return self->at.length == 0 || token_is(self->at, ";") ||
           (self->depth == 0 && token_is(self->at, ","));
}

static bool declare_value(translator *self, token type) {
    shader_header *header = &self->out->header;
    uint32_t slot = header->value_count;
    if (!declare_name(self, header->values, &header->value_count, DIO_MAX_SHADER_VALUES,
                      "numbers and vectors"))
        return false;
    put(self, " = %.*s(dio_parameter(%u, %uu, dio_widen(%.*s(", QUOTED(type), slot,
        parameter_key(header->values[slot]), QUOTED(type));
    if (!take_if(self, "="))
        put(self, "0");
    else
        while (!ends_declaration(self))
            if (!translate_token(self)) return false;
    put(self, "))))");
    return true;
}

/* A uniform becomes a global variable, which starts with the value that applies. */
static bool translate_uniforms(translator *self) {
    static const char *const types[] = {"float", "vec2", "vec3",      "vec4",
                                        "int",   "bool", "sampler2D", NULL};
    static const char *const precisions[] = {"lowp", "mediump", "highp", NULL};
    if (token_is_among(self->at, precisions)) take(self);
    token type = self->at;
    if (!token_is_among(type, types))
        return refuse(
            self, "a uniform is a float, vec2, vec3, vec4, int, bool or sampler2D, and not '%.*s'",
            QUOTED(type));
    do {
        if (!translate_token(self) ||
            !(token_is(type, "sampler2D") ? declare_texture(self) : declare_value(self, type)))
            return false;
        if (token_is(self->at, "[")) return refuse(self, "a uniform cannot be an array");
    } while (token_is(self->at, ","));
    return true;
}

/* Without `inout` a stage would compile, and do nothing. */
static bool note_function(translator *self) {
    token name = token_after(self->at);
    if (!token_is_word(self->at) || !token_is(token_after(name), "(")) return true;
    self->function = name, self->sites = 0;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        if (!token_is(name, signatures[stage][1])) continue;
        token each = self->at;
        for (const char *const *text = signatures[stage]; *text; text++, each = token_after(each))
            if (!token_is(each, *text)) return refuse(self, "declare it as %s", usages[stage]);
        self->out->stages |= 1u << stage;
        self->out->stage_lines[stage] = name.line;
    }
    return true;
}

static bool translate_global(translator *self) {
    if (token_is(self->at, "in") || token_is(self->at, "out"))
        return refuse(self, "pass values from vertex to surface in v.custom, and not with '%.*s'",
                      QUOTED(self->at));
    if (token_is(self->at, "=")) self->function = (token){0};
    if (take_if(self, "uniform")) return translate_uniforms(self);
    return note_function(self) && translate_token(self);
}

static bool translate_once(const char *source, const char *name, helpers *known, translation *out,
                           dio_error *error) {
    dio_free(out->text.items);
    *out = (translation){.header = {.version = SHADER_VERSION, .reach = -1}};
    translator self = {out, name, error, known, token_first(source), .written_end = source};
    token outermost = self.at;
    while (self.at.length > 0 && self.depth >= 0) {
        if (self.depth == 0) outermost = self.at;
        if (!(self.depth == 0 ? translate_global(&self) : translate_token(&self))) return false;
    }
    if (self.depth != 0)
        return self.at = outermost,
               refuse(&self, "brackets do not match, from '%.*s' on", QUOTED(outermost));
    put_bytes(&self, "\n", sizeof "\n");
    if (self.lacks_memory) return error_no_memory(error);
    out->last_line = self.at.line;
    self.at.line = 1;
    return out->stages != 0 ||
           refuse(&self, "there is no function called vertex, surface, light or effect, such as %s",
                  usages[STAGE_SURFACE]);
}

/* A function may be called before it is defined, so this goes on until it has learnt of them all.
 */
bool translate(const char *source, const char *name, translation *out, dio_error *error) {
    helpers known = {.has_grown = true};
    *out = (translation){0};
    while (known.has_grown) {
        known.has_grown = false;
        if (!translate_once(source, name, &known, out, error)) return false;
    }
    return true;
}
