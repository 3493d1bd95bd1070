/* A view in a child of the program's own Win32 window, with no window library. Escape quits. */
#include "toys.h"

#include <windows.h>

enum { MARGIN = 40 };

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM key, LPARAM size) {
    if (message == WM_CLOSE || (message == WM_KEYDOWN && key == VK_ESCAPE)) {
        PostQuitMessage(0); /* the window must outlast its view */
        return 0;
    }
    if (message == WM_SIZE)
        MoveWindow(GetWindow(window, GW_CHILD), MARGIN, 0, LOWORD(size) - MARGIN, HIWORD(size), TRUE);
    return DefWindowProcW(window, message, key, size);
}

static bool pump_messages(void) {
    for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE); DispatchMessageW(&message))
        if (message.message == WM_QUIT) return false;
    return true;
}

int main(void) {
    SetProcessDPIAware(); /* so that sizes are in real pixels */
    HINSTANCE program = GetModuleHandleW(NULL);
    RegisterClassW(&(WNDCLASSW){.lpfnWndProc = on_message,
                                .hInstance = program,
                                .hbrBackground = GetSysColorBrush(COLOR_BTNFACE),
                                .lpszClassName = L"host"});
    HWND frame = CreateWindowW(L"host", L"Diorama in Win32", WS_OVERLAPPEDWINDOW | WS_CLIPCHILDREN,
                               0, 0, 640, 360, NULL, NULL, program, NULL);
    HWND panel = CreateWindowW(L"host", L"", WS_CHILD | WS_VISIBLE, 0, 0, 1, 1, frame, NULL, program, NULL);
    require(frame && panel, "cannot open a window");
    ShowWindow(frame, SW_SHOW);

    const char *extensions[] = {"VK_KHR_surface", "VK_KHR_win32_surface"};
    dio_engine *engine = dio_vulkan_create(&(dio_vulkan_desc){
        .on_error = quit_on_error, .instance_extensions = extensions, .instance_extension_count = 2});
    dio_view view = dio_view_create(engine, NULL);
    dio_vulkan_attach_win32(engine, view, program, panel);

    toys shown = create_toys();
    for (RECT area; pump_messages() && GetClientRect(panel, &area);) {
        if (IsIconic(frame) || IsRectEmpty(&area)) {
            WaitMessage();
            continue;
        }
        dio_view_update(engine, view, &(dio_view_desc){area.right, area.bottom, .temporal = true});
        dio_engine_apply(engine, advance_toys(shown, (double)GetTickCount64() / 1000));
        dio_view_draw(engine, view, &TOYS_CAMERA);
    }

    dio_engine_destroy(engine);
    dio_scene_destroy(shown.scene);
    DestroyWindow(frame);
    return 0;
}
