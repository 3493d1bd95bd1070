diorama_program_library(diorama_scenes
  craft.c noise.c
  demos.c island.c island_props.c materials.c
  workloads.c workload_kit.c
  billboards.c churn.c city.c debug_cloud.c interior.c monkeys.c swarm.c variety.c)
target_link_libraries(diorama_scenes PUBLIC diorama_assets diorama_scene m)
