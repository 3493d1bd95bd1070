include("${CMAKE_CURRENT_LIST_DIR}/diorama-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/shaders.cmake")
