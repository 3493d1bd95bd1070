# For ./dev cards, which runs it on AMD's and Intel's drivers.
add_executable(compile_pipelines compile_pipelines.c)
diorama_configure(compile_pipelines)
target_include_directories(compile_pipelines PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(compile_pipelines PRIVATE diorama_vulkan)
target_link_options(compile_pipelines PRIVATE LINKER:--wrap=vkCreateDevice)
