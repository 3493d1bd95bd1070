diorama_sources(sources .)
diorama_library(engine ${sources})
target_link_libraries(diorama_engine PUBLIC diorama_base)
