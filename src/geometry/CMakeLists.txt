find_package(meshoptimizer REQUIRED)

diorama_library(geometry
  bends.c bvh.c chain.c clearance.c deformation.c deviation.c geometry.c groups.c inflate.c
  layer_errors.c meshlets.c normals.c packing.c partition.c patch.c poses.c reduce.c refresh.c silhouette.c
  simplifier.cpp surface.c surface_index.c terrain.c weld.c)
target_link_libraries(diorama_geometry PRIVATE diorama_base meshoptimizer::meshoptimizer)
