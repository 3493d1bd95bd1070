find_package(Threads REQUIRED)

diorama_sources(sources .)
diorama_library(base ${sources})
string(REPLACE "," "_" sanitizers "${DIORAMA_SANITIZE}")
target_compile_definitions(diorama_base PRIVATE DIORAMA_SANITIZED=$<BOOL:${sanitizers}>)
target_link_libraries(diorama_base PUBLIC Threads::Threads m ${CMAKE_DL_LIBS})
