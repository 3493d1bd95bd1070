#include "capture/schema.h"

#include "base/error.h"
#include "capture/draws.h"
#include "packet/sections.h"

#include <diorama/memory.h>

#include <stdlib.h>

typedef ARRAY(const field_table *) table_list;

static bool add_table(table_list *tables, const field_table *table) {
    for (size_t i = 0; i < tables->count; i++)
        if (tables->items[i] == table) return true;
    return ARRAY_PUSH(tables, table);
}

static bool DIO_PRINTF(2, 3) print(byte_buffer *text, const char *format, ...) {
    enum { LONGEST = 128 };
    if (!ARRAY_RESERVE(text, text->count + LONGEST)) return false;
    va_list arguments;
    va_start(arguments, format);
    text->count += (size_t)vsnprintf(text->items + text->count, LONGEST, format, arguments);
    va_end(arguments);
    return true;
}

static bool write_struct(byte_buffer *text, const field_table *table, table_list *tables) {
    bool written = print(text, "%s %zu", table->name, table->size);
    FOR_EACH_FIELD(row, table) {
        written = written && print(text, " %s %zu %zu", row->name, row->offset, row->size) &&
                  (!row->items || add_table(tables, row->items));
    }
    return written && print(text, "\n");
}

bool schema_write(byte_buffer *text) {
    table_list tables = {0};
    bool written = add_table(&tables, &header_fields) && add_table(&tables, &curve_fields) &&
                   add_table(&tables, &draw_fields);
    for (size_t i = 0; written && i < tables.count; i++)
        written = write_struct(text, tables.items[i], &tables);
    dio_free((void *)tables.items);
    return written;
}

/* Ends the next word with a zero, and returns it. */
static const char *take_word(char **line) {
    char *word = *line;
    *line += strcspn(word, " ");
    if (**line) *(*line)++ = '\0';
    return word;
}

static bool take_number(char **line, size_t *out) {
    const char *word = take_word(line);
    char *end;
    *out = strtoul(word, &end, 10);
    return end > word && *end == '\0' && *out <= MAX_SCHEMA_SIZE;
}

static bool fail_to_parse(dio_error *error) {
    return error_set(error, DIO_ERROR_FORMAT, "is damaged: its schema cannot be read");
}

static bool parse_line(schema *self, char *line, dio_error *error) {
    size_t first = self->entries.count;
    schema_entry whole = {take_word(&line)};
    if (!take_number(&line, &whole.size) || whole.size == 0) return fail_to_parse(error);
    if (!ARRAY_PUSH(&self->entries, whole)) return error_no_memory(error);
    while (*line) {
        schema_entry part = {take_word(&line)};
        if (!take_number(&line, &part.offset) || !take_number(&line, &part.size) ||
            part.offset + part.size > whole.size)
            return fail_to_parse(error);
        if (!ARRAY_PUSH(&self->entries, part)) return error_no_memory(error);
        self->entries.items[first].field_count++;
    }
    return true;
}

bool schema_parse(schema *self, dio_error *error) {
    if (self->text.count > MAX_SCHEMA_SIZE) return fail_to_parse(error);
    if (!ARRAY_PUSH(&self->text, '\0')) return error_no_memory(error);
    for (char *line = self->text.items, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if (!parse_line(self, line, error)) return false;
    }
    return true;
}

void schema_free(schema *self) {
    dio_free(self->text.items);
    dio_free(self->entries.items);
}

const schema_entry *schema_struct(const schema *self, const char *name) {
    for (size_t i = 0; i < self->entries.count; i += 1 + self->entries.items[i].field_count)
        if (strcmp(self->entries.items[i].name, name) == 0) return &self->entries.items[i];
    return NULL;
}

const schema_entry *schema_field(const schema_entry *of, const char *name) {
    for (size_t i = 1; i <= of->field_count; i++)
        if (strcmp(of[i].name, name) == 0) return &of[i];
    return NULL;
}
