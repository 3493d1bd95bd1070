find_package(Vulkan REQUIRED)

# For ./dev cards, which runs it on AMD's and Intel's drivers.
add_executable(compile_pipelines compile_pipelines.c)
diorama_configure(compile_pipelines)
target_include_directories(compile_pipelines PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(compile_pipelines PRIVATE diorama_vulkan)
target_link_options(compile_pipelines PRIVATE LINKER:--wrap=vkCreateDevice)

add_library(mock_gpus MODULE mock_gpus.c)
diorama_configure(mock_gpus)
set_target_properties(mock_gpus PROPERTIES C_VISIBILITY_PRESET default)
target_link_libraries(mock_gpus PRIVATE Vulkan::Vulkan ${CMAKE_DL_LIBS})

diorama_test(cards_selection SOURCES selection.c mock_gpus.c LIBRARIES diorama::vulkan ${CMAKE_DL_LIBS})
target_compile_definitions(test_cards_selection PRIVATE _POSIX_C_SOURCE=200809L)

diorama_test(cards_limits SOURCES limits.c LIBRARIES diorama::vulkan diorama::scene)
target_compile_definitions(test_cards_limits PRIVATE _POSIX_C_SOURCE=200809L)
foreach(name vkGetPhysicalDeviceProperties2 vkGetPhysicalDeviceQueueFamilyProperties
    vkGetPhysicalDeviceMemoryProperties vkGetBufferMemoryRequirements vkGetImageMemoryRequirements
    vkCreateBuffer vkAllocateMemory vkFreeMemory vkGetQueryPoolResults)
  target_link_options(test_cards_limits PRIVATE LINKER:--wrap=${name})
endforeach()
