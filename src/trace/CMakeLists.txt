diorama_sources(sources . path)
diorama_library(trace ${sources})
target_link_libraries(diorama_trace PUBLIC diorama_engine PRIVATE diorama_animation diorama_packet)
