diorama_sources(sources .)
diorama_library(packet ${sources})
target_link_libraries(diorama_packet PUBLIC diorama_base diorama_texture)
