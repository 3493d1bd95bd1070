diorama_sources(sources .)
diorama_library(capture ${sources})
target_link_libraries(diorama_capture PUBLIC diorama_engine diorama_packet)
diorama_use(diorama_capture PRIVATE deflate)
