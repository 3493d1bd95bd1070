diorama_sources(sources .)
diorama_library(panorama ${sources})
target_link_libraries(diorama_panorama PRIVATE diorama_geometry diorama_texture)
