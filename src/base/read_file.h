/* Reading a file on every core. */
#ifndef DIORAMA_BASE_READ_FILE_H
#define DIORAMA_BASE_READ_FILE_H

#include "system/path.h"

/* A short file is read as far as it goes. A failure leaves its cause in errno. */
bool read_file_start(const char *path, path_kind kind, uint8_t *data, size_t size, size_t *done);

#endif
