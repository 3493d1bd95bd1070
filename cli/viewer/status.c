#include "viewer/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double notice_seconds = 2.5;

enum { NAME_LETTERS = 40 };

void status_tell(viewer *v, const char *format, ...) {
    v->notice.is_error = false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(v->notice.text, sizeof v->notice.text, format, arguments);
    va_end(arguments);
    v->notice.expires = glfwGetTime() + notice_seconds + (double)strlen(v->notice.text) / 20;
    v->stale = true;
}

void status_warn(viewer *v, const char *message) {
    v->notice = (notice){.is_error = true};
    snprintf(v->notice.text, sizeof v->notice.text, "%s", message);
    v->stale = true;
}

void status_expire_notice(viewer *v) {
    if (v->notice.expires == 0 || glfwGetTime() < v->notice.expires) return;
    v->notice = (notice){0};
    v->stale = true;
}

/* That of the last that was selected, or of its nearest ancestor with one. */
static const char *selection_name(const viewer *v) {
    dio_object_desc desc = {.parent = v->selection.items[v->selection.count - 1]};
    while (!(desc.name && *desc.name) && !dio_is_null(desc.parent))
        if (!dio_object_get(v->shown.scene, desc.parent, &desc)) break;
    return desc.name && *desc.name ? desc.name : "Unnamed object";
}

line status_selection_label(const viewer *v) {
    line label = shortened(selection_name(v), NAME_LETTERS);
    size_t size = strlen(label.text), others = v->selection.count - 1;
    if (others > 0)
        label.letters +=
            snprintf(label.text + size, sizeof label.text - size, " and %zu more", others);
    return label;
}

void status_update_title(viewer *v) {
    if (!v->window || v->opening) return;
    char title[3 * sizeof(line)];
    bool selected = v->selection.count > 0;
    snprintf(title, sizeof title, "%s%s%s - Diorama",
             selected ? status_selection_label(v).text : "", selected ? " - " : "",
             shortened(v->title, NAME_LETTERS).text);
    glfwSetWindowTitle(v->window, title);
}

void status_title_opening(viewer *v, const char *name) {
    char title[2 * sizeof(line)];
    snprintf(title, sizeof title, "Opening %s - Diorama", shortened(name, NAME_LETTERS).text);
    glfwSetWindowTitle(v->window, title);
}
