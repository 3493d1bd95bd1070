# An archive's game, and beside it a program that draws one fixed picture of it.
cmake_minimum_required(VERSION 3.21)
project(game_picture C CXX)

find_package(diorama 0.2 REQUIRED)
add_subdirectory(${ARCHIVE}/examples/game game)

add_executable(picture picture.c)
target_link_libraries(picture PRIVATE game_parts)
set_target_properties(picture PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/game/embers)
diorama_ship(picture)

# A program in C++ needs its compiler's libraries too.
file(CONFIGURE OUTPUT plus.cpp CONTENT [[
#include <diorama/diorama.h>
#include <string>
int main(int, char **arguments) { return std::string(arguments[0]).empty() || dio_srgb(0xff0000).r != 1; }
]])
add_executable(plus ${PROJECT_BINARY_DIR}/plus.cpp)
target_link_libraries(plus PRIVATE diorama::diorama)
set_target_properties(plus PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/game/embers)
diorama_ship(plus)
