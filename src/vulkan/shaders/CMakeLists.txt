# Compiles each shader to SPIR-V, compresses it and embeds it: raster/raster.comp becomes
# shader_raster_comp in shaders.h. With "#pragma many_views(also)" or "(only)", a shader gets a build
# with MANY_VIEWS set.
set(DIORAMA_SHADERS "" CACHE PATH "This folder in another build of these sources, whose shaders are reused")
find_program(GLSLC glslc REQUIRED)
file(GLOB stages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.comp */*.vert */*.frag)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${stages})

macro(embed name)
  if(DIORAMA_SHADERS)
    set(file ${DIORAMA_SHADERS}/${name})
  else()
    set(file ${CMAKE_CURRENT_BINARY_DIR}/${name})
    add_custom_command(
      OUTPUT ${file}.spv
      COMMAND ${GLSLC} --target-env=vulkan1.3 -O -Werror -I ${PROJECT_SOURCE_DIR}/src
        -I ${CMAKE_CURRENT_SOURCE_DIR} "-DLEFT_OUT=(${without})" -DMANY_VIEWS=${many}
        -MD -MF ${name}.d -o ${file}.spv ${CMAKE_CURRENT_SOURCE_DIR}/${stage}
      DEPENDS ${stage} DEPFILE ${file}.d VERBATIM)
    add_custom_command(
      OUTPUT ${file}.zst ${file}.size
      COMMAND ${CMAKE_COMMAND} -DNAME=${name} -P ${CMAKE_CURRENT_SOURCE_DIR}/compress.cmake
      DEPENDS ${file}.spv compress.cmake VERBATIM)
  endif()
  list(APPEND compiled ${file}.zst)
  string(APPEND declarations "extern const shader ${name};\n")
  string(APPEND definitions "EMBED(${name}_code, FILE_AT(\"${file}.zst\"));\n"
    "const shader ${name} = {\"${title}\", ${name}_code, ${name}_code_end,\n#include \"${file}.size\"\n"
    ", ${for_many_views}};\n")
  if(stage MATCHES "comp$")
    string(APPEND programs "{&${name}},\n")
  elseif(stage MATCHES "vert$")
    string(REPLACE _vert _frag fragment ${name})
    string(APPEND programs "{&${name}, 0, &${fragment}},\n")
  endif()
endmacro()

foreach(stage ${stages})
  cmake_path(GET stage FILENAME source)
  string(MAKE_C_IDENTIFIER shader_${source} lone_name)
  file(STRINGS ${stage} views REGEX "^#pragma many_views")
  set(for_many_views NULL)
  if(views)
    set(many 1)
    set(title ${source}+views)
    set(without FEATURES_OF_ONE_VIEW)
    if(views MATCHES only)
      embed(${lone_name})
      continue()
    endif()
    embed(${lone_name}_many)
    set(for_many_views &${lone_name}_many)
  endif()
  set(many 0)
  set(title ${source})
  set(without NO_FEATURES)
  embed(${lone_name})
endforeach()

file(CONFIGURE OUTPUT shaders.h CONTENT "#pragma once\n#include \"vulkan/gpu/compiler.h\"\n${declarations}")
file(CONFIGURE OUTPUT shaders.c
  CONTENT "#include \"shaders.h\"\n#include \"system/embed.h\"\n${definitions}
const program all_programs[] = {\n${programs}{0}};\n")

diorama_library(shaders ${CMAKE_CURRENT_BINARY_DIR}/shaders.c)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/shaders.c PROPERTIES OBJECT_DEPENDS "${compiled}")
target_compile_definitions(diorama_shaders PRIVATE VK_NO_PROTOTYPES)
target_include_directories(diorama_shaders SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
diorama_use(diorama_shaders PUBLIC vulkan)
