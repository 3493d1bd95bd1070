# The pinned GLFW, as a static library, with Vulkan's headers. The examples use it.
if(NOT TARGET glfw)
  add_library(glfw STATIC IMPORTED)
  set_target_properties(glfw PROPERTIES
    IMPORTED_LOCATION ${CMAKE_CURRENT_LIST_DIR}/lib/libglfw.a
    INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_LIST_DIR}/include
    INTERFACE_LINK_LIBRARIES $<$<PLATFORM_ID:Linux>:m>)
endif()
