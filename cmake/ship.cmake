# This file is also the script that copies. Programs that share a folder take turns.
if(CMAKE_SCRIPT_MODE_FILE)
  file(LOCK ${LOCK})
  file(COPY ${FILES} DESTINATION ${TO} FOLLOW_SYMLINK_CHAIN)
  file(COPY ${LICENCES} DESTINATION ${TO}/licences/diorama)
  return()
endif()

# diorama_ship(game [COMPILER] [IMPORTER] [TRACER]) makes the folder that holds the built program one
# that can be given to players. It copies the shared library there, with the optional files named
# and the licences.
function(diorama_ship target)
  cmake_parse_arguments(WITH "COMPILER;IMPORTER;TRACER" "" "" ${ARGN})
  if(WITH_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "diorama_ship takes COMPILER, IMPORTER and TRACER, not ${WITH_UNPARSED_ARGUMENTS}")
  endif()
  set(from $<TARGET_FILE_DIR:diorama::shared>)
  set(library $<TARGET_FILE_NAME:diorama::shared>)
  if(NOT WIN32)
    set(library $<TARGET_SONAME_FILE_NAME:diorama::shared>)
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN)
  endif()
  if(MINGW)
    target_link_options(${target} PRIVATE -static) # or the compiler's own DLLs would have to go too
  endif()
  set(files ${from}/${library})

  if(TARGET diorama_shared)
    add_dependencies(${target} diorama_shared)
    set(diorama_LICENCES ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../LICENSE)
  elseif(NOT WIN32)
    string(APPEND from /diorama)
  endif()

  if(WITH_COMPILER)
    list(APPEND files ${from}/diorama-compiler${CMAKE_SHARED_MODULE_SUFFIX})
  endif()
  if(WITH_IMPORTER)
    list(APPEND files ${from}/diorama-importer${CMAKE_EXECUTABLE_SUFFIX})
  endif()
  if(WITH_TRACER)
    list(APPEND files ${from}/diorama-tracer${CMAKE_SHARED_MODULE_SUFFIX})
  endif()
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DTO=$<TARGET_FILE_DIR:${target}> -DLICENCES=${diorama_LICENCES}
      -DLOCK=${CMAKE_BINARY_DIR}/CMakeFiles/diorama_ship.lock -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
endfunction()
