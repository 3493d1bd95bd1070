get_property(examples GLOBAL PROPERTY DIORAMA_EXAMPLES)
if(NOT TARGET diorama_tracer_module)
  list(REMOVE_ITEM examples ray_casts)
endif()
list(JOIN examples " " examples)

foreach(name usage outputs devices render scenery replay shaders engineering built_in examples)
  diorama_test(cli_${name} SOURCES ${name}.c shell.c LIBRARIES diorama::diorama)
  target_compile_definitions(test_cli_${name} PRIVATE _POSIX_C_SOURCE=200809L
    PROGRAM_FOLDER="${PROJECT_BINARY_DIR}" SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
    HAS_IMPORTER=$<TARGET_EXISTS:diorama_importer>
    MODELS="${CMAKE_CURRENT_SOURCE_DIR}/models" EXAMPLES="${examples}")
  add_dependencies(test_cli_${name} diorama)
endforeach()

diorama_use(test_cli_render PRIVATE tinyexr)
target_compile_definitions(test_cli_devices PRIVATE MOCK_LIBRARY="$<TARGET_FILE:mock_gpus>")
add_dependencies(test_cli_devices mock_gpus)

diorama_test(cli_benchmark SOURCES benchmark.c LIBRARIES diorama_commands)

if(DIORAMA_GLFW)
  add_executable(window_feed window_feed.c)
  diorama_configure(window_feed)
  target_link_libraries(window_feed PRIVATE diorama_commands)

  function(window_test name program)
    add_test(NAME cli_window_${name}
      COMMAND xvfb-run --auto-servernum "--server-args=-noreset -screen 0 640x480x24"
        ${CMAKE_CURRENT_SOURCE_DIR}/window.sh ${name} $<TARGET_FILE:${program}>)
  endfunction()

  foreach(name viewer shader clips hidpi slow_opening no_display passed_over relayed nothing_presents)
    window_test(${name} diorama)
  endforeach()
  if(TARGET diorama_importer)
    window_test(damage diorama)
  endif()
  window_test(packets window_feed)
  window_test(example example_editor)
  add_test(NAME cli_game
    COMMAND xvfb-run --auto-servernum "--server-args=-noreset -screen 0 640x480x24"
      ${CMAKE_CURRENT_SOURCE_DIR}/game.sh $<TARGET_FILE:example_game>)

  foreach(name game_soak game_tour)
    add_executable(${name} ${name}.c)
    diorama_configure(${name})
    target_link_libraries(${name} PRIVATE game_parts)
  endforeach()
  # In so few frames the hero lights braziers before the second level has loaded.
  add_test(NAME cli_game_tour COMMAND game_tour 96x54 2)
  # It finds the window test's pipelines in the driver's cache.
  set_tests_properties(cli_game_tour PROPERTIES DEPENDS cli_game)
  set_tests_properties(cli_game cli_game_tour PROPERTIES LABELS slow)
endif()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES ENVIRONMENT MOCK_LIBRARY=$<TARGET_FILE:mock_gpus>)

set_tests_properties(cli_built_in cli_examples cli_scenery PROPERTIES LABELS slow)
