add_subdirectory(shaders)

diorama_sources(sources . frame gpu passes store store/overlaps tensors views)
diorama_library(vulkan ${sources})
target_compile_definitions(diorama_vulkan PRIVATE VK_NO_PROTOTYPES)
target_link_libraries(diorama_vulkan
  PUBLIC diorama_engine
  PRIVATE diorama_animation diorama_geometry diorama_packet diorama_panorama diorama_shaders)
diorama_use(diorama_vulkan PUBLIC vulkan)
diorama_use(diorama_vulkan PRIVATE spirv zstd)
