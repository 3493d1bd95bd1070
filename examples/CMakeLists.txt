# The manual's C blocks are excerpts of these programs, which test/packaging/manual.sh checks.
function(diorama_example source)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  diorama_configure(example_${name})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name} CXX_STANDARD 17)
  target_link_libraries(example_${name} PRIVATE diorama::diorama ${ARGN} m)
endfunction()

# Each needs no input, and writes NAME.png in the current folder.
set(DIORAMA_EXAMPLES first_picture million_objects hierarchy custom_mesh materials lighting
  billboards terrain debug_drawing text glass crowd picking capture many_cameras mirror shaders
  loading engineering)
get_target_property(has_embree diorama_trace HAS_EMBREE)
if(has_embree)
  list(APPEND DIORAMA_EXAMPLES ray_casts)
endif()
set(DIORAMA_EXAMPLES ${DIORAMA_EXAMPLES} PARENT_SCOPE)

foreach(name ${DIORAMA_EXAMPLES} foxes)
  diorama_example(${name}.c)
endforeach()

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
diorama_add_shaders(example_shaders ${shaders})

find_package(Vulkan REQUIRED)
if(DIORAMA_GLFW)
  find_package(glfw3 3.3 REQUIRED)
  diorama_example(editor.c glfw Vulkan::Vulkan)
  add_subdirectory(game)
endif()

add_subdirectory(embedding)
