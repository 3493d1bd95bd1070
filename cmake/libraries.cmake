# The libraries that users link. Each holds every part under src/, and defines only dio_ names.

get_property(parts GLOBAL PROPERTY DIORAMA_PARTS)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
set(headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(diorama_shared SHARED EXCLUDE_FROM_ALL ${objects})
add_library(diorama::shared ALIAS diorama_shared)
set_target_properties(diorama_shared PROPERTIES
  OUTPUT_NAME diorama EXPORT_NAME shared LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(diorama_shared INTERFACE ${headers})
target_link_libraries(diorama_shared PRIVATE ${parts} INTERFACE $<$<PLATFORM_ID:Linux>:m>)
diorama_public_names(names)
diorama_export(diorama_shared ${names})
if(DIORAMA_INSTALL OR DIORAMA_TESTS)
  set_target_properties(diorama_shared PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()

add_library(diorama_public_diorama INTERFACE)
set_target_properties(diorama_public_diorama PROPERTIES EXPORT_NAME diorama)
set(public_targets diorama_public_diorama)

# What travels with a game is one file with a plain name, and has its dependencies inside.
if(DIORAMA_DEPENDENCIES OR WIN32)
  target_link_libraries(diorama_public_diorama INTERFACE diorama::shared)
  set(tested diorama_public_diorama)
else()
  set_target_properties(diorama_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  include(${CMAKE_CURRENT_LIST_DIR}/static_libraries.cmake)
  # Installed, the default is the shared library, which needs no other package's development files.
  target_link_libraries(diorama_public_diorama
    INTERFACE $<BUILD_INTERFACE:diorama_public_static> $<INSTALL_INTERFACE:diorama::shared>)
  set(tested diorama_all)
endif()

if(DIORAMA_TESTS)
  # Tests call internal functions too, so beside them diorama::NAME is the part itself.
  add_library(diorama::diorama ALIAS ${tested})
  set(aliased ${parts})
else()
  set(aliased ${public_targets})
endif()
foreach(target ${aliased})
  string(REGEX REPLACE ".*_" diorama:: alias ${target})
  add_library(${alias} ALIAS ${target})
endforeach()
