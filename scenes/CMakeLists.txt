diorama_sources(sources demos procedural workloads)
diorama_program_library(diorama_scenes ${sources})
target_link_libraries(diorama_scenes PUBLIC diorama::diorama m PRIVATE diorama_compiler_static)
