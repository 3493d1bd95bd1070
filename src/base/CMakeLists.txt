find_package(Threads REQUIRED)

diorama_library(base address_space.c array.c color.c error.c memory.c path.c process.c save.c
  system.c unicode.c)
string(REPLACE "," "_" sanitizers "${DIORAMA_SANITIZE}")
target_compile_definitions(diorama_base PRIVATE DIORAMA_SANITIZED=$<BOOL:${sanitizers}>)
target_link_libraries(diorama_base PUBLIC Threads::Threads m ${CMAKE_DL_LIBS})
