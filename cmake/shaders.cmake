# diorama_add_shaders(game water.glsl) compiles each file as the target is built. The target can then
# #include "water.glsl.h", which defines water_glsl, a dio_shader_code.
function(diorama_add_shaders target)
  if(TARGET diorama AND NOT DIORAMA_PROGRAM)
    set(program diorama)
  elseif(CMAKE_CROSSCOMPILING_EMULATOR AND NOT DIORAMA_PROGRAM)
    set(program ${diorama_PROGRAMS}/diorama${CMAKE_EXECUTABLE_SUFFIX})
    set(emulator ${CMAKE_CROSSCOMPILING_EMULATOR})
  else()
    find_program(DIORAMA_PROGRAM diorama HINTS ${diorama_PROGRAMS} DOC "The command that compiles shaders")
    if(NOT DIORAMA_PROGRAM)
      message(FATAL_ERROR "Shaders need a diorama command that runs on this machine: set DIORAMA_PROGRAM "
        "to one or, in a subproject, DIORAMA_PROGRAMS to ON")
    endif()
    set(program ${DIORAMA_PROGRAM})
  endif()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
  file(MAKE_DIRECTORY ${folder})
  foreach(source ${ARGN})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME name)
    add_custom_command(OUTPUT ${folder}/${name}.h
      COMMAND ${emulator} ${program} compile ${source} -o ${folder}/${name}.h
      DEPENDS ${source} ${program} VERBATIM)
    target_sources(${target} PRIVATE ${folder}/${name}.h)
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
