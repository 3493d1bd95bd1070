/* Wine starts its desktop for the first program that needs one, and the desktop then holds that
 * program's output open, for which CTest waits. So this program starts it, and stays. */
#include <stdio.h>
#include <windows.h>

int main(void) {
    GetDesktopWindow();
    puts("ready");
    fflush(stdout);
    Sleep(INFINITE);
}
