find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)

diorama_library(scene
  billboard_changes.c billboards.c camera.c commit.c debug_list.c debug_shapes.c framing.c
  ground.c heap.c hierarchy.c index_set.c lasting.c lettering.c lights.c lookup.c materials.c
  meshes.c models.c object_changes.c objects.c packet_writer.c pool.c primitives.c resources.c
  scene.c shared.c smooth_normals.c space.c spawn.c sprites.c terrain.c textures.c transforms.c
  tree.c validate.c world.c)
target_include_directories(diorama_scene SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
target_link_libraries(diorama_scene PUBLIC diorama_base PRIVATE diorama_animation diorama_text)
