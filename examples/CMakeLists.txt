# Each writes NAME.png in the current folder.
set(DIORAMA_EXAMPLES first_picture million_objects hierarchy custom_mesh
  billboards terrain debug_drawing glass)
set(DIORAMA_EXAMPLES ${DIORAMA_EXAMPLES} PARENT_SCOPE)

foreach(name ${DIORAMA_EXAMPLES})
  add_executable(example_${name} ${name}.c)
  diorama_configure(example_${name})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE diorama::diorama m)
endforeach()
