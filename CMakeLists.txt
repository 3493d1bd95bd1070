cmake_minimum_required(VERSION 3.21)
project(diorama VERSION 0.1.0 LANGUAGES C CXX)

option(DIORAMA_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/targets.cmake)

# Everything that include/diorama/diorama.h declares.
add_library(diorama_all INTERFACE)
add_library(diorama::diorama ALIAS diorama_all)
target_link_libraries(diorama_all INTERFACE diorama_assets diorama_tools diorama_vulkan diorama_trace diorama_capture diorama_engine diorama_scene)

foreach(part src/base src/text src/animation src/packet src/scene src/geometry src/engine src/vulkan src/trace src/capture src/assets src/tools scenes cli examples)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()

include(cmake/shared.cmake)

if(DIORAMA_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
