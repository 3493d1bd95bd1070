find_package(Vulkan 1.3 REQUIRED)
find_path(SPIRV_INCLUDE_DIR spirv/unified1/spirv.h REQUIRED DOC "Debian: spirv-headers")

add_subdirectory(shaders)

diorama_sources(sources . frame gpu passes store store/overlaps tensors views)
diorama_library(vulkan ${sources})
target_include_directories(diorama_vulkan SYSTEM PRIVATE ${SPIRV_INCLUDE_DIR})
target_link_libraries(diorama_vulkan
  PUBLIC diorama_engine Vulkan::Vulkan
  PRIVATE diorama_animation diorama_geometry diorama_packet diorama_panorama diorama_shaders)
