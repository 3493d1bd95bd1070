# What only the build for Windows has. run.sh runs these under Wine, with the other folders' tests.

diorama_test(windows_files SOURCES files.c ../assets/fixture.c LIBRARIES diorama::assets)
diorama_test(windows_program SOURCES program.c LIBRARIES diorama::system)
diorama_test(windows_allocator SOURCES ../hardening/allocator.c ../hardening/own_allocator.c
  ../capture/sample.c LIBRARIES diorama_shared)

add_executable(hold_desktop hold_desktop.c)
diorama_configure(hold_desktop)

# A script of the program's name starts it, so the tests for Linux can drive it.
function(under_wine program)
  file(GENERATE OUTPUT ${program}
    CONTENT "#!/bin/sh\nexec '${CMAKE_CROSSCOMPILING_EMULATOR}' '$<TARGET_FILE:${program}>' \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

function(window_test name script)
  add_test(NAME windows_${name} COMMAND ${PROJECT_SOURCE_DIR}/test/${script} ${ARGN})
  set_tests_properties(windows_${name} PROPERTIES RESOURCE_LOCK display ENVIRONMENT VALIDATE=)
endfunction()

foreach(program diorama example_win32_window example_glfw_window)
  under_wine(${program})
endforeach()
set(scripts ${CMAKE_CURRENT_BINARY_DIR})
foreach(name viewer shader clips)
  window_test(${name} cli/window.sh ${name} ${scripts}/diorama)
endforeach()
window_test(win32_window embedding/window.sh ${scripts}/example_win32_window 1)
window_test(glfw_window embedding/window.sh ${scripts}/example_glfw_window 1)
window_test(command_line windows/command_line.sh ${scripts}/diorama)
