set(DIORAMA_DATA ${PROJECT_SOURCE_DIR}/../shared/data
  CACHE PATH "Public test models; the tests that need them are skipped without it")

set_directory_properties(PROPERTIES TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/environment.cmake)

# cmocka would have its formats checked against Microsoft's printf, which is not the one in use.
if(MINGW)
  add_compile_definitions(__printf__=__gnu_printf__)
endif()

# diorama_test(scene_objects SOURCES objects.c LIBRARIES diorama::scene USES zstd)
function(diorama_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;USES" ${ARGN})
  add_executable(test_${name} ${TEST_SOURCES})
  diorama_configure(test_${name})
  target_include_directories(test_${name}
    PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/test)
  target_compile_definitions(test_${name} PRIVATE DIORAMA_DATA="${DIORAMA_DATA}")
  target_link_libraries(test_${name} PRIVATE ${TEST_LIBRARIES} m)
  diorama_use(test_${name} PRIVATE cmocka ${TEST_USES})
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

set(parts text scene compiler geometry assets render tools trace capture)
if(WIN32)
  list(APPEND parts windows)
else()
  list(APPEND parts embedding cli packaging hardening cards fuzz python)
endif()
foreach(part ${parts})
  add_subdirectory(${part})
endforeach()
