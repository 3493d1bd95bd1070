#include "system/address_space.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

/* The file is missing outside a container, and says "max" where there is no limit. */
static uint64_t container_limit(void) {
    char text[32] = "";
    FILE *file = fopen("/sys/fs/cgroup/memory.max", "re");
    if (!file) return UINT64_MAX;
    uint64_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return limit > 0 ? limit : UINT64_MAX;
}

uint64_t physical_memory_limit(void) {
    uint64_t ram = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t allowed = container_limit();
    return MIN(ram, allowed);
}

bool address_space_has_room(uint64_t size) {
    if (size != (size_t)size) return false;
    void *trial = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (trial == MAP_FAILED) return false;
    munmap(trial, size);
    return true;
}

enum { HUGE_PAGE = 2 << 20 };

void discard_pages(void *block, size_t size) {
    for (size_t at = -(uintptr_t)block % HUGE_PAGE; at + HUGE_PAGE <= size; at += HUGE_PAGE)
        madvise((char *)block + at, HUGE_PAGE, MADV_DONTNEED);
}

void prefer_huge_pages(void *block, size_t size) {
    size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        madvise((char *)block + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}
