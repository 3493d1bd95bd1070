# The compiler of users' shaders. It is no part of the other libraries, since a game need not ship it.
find_path(SHADERC_INCLUDE_DIR shaderc/shaderc.h)
find_library(SHADERC_LIBRARY libshaderc_combined.a)
if(NOT (SHADERC_INCLUDE_DIR AND SHADERC_LIBRARY))
  if(DIORAMA_PROGRAMS)
    message(FATAL_ERROR "The command line needs shaderc (Debian: libshaderc-dev glslang-dev spirv-tools)")
  endif()
  return()
endif()

# Debian's archive leaves these out, whatever its name says. Others hold them all.
set(archives ${SHADERC_LIBRARY})
foreach(name glslang MachineIndependent GenericCodeGen OSDependent OGLCompiler SPIRV SPIRV-Tools-opt SPIRV-Tools)
  find_library(SHADERC_NEEDS_${name} lib${name}.a)
  if(SHADERC_NEEDS_${name})
    list(APPEND archives ${SHADERC_NEEDS_${name}})
  endif()
endforeach()

# For the command line, which stays one file. Users get the shared one.
add_library(diorama_compiler_static STATIC compiler.c glsl.c save.c tokens.c translate.c)
diorama_configure(diorama_compiler_static)
set_target_properties(diorama_compiler_static PROPERTIES EXCLUDE_FROM_ALL ON)
target_include_directories(diorama_compiler_static PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(diorama_compiler_static SYSTEM PRIVATE ${SHADERC_INCLUDE_DIR})
target_link_libraries(diorama_compiler_static
  PUBLIC diorama_base -Wl,--start-group ${archives} -Wl,--end-group stdc++)

set(hooks ${PROJECT_SOURCE_DIR}/src/vulkan/shaders/interface/hooks.h)
set_source_files_properties(glsl.c PROPERTIES COMPILE_OPTIONS -fno-lto
  COMPILE_DEFINITIONS "HOOKS_FILE=\"${hooks}\";GLSL_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\""
  OBJECT_DEPENDS "${hooks};${CMAKE_CURRENT_SOURCE_DIR}/prelude.glsl;${CMAKE_CURRENT_SOURCE_DIR}/stages.glsl")

add_library(diorama_compiler SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:diorama_compiler_static>)
add_library(diorama::compiler ALIAS diorama_compiler)
set_target_properties(diorama_compiler PROPERTIES
  OUTPUT_NAME diorama-compiler EXPORT_NAME compiler LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(diorama_compiler INTERFACE ${headers})
target_link_libraries(diorama_compiler
  PRIVATE $<TARGET_PROPERTY:diorama_compiler_static,INTERFACE_LINK_LIBRARIES>)
target_link_options(diorama_compiler PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
if(DIORAMA_INSTALL)
  set_target_properties(diorama_compiler PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()
