find_package(Python3 3.9 QUIET)

# These programs make their own instances, so the loader is asked to validate them.
function(validate test)
  set_tests_properties(${test} PROPERTIES FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)")
  set_property(TEST ${test} PROPERTY ENVIRONMENT VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
    VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)
endfunction()

diorama_test(embedding_host_images SOURCES host_images.c LIBRARIES diorama::diorama USES vulkan_loader)
validate(embedding_host_images)

diorama_test(embedding_data_set SOURCES data_set.c LIBRARIES diorama_assets)
target_compile_definitions(test_embedding_data_set PRIVATE EXAMPLE="$<TARGET_FILE:example_data_set>"
  HAS_EMBREE=$<TARGET_EXISTS:diorama_tracer_module>)
add_dependencies(test_embedding_data_set example_data_set)
validate(embedding_data_set)

function(window_test name viewports)
  if(TARGET example_${name})
    add_test(NAME embedding_${name}
      COMMAND xvfb-run --auto-servernum "--server-args=-noreset -screen 0 640x480x24"
        ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:example_${name}> ${viewports})
    set_tests_properties(embedding_${name} PROPERTIES RESOURCE_LOCK xvfb)
    validate(embedding_${name})
  endif()
endfunction()

window_test(glfw_window 1)
window_test(sdl_window 1)
window_test(imgui_viewports 2)

# This one presents by itself, which under Xvfb takes a recent lavapipe where the GPU has a Mesa driver.
if(TARGET example_imgui_viewports)
  set_tests_properties(embedding_imgui_viewports PROPERTIES SKIP_REGULAR_EXPRESSION "no device suits")
endif()

if(Python3_FOUND)
  add_test(NAME embedding_python
    COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/examples/embedding/render_model.py
      $<TARGET_FILE:diorama_shared> ${PROJECT_SOURCE_DIR}/test/cli/models/squares.gltf squares.png)
  set_tests_properties(embedding_python
    PROPERTIES PASS_REGULAR_EXPRESSION "^2 objects cover [0-9][0-9][0-9][0-9]+ pixels")
  validate(embedding_python)
endif()

foreach(part scene trace)
  add_executable(${part}_only ${part}_only.c)
  diorama_configure(${part}_only)
  target_link_libraries(${part}_only PRIVATE diorama_${part})
endforeach()
add_test(NAME embedding_linking COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/linking.sh
  $<TARGET_FILE:diorama_shared> ${PROJECT_SOURCE_DIR}/include/diorama
  $<TARGET_FILE:scene_only> $<TARGET_FILE:trace_only>)
