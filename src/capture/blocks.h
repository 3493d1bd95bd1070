/* The container: a signature and a version, then messages, each cut into compressed and checksummed
 * blocks. docs/captures.md describes it. Errors do not name the file. */
#ifndef DIORAMA_CAPTURE_BLOCKS_H
#define DIORAMA_CAPTURE_BLOCKS_H

#include "base/array.h"
#include "system/save.h"

#include <diorama/base.h>

#include <stdio.h>

typedef enum message_kind {
    MESSAGE_PART,    /* a block that the next one continues */
    MESSAGE_SCHEMA,  /* see schema.h */
    MESSAGE_PACKET,  /* a dio_packet */
    MESSAGE_DRAW,    /* the recorded_draws of a frame */
    MESSAGE_RELEASE, /* the number of a view that is destroyed */
    MESSAGE_END
} message_kind;

typedef ARRAY(char) byte_buffer;

/* This many blocks of a message are packed or unpacked at once, each on a core. */
enum { BLOCK_LANES = 16 };

/* Close one whether or not it opened. */
typedef struct block_file {
    FILE *stream;     /* null while what is written goes to `opening` */
    uint32_t version; /* of one that is read */
    byte_buffer opening;
    save_target target;
    struct libdeflate_compressor *compressors[BLOCK_LANES]; /* each made when first needed */
    struct libdeflate_decompressor *decompressors[BLOCK_LANES];
    byte_buffer stored; /* the lanes' data as the file has it */
} block_file;

/* Fails if the path holds a file with content that is no capture. */
bool blocks_check_replaceable(const char *path, dio_error *error);

/* A file at the path stays as it is until the first draw or the end is written. */
bool blocks_create(block_file *file, const char *path, dio_error *error);
bool blocks_open(block_file *file, const char *path, dio_error *error);
void blocks_close(block_file *file);

/* Everything but a packet is flushed at once. */
bool blocks_write(block_file *file, message_kind kind, const void *data, size_t size,
                  dio_error *error);

/* Goes to the first message. */
bool blocks_rewind(block_file *file, dio_error *error);

/* Replaces the contents of `out` with the next message. With `skim`, a packet is only stepped over.
 * A file that is cut short or damaged gives DIO_ERROR_FORMAT. */
bool blocks_read(block_file *file, bool skim, message_kind *kind, byte_buffer *out,
                 dio_error *error);

#endif
