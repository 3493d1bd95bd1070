diorama_test(hardening_failures SOURCES failures.c ../capture/sample.c LIBRARIES diorama::vulkan diorama::scene)
foreach(name buffer_create image_create)
  target_link_options(test_hardening_failures PRIVATE LINKER:--wrap=${name})
endforeach()
target_compile_definitions(test_hardening_failures PRIVATE VK_NO_PROTOTYPES)

foreach(library diorama_public_static diorama_shared)
  string(REGEX REPLACE ".*_" "" kind ${library})
  diorama_test(hardening_allocator_${kind}
    SOURCES allocator.c own_allocator.c ../capture/sample.c LIBRARIES ${library})
endforeach()

set_tests_properties(hardening_failures PROPERTIES LABELS slow)

diorama_test(hardening_host_failures
  SOURCES host_failures.c own_allocator.c ../capture/sample.c ../assets/fixture.c
  LIBRARIES diorama::assets diorama::capture diorama::trace)
target_compile_definitions(test_hardening_host_failures PRIVATE _XOPEN_SOURCE=700
  SAMPLES="${PROJECT_SOURCE_DIR}/test/assets/samples")

diorama_test(hardening_limits SOURCES limits.c ../assets/fixture.c LIBRARIES diorama::assets diorama::capture)
target_compile_definitions(test_hardening_limits PRIVATE _XOPEN_SOURCE=700)

diorama_test(hardening_draw_limits SOURCES draw_limits.c LIBRARIES diorama::vulkan diorama::scene)

diorama_test(hardening_soak SOURCES soak.c LIBRARIES diorama::vulkan diorama::scene diorama::packet)
# The freed blocks that glibc keeps for each thread would count as in use.
set_tests_properties(hardening_soak PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)

diorama_test(hardening_threads SOURCES threads.c LIBRARIES diorama::scene diorama::capture)

add_library(leak_checking OBJECT keep_libraries.c no_validation.c)
diorama_configure(leak_checking)
target_link_libraries(leak_checking PUBLIC diorama::vulkan)
target_link_options(leak_checking INTERFACE LINKER:--wrap=dio_vulkan_create)

# What ./dev sanitize builds and runs. The limits and the soak measure memory, which a sanitizer
# multiplies, and Embree and the drivers have threads that ThreadSanitizer cannot follow.
if(DIORAMA_SANITIZE STREQUAL thread)
  set(chosen hardening_threads scene_debug assets_loading)
elseif(DIORAMA_SANITIZE)
  set(chosen hardening_failures hardening_host_failures hardening_threads render_errors
    render_streaming render_updates)
  foreach(part text scene compiler geometry assets tools capture trace)
    get_property(names DIRECTORY ../${part} PROPERTY TESTS)
    list(APPEND chosen ${names})
  endforeach()
  list(FILTER chosen EXCLUDE REGEX "corpus|trace_oracle|capture_replay") # slow, and mostly in the driver
else()
  return()
endif()

list(JOIN chosen | pattern)
list(TRANSFORM chosen PREPEND test_)
if(DIORAMA_SANITIZE MATCHES address)
  foreach(test ${chosen})
    target_link_libraries(${test} PRIVATE leak_checking)
  endforeach()
endif()
add_custom_target(sanitized_tests USES_TERMINAL VERBATIM
  COMMAND ${CMAKE_COMMAND} -E env UBSAN_OPTIONS=print_stacktrace=1
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0
    ${CMAKE_CTEST_COMMAND} --test-dir ${PROJECT_BINARY_DIR} --output-on-failure -j 2 -R "^(${pattern})$"
  DEPENDS ${chosen})
