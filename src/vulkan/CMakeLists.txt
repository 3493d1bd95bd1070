find_package(Vulkan 1.3 REQUIRED)

add_subdirectory(shaders)

diorama_library(vulkan
  buffers.c frame.c host.c pick.c read_back.c renderer.c values.c view.c
  gpu/compiler.c gpu/device.c gpu/images.c gpu/instance.c gpu/memory.c gpu/pipelines.c
  gpu/queue.c gpu/relay.c gpu/requirements.c gpu/selection.c gpu/swapchain.c
  passes/blend.c passes/cull.c passes/depth_pyramid.c passes/grid.c passes/lamps.c passes/pose.c
  passes/raster.c passes/resolve.c passes/shade.c passes/shadows.c passes/temporal.c
  store/billboards.c store/environment.c store/layer_search.c store/layers.c store/lights.c
  store/materials.c store/meshes.c
  store/mipmaps.c store/objects.c store/poses.c store/reflectance.c store/rigs.c store/samplers.c
  store/shapes.c store/sky_tree.c store/store.c store/table.c store/textures.c store/watchlist.c)
target_link_libraries(diorama_vulkan
  PUBLIC diorama_engine Vulkan::Vulkan
  PRIVATE diorama_animation diorama_geometry diorama_packet diorama_shaders)
