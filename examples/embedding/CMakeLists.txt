# Each is built if the libraries that it needs are found.
find_package(Vulkan REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(glfw3 3.3 QUIET)
pkg_check_modules(SDL2 QUIET IMPORTED_TARGET sdl2)
pkg_check_modules(IMGUI QUIET IMPORTED_TARGET imgui<1.92)

function(embedding_example source)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  diorama_configure(example_${name})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name} CXX_STANDARD 17)
  target_link_libraries(example_${name} PRIVATE diorama::diorama ${ARGN} m)
endfunction()

embedding_example(data_set.c)
if(glfw3_FOUND)
  embedding_example(glfw_window.c glfw Vulkan::Vulkan)
endif()
if(SDL2_FOUND)
  embedding_example(sdl_window.c PkgConfig::SDL2 Vulkan::Vulkan)
endif()

# Not every package of Dear ImGui has its back ends compiled in.
if(glfw3_FOUND AND IMGUI_FOUND)
  include(CheckCXXSourceCompiles)
  target_link_libraries(PkgConfig::IMGUI INTERFACE glfw Vulkan::Vulkan)
  set(CMAKE_REQUIRED_LIBRARIES PkgConfig::IMGUI)
  check_cxx_source_compiles([[
    #include <backends/imgui_impl_glfw.h>
    #include <backends/imgui_impl_vulkan.h>
    int main() { ImGui_ImplGlfw_NewFrame(); ImGui_ImplVulkan_NewFrame(); }]] IMGUI_HAS_BACK_ENDS)
  if(IMGUI_HAS_BACK_ENDS)
    embedding_example(imgui_viewports.cpp PkgConfig::IMGUI)
  endif()
endif()
