/* A view in the program's own Win32 window, with no window library. Escape quits. */
#include "toys.h"

#include <windows.h>

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM key, LPARAM size) {
    if (message == WM_CLOSE || (message == WM_KEYDOWN && key == VK_ESCAPE)) {
        PostQuitMessage(0); /* the window must outlast its view */
        return 0;
    }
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
                                .hCursor = LoadCursor(NULL, IDC_ARROW),
                                .lpszClassName = L"host"});
    RECT area = {0, 0, 640, 360};
    AdjustWindowRect(&area, WS_OVERLAPPEDWINDOW, FALSE);
    HWND window =
        CreateWindowW(L"host", L"Diorama in Win32", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 0, 0,
                      area.right - area.left, area.bottom - area.top, NULL, NULL, program, NULL);
    require(window, "cannot open a window");

    const char *extensions[] = {"VK_KHR_surface", "VK_KHR_win32_surface"};
    dio_engine *engine = dio_vulkan_create(&(dio_vulkan_desc){.on_error = quit_on_error,
                                                              .instance_extensions = extensions,
                                                              .instance_extension_count = 2});
    dio_view view = dio_view_create(engine, NULL);
    dio_vulkan_attach_win32(engine, view, program, window);

    toys shown = create_toys();
    while (pump_messages() && GetClientRect(window, &area)) {
        if (IsRectEmpty(&area)) {
            WaitMessage();
            continue;
        }
        dio_view_update(engine, view, &(dio_view_desc){area.right, area.bottom, .temporal = true});
        dio_engine_apply(engine, advance_toys(shown, (double)GetTickCount64() / 1000));
        dio_view_draw(engine, view, &TOYS_CAMERA);
    }

    dio_engine_destroy(engine);
    dio_scene_destroy(shown.scene);
    DestroyWindow(window);
    return 0;
}
