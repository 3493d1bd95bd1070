diorama_sources(sources demos procedural workloads)
diorama_program_library(diorama_scenes ${sources})
