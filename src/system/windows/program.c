#include "system/program.h"

#include "system/windows/win32.h"

#include <diorama/memory.h>

#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the C library exports it, and no header has it */
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expands,
                   int *mode);

static UINT shells_code_page;
static void (*finish_first)(void);
static atomic_bool interrupted;

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

/* The console outlives the program. */
static void restore_console(void) {
    SetConsoleOutputCP(shells_code_page);
}

static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    interrupted = true;
    if (finish_first) finish_first();
    restore_console();
    return FALSE; /* so Windows ends the process */
}

static void start_console(void) {
    DWORD mode;
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    if (GetConsoleMode(handle_of(stderr), &mode))
        SetConsoleMode(handle_of(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    shells_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

/* main's own are in the system's code page. Shells here leave * and ? to the program. */
char **program_start(char **arguments) {
    int count = 0;
    wchar_t **wide, **environment;
    start_console();
    if (__wgetmainargs(&count, &wide, &environment, true, &(int){0}) != 0) return NULL;
    arguments = dio_calloc((size_t)count + 1, sizeof *arguments);
    for (int i = 0; arguments && i < count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        if (!(arguments[i] = dio_malloc((size_t)size))) exit(EXIT_FAILURE);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i], size, NULL, NULL);
    }
    return arguments;
}

/* _isatty is true of NUL too. */
bool is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) && mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}

size_t heap_bytes(void) {
    HANDLE heap = (HANDLE)_get_heap_handle();
    size_t total = 0;
    HeapLock(heap);
    for (PROCESS_HEAP_ENTRY entry = {0}; HeapWalk(heap, &entry);)
        if (entry.wFlags & PROCESS_HEAP_ENTRY_BUSY) total += entry.cbData;
    HeapUnlock(heap);
    return total;
}

void interrupts_catch(void (*finish)(void)) {
    finish_first = finish;
}

bool interrupt_has_come(void) {
    return interrupted;
}

static double seconds_of(FILETIME time) {
    return 1e-7 * (0x1p32 * time.dwHighDateTime + time.dwLowDateTime);
}

static void collect(HANDLE child, HANDLE output, run_outcome *out) {
    char part[sizeof out->said];
    for (DWORD count, kept = 0; ReadFile(output, part, sizeof part, &count, NULL); kept += count) {
        count = min(count, (DWORD)sizeof out->said - 1 - kept);
        memcpy(out->said + kept, part, count);
    }
    DWORD status = 1;
    FILETIME unused, in_kernel = {0}, in_program = {0};
    WaitForSingleObject(child, INFINITE);
    GetExitCodeProcess(child, &status);
    GetProcessTimes(child, &unused, &unused, &in_kernel, &in_program);
    out->succeeded = status == 0;
    out->cpu_seconds = seconds_of(in_kernel) + seconds_of(in_program);
}

bool run_self(const char *const *arguments, run_outcome *out) {
    wide_path self;
    HANDLE output, childs;
    PROCESS_INFORMATION child;
    *out = (run_outcome){0};
    if (!GetModuleFileNameW(NULL, self.text, PATH_SIZE) || !CreatePipe(&output, &childs, NULL, 0))
        return fail_as_windows();
    bool started = start_program(&self, arguments, childs, 0, &child);
    CloseHandle(childs);
    if (started) {
        collect(child.hProcess, output, out);
        CloseHandle(child.hThread);
        CloseHandle(child.hProcess);
    }
    CloseHandle(output);
    return started;
}
