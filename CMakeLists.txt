cmake_minimum_required(VERSION 3.21)
project(diorama VERSION 0.2.0 DESCRIPTION "Real-time 3D renderer on Vulkan" LANGUAGES C CXX)

include(CMakeDependentOption)
option(DIORAMA_PROGRAMS "Build the command line and the examples" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(DIORAMA_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} DIORAMA_PROGRAMS OFF)
option(DIORAMA_INSTALL "Add the rules that install Diorama" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/sanitizers.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
include(cmake/exports.cmake)

foreach(part system base text texture animation packet scene geometry panorama prepare engine vulkan trace
    capture assets tools compiler)
  add_subdirectory(src/${part})
endforeach()

# Everything that include/diorama/diorama.h declares.
add_library(diorama_all INTERFACE)
target_link_libraries(diorama_all INTERFACE
  diorama_assets diorama_tools diorama_vulkan diorama_trace diorama_capture diorama_compiler diorama_engine
  diorama_scene)

include(cmake/libraries.cmake)
add_subdirectory(src/importer)
add_subdirectory(src/modules)
include(cmake/shaders.cmake)
include(cmake/ship.cmake)

if(DIORAMA_PROGRAMS)
  add_subdirectory(scenes)
  add_subdirectory(cli)
  # The examples' shaders are compiled as they are built.
  if(TARGET diorama_compiler_module OR DIORAMA_PROGRAM)
    set(glfw3_ROOT ${DIORAMA_DEPENDENCIES})
    add_subdirectory(examples)
    diorama_configure_folder(examples)
  elseif(DIORAMA_TESTS)
    message(FATAL_ERROR "The tests need shaderc (Debian: libshaderc-dev glslang-dev spirv-tools)")
  endif()
  add_subdirectory(python)
endif()

if(DIORAMA_INSTALL)
  include(cmake/install.cmake)
endif()

if(DIORAMA_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()

if(DIORAMA_PROGRAMS)
  add_subdirectory(bench)
endif()
