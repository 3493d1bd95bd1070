diorama_sources(sources . clearance lod mesh meshlets spatial terrain)
diorama_library(geometry ${sources})
target_link_libraries(diorama_geometry PRIVATE diorama_packet)
diorama_use(diorama_geometry PRIVATE meshoptimizer)
