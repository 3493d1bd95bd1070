# A user's project, in C alone. install.sh copies it out of the checkout and adds first.c.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(diorama GIT_REPOSITORY ${GIT_URL} GIT_TAG ${GIT_COMMIT})
  FetchContent_MakeAvailable(diorama)
else()
  find_package(diorama 0.1 REQUIRED) # a project written for the first release still builds
endif()

foreach(library diorama static shared)
  add_executable(first_${library} first.c own_names.c)
  target_link_libraries(first_${library} PRIVATE diorama::${library})
endforeach()

add_executable(scene_only scene_only.c own_names.c)
target_link_libraries(scene_only PRIVATE diorama::scene)
target_link_options(scene_only PRIVATE LINKER:--no-as-needed)
