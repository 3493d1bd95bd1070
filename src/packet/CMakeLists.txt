find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)

diorama_sources(sources .)
diorama_library(packet ${sources})
target_include_directories(diorama_packet SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
target_link_libraries(diorama_packet PUBLIC diorama_base diorama_texture)
