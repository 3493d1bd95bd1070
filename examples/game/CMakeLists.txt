add_library(game_parts STATIC cloister.c effects.c land.c play.c screen.c temple.c)
diorama_configure(game_parts)
target_include_directories(game_parts PUBLIC .)
target_link_libraries(game_parts PUBLIC diorama_scenes m)
diorama_add_shaders(game_parts masonry.glsl
  ../shaders/grade.glsl ../shaders/terrain.glsl ../shaders/water.glsl ../shaders/wind.glsl)

add_executable(example_game main.c)
diorama_configure(example_game)
set_target_properties(example_game PROPERTIES OUTPUT_NAME game)
target_link_libraries(example_game PRIVATE game_parts glfw Vulkan::Vulkan)
