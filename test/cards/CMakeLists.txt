# For ./dev cards.
foreach(name compile_pipelines write_shaders)
  add_executable(${name} ${name}.c)
  diorama_configure(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${name} PRIVATE VK_NO_PROTOTYPES)
  target_link_libraries(${name} PRIVATE diorama_vulkan)
endforeach()

# What it does not define is found in the real loader, which it must therefore link.
add_library(mock_gpus MODULE mock_gpus.c)
diorama_configure(mock_gpus)
set_target_properties(mock_gpus PROPERTIES C_VISIBILITY_PRESET default)
target_link_options(mock_gpus PRIVATE LINKER:--no-as-needed)
diorama_use(mock_gpus PRIVATE vulkan_loader)

diorama_test(cards_selection SOURCES selection.c LIBRARIES diorama::vulkan)
target_compile_definitions(test_cards_selection PRIVATE _POSIX_C_SOURCE=200809L VK_NO_PROTOTYPES)
set_tests_properties(cards_selection PROPERTIES ENVIRONMENT DIORAMA_VULKAN_LOADER=$<TARGET_FILE:mock_gpus>)
add_dependencies(test_cards_selection mock_gpus)

diorama_test(cards_limits SOURCES limits.c LIBRARIES diorama::vulkan diorama::scene)
target_compile_definitions(test_cards_limits PRIVATE _POSIX_C_SOURCE=200809L VK_NO_PROTOTYPES)
