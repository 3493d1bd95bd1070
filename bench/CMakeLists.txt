set(DIORAMA_PEERS "" CACHE PATH "Where './dev bench --peers' has installed the peers")

# Only a build that names ogre_peer makes it.
if(EXISTS "${DIORAMA_PEERS}/ogre")
  find_package(OpenGL REQUIRED)
  set(ogre ${DIORAMA_PEERS}/ogre)
  add_executable(ogre_peer EXCLUDE_FROM_ALL lod_chain.c driver.c ogre.cpp)
  diorama_configure(ogre_peer)
  diorama_use(ogre_peer PRIVATE meshoptimizer)
  # Ogre-Next comes with newer versions of some system libraries, and must run with those.
  set_target_properties(ogre_peer PROPERTIES CXX_STANDARD 17 SKIP_BUILD_RPATH ON)
  target_link_options(ogre_peer PRIVATE LINKER:-rpath,${ogre}/lib LINKER:--allow-shlib-undefined)
  target_compile_definitions(ogre_peer PRIVATE OGRE_FOLDER="${ogre}"
    OGRE_MEDIA_FOLDER="${DIORAMA_PEERS}/templates/share/gz/gz-rendering8/ogre2/media")
  target_include_directories(ogre_peer SYSTEM PRIVATE ${ogre}/include/OGRE-Next
    ${ogre}/include/OGRE-Next/Hlms/Common ${ogre}/include/OGRE-Next/Hlms/Pbs)
  target_link_libraries(ogre_peer PRIVATE diorama_commands OpenGL::GL
    ${ogre}/lib/libOgreNextHlmsPbs.so ${ogre}/lib/libOgreNextMain.so)
endif()

find_package(Python3 QUIET)
if(DIORAMA_TESTS AND Python3_FOUND AND NOT WIN32)
  add_test(NAME bench_compare
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/compare_test.py)
endif()
