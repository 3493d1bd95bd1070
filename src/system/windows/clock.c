#include "system/clock.h"

#include <windows.h>

double clock_seconds(void) {
    LARGE_INTEGER ticks, ticks_a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_a_second);
    return (double)ticks.QuadPart / (double)ticks_a_second.QuadPart;
}

void pause_briefly(void) {
    Sleep(2);
}
