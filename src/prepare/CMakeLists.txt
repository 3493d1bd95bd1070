diorama_sources(sources .)
diorama_library(prepare ${sources})
target_link_libraries(diorama_prepare
  PRIVATE diorama_geometry diorama_packet diorama_panorama diorama_scene)
