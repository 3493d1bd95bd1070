# How every target of the project is compiled.

# Programs find a DLL only beside themselves. MinGW's own libraries go inside each.
if(WIN32)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_link_options(-static)
endif()

function(diorama_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla -Wformat=2 -Wundef
    -Wno-missing-field-initializers -fno-math-errno
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${MINGW}>:-Wno-float-conversion> # which its own isfinite sets off
    $<$<BOOL:${DIORAMA_WERROR}>:-Werror>)
endfunction()

# For a folder whose own rules are a user's, and the folders in it.
function(diorama_configure_folder folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(target ${targets})
    diorama_configure(${target})
  endforeach()
  foreach(inner ${folders})
    diorama_configure_folder(${inner})
  endforeach()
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
  # Names cannot be changed in objects that await link-time optimisation (see archive.sh), nor
  # files embedded.
  if(CMAKE_INTERPROCEDURAL_OPTIMIZATION OR CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OR CMAKE_C_FLAGS MATCHES -flto)
    target_compile_options(diorama_${name} PRIVATE -fno-lto)
  endif()
  set_property(GLOBAL APPEND PROPERTY DIORAMA_PARTS diorama_${name})
endfunction()

# An optional file that goes with the library: the importer or a module.
function(diorama_companion target)
  set_property(GLOBAL APPEND PROPERTY DIORAMA_COMPANIONS ${target})
  foreach(library diorama_all diorama_shared diorama_archive)
    if(TARGET ${library})
      add_dependencies(${library} ${target})
    endif()
  endforeach()
endfunction()

# A library for the project's own programs. They use the public API, and of src/ only system/.
function(diorama_program_library target)
  add_library(${target} STATIC ${ARGN})
  diorama_configure(${target})
  target_include_directories(${target}
    PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PUBLIC diorama::diorama diorama_system)
endfunction()
