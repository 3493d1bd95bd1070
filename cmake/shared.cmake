# libdiorama.so: every library under src/ in one, with only the dio_ names exported.

add_library(diorama_shared SHARED)
add_library(diorama::shared ALIAS diorama_shared)
set_target_properties(diorama_shared PROPERTIES
  OUTPUT_NAME diorama LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_include_directories(diorama_shared INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_options(diorama_shared
  PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map LINKER:--no-undefined)

get_directory_property(folders SUBDIRECTORIES)
foreach(folder ${folders})
  cmake_path(GET folder PARENT_PATH parent)
  get_directory_property(parts DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(part ${parts})
    get_target_property(type ${part} TYPE)
    if(parent STREQUAL "${PROJECT_SOURCE_DIR}/src" AND type STREQUAL STATIC_LIBRARY)
      target_sources(diorama_shared PRIVATE $<TARGET_OBJECTS:${part}>)
      target_link_libraries(diorama_shared PRIVATE ${part})
    endif()
  endforeach()
endforeach()
