diorama_library(animation curve.c pose.c)
target_link_libraries(diorama_animation PUBLIC diorama_base)
