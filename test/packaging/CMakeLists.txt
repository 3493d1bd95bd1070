add_test(NAME packaging_rules
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/rules.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
add_test(NAME packaging_manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh ${PROJECT_SOURCE_DIR})

# Instrumented libraries link only into programs that are built the same way.
if(DIORAMA_INSTALL AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize|--coverage")
  foreach(route prefix deb)
    add_test(NAME packaging_${route}
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${route} ${PROJECT_BINARY_DIR})
    set_tests_properties(packaging_${route} PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK install
      LABELS slow)
  endforeach()
endif()

# The archives' tests build it. Here it is only compiled, so that it stays in step.
if(TARGET game_parts)
  add_library(game_picture OBJECT game/picture.c)
  diorama_configure(game_picture)
  target_link_libraries(game_picture PRIVATE game_parts)
endif()
