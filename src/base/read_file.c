#include "base/read_file.h"

#include "base/parallel.h"
#include "system/address_space.h"

typedef struct reading {
    file_handle file;
    uint8_t *data;
    atomic_bool fell_short;
} reading;

static void read_range(void *context, size_t begin, size_t end) {
    reading *job = context;
    if (file_handle_read(job->file, job->data + begin, end - begin, begin) !=
        (ptrdiff_t)(end - begin))
        job->fell_short = true;
}

/* The cores share the copying and the page faults. After anything unusual, a plain read starts
 * again and finds the cause. */
static bool read_large(file_handle file, uint8_t *data, size_t size) {
    enum { GRAIN = 4 << 20 };
    if (size <= GRAIN) return false;
    reading job = {file, data};
    prefer_huge_pages(data, size);
    parallel_for(size, GRAIN, read_range, &job);
    return !job.fell_short;
}

bool read_file_start(const char *path, path_kind kind, uint8_t *data, size_t size, size_t *done) {
    file_handle file = file_handle_open(path, kind);
    if (file < 0) return false;
    ptrdiff_t count = 0;
    *done = read_large(file, data, size) ? size : 0;
    while (*done < size && (count = file_handle_read(file, data + *done, size - *done, *done)) > 0)
        *done += (size_t)count;
    file_handle_close(file);
    return count >= 0;
}
