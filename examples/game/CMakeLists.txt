# All that a game's build needs: the library, its shaders, and a folder to give to players.
cmake_minimum_required(VERSION 3.21)
project(embers C)

if(PROJECT_IS_TOP_LEVEL)
  find_package(diorama 0.2 REQUIRED HINTS ${PROJECT_SOURCE_DIR}/../..)
endif()
find_package(glfw3 3.3 REQUIRED HINTS ${PROJECT_SOURCE_DIR}/../glfw)

# The robot, the hall and the sky come from the demo's scenes, which an archive has here.
if(NOT TARGET diorama_scenes)
  file(GLOB procedural procedural/*.c ../../scenes/procedural/*.c)
  add_library(diorama_scenes STATIC ${procedural})
  target_include_directories(diorama_scenes PUBLIC . ../../scenes)
  target_link_libraries(diorama_scenes PUBLIC diorama::diorama $<$<PLATFORM_ID:Linux>:m>)
endif()

add_library(game_parts STATIC cloister.c effects.c land.c play.c screen.c temple.c)
target_include_directories(game_parts PUBLIC .)
target_link_libraries(game_parts PUBLIC diorama_scenes)
diorama_add_shaders(game_parts masonry.glsl
  ../shaders/grade.glsl ../shaders/terrain.glsl ../shaders/water.glsl ../shaders/wind.glsl)

add_executable(example_game main.c)
set_target_properties(example_game PROPERTIES OUTPUT_NAME game)
target_link_libraries(example_game PRIVATE game_parts glfw)

if(NOT TARGET diorama_shared)
  set_target_properties(example_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/embers)
  diorama_ship(example_game)
endif()
