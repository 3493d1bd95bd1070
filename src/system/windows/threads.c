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

typedef struct call {
    void (*run)(void *context);
    void *context;
} call;

static DWORD WINAPI make_call(void *argument) {
    const call *wanted = argument;
    wanted->run(wanted->context);
    return 0;
}

/* MinGW's pthread_create would commit all of the stack at once. */
bool call_with_stack(size_t size, void (*run)(void *context), void *context) {
    call wanted = {run, context};
    HANDLE thread =
        CreateThread(NULL, size, make_call, &wanted, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread && WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0 && CloseHandle(thread);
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
