# These build with Diorama, or by themselves against an installed one or an archive.
cmake_minimum_required(VERSION 3.21)
project(diorama_examples C)

if(PROJECT_IS_TOP_LEVEL)
  find_package(diorama 0.2 REQUIRED HINTS ${PROJECT_SOURCE_DIR}/..)
endif()
find_package(glfw3 3.3 QUIET HINTS ${PROJECT_SOURCE_DIR}/glfw)

function(diorama_example source)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name} CXX_STANDARD 17)
  target_link_libraries(example_${name} PRIVATE diorama::diorama ${ARGN} $<$<PLATFORM_ID:Linux>:m>)
  if(diorama_examples_IS_TOP_LEVEL)
    diorama_ship(example_${name} COMPILER IMPORTER TRACER)
  endif()
endfunction()

# Each needs no input, and writes NAME.png in the current folder. The manual's C blocks are excerpts
# of these programs, which test/packaging/manual.sh checks. Each needs a check of its picture, in
# test/cli/examples.c.
set(examples first_picture million_objects hierarchy custom_mesh materials lighting
  billboards terrain debug_drawing text glass crowd picking capture many_cameras mirror shaders
  loading engineering ray_casts)
set_property(GLOBAL PROPERTY DIORAMA_EXAMPLES ${examples})

foreach(name ${examples} foxes)
  diorama_example(${name}.c)
endforeach()

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
diorama_add_shaders(example_shaders ${shaders})

if(glfw3_FOUND)
  diorama_example(editor.c glfw)
  add_subdirectory(game)
endif()

add_subdirectory(embedding)
