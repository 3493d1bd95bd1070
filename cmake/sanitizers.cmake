# Checked builds, as ./dev sanitize makes them. Any finding ends the program with an error.

set(DIORAMA_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

if(DIORAMA_SANITIZE)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer
    -fsanitize=${DIORAMA_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${DIORAMA_SANITIZE})
endif()
