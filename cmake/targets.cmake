# How every target of the project is compiled.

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

# diorama_library(scene a.c b.c) makes diorama_scene, also known as diorama::scene.
function(diorama_library name)
  add_library(diorama_${name} STATIC ${ARGN})
  add_library(diorama::${name} ALIAS diorama_${name})
  diorama_configure(diorama_${name})
  target_include_directories(diorama_${name}
    PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# A library for the project's own programs. Like a user's code it sees the public API and not src/.
function(diorama_program_library target)
  add_library(${target} STATIC ${ARGN})
  diorama_configure(${target})
  target_include_directories(${target}
    PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
