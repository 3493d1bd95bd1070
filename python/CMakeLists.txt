# Lays the package out in python/diorama in the build folder, where PYTHONPATH can name it. Its
# sources and libraries are links.
find_program(DIORAMA_PYTHON python3 HINTS /usr/bin DOC "Python 3.10 or later; the tests need NumPy and pytest")
if(NOT DIORAMA_PYTHON OR WIN32)
  return()
endif()

set(package ${CMAKE_CURRENT_BINARY_DIR}/diorama)
file(MAKE_DIRECTORY ${package}/native)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/diorama diorama/*.py diorama/py.typed)
foreach(source ${sources})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/diorama/${source} ${package}/${source} SYMBOLIC)
endforeach()
foreach(binary libdiorama.so diorama diorama-importer diorama-compiler.so diorama-tracer.so)
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/${binary} ${package}/native/${binary} SYMBOLIC)
endforeach()

file(GLOB inputs CONFIGURE_DEPENDS generator/*.py ${PROJECT_SOURCE_DIR}/include/diorama/*.h)
add_custom_command(OUTPUT ${package}/_api.py ${package}/_names.py
  COMMAND ${DIORAMA_PYTHON} -B -m generator ${PROJECT_SOURCE_DIR}/include/diorama ${package}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} DEPENDS ${inputs} VERBATIM)
add_custom_target(diorama_python_sources DEPENDS ${package}/_api.py)

add_custom_target(diorama_python)
add_dependencies(diorama_python diorama_python_sources diorama_shared diorama)
if(DIORAMA_TESTS)
  set_target_properties(diorama_python PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()
