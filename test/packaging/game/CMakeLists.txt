# An archive's game, and beside it a program that draws one fixed picture of it.
cmake_minimum_required(VERSION 3.21)
project(game_picture C)

find_package(diorama 0.1 REQUIRED)
add_subdirectory(${ARCHIVE}/examples/game game)

add_executable(picture picture.c)
target_link_libraries(picture PRIVATE game_parts)
set_target_properties(picture PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/game/embers)
diorama_ship(picture)
