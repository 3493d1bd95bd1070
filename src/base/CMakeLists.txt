diorama_sources(sources .)
diorama_library(base ${sources})
target_link_libraries(diorama_base PUBLIC diorama_system)
diorama_use(diorama_base PUBLIC cglm)
diorama_use(diorama_base PRIVATE xxhash)

# Where the optional files are looked for. CMake puts a link folder in the run path of a program that
# is not yet installed. What travels with a game is installed nowhere in particular.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE libraries_from_programs)
if(NOT DIORAMA_DEPENDENCIES)
  set(installed ${CMAKE_INSTALL_FULL_LIBDIR})
endif()
set_property(SOURCE companion.c PROPERTY COMPILE_DEFINITIONS
  LIBRARIES_FROM_PROGRAMS="${libraries_from_programs}" INSTALLED_LIBRARIES="${installed}")
target_link_directories(diorama_base INTERFACE ${PROJECT_BINARY_DIR})
