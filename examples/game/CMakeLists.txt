add_executable(example_game main.c effects.c land.c play.c screen.c temple.c)
diorama_configure(example_game)
set_target_properties(example_game PROPERTIES OUTPUT_NAME game)
target_link_libraries(example_game PRIVATE diorama_scenes glfw Vulkan::Vulkan m)
diorama_add_shaders(example_game masonry.glsl
  ../shaders/grade.glsl ../shaders/terrain.glsl ../shaders/water.glsl ../shaders/wind.glsl)
