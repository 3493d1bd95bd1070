# Each writes NAME.png in the current folder.
set(DIORAMA_EXAMPLES first_picture million_objects hierarchy custom_mesh
  billboards terrain debug_drawing glass crowd picking)
set(DIORAMA_EXAMPLES ${DIORAMA_EXAMPLES} PARENT_SCOPE)

foreach(name ${DIORAMA_EXAMPLES})
  add_executable(example_${name} ${name}.c)
  diorama_configure(example_${name})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE diorama::diorama m)
endforeach()

add_subdirectory(embedding)

# The editor opens a window instead.
if(DIORAMA_GLFW)
  find_package(glfw3 3.3 REQUIRED)
  find_package(Vulkan REQUIRED)
  add_executable(example_editor editor.c)
  diorama_configure(example_editor)
  set_target_properties(example_editor PROPERTIES OUTPUT_NAME editor)
  target_link_libraries(example_editor PRIVATE diorama::diorama glfw Vulkan::Vulkan m)
endif()
