list(JOIN DIORAMA_EXAMPLES " " examples)

foreach(name usage render built_in)
  diorama_test(cli_${name} SOURCES ${name}.c shell.c LIBRARIES diorama::diorama)
  target_compile_definitions(test_cli_${name} PRIVATE _POSIX_C_SOURCE=200809L
    PROGRAM_FOLDER="${PROJECT_BINARY_DIR}" SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
    MODELS="${CMAKE_CURRENT_SOURCE_DIR}/models" EXAMPLES="${examples}")
  add_dependencies(test_cli_${name} diorama)
endforeach()

diorama_test(cli_benchmark SOURCES benchmark.c LIBRARIES diorama_commands)

if(DIORAMA_GLFW)
  add_test(NAME cli_window COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 640x480x24"
    ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:diorama>)
endif()
