/* YAJL checks the text and reports its tokens. Values wait on a stack until their container closes
 * and are then stored side by side, so that an array is indexed in constant time. */
#include "assets/json.h"

#include "base/array.h"
#include "base/error.h"

#include <diorama/memory.h>

#include <setjmp.h>
#include <stdlib.h>
#include <yajl/yajl_parse.h>

enum { MAX_DEPTH = 256, MAX_TEXT_GIB = 2, MAX_UNSORTED_MEMBERS = 16, MAX_QUOTED = 24 };

typedef struct builder {
    arena *memory;
    dio_error *error;
    yajl_handle parser;
    arena parser_memory; /* so that a parser left half built is freed too */
    jmp_buf
        out_of_memory; /* YAJL does not check its allocations, so a failed one must not return */
    const char *key;   /* of the next value */
    ARRAY(json) waiting;
    ARRAY(char) digits;
    size_t depth, first_item[MAX_DEPTH];
} builder;

static void need(builder *b, bool allocated) {
    if (!allocated) longjmp(b->out_of_memory, 1);
}

/* Each block follows its size. YAJL's few blocks grow by doubling, so little is wasted. */
static void *resize_block(void *context, void *block, size_t size) {
    builder *b = context;
    uint64_t *resized = arena_take(&b->parser_memory, sizeof *resized + size, 1);
    need(b, resized != NULL);
    *resized++ = size;
    return block ? memcpy(resized, block, MIN(size, ((uint64_t *)block)[-1])) : resized;
}

static void *allocate_block(void *context, size_t size) {
    return resize_block(context, NULL, size);
}

static void free_block(void *context, void *block) {
    (void)context;
    (void)block;
}

/* A zero byte follows the copy. */
static void *keep(builder *b, const void *data, size_t size) {
    void *copy = arena_take(b->memory, size + 1, 1);
    need(b, copy != NULL);
    return memcpy(copy, data, size);
}

static int add(builder *b, json value) {
    value.key = b->key;
    b->key = NULL;
    need(b, ARRAY_PUSH(&b->waiting, value));
    return true;
}

static int on_null(void *context) {
    return add(context, (json){.type = JSON_NULL, .count = 1});
}

static int on_boolean(void *context, int value) {
    return add(context, (json){.type = JSON_BOOLEAN, .boolean = value != 0});
}

static int on_number(void *context, const char *text, size_t length) {
    builder *b = context;
    need(b, ARRAY_RESERVE(&b->digits, length + 1));
    memcpy(b->digits.items, text, length);
    b->digits.items[length] = '\0';
    return add(b, (json){.type = JSON_NUMBER, .number = strtod(b->digits.items, NULL)});
}

static int on_string(void *context, const unsigned char *text, size_t length) {
    return add(context, (json){.type = JSON_STRING, .string = keep(context, text, length)});
}

static int on_key(void *context, const unsigned char *text, size_t length) {
    builder *b = context;
    b->key = keep(b, text, length);
    return true;
}

static int open_container(builder *b, json_type type) {
    if (b->depth == MAX_DEPTH)
        return error_set(b->error, DIO_ERROR_LIMIT, "the JSON nests more than %d deep", MAX_DEPTH);
    add(b, (json){.type = type});
    b->first_item[b->depth++] = b->waiting.count;
    return true;
}

static int on_object(void *context) {
    return open_container(context, JSON_OBJECT);
}

static int on_array(void *context) {
    return open_container(context, JSON_ARRAY);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const json *)a)->key, ((const json *)b)->key);
}

void json_order_members(json *members, size_t count) {
    if (count > MAX_UNSORTED_MEMBERS) qsort(members, count, sizeof *members, compare_keys);
}

static int on_close(void *context) {
    builder *b = context;
    size_t first = b->first_item[--b->depth], count = b->waiting.count - first;
    json *items = b->waiting.items + first, *container = items - 1;
    if (container->type == JSON_OBJECT) json_order_members(items, count);
    container->items = keep(b, items, count * sizeof *items);
    container->count = (uint32_t)count;
    b->waiting.count = first;
    return true;
}

static size_t line_at(byte_span text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset; i++) line += text.data[i] == '\n';
    return line;
}

static int quotable_length(byte_span text) {
    size_t length = 0, most = MIN(text.size, MAX_QUOTED);
    while (length < most && text.data[length] >= ' ' && text.data[length] <= '~') length++;
    return (int)length;
}

static bool fail_on_syntax(builder *b, byte_span text) {
    size_t consumed = MIN(yajl_get_bytes_consumed(b->parser), text.size);
    size_t offset = consumed > 0 ? consumed - 1 : 0;
    byte_span rest = span_skip(text, offset);
    char *cause = (char *)yajl_get_error(b->parser, 0, text.data, text.size);
    error_set(b->error, DIO_ERROR_FORMAT, "invalid JSON on line %zu near '%.*s': %.*s",
              line_at(text, offset), quotable_length(rest), (const char *)rest.data,
              (int)strcspn(cause, "\n"), cause);
    yajl_free_error(b->parser, (unsigned char *)cause);
    return false;
}

static bool build(builder *b, byte_span text, json *root) {
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_close,
        .yajl_start_array = on_array,
        .yajl_end_array = on_close,
    };
    yajl_alloc_funcs allocator = {allocate_block, resize_block, free_block, b};
    if (setjmp(b->out_of_memory)) return error_no_memory(b->error);
    b->parser = yajl_alloc(&callbacks, &allocator, b);

    yajl_status status = yajl_parse(b->parser, text.data, text.size);
    if (status == yajl_status_error) return fail_on_syntax(b, text);
    if (status == yajl_status_client_canceled) return false;
    if (yajl_complete_parse(b->parser) != yajl_status_ok || b->waiting.count != 1)
        return error_set(b->error, DIO_ERROR_FORMAT, "the JSON is truncated on line %zu",
                         line_at(text, text.size));
    *root = b->waiting.items[0];
    return true;
}

bool json_check_size(uint64_t size, dio_error *error) {
    return size <= (uint64_t)MAX_TEXT_GIB << 30 ||
           error_set(error, DIO_ERROR_LIMIT, "the JSON is larger than %d GiB", MAX_TEXT_GIB);
}

const json *json_parse(byte_span text, arena *memory, dio_error *error) {
    if (!json_check_size(text.size, error)) return NULL;
    json *root = arena_take(memory, 1, sizeof *root);
    if (!root) {
        error_no_memory(error);
        return NULL;
    }
    builder b = {.memory = memory, .error = error};
    bool ok = build(&b, text, root);
    arena_free(&b.parser_memory);
    dio_free(b.waiting.items);
    dio_free(b.digits.items);
    return ok ? root : NULL;
}

static const json *find_member(const json *object, const char *key) {
    if (object->count > MAX_UNSORTED_MEMBERS)
        return bsearch(&(json){.key = key}, object->items, object->count, sizeof(json),
                       compare_keys);
    for (size_t i = 0; i < object->count; i++)
        if (strcmp(object->items[i].key, key) == 0) return &object->items[i];
    return NULL;
}

const json *json_member(const json *object, const char *key) {
    const json *member = object && object->type == JSON_OBJECT ? find_member(object, key) : NULL;
    return member && member->type != JSON_NULL ? member : NULL;
}
