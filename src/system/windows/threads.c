#include "system/threads.h"

#include <windows.h>

/* A process with threads in several groups of 64 cores has no mask. */
size_t core_count(void) {
    DWORD_PTR allowed = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed ? (size_t)__builtin_popcountll(allowed)
                   : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    return pthread_create(thread, NULL, run, argument) == 0;
}

void thread_yield(void) {
    SwitchToThread();
}

void threads_guard(void (*stop)(void), void (*forget)(void)) {
    static const char within_library;
    HMODULE library;
    (void)stop, (void)forget;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       (const void *)&within_library, &library);
}
