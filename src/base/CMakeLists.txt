find_package(Threads REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED DOC "Debian: libxxhash-dev")

diorama_sources(sources .)
diorama_library(base ${sources})
target_include_directories(diorama_base SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
string(REPLACE "," "_" sanitizers "${DIORAMA_SANITIZE}")
target_compile_definitions(diorama_base PRIVATE DIORAMA_SANITIZED=$<BOOL:${sanitizers}>)
target_link_libraries(diorama_base PUBLIC Threads::Threads m ${CMAKE_DL_LIBS})
