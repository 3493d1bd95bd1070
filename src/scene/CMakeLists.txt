find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)

diorama_library(scene
  animatable.c billboard_changes.c billboards.c bounds.c camera.c characters.c clip_transfer.c
  clips.c commit.c debug_list.c debug_shapes.c deformation.c deformed_bounds.c entries.c framing.c
  ground.c heap.c hierarchy.c index_set.c joints.c lasting.c lettering.c lights.c lookup.c
  materials.c meshes.c model_checks.c model_parts.c model_rig.c models.c object_names.c names.c object_changes.c
  object_lives.c object_records.c objects.c override_store.c overrides.c packet_writer.c playback.c
  pool.c posing.c primitives.c properties.c resources.c rigs.c scene.c shared.c sky.c slots.c
  smooth_normals.c space.c spawn.c sprites.c terrain.c textures.c tracks.c transforms.c tree.c
  validate.c variants.c world.c)
target_include_directories(diorama_scene SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
target_link_libraries(diorama_scene PUBLIC diorama_base PRIVATE diorama_animation diorama_packet diorama_text)

# Counting bits, and fetching a cache line to write it. Both are older than any Vulkan driver.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(diorama_scene PRIVATE -mpopcnt -mprfchw)
endif()
