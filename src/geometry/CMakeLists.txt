find_package(meshoptimizer REQUIRED)

diorama_library(geometry
  bends.c chain.c deformation.c deviation.c geometry.c groups.c inflate.c meshlets.c normals.c
  packing.c partition.c patch.c poses.c reduce.c refresh.c silhouette.c simplifier.cpp surface.c
  terrain.c weld.c)
target_link_libraries(diorama_geometry PRIVATE diorama_base meshoptimizer::meshoptimizer)
