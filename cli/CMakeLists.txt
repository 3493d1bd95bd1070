find_package(Threads REQUIRED)
find_package(glfw3 3.3 QUIET)
option(DIORAMA_GLFW "Open windows with GLFW" ${glfw3_FOUND})

diorama_program_library(diorama_commands
  bench.c demo.c devices.c info.c pick.c render.c replay.c viewer/view_command.c
  album.c console.c files.c json.c measure.c measure_load.c options.c picture_check.c
  interrupts.c outputs.c renderer.c shot.c stage.c still.c subject.c system.c values.c viewer/editor_demo.c)
target_compile_definitions(diorama_commands PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(diorama_commands PUBLIC diorama_scenes diorama::diorama Threads::Threads)

if(DIORAMA_GLFW)
  find_package(glfw3 3.3 REQUIRED)
  find_package(Vulkan REQUIRED)
  target_sources(diorama_commands PRIVATE window.c
    viewer/busy.c viewer/camera.c viewer/document.c viewer/help.c viewer/keys.c viewer/mouse.c
    viewer/overlay.c viewer/panel.c viewer/player.c viewer/screenshot.c viewer/selection.c
    viewer/timeline.c)
  target_link_libraries(diorama_commands PRIVATE glfw Vulkan::Vulkan)
else()
  target_sources(diorama_commands PRIVATE no_window.c)
endif()

add_executable(diorama main.c)
diorama_configure(diorama)
target_link_libraries(diorama PRIVATE diorama_commands)
set_target_properties(diorama PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
