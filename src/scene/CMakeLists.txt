diorama_sources(sources . animation billboards cameras commit containers debug effects lighting models
  objects resources)
diorama_library(scene ${sources})
target_link_libraries(diorama_scene PUBLIC diorama_base PRIVATE diorama_animation diorama_packet diorama_text)

# Counting bits, and fetching a cache line to write it. Both are older than any Vulkan driver.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(diorama_scene PRIVATE -mpopcnt -mprfchw)
endif()
