find_package(cmocka REQUIRED)

set(DIORAMA_DATA ${PROJECT_SOURCE_DIR}/../shared/data
  CACHE PATH "Public test models; the tests that need them are skipped without it")

# diorama_test(scene_objects SOURCES objects.c LIBRARIES diorama::scene)
function(diorama_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${name} ${TEST_SOURCES})
  diorama_configure(test_${name})
  target_include_directories(test_${name}
    PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/test ${CMOCKA_INCLUDE_DIR})
  target_compile_definitions(test_${name} PRIVATE DIORAMA_DATA="${DIORAMA_DATA}")
  target_link_libraries(test_${name} PRIVATE ${TEST_LIBRARIES} ${CMOCKA_LIBRARIES} m)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

foreach(part text scene compiler geometry assets render tools trace capture embedding cli packaging
    hardening cards fuzz python)
  add_subdirectory(${part})
endforeach()
