option(DIORAMA_EMBREE "Build the ray-traced engine, if Embree 3 or 4 is found" ON)
if(DIORAMA_EMBREE)
  find_package(embree QUIET)
endif()

if(DIORAMA_EMBREE AND embree_FOUND)
  diorama_library(trace
    billboard.c box_index.c box_tree.c color.c embree.c mesh.c object.c picture.c probe.c queries.c
    refresh.c replica.c shape.c sky.c surface.c texture.c tracer.c)
  target_compile_definitions(diorama_trace PRIVATE DIORAMA_EMBREE_VERSION=${embree_VERSION_MAJOR})
  target_link_libraries(diorama_trace PRIVATE diorama_animation embree)
  set_target_properties(diorama_trace PROPERTIES HAS_EMBREE 1)
else()
  diorama_library(trace absent.c)
endif()
target_link_libraries(diorama_trace PUBLIC diorama_engine)
