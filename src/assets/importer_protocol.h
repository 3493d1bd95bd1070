/* What the library and the importer process say to each other:
 *
 *   importer: the greeting
 *   library:  a request, then the file's bytes
 *   importer: a reply, then its text, then its binary data
 *
 * The text is an error's message, or glTF JSON whose one buffer is the binary data. In that glTF
 * each material is only a description for the library to convert, since that takes pictures. */
#ifndef DIORAMA_ASSETS_IMPORTER_PROTOCOL_H
#define DIORAMA_ASSETS_IMPORTER_PROTOCOL_H

#include <diorama/base.h>

#define IMPORTER_NAME "diorama-importer"
#define IMPORTER_ARGUMENT "--serve"
#define IMPORTER_GREETING IMPORTER_NAME " " DIO_VERSION "\n"

typedef enum importer_format { IMPORTER_FBX, IMPORTER_COLLADA } importer_format;

typedef struct importer_request {
    uint32_t format, z_up;
    uint64_t file_size;
    uint64_t most_bytes, most_seconds; /* of memory, and of CPU time */
} importer_request;

typedef struct importer_reply {
    uint64_t status; /* a dio_status */
    uint64_t text_size, binary_size;
} importer_reply;

#endif
