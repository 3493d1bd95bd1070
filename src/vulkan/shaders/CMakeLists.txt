# Compiles each shader to SPIR-V and embeds it: raster.comp becomes shader_raster_comp in shaders.h.
find_program(GLSLC glslc REQUIRED)
file(GLOB stages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.comp *.vert *.frag)

foreach(stage ${stages})
  add_custom_command(
    OUTPUT ${stage}.inc
    COMMAND ${GLSLC} --target-env=vulkan1.3 -O -Werror -mfmt=c -I ${PROJECT_SOURCE_DIR}/src
      -MD -MF ${stage}.d -o ${CMAKE_CURRENT_BINARY_DIR}/${stage}.inc ${CMAKE_CURRENT_SOURCE_DIR}/${stage}
    DEPENDS ${stage}
    DEPFILE ${CMAKE_CURRENT_BINARY_DIR}/${stage}.d)
  list(APPEND compiled ${stage}.inc)
  string(MAKE_C_IDENTIFIER shader_${stage} name)
  string(APPEND declarations "extern const shader ${name};\n")
  string(APPEND definitions
    "static const uint32_t ${name}_code[] =\n#include \"${stage}.inc\"\n;\n"
    "const shader ${name} = {${name}_code, sizeof ${name}_code, \"${stage}\"};\n")
endforeach()

file(CONFIGURE OUTPUT shaders.h CONTENT "#pragma once\n#include \"vulkan/gpu/pipelines.h\"\n${declarations}")
file(CONFIGURE OUTPUT shaders.c CONTENT "#include \"shaders.h\"\n${definitions}")

diorama_library(shaders ${CMAKE_CURRENT_BINARY_DIR}/shaders.c ${compiled})
target_include_directories(diorama_shaders SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(diorama_shaders PUBLIC Vulkan::Vulkan)
