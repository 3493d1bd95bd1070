# How every target of the project is compiled.

include(${CMAKE_CURRENT_LIST_DIR}/system_libraries.cmake)

function(diorama_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla -Wformat=2 -Wundef
    -Wno-missing-field-initializers -fno-math-errno
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${DIORAMA_WERROR}>:-Werror>)
endfunction()

# Lists the C and C++ files of these folders.
function(diorama_sources result)
  list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE c)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE cpp)
  file(GLOB found CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${c} ${cpp})
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# diorama_library(scene a.c b.c) makes diorama_scene, a part of the libraries that users link.
function(diorama_library name)
  add_library(diorama_${name} STATIC ${ARGN})
  diorama_configure(diorama_${name})
  target_include_directories(diorama_${name}
    PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # Names cannot be changed in objects that await link-time optimisation: see archive.sh.
  if(CMAKE_INTERPROCEDURAL_OPTIMIZATION OR CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OR CMAKE_C_FLAGS MATCHES -flto)
    target_compile_options(diorama_${name} PRIVATE -fno-lto)
  endif()
  set_property(GLOBAL APPEND PROPERTY DIORAMA_PARTS diorama_${name})
  cmake_language(EVAL CODE "cmake_language(DEFER CALL diorama_record_system_libraries diorama_${name})")
endfunction()

# A library for the project's own programs. Like a user's code it sees the public API and not src/.
function(diorama_program_library target)
  add_library(${target} STATIC ${ARGN})
  diorama_configure(${target})
  target_include_directories(${target}
    PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
