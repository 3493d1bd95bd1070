diorama_program_library(diorama_scenes
  canvas.c craft.c noise.c robot.c robot_body.c robot_clips.c sky.c
  demos.c crowd.c dance.c debug_tour.c effects.c fair_props.c festival.c forest.c forest_land.c
  forest_sprites.c materials.c meadow.c
  workloads.c workload_kit.c
  billboards.c churn.c city.c debug_cloud.c interior.c load.c monkeys.c showcase.c swarm.c
  variety.c walkers.c
  big_meshes.c growth.c hierarchies.c labels.c lights.c)
target_link_libraries(diorama_scenes PUBLIC diorama_assets diorama_scene m)
