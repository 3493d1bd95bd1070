diorama_sources(sources .)
diorama_library(compiler ${sources})
target_link_libraries(diorama_compiler PUBLIC diorama_base)

set(hooks ${PROJECT_SOURCE_DIR}/src/vulkan/shaders/interface/hooks.h)
set_source_files_properties(compiler.c PROPERTIES
  COMPILE_DEFINITIONS "HOOKS_FILE=\"${hooks}\";GLSL_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\""
  OBJECT_DEPENDS "${hooks};${CMAKE_CURRENT_SOURCE_DIR}/prelude.glsl;${CMAKE_CURRENT_SOURCE_DIR}/stages.glsl")
