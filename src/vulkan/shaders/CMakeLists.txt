# Compiles each shader to SPIR-V and embeds it: raster.comp becomes shader_raster_comp in shaders.h.
#
# A driver reads all of a shader before it drops the features that are off, which is most of the time
# that a first picture takes. So each "#pragma also_built_without(FEATURES)" in a shader, from the
# fullest build to the leanest, makes one more build that lacks them.
find_program(GLSLC glslc REQUIRED)
file(GLOB stages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.comp *.vert *.frag)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${stages})

macro(embed stage name without leaner)
  add_custom_command(
    OUTPUT ${name}.inc
    COMMAND ${GLSLC} --target-env=vulkan1.3 -O -Werror -mfmt=c -I ${PROJECT_SOURCE_DIR}/src
      "-DLEFT_OUT=(${without})" -MD -MF ${name}.d -o ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc
      ${CMAKE_CURRENT_SOURCE_DIR}/${stage}
    DEPENDS ${stage}
    DEPFILE ${CMAKE_CURRENT_BINARY_DIR}/${name}.d
    VERBATIM)
  list(APPEND compiled ${name}.inc)
  string(APPEND declarations "extern const shader ${name};\n")
  string(APPEND definitions
    "static const uint32_t ${name}_code[] =\n#include \"${name}.inc\"\n;\n"
    "const shader ${name} = {\"${stage}\", ${name}_code, sizeof ${name}_code, ${without}, ${leaner}};\n")
endmacro()

foreach(stage ${stages})
  string(MAKE_C_IDENTIFIER shader_${stage} name)
  file(STRINGS ${stage} lines REGEX "^#pragma also_built_without")
  if(stage MATCHES "comp$")
    string(APPEND programs "{&${name}},\n")
  elseif(stage MATCHES "vert$")
    string(REGEX REPLACE "vert$" frag fragment ${name})
    string(APPEND programs "{&${name}, 0, &${fragment}},\n")
  endif()
  set(without 0u)
  foreach(line ${lines})
    embed(${stage} ${name} "${without}" &${name}_leaner)
    string(APPEND name _leaner)
    string(REGEX REPLACE "^#pragma also_built_without" "${without} | " without "${line}")
  endforeach()
  embed(${stage} ${name} "${without}" NULL)
endforeach()

file(CONFIGURE OUTPUT shaders.h CONTENT "#pragma once\n#include \"vulkan/gpu/compiler.h\"\n${declarations}")
file(CONFIGURE OUTPUT shaders.c
  CONTENT "#include \"shaders.h\"\n#include \"vulkan/shaders/interface.h\"\n${definitions}
const program all_programs[] = {\n${programs}{0}};\n")

diorama_library(shaders ${CMAKE_CURRENT_BINARY_DIR}/shaders.c ${compiled})
target_include_directories(diorama_shaders SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(diorama_shaders PUBLIC Vulkan::Vulkan)
