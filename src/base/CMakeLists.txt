find_package(Threads REQUIRED)

diorama_library(base address_space.c array.c color.c error.c memory.c path.c save.c system.c unicode.c)
target_link_libraries(diorama_base PUBLIC Threads::Threads m)
