# Builds the pinned dependencies as static libraries, for the archives that travel with a game. Only
# the parts that Diorama calls are compiled. The results go in prefix/ in the build folder, under the
# names that distributions use, so the main build finds either kind in the same way.
cmake_minimum_required(VERSION 3.21)
project(diorama_dependencies C CXX)

set(SOURCES "" CACHE PATH "Holds a folder for each line of sources.sha256")
set(prefix ${PROJECT_BINARY_DIR}/prefix)

set(BUILD_SHARED_LIBS OFF CACHE BOOL "")
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # a variable set here decides a dependency's option
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
add_compile_options(-w -ffunction-sections -ffile-prefix-map=${SOURCES}/=)

add_custom_target(core ALL)

# Puts lib<name>.a in the prefix. It holds the objects of WITH too, so that it links alone.
function(archive name)
  cmake_parse_arguments(THE "" "FROM;HEADER_FOLDER;EXCEPT" "SOURCES;HEADERS;INCLUDES;DEFINITIONS;WITH" ${ARGN})
  foreach(list SOURCES HEADERS INCLUDES)
    list(TRANSFORM THE_${list} REPLACE "^[^/].*" "${SOURCES}/${THE_FROM}/\\0")
  endforeach()
  if(THE_HEADERS)
    file(GLOB headers ${THE_HEADERS})
    file(COPY ${headers} DESTINATION ${prefix}/include/${THE_HEADER_FOLDER})
  endif()
  if(THE_SOURCES)
    file(GLOB sources ${THE_SOURCES})
  endif()
  if(THE_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "(${THE_EXCEPT})[^/]*$")
  endif()
  list(TRANSFORM THE_WITH REPLACE ".+" "$<TARGET_OBJECTS:\\0>")

  add_library(${name}_archive STATIC ${sources} ${THE_WITH})
  set_target_properties(${name}_archive PROPERTIES
    OUTPUT_NAME ${name} ARCHIVE_OUTPUT_DIRECTORY ${prefix}/lib LINKER_LANGUAGE CXX)
  target_include_directories(${name}_archive PRIVATE ${THE_INCLUDES} ${prefix}/include)
  target_compile_definitions(${name}_archive PRIVATE ${THE_DEFINITIONS})
endfunction()

# For a dependency whose own build makes headers or picks its files.
macro(own_build name)
  add_subdirectory(${SOURCES}/${name} ${name} EXCLUDE_FROM_ALL)
endmacro()

include(core.cmake)
get_directory_property(archives BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM archives core)
add_dependencies(core ${archives})

include(importer.cmake)
include(tracer.cmake)
include(compiler.cmake)
include(licences.cmake)
