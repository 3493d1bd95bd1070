if(NOT TARGET diorama_tracer_module)
  return()
endif()

add_library(trace_support STATIC tracing.c)
diorama_configure(trace_support)
target_link_libraries(trace_support PUBLIC render_support diorama_trace)

foreach(topic animation casts corpus engineering engines oracle paths pictures views)
  diorama_test(trace_${topic} SOURCES ${topic}.c LIBRARIES trace_support)
endforeach()

target_compile_definitions(test_trace_paths PRIVATE ROOMS="${CMAKE_CURRENT_SOURCE_DIR}/rooms/")
