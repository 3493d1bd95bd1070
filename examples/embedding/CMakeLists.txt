# Each is built if the libraries that it needs are found.
diorama_example(data_set.c)
if(glfw3_FOUND)
  diorama_example(glfw_window.c glfw)
endif()
if(WIN32)
  diorama_example(win32_window.c)
endif()

if(CMAKE_CROSSCOMPILING)
  return()
endif()
find_package(PkgConfig QUIET)
find_package(Vulkan QUIET)
if(NOT (PkgConfig_FOUND AND Vulkan_FOUND))
  return()
endif()

pkg_check_modules(SDL2 QUIET IMPORTED_TARGET sdl2)
if(SDL2_FOUND)
  diorama_example(sdl_window.c PkgConfig::SDL2 Vulkan::Vulkan)
endif()

# Not every package of Dear ImGui has its back ends compiled in.
pkg_check_modules(IMGUI QUIET IMPORTED_TARGET imgui<1.92)
if(glfw3_FOUND AND IMGUI_FOUND)
  enable_language(CXX)
  include(CheckCXXSourceCompiles)
  target_link_libraries(PkgConfig::IMGUI INTERFACE glfw Vulkan::Vulkan)
  set(CMAKE_REQUIRED_LIBRARIES PkgConfig::IMGUI)
  check_cxx_source_compiles([[
    #include <backends/imgui_impl_glfw.h>
    #include <backends/imgui_impl_vulkan.h>
    int main() { ImGui_ImplGlfw_NewFrame(); ImGui_ImplVulkan_NewFrame(); }]] IMGUI_HAS_BACK_ENDS)
  if(IMGUI_HAS_BACK_ENDS)
    diorama_example(imgui_viewports.cpp PkgConfig::IMGUI)
  endif()
endif()
