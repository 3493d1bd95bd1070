#include "assets/folder_index.h"

#include "base/letter_case.h"

#include <stdio.h>
#include <string.h>

/* An entry with an empty name marks its folder as listed. */
typedef struct folder_entry {
    const char *folder, *name;
} folder_entry;

typedef struct listing {
    folder_index *index;
    const char *folder;
} listing;

static int compare_entries(const void *a, const void *b) {
    const folder_entry *first = a, *second = b;
    int order = strcmp(first->folder, second->folder);
    return order != 0 ? order : compare_in_any_case(first->name, second->name);
}

static const char *copy_text(folder_index *index, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = arena_take(&index->memory, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

/* Of names that differ only in case the first in byte order stays, whatever the listing's order. */
static bool add_entry(const char *name, void *context) {
    const listing *list = context;
    folder_index *index = list->index;
    folder_entry *added = arena_take(&index->memory, 1, sizeof *added), *kept = NULL;
    if (added) *added = (folder_entry){list->folder, copy_text(index, name)};
    if (added && added->folder && added->name)
        kept = search_tree_add(&index->tree, &index->memory, added, compare_entries);
    if (kept && strcmp(name, kept->name) < 0) kept->name = added->name;
    index->out_of_memory |= !kept;
    return kept != NULL;
}

static const char *find_name(folder_index *index, const char *folder, const char *name) {
    if (!search_tree_find(index->tree, &(folder_entry){folder, ""}, compare_entries)) {
        listing list = {index, copy_text(index, folder)};
        if (add_entry("", &list)) path_list(folder, add_entry, &list);
    }
    const folder_entry *found =
        search_tree_find(index->tree, &(folder_entry){folder, name}, compare_entries);
    return found ? found->name : NULL;
}

/* Capitals and small letters take the same number of bytes, so names are respelled in place. */
static bool respell_last_name(folder_index *index, char *path, size_t name_start) {
    if (path_exists(path)) return true;
    char folder[PATH_SIZE], *name = path + name_start;
    snprintf(folder, sizeof folder, "%.*s", (int)name_start, path);
    const char *spelled = find_name(index, folder, name);
    if (spelled) memcpy(name, spelled, strlen(name));
    return spelled != NULL;
}

size_t folder_index_match(folder_index *index, char *path) {
    if (path_exists(path)) return strlen(path);
    size_t matched = path_volume_length(path);
    for (bool found = true; found && path[matched];) {
        size_t end = matched + 1 + strcspn(path + matched + 1, "/");
        char following = path[end];
        path[end] = '\0';
        found = respell_last_name(index, path, matched + 1);
        path[end] = following;
        if (found) matched = end;
    }
    return matched;
}

void folder_index_free(folder_index *index) {
    index->tree = NULL;
    arena_free(&index->memory);
}
