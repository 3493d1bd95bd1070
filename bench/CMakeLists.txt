set(DIORAMA_PEERS "" CACHE PATH "Where './dev bench --peers' has installed Ogre-Next")

# Only a build that names one of these programs makes it. They lie beside the optional files.
function(diorama_bench_program name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  diorama_configure(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_compile_definitions(${name} PRIVATE _POSIX_C_SOURCE=200809L)
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE diorama_commands)
endfunction()

if(NOT WIN32)
  diorama_bench_program(path_distance path_distance.c)
  diorama_bench_program(godot_peer driver.c godot/files.c godot/gltf_write.c godot/godot.c godot/job.c)
  diorama_use(godot_peer PRIVATE meshoptimizer)

  # Godot's project and the layer go where './dev bench --peers' installs Godot.
  set(godot ${PROJECT_BINARY_DIR}/peers/godot)
  add_library(null_swapchain MODULE EXCLUDE_FROM_ALL godot/null_swapchain.c)
  diorama_configure(null_swapchain)
  diorama_use(null_swapchain PRIVATE vulkan)
  set_target_properties(null_swapchain PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${godot})
  add_custom_target(godot_project
    COMMAND ${CMAKE_COMMAND} -E copy_if_different
      project.godot main.tscn main.gd stage.gd model.gd null_swapchain.json run.sh ${godot}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/godot VERBATIM)
  add_dependencies(godot_project null_swapchain)
  add_dependencies(godot_peer godot_project path_distance)
endif()

if(EXISTS "${DIORAMA_PEERS}/ogre")
  find_package(OpenGL REQUIRED)
  set(ogre ${DIORAMA_PEERS}/ogre)
  diorama_bench_program(ogre_peer driver.c ogre/lod_chain.c ogre/ogre.cpp ogre/props.c)
  diorama_use(ogre_peer PRIVATE meshoptimizer)
  # Ogre-Next comes with newer versions of some system libraries, and must run with those.
  set_target_properties(ogre_peer PROPERTIES CXX_STANDARD 17 SKIP_BUILD_RPATH ON)
  target_link_options(ogre_peer PRIVATE LINKER:-rpath,${ogre}/lib LINKER:--allow-shlib-undefined)
  target_compile_definitions(ogre_peer PRIVATE OGRE_FOLDER="${ogre}"
    OGRE_MEDIA_FOLDER="${DIORAMA_PEERS}/templates/share/gz/gz-rendering8/ogre2/media")
  target_include_directories(ogre_peer SYSTEM PRIVATE ${ogre}/include/OGRE-Next
    ${ogre}/include/OGRE-Next/Hlms/Common ${ogre}/include/OGRE-Next/Hlms/Pbs)
  target_link_libraries(ogre_peer PRIVATE OpenGL::GL
    ${ogre}/lib/libOgreNextHlmsPbs.so ${ogre}/lib/libOgreNextMain.so)
endif()

find_package(Python3 QUIET)
if(DIORAMA_TESTS AND Python3_FOUND AND NOT WIN32)
  add_test(NAME bench_compare
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/compare_test.py)
endif()
