# Instrumented libraries load only into programs that are built the same way.
if(TARGET diorama_python AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize|--coverage")
  add_test(NAME python COMMAND ${DIORAMA_PYTHON} -m pytest -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(python PROPERTIES ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONPYCACHEPREFIX=${CMAKE_CURRENT_BINARY_DIR};CC=${CMAKE_C_COMPILER}")
endif()
