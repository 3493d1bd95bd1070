#include "drawing/outputs.h"

#include "support/console.h"
#include "system/path.h"

#include <diorama/assets.h>
#include <diorama/capture.h>

#include <stdlib.h>
#include <string.h>

enum { PICTURE_OPTIONS = 4 };

typedef struct output {
    const char *option;
    char *path, *real_path;
    bool exists; /* and then the next two tell it from other files */
    uint64_t device, inode;
} output;

/* An option that may write a file for each frame. */
typedef struct sequence {
    const char *option, *path;
} sequence;

static bool is_numbered(const options *given) {
    return given->turntable || given->frame_range.given;
}

file_name output_name(const options *given, const char *path, uint32_t number) {
    file_name name;
    const char *extension = path_extension(path);
    if (is_numbered(given))
        snprintf(name.text, sizeof name.text, "%.*s_%04u%s", (int)(extension - path), path, number,
                 extension);
    else
        snprintf(name.text, sizeof name.text, "%s", path);
    return name;
}

static sequence sequence_at(const options *given, size_t index) {
    return (sequence[PICTURE_OPTIONS]){{"-o", given->output},
                                       {"--ids", given->ids},
                                       {"--depth", given->depth},
                                       {"--normals", given->normals}}[index];
}

static const char *last_name(const char *path) {
    return path + path_folder_length(path);
}

static file_name folder_of(const char *path) {
    file_name folder;
    snprintf(folder.text, sizeof folder.text, "%.*s.", (int)(last_name(path) - path), path);
    return folder;
}

/* Whether `name` is the last name of one of the frames of `path`, and if so that frame's path. */
static bool find_frame(const options *given, const char *path, const char *name, file_name *out) {
    const char *mark = strrchr(name, '_');
    uint64_t number = mark ? strtoull(mark + 1, NULL, 10) : UINT64_MAX;
    number_range frames = options_frames(given);
    if (number < frames.first || number > frames.last) return false;
    *out = output_name(given, path, (uint32_t)number);
    return path_compare(last_name(out->text), name) == 0;
}

static output existing(path_status status) {
    return (output){.exists = true, .device = status.device, .inode = status.number};
}

static output identify(const char *path) {
    path_status status;
    return path_examine(path, &status) ? existing(status) : (output){0};
}

static int compare_files(const void *a, const void *b) {
    const output *first = a, *second = b;
    if (first->exists != second->exists) return first->exists - second->exists;
    if (!first->exists) return path_compare(first->real_path, second->real_path);
    if (first->device != second->device) return first->device < second->device ? -1 : 1;
    return (first->inode > second->inode) - (first->inode < second->inode);
}

static bool add(outputs *list, const char *option, const char *path) {
    char real_path[DIO_MAX_PATH];
    dio_error error;
    if (!dio_path_check_writable(path, real_path, &error)) return fail("%s", error.message);
    if (list->count == list->capacity) {
        output *grown = realloc(list->items, (2 * list->count + 4) * sizeof *grown);
        if (!grown) return fail_for_memory();
        list->items = grown;
        list->capacity = 2 * list->count + 4;
    }
    output *added = &list->items[list->count++];
    *added = identify(path);
    added->option = option;
    added->path = strdup(path);
    added->real_path = strdup(real_path);
    return (added->path && added->real_path) || fail_for_memory();
}

typedef struct frame_search {
    outputs *list;
    const options *given;
    sequence frames;
    file_name first;
    bool failed;
} frame_search;

static bool add_if_later_frame(const char *name, void *context) {
    frame_search *search = context;
    file_name later;
    if (find_frame(search->given, search->frames.path, name, &later) &&
        strcmp(later.text, search->first.text) != 0)
        search->failed = !add(search->list, search->frames.option, later.text);
    return !search->failed;
}

/* A range may hold a billion frames, so only the first and those that exist are listed. */
static bool add_sequence(outputs *list, const options *given, sequence frames) {
    frame_search search = {list, given, frames,
                           output_name(given, frames.path, options_frames(given).first)};
    if (!add(list, frames.option, search.first.text)) return false;
    if (is_numbered(given)) path_list(folder_of(frames.path).text, add_if_later_frame, &search);
    return !search.failed;
}

bool outputs_list(outputs *list, const options *given) {
    *list = (outputs){0};
    if (given->capture && !add(list, "--capture", given->capture)) return false;
    for (size_t i = 0; i < PICTURE_OPTIONS; i++) {
        sequence frames = sequence_at(given, i);
        if (frames.path && !add_sequence(list, given, frames)) return false;
    }
    if (list->items) qsort(list->items, list->count, sizeof *list->items, compare_files);
    return true;
}

void outputs_free(outputs *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].path);
        free(list->items[i].real_path);
    }
    free(list->items);
}

static const output *find_existing(const outputs *list, output wanted) {
    return wanted.exists && list->items
               ? bsearch(&wanted, list->items, list->count, sizeof wanted, compare_files)
               : NULL;
}

void outputs_check_input(const char *path, void *user) {
    outputs *list = user;
    const output *same =
        list->clashed || !path || !list->items ? NULL : find_existing(list, identify(path));
    if (!same) return;
    list->clashed = true;
    fail("%s is being read, so it cannot be written too, by %s %s", path, same->option, same->path);
}

static bool fail_for_sharing(const output *first, const char *option, const char *path) {
    return fail("%s %s and %s %s are one file, but each needs a file of its own", first->option,
                first->path, option, path);
}

/* A file that is yet to be made may be one of the frames that are not listed. */
static bool check_against_frames(const output *listed, const options *given, sequence frames) {
    file_name frame;
    if (!frames.path || !find_frame(given, frames.path, last_name(listed->real_path), &frame))
        return true;
    output ours = identify(folder_of(listed->real_path).text),
           theirs = identify(folder_of(frames.path).text);
    bool is_itself =
        strcmp(listed->option, frames.option) == 0 && strcmp(listed->path, frame.text) == 0;
    return is_itself || !ours.exists || compare_files(&ours, &theirs) != 0 ||
           fail_for_sharing(listed, frames.option, frame.text);
}

static bool check_distinct(const outputs *list, const options *given) {
    for (size_t i = 0; i < list->count; i++) {
        const output *each = &list->items[i];
        if (i > 0 && compare_files(each - 1, each) == 0)
            return fail_for_sharing(each - 1, each->option, each->path);
        for (size_t k = 0; is_numbered(given) && k < PICTURE_OPTIONS; k++)
            if (!check_against_frames(each, given, sequence_at(given, k))) return false;
    }
    return true;
}

static bool is_regular(const char *path) {
    path_status status;
    return path_examine(path, &status) && status.is_regular;
}

static bool check_standard_output(const outputs *list, const options *given) {
    path_status status;
    bool prints = given->stats || given->json || given->at.given;
    const output *same = prints && path_examine_output(&status) && status.is_regular
                             ? find_existing(list, existing(status))
                             : NULL;
    return !same || fail_for_sharing(same, "standard", "output");
}

static bool check_inputs(outputs *list, const options *given, bool operands_are_files) {
    for (size_t i = 0; operands_are_files && i < given->operand_count; i++)
        outputs_check_input(given->operands[i], list);
    outputs_check_input(given->environment, list);
    outputs_check_input(given->shader, list);
    outputs_check_input(given->monkey, list);
    outputs_check_input(given->walker, list);
    outputs_check_input(given->level, list);
    outputs_check_input(given->product, list);
    return !list->clashed;
}

static void say_error(const dio_error *error, void *user) {
    (void)user;
    fail("%s", error->message);
}

/* Such a recorder leaves no trace, but refuses a file that is not a capture. */
static bool check_capture(const char *path) {
    if (!path || !is_regular(path)) return true;
    dio_engine *trial =
        dio_capture_create(&(dio_capture_desc){path, say_error, .discard_if_empty = true});
    bool created = trial != NULL;
    dio_engine_destroy(trial);
    return created;
}

outputs_verdict outputs_check(const options *given, bool operands_are_files) {
    outputs list;
    outputs_verdict verdict = OUTPUTS_UNWRITABLE;
    if (outputs_list(&list, given)) {
        bool fine = check_inputs(&list, given, operands_are_files) &&
                    check_distinct(&list, given) && check_standard_output(&list, given) &&
                    check_capture(given->capture);
        verdict = fine ? OUTPUTS_FINE : OUTPUTS_CLASH;
    }
    outputs_free(&list);
    return verdict;
}
