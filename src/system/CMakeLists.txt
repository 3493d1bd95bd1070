# Each header here has a C file in the folder of each system. No other code calls the operating system.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
diorama_sources(sources ${system})
diorama_library(system ${sources})
target_link_libraries(diorama_system PUBLIC pthread m ${CMAKE_DL_LIBS})

if(WIN32)
  target_compile_definitions(diorama_system PRIVATE WIN32_LEAN_AND_MEAN UNICODE _WIN32_WINNT=0x0A00)
  target_link_options(diorama_system INTERFACE LINKER:--wrap=localeconv,--undefined=__wrap_localeconv)
else()
  string(REPLACE "," "_" sanitizers "${DIORAMA_SANITIZE}")
  target_compile_definitions(diorama_system PRIVATE _GNU_SOURCE DIORAMA_SANITIZED=$<BOOL:${sanitizers}>)
endif()
