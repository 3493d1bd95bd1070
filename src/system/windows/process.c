#include "system/process.h"

#include "system/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>

enum { MILLISECONDS_BETWEEN_LOOKS = 100, CHANNEL_BYTES = 4 << 20 };

/* Only a named pipe goes both ways, and can be waited on with a time limit. Another process that
 * took the name or the other end first would make this fail, and hear nothing. */
static bool open_channel(HANDLE *ours, HANDLE *childs) {
    static atomic_uint opened;
    char name[64];
    snprintf(name, sizeof name, "\\\\.\\pipe\\diorama-%lu-%p-%u", GetCurrentProcessId(),
             (void *)&opened, opened++);
    *ours = CreateNamedPipeA(
        name, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, CHANNEL_BYTES, CHANNEL_BYTES, 0, NULL);
    if (*ours == INVALID_HANDLE_VALUE) return fail_as_windows();
    *childs = CreateFileA(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (*childs != INVALID_HANDLE_VALUE) return true;
    fail_as_windows();
    CloseHandle(*ours);
    return false;
}

static HANDLE put_in_job(HANDLE member, JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits) {
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, member);
    return job;
}

/* With no console the child misses Ctrl-C, which the host may survive, and opens no window. Its job
 * ends it when the host ends. */
bool process_start(process *out, const char *path, const char *argument,
                   bool (*is_cancelled)(void)) {
    wide_path program;
    HANDLE ours, childs = NULL;
    if (!wide_from_path(path, &program) || !open_channel(&ours, &childs)) return false;
    PROCESS_INFORMATION child;
    bool started = start_program(&program, (const char *[]){path, argument, NULL}, childs,
                                 DETACHED_PROCESS, &child);
    CloseHandle(childs);
    if (!started) return CloseHandle(ours), false;
    CloseHandle(child.hThread);
    HANDLE job = put_in_job(
        child.hProcess,
        (JOBOBJECT_EXTENDED_LIMIT_INFORMATION){{.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE}});
    *out = (process){(intptr_t)child.hProcess, (intptr_t)ours, (intptr_t)job, is_cancelled};
    return true;
}

/* Returns how many bytes the transfer that has begun moved. The channel's own handle signals it. */
static DWORD await(process *child, OVERLAPPED *transfer, double patience) {
    HANDLE channel = (HANDLE)child->channel;
    while (patience > 0 && !child->is_cancelled() &&
           WaitForSingleObject(channel, MILLISECONDS_BETWEEN_LOOKS) == WAIT_TIMEOUT)
        patience -= MILLISECONDS_BETWEEN_LOOKS / 1000.0;
    if (!HasOverlappedIoCompleted(transfer)) CancelIoEx(channel, transfer);
    DWORD count;
    return GetOverlappedResult(channel, transfer, &count, TRUE) ? count : 0;
}

static size_t exchange(process *child, bool sends, char *data, size_t size, double patience) {
    HANDLE channel = (HANDLE)child->channel;
    size_t done = 0;
    for (DWORD count = 1; done < size && count > 0; done += count) {
        OVERLAPPED transfer = {0};
        DWORD part = (DWORD)min(size - done, CHANNEL_BYTES);
        bool is_over = sends ? WriteFile(channel, data + done, part, NULL, &transfer)
                             : ReadFile(channel, data + done, part, NULL, &transfer);
        count =
            is_over || GetLastError() == ERROR_IO_PENDING ? await(child, &transfer, patience) : 0;
    }
    return done;
}

bool process_send(process *child, const void *data, size_t size, double patience) {
    return exchange(child, true, (char *)data, size, patience) == size;
}

size_t process_receive(process *child, void *data, size_t size, double patience) {
    return exchange(child, false, data, size, patience);
}

bool process_end(process *child) {
    HANDLE handle = (HANDLE)child->id;
    DWORD status = 0;
    TerminateProcess(handle, 1);
    WaitForSingleObject(handle, INFINITE);
    GetExitCodeProcess(handle, &status);
    CloseHandle(handle);
    CloseHandle((HANDLE)child->channel);
    CloseHandle((HANDLE)child->job);
    return status == ERROR_NOT_ENOUGH_QUOTA;
}

void process_follow_parent(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
}

/* A process of low integrity can write to none of the user's files. */
static void lower_integrity(void) {
    SID low = {SID_REVISION, 1, {SECURITY_MANDATORY_LABEL_AUTHORITY}, {SECURITY_MANDATORY_LOW_RID}};
    TOKEN_MANDATORY_LABEL label = {{&low, SE_GROUP_INTEGRITY}};
    HANDLE token;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_DEFAULT, &token)) return;
    SetTokenInformation(token, TokenIntegrityLevel, &label, sizeof label + sizeof low);
    CloseHandle(token);
}

static LONG WINAPI end_quietly(EXCEPTION_POINTERS *fault) {
    TerminateProcess(GetCurrentProcess(), fault->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

void process_confine(uint64_t bytes, uint64_t seconds) {
    enum { TICKS_A_SECOND = 10000000 };
    HANDLE self = GetCurrentProcess();
    freopen("NUL", "w", stderr);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_quietly);
    put_in_job(self,
               (JOBOBJECT_EXTENDED_LIMIT_INFORMATION){
                   {.PerProcessUserTimeLimit.QuadPart = (LONGLONG)seconds * TICKS_A_SECOND,
                    .LimitFlags = JOB_OBJECT_LIMIT_PROCESS_TIME | JOB_OBJECT_LIMIT_PROCESS_MEMORY |
                                  JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
                    .ActiveProcessLimit = 1},
                   .ProcessMemoryLimit = bytes});
    lower_integrity();
}
