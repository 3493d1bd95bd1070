# libdiorama.a, and the targets that link it with the system's libraries.

set(archive ${PROJECT_BINARY_DIR}/libdiorama.a)
add_custom_command(OUTPUT ${archive}
  COMMAND ${CMAKE_COMMAND} -E env AR=${CMAKE_AR} NM=${CMAKE_NM} OBJCOPY=${CMAKE_OBJCOPY}
    ${CMAKE_CURRENT_LIST_DIR}/archive.sh ${archive} "${objects}"
  DEPENDS ${parts} ${CMAKE_CURRENT_LIST_DIR}/archive.sh
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(diorama_archive DEPENDS ${archive})

if(DIORAMA_INSTALL OR DIORAMA_TESTS)
  set_target_properties(diorama_archive PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()

# The system's libraries that a part needs, itself or through other parts.
function(diorama_system_libraries result part)
  get_property(linked TARGET ${part} PROPERTY LINK_LIBRARIES)
  get_property(passed_on TARGET ${part} PROPERTY INTERFACE_LINK_LIBRARIES)
  get_property(sources TARGET ${part} PROPERTY SOURCES)
  set(libraries ${linked})
  list(FILTER libraries EXCLUDE REGEX "^diorama_")
  if(sources MATCHES "\\.cpp(;|$)")
    list(APPEND libraries ${cxx_runtime})
  endif()
  foreach(other IN LISTS parts)
    if(other IN_LIST linked OR other IN_LIST passed_on)
      diorama_system_libraries(more ${other})
      list(APPEND libraries ${more})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES libraries)
  set(${result} ${libraries} PARENT_SCOPE)
endfunction()

# Installed files name libraries by -l flags, which outlive an upgrade as a versioned path does not.
function(diorama_link_flags result)
  set(flags)
  foreach(library ${ARGN})
    if(library MATCHES "^(.*)/lib([^/]+)\\.(so|a)[.0-9]*$")
      if(NOT CMAKE_MATCH_1 IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
        list(APPEND flags -L${CMAKE_MATCH_1})
      endif()
      list(APPEND flags -l${CMAKE_MATCH_2})
    elseif(library MATCHES "^[-/]")
      list(APPEND flags ${library})
    else()
      list(APPEND flags -l${library})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES flags)
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

# The linker takes from an archive only what is called. So the static libraries are all the one
# archive, and differ in the system's libraries that they bring.
function(diorama_static_library name part)
  diorama_system_libraries(libraries ${part})
  # The library loads Vulkan itself. This is for a program that calls it too.
  diorama_find(has_loader vulkan_loader)
  if(has_loader AND name MATCHES "^(static|vulkan)$")
    list(APPEND libraries ${DIORAMA_vulkan_loader_LIBRARY})
  endif()
  diorama_link_flags(flags ${libraries})
  set(installed $<INSTALL_PREFIX>)
  cmake_path(APPEND installed ${CMAKE_INSTALL_LIBDIR} libdiorama.a)
  list(TRANSFORM libraries REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  list(TRANSFORM flags REPLACE ".+" "$<INSTALL_INTERFACE:\\0>" OUTPUT_VARIABLE installed_flags)

  add_library(diorama_public_${name} INTERFACE)
  add_dependencies(diorama_public_${name} diorama_archive)
  set_target_properties(diorama_public_${name} PROPERTIES EXPORT_NAME ${name} DIORAMA_FLAGS "${flags}")
  target_include_directories(diorama_public_${name} INTERFACE ${headers})
  # This puts the optional files' folder in a program's run path.
  target_link_directories(diorama_public_${name} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_LIBDIR}>)
  target_link_libraries(diorama_public_${name} INTERFACE
    $<BUILD_INTERFACE:${archive}> $<INSTALL_INTERFACE:${installed}> ${libraries} ${installed_flags})
  set(public_targets ${public_targets} diorama_public_${name} PARENT_SCOPE)
endfunction()

diorama_static_library(static diorama_all)
foreach(name scene assets tools vulkan trace capture)
  diorama_static_library(${name} diorama_${name})
endforeach()
