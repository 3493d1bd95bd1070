diorama_program_library(diorama_scenes
  canvas.c craft.c noise.c robot.c robot_body.c robot_clips.c
  demos.c debug_tour.c forest.c forest_land.c forest_sprites.c island.c island_props.c materials.c
  workloads.c workload_kit.c
  billboards.c churn.c city.c debug_cloud.c interior.c monkeys.c swarm.c variety.c walkers.c)
target_link_libraries(diorama_scenes PUBLIC diorama_assets diorama_scene m)
