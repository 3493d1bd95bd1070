find_package(meshoptimizer REQUIRED)

diorama_library(geometry geometry.c meshlets.c packing.c partition.c surface.c weld.c)
target_link_libraries(diorama_geometry PRIVATE diorama_base meshoptimizer::meshoptimizer)
