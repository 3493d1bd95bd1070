#include "capture/blocks.h"

#include "base/error.h"

#include <diorama/memory.h>

#include <errno.h>
#include <libdeflate.h>

enum { FORMAT_VERSION = 1, BLOCK_SIZE = 1 << 20, FASTEST_LEVEL = 1 };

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

static uint32_t crc_of_head(const block_head *head) {
    return libdeflate_crc32(0, head, offsetof(block_head, head_crc));
}

static bool fail_with_errno(dio_error *error, const char *verb) {
    return error_set(error, DIO_ERROR_FILE, "cannot be %s: %s", verb, strerror(errno));
}

static bool put(block_file *file, const void *data, size_t size, dio_error *error) {
    return size == 0 || fwrite(data, size, 1, file->stream) == 1 ||
           fail_with_errno(error, "written");
}

static bool take(block_file *file, void *data, size_t size, dio_error *error) {
    if (size == 0 || fread(data, size, 1, file->stream) == 1) return true;
    return ferror(file->stream) ? fail_with_errno(error, "read")
                                : error_set(error, DIO_ERROR_FORMAT, "is cut short");
}

bool blocks_create(block_file *file, const char *path, dio_error *error) {
    *file = (block_file){.compressor = libdeflate_alloc_compressor(FASTEST_LEVEL),
                         .scratch = dio_malloc(BLOCK_SIZE)};
    if (!file->compressor || !file->scratch) return error_no_memory(error);
    file->stream = fopen(path, "wb");
    return file->stream ? put(file, &our_head, sizeof our_head, error)
                        : fail_with_errno(error, "written");
}

bool blocks_open(block_file *file, const char *path, dio_error *error) {
    *file = (block_file){.decompressor = libdeflate_alloc_decompressor(),
                         .scratch = dio_malloc(BLOCK_SIZE)};
    if (!file->decompressor || !file->scratch) return error_no_memory(error);
    file->stream = fopen(path, "rb");
    if (!file->stream) return fail_with_errno(error, "read");
    file_head head = {0};
    if (!take(file, &head, sizeof head, error) && ferror(file->stream)) return false;
    if (!same_bytes(head.signature, our_head.signature, sizeof head.signature))
        return error_set(error, DIO_ERROR_FORMAT, "is not a capture");
    if (feof(file->stream)) return false;
    return head.version == FORMAT_VERSION ||
           error_set(error, DIO_ERROR_UNSUPPORTED,
                     "is a capture of version %u, and this release reads version %d", head.version,
                     FORMAT_VERSION);
}

void blocks_close(block_file *file) {
    if (file->stream) fclose(file->stream);
    libdeflate_free_compressor(file->compressor);
    libdeflate_free_decompressor(file->decompressor);
    dio_free(file->scratch);
}

static bool write_block(block_file *file, message_kind kind, const char *data, size_t size,
                        dio_error *error) {
    size_t packed = size > 1 ? libdeflate_deflate_compress(file->compressor, data, size,
                                                           file->scratch, size - 1)
                             : 0;
    const char *stored = packed ? file->scratch : data;
    block_head head = {kind, (uint32_t)size, (uint32_t)(packed ? packed : size)};
    head.data_crc = libdeflate_crc32(0, stored, head.stored_size);
    head.head_crc = crc_of_head(&head);
    return put(file, &head, sizeof head, error) && put(file, stored, head.stored_size, error);
}

bool blocks_write(block_file *file, message_kind kind, const void *data, size_t size,
                  dio_error *error) {
    const char *rest = data;
    for (; size > BLOCK_SIZE; rest += BLOCK_SIZE, size -= BLOCK_SIZE)
        if (!write_block(file, MESSAGE_PART, rest, BLOCK_SIZE, error)) return false;
    return write_block(file, kind, rest, size, error) &&
           (kind == MESSAGE_PACKET || fflush(file->stream) == 0 ||
            fail_with_errno(error, "written"));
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

static bool append_data(block_file *file, const block_head *head, byte_buffer *out,
                        dio_error *error) {
    if (!ARRAY_RESERVE(out, out->count + head->size + 1)) return error_no_memory(error);
    char *data = out->items + out->count;
    char *stored = head->stored_size < head->size ? file->scratch : data;
    if (!take(file, stored, head->stored_size, error)) return false;
    if (head->data_crc != libdeflate_crc32(0, stored, head->stored_size))
        return fail_for_damage(error, "a checksum is wrong");
    out->count += head->size;
    return stored == data ||
           libdeflate_deflate_decompress(file->decompressor, stored, head->stored_size, data,
                                         head->size, NULL) == LIBDEFLATE_SUCCESS ||
           fail_for_damage(error, "a block cannot be decompressed");
}

/* Only packets are long enough to have parts. */
bool blocks_read(block_file *file, bool skim, message_kind *kind, byte_buffer *out,
                 dio_error *error) {
    out->count = 0;
    block_head head;
    do {
        if (!read_head(file, &head, error)) return false;
        bool skipped = skim && (head.kind == MESSAGE_PART || head.kind == MESSAGE_PACKET);
        if (!(skipped ? seek(file, head.stored_size, SEEK_CUR, error)
                      : append_data(file, &head, out, error)))
            return false;
    } while (head.kind == MESSAGE_PART);
    *kind = head.kind;
    return true;
}
