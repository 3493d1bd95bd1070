#include "capture/blocks.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/read_file.h"

#include <diorama/memory.h>

#include <errno.h>
#include <libdeflate.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "captures are little-endian");

enum { FORMAT_VERSION = 2, BLOCK_SIZE = 1 << 20, FASTEST_LEVEL = 1 };

typedef struct file_head {
    char signature[12];
    uint32_t version;
} file_head;

static const file_head our_head = {
    {'\x89', 'D', 'I', 'O', 'R', 'A', 'M', 'A', '\r', '\n', 26, '\n'}, FORMAT_VERSION};

/* The head has a checksum of its own, so that its sizes can be trusted before the data is read. */
typedef struct block_head {
    uint32_t kind;
    uint32_t size, stored_size; /* equal if the data is not compressed */
    uint32_t data_crc, head_crc;
} block_head;

/* Blocks that follow one another. */
typedef struct block_batch {
    block_file *file;
    size_t count;
    struct block {
        block_head head;
        size_t at;          /* of its data in the message */
        const char *damage; /* null if it is sound */
    } blocks[BLOCK_LANES];
    const char *source; /* the message being written */
    char *destination;  /* or that being read */
} block_batch;

static uint32_t crc_of_head(const block_head *head) {
    return libdeflate_crc32(0, head, offsetof(block_head, head_crc));
}

static bool fail_with_errno(dio_error *error, const char *verb) {
    return error_set(error, DIO_ERROR_FILE, "cannot be %s: %s", verb, strerror(errno));
}

static bool put(block_file *file, const void *data, size_t size, dio_error *error) {
    if (size == 0) return true;
    if (file->stream)
        return fwrite(data, size, 1, file->stream) == 1 || fail_with_errno(error, "written");
    if (!ARRAY_RESERVE(&file->opening, file->opening.count + size)) return error_no_memory(error);
    memcpy(file->opening.items + file->opening.count, data, size);
    file->opening.count += size;
    return true;
}

static bool take(block_file *file, void *data, size_t size, dio_error *error) {
    if (size == 0 || fread(data, size, 1, file->stream) == 1) return true;
    return ferror(file->stream) ? fail_with_errno(error, "read")
                                : error_set(error, DIO_ERROR_FORMAT, "is cut short");
}

bool blocks_check_replaceable(const char *path, dio_error *error) {
    path_status status;
    if (!path_examine(path, &status) || !status.is_regular) return true;
    uint8_t start[sizeof our_head.signature];
    size_t size;
    if (!read_file_start(path, PATH_ANY, start, sizeof start, &size))
        return fail_with_errno(error, "read");
    return memcmp(start, our_head.signature, size) == 0 ||
           error_set(error, DIO_ERROR_FILE, "is not a capture, so it will not be replaced by one");
}

static bool open_stream(block_file *file, const char *mode, dio_error *error) {
    file->stream = path_open(file->target.path, mode);
    return file->stream || fail_with_errno(error, "written");
}

bool blocks_create(block_file *file, const char *path, dio_error *error) {
    *file = (block_file){0};
    if (!save_find_target(path, &file->target) || !save_probe(&file->target))
        return fail_with_errno(error, "written");
    return (!file->target.is_stream || open_stream(file, "wb", error)) &&
           put(file, &our_head, sizeof our_head, error);
}

static bool save_opening(block_file *file, dio_error *error) {
    if (!save_write(&file->target, (const uint8_t *)file->opening.items, file->opening.count))
        return fail_with_errno(error, "written");
    dio_free(file->opening.items);
    file->opening = (byte_buffer){0};
    return open_stream(file, "ab", error);
}

bool blocks_open(block_file *file, const char *path, dio_error *error) {
    *file = (block_file){path_open(path, "rb")};
    if (!file->stream) return fail_with_errno(error, "read");
    file_head head = {0};
    if (!take(file, &head, sizeof head, error) && ferror(file->stream)) return false;
    if (!same_bytes(head.signature, our_head.signature, sizeof head.signature))
        return error_set(error, DIO_ERROR_FORMAT, "is not a capture");
    if (feof(file->stream)) return false;
    file->version = head.version;
    return (head.version >= 1 && head.version <= FORMAT_VERSION) ||
           error_set(error, DIO_ERROR_UNSUPPORTED,
                     "is a capture of version %u, and this release reads up to %d", head.version,
                     FORMAT_VERSION);
}

void blocks_close(block_file *file) {
    if (file->stream) fclose(file->stream);
    for (size_t lane = 0; lane < BLOCK_LANES; lane++) {
        libdeflate_free_compressor(file->compressors[lane]);
        libdeflate_free_decompressor(file->decompressors[lane]);
    }
    dio_free(file->opening.items);
    dio_free(file->stored.items);
}

static char *lane_room(const block_file *file, size_t lane) {
    return file->stored.items + lane * BLOCK_SIZE;
}

static bool reserve_lane(block_file *file, size_t lane, size_t size) {
    return ARRAY_RESERVE(&file->stored, lane * BLOCK_SIZE + size + 1);
}

static void pack_blocks(void *context, size_t begin, size_t end) {
    block_batch *batch = context;
    for (size_t lane = begin; lane < end; lane++) {
        block_head *head = &batch->blocks[lane].head;
        const char *data = batch->source + batch->blocks[lane].at;
        char *stored = lane_room(batch->file, lane);
        size_t packed = head->size > 1
                            ? libdeflate_deflate_compress(batch->file->compressors[lane], data,
                                                          head->size, stored, head->size - 1)
                            : 0;
        if (packed == 0) memcpy(stored, data, head->size);
        head->stored_size = packed ? (uint32_t)packed : head->size;
        head->data_crc = libdeflate_crc32(0, stored, head->stored_size);
        head->head_crc = crc_of_head(head);
    }
}

static bool add_block(block_batch *batch, message_kind kind, size_t at, size_t size) {
    block_file *file = batch->file;
    size_t lane = batch->count++;
    batch->blocks[lane] = (struct block){{kind, (uint32_t)size}, at};
    if (!file->compressors[lane])
        file->compressors[lane] = libdeflate_alloc_compressor(FASTEST_LEVEL);
    return file->compressors[lane] && reserve_lane(file, lane, size);
}

static bool write_batch(block_batch *batch, dio_error *error) {
    parallel_for(batch->count, 1, pack_blocks, batch);
    for (size_t lane = 0; lane < batch->count; lane++) {
        const block_head *head = &batch->blocks[lane].head;
        if (!put(batch->file, head, sizeof *head, error) ||
            !put(batch->file, lane_room(batch->file, lane), head->stored_size, error))
            return false;
    }
    batch->count = 0;
    return true;
}

bool blocks_write(block_file *file, message_kind kind, const void *data, size_t size,
                  dio_error *error) {
    block_batch batch = {file, .source = data ? data : ""};
    bool is_last = false;
    for (size_t at = 0; !is_last; at += BLOCK_SIZE) {
        is_last = size - at <= BLOCK_SIZE;
        if (!add_block(&batch, is_last ? kind : MESSAGE_PART, at, MIN(size - at, BLOCK_SIZE)))
            return error_no_memory(error);
        if ((is_last || batch.count == BLOCK_LANES) && !write_batch(&batch, error)) return false;
    }
    if (!file->stream)
        return (kind != MESSAGE_DRAW && kind != MESSAGE_END) || save_opening(file, error);
    return kind == MESSAGE_PACKET || fflush(file->stream) == 0 || fail_with_errno(error, "written");
}

static bool seek(block_file *file, long offset, int from, dio_error *error) {
    return fseek(file->stream, offset, from) == 0 || fail_with_errno(error, "read");
}

bool blocks_rewind(block_file *file, dio_error *error) {
    return seek(file, sizeof(file_head), SEEK_SET, error);
}

static bool fail_for_damage(dio_error *error, const char *cause) {
    return error_set(error, DIO_ERROR_FORMAT, "is damaged: %s", cause);
}

static bool read_head(block_file *file, block_head *head, dio_error *error) {
    if (!take(file, head, sizeof *head, error)) return false;
    if (head->head_crc != crc_of_head(head)) return fail_for_damage(error, "a checksum is wrong");
    return (head->kind <= MESSAGE_END && head->size <= BLOCK_SIZE &&
            head->stored_size <= head->size) ||
           fail_for_damage(error, "a block is of no known kind or size");
}

static void unpack_blocks(void *context, size_t begin, size_t end) {
    block_batch *batch = context;
    for (size_t lane = begin; lane < end; lane++) {
        struct block *block = &batch->blocks[lane];
        const char *stored = lane_room(batch->file, lane);
        char *data = batch->destination + block->at;
        size_t size = block->head.size, stored_size = block->head.stored_size;
        if (block->head.data_crc != libdeflate_crc32(0, stored, stored_size))
            block->damage = "a checksum is wrong";
        else if (stored_size == size)
            memcpy(data, stored, size);
        else if (libdeflate_deflate_decompress(batch->file->decompressors[lane], stored,
                                               stored_size, data, size, NULL) != LIBDEFLATE_SUCCESS)
            block->damage = "a block cannot be decompressed";
    }
}

/* Makes room for the block's data at the end of `out`. */
static bool take_block(block_batch *batch, const block_head *head, byte_buffer *out,
                       dio_error *error) {
    block_file *file = batch->file;
    size_t lane = batch->count++;
    batch->blocks[lane] = (struct block){*head, out->count};
    if (!file->decompressors[lane]) file->decompressors[lane] = libdeflate_alloc_decompressor();
    if (!file->decompressors[lane] || !reserve_lane(file, lane, head->stored_size) ||
        !ARRAY_RESERVE(out, out->count + head->size + 1))
        return error_no_memory(error);
    out->count += head->size;
    batch->destination = out->items;
    return take(file, lane_room(file, lane), head->stored_size, error);
}

static bool unpack_batch(block_batch *batch, dio_error *error) {
    parallel_for(batch->count, 1, unpack_blocks, batch);
    for (size_t lane = 0; lane < batch->count; lane++)
        if (batch->blocks[lane].damage) return fail_for_damage(error, batch->blocks[lane].damage);
    batch->count = 0;
    return true;
}

/* Only packets are long enough to have parts. */
bool blocks_read(block_file *file, bool skim, message_kind *kind, byte_buffer *out,
                 dio_error *error) {
    out->count = 0;
    block_batch batch = {file};
    block_head head;
    do {
        if (!read_head(file, &head, error)) return false;
        bool skipped = skim && (head.kind == MESSAGE_PART || head.kind == MESSAGE_PACKET);
        if (!(skipped ? seek(file, head.stored_size, SEEK_CUR, error)
                      : take_block(&batch, &head, out, error)))
            return false;
        if (batch.count == BLOCK_LANES && !unpack_batch(&batch, error)) return false;
    } while (head.kind == MESSAGE_PART);
    *kind = head.kind;
    return unpack_batch(&batch, error);
}
