diorama_test(compiler_sources SOURCES sources.c LIBRARIES diorama_compiler_static diorama::scene)
