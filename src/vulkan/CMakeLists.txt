find_package(Vulkan 1.3 REQUIRED)

add_subdirectory(shaders)

diorama_library(vulkan
  frame.c grid.c read_back.c renderer.c uniforms.c view.c
  gpu/device.c gpu/memory.c gpu/pipelines.c gpu/queue.c gpu/swapchain.c
  passes/blend.c passes/choose_detail.c passes/cull.c passes/depth_pyramid.c passes/raster.c passes/resolve.c
  passes/shade.c
  store/billboards.c store/mipmaps.c store/shapes.c
  store/lights.c store/materials.c store/meshes.c store/objects.c store/samplers.c store/store.c
  store/table.c store/textures.c)
target_link_libraries(diorama_vulkan
  PUBLIC diorama_engine Vulkan::Vulkan PRIVATE diorama_geometry diorama_shaders)
