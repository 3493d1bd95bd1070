diorama_test(compiler_sources SOURCES sources.c LIBRARIES diorama::compiler diorama::scene)
