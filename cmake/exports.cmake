# Keeps a shared library's exports to its dio_ names.

set(export_script ${CMAKE_CURRENT_LIST_DIR}/exports.map)

# Windows takes no pattern, so there the names are listed in <target>.def.
function(diorama_export target)
  if(WIN32)
    list(JOIN ARGN "\n" names)
    file(CONFIGURE OUTPUT ${target}.def CONTENT "EXPORTS\n${names}\n")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
    set_target_properties(${target} PROPERTIES PREFIX "")
  else()
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${export_script})
    target_link_options(${target} PRIVATE LINKER:--version-script=${export_script})
    if(NOT DIORAMA_SANITIZE) # whose runtime is in the program
      target_link_options(${target} PRIVATE LINKER:--no-undefined)
    endif()
  endif()
endfunction()

# The functions that the public headers declare.
function(diorama_public_names result)
  file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/diorama/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  foreach(header ${headers})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nDIO_API [^(;]*\\(" declarations "${text}")
    list(TRANSFORM declarations REPLACE "^.*[^a-z0-9_]([a-z0-9_]+)\\($" "\\1")
    list(APPEND names ${declarations})
  endforeach()
  set(${result} ${names} PARENT_SCOPE)
endfunction()
