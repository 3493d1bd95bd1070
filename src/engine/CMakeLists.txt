diorama_library(engine engine.c lens.c pick.c view.c)
target_link_libraries(diorama_engine PUBLIC diorama_base)
