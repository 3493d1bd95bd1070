#include "system/address_space.h"

#include <windows.h>

uint64_t physical_memory_limit(void) {
    MEMORYSTATUSEX memory = {sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? memory.ullTotalPhys : UINT64_MAX;
}

bool address_space_has_room(uint64_t size) {
    void *trial = VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS);
    return trial && VirtualFree(trial, 0, MEM_RELEASE);
}

/* Windows takes neither hint for the heap's memory. */

void discard_pages(void *block, size_t size) {
    (void)block, (void)size;
}

void prefer_huge_pages(void *block, size_t size) {
    (void)block, (void)size;
}
