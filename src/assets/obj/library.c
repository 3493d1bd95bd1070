#include "assets/obj/library.h"

#include "assets/gltf/named_files.h"
#include "assets/obj/statement.h"
#include "assets/plain_text.h"
#include "base/letter_case.h"

#include <diorama/memory.h>

/* Of two with one name, the earlier holds unless its number is at least `first_replaced`. */
static void add_definition(mtl_library *library, mtl_definition definition, size_t first_replaced) {
    gltf *file = library->file;
    uint32_t number = names_add(file, &library->names, 0, definition.name);
    if (number < library->definitions.count) {
        if (number >= first_replaced) library->definitions.items[number] = definition;
        return;
    }
    bool is_new_spelling = names_add(file, &library->names_in_any_case, 0, definition.name) ==
                           library->first_spellings.count;
    if (!ARRAY_PUSH(&library->definitions, definition) ||
        (is_new_spelling && !ARRAY_PUSH(&library->first_spellings, number)))
        gltf_fail_for_memory(file);
}

/* Many names may lead to one file, whose bytes are then at one address. */
static bool is_new_file(mtl_library *library, byte_span text) {
    const uint8_t **address = gltf_take(library->file, 1, sizeof *address);
    if (!address) return false;
    *address = text.data;
    size_t known = library->files.names.count;
    return names_add(library->file, &library->files, 0,
                     (byte_span){(const uint8_t *)address, sizeof *address}) == known;
}

static void add_file(mtl_library *library, const char *path, byte_span text) {
    gltf *file = library->file;
    if (!is_new_file(library, text) || !plain_text(file, &text)) return;
    size_t first_own = library->definitions.count;
    mtl_definition next = {
        .folder = {(const uint8_t *)path, (size_t)(path_last_name(path) - path)}};
    for (statement s; statement_take(file, &text, &s);) {
        if (next.exporter == MTL_OTHER && !next.statements.data)
            next.exporter = mtl_exporter_named_in(s);
        mtl_report_picture(file, next.folder, s);
        if (!word_is(s.keyword, "newmtl")) continue;
        /* What follows " # " may be a comment or more of the name, so it answers to both. */
        next.name = whole_name_in(s.rest);
        next.statements = text;
        add_definition(library, next, first_own);
        if (name_in(s.rest).size == next.name.size) continue;
        next.name = name_in(s.rest);
        add_definition(library, next, SIZE_MAX);
    }
}

static bool try_file(mtl_library *library, const char *path) {
    byte_span text;
    if (!path || !file_search_read(&library->file->search, path, FILE_PLAIN, &text, NULL))
        return false;
    add_file(library, path, text);
    return true;
}

static bool ends_with_mtl(byte_span word) {
    return word.size >= 4 && word_is(span_skip(word, word.size - 4), ".mtl");
}

/* Spaces both part names and lie in them, so a name runs to a closing quote or to ".mtl". */
static byte_span take_file_name(byte_span *names) {
    *names = skip_spaces(*names);
    byte_span name = *names;
    const uint8_t *quote =
        span_starts_with(name, "\"") ? memchr(name.data + 1, '"', name.size - 1) : NULL;
    if (quote)
        *names = span_skip(name, (size_t)(quote + 1 - name.data));
    else
        while (names->size > 0 && !ends_with_mtl(word_take(names))) continue;
    return name_in((byte_span){name.data, name.size - names->size});
}

/* A renamed pair of files keeps the old name inside, and some exporters write no name. */
static bool try_namesake(mtl_library *library) {
    return try_file(library,
                    joined_text(library->file, model_stem(library->file), span_of_text(".mtl")));
}

static void add_files(mtl_library *library, const obj_content *content) {
    gltf *file = library->file;
    const char *missing = NULL;
    for (size_t i = 0; i < content->libraries.names.count; i++)
        for (byte_span names = content->libraries.names.items[i]->text; names.size > 0;) {
            const char *path = joined_text(file, take_file_name(&names), (byte_span){0});
            if (!try_file(library, path) && !missing) missing = path;
        }
    bool uses_materials = content->materials.names.count > 1;
    if (library->files.names.count == 0 && uses_materials && try_namesake(library)) missing = NULL;
    if (missing) gltf_read_named_file(file, missing, &(byte_span){0}); /* for its notice */
    library->is_complete = !missing && library->files.names.count > 0;
}

static const mtl_definition *find_definition(const mtl_library *library, byte_span name) {
    const scoped_name *found = names_find(&library->names, 0, name);
    if (!found) found = names_find(&library->names, 0, name_in(name));
    if (found) return &library->definitions.items[found->number];
    found = names_find(&library->names_in_any_case, 0, name_in(name));
    return found ? &library->definitions.items[library->first_spellings.items[found->number]]
                 : NULL;
}

static bool are_all_invisible(const mtl_library *library, const name_table *used) {
    for (size_t i = OBJ_NO_MATERIAL + 1; i < used->names.count; i++) {
        const mtl_definition *definition = find_definition(library, used->names.items[i]->text);
        if (definition && mtl_describe(library->file, definition).opacity > 0) return false;
    }
    return true;
}

bool mtl_library_open(gltf *file, const obj_content *content, mtl_library *out) {
    out->file = file;
    out->names_in_any_case.any_case = true;
    add_files(out, content);
    out->all_invisible = gltf_ok(file) && are_all_invisible(out, &content->materials);
    return gltf_ok(file);
}

void mtl_library_close(mtl_library *library) {
    names_free(&library->files);
    names_free(&library->names);
    names_free(&library->names_in_any_case);
    dio_free(library->definitions.items);
    dio_free(library->first_spellings.items);
}

static bool means_no_material(byte_span name) {
    return word_is(name, "(null)") || word_is(name, "none") || word_is(name, "default");
}

void mtl_library_describe(const mtl_library *library, byte_span name, phong_material *out) {
    const mtl_definition *definition = find_definition(library, name);
    if (definition) {
        *out = mtl_describe(library->file, definition);
        /* Exporters disagree on which way opacity runs, and nobody saves an invisible model. */
        if (library->all_invisible) out->opacity = 1;
    } else if (library->is_complete && !means_no_material(name_in(name))) {
        gltf_notice(gltf_root(library->file),
                    "materials that no .mtl file defines are left out: %.*s", QUOTED(name));
    }
}
