diorama_sources(sources .)
diorama_library(texture ${sources})
target_link_libraries(diorama_texture PUBLIC diorama_base)
