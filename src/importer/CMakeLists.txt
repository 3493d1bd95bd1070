option(DIORAMA_ASSIMP "Build the importer of FBX and COLLADA, if Assimp and pugixml are found" ON)
find_library(ASSIMP_LIBRARY assimp)
find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h)
find_package(PkgConfig REQUIRED)
pkg_check_modules(IMPORTER_CODECS IMPORTED_TARGET libdeflate pugixml)
if(NOT (DIORAMA_ASSIMP AND ASSIMP_LIBRARY AND ASSIMP_INCLUDE_DIR AND IMPORTER_CODECS_FOUND))
  return()
endif()

add_executable(diorama_importer
  attachments.c clips.c curve.c geometry.c import.c main.c materials.c matrix.c nodes.c reply.c skins.c
  collada/attachments.c collada/clips.c collada/controllers.c collada/document.c collada/holes.c
  collada/materials.c collada/meshes.c collada/name_index.c collada/scene.c collada/xml.cpp
  fbx/assimp.c fbx/attachments.c fbx/clips.c fbx/corners.c fbx/document.c fbx/materials.c
  fbx/meshes.c fbx/records.c fbx/scene.c)
diorama_configure(diorama_importer)
set_target_properties(diorama_importer PROPERTIES
  OUTPUT_NAME diorama-importer RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(diorama_importer PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(diorama_importer SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR} ${CGLM_INCLUDE_DIR})
target_link_libraries(diorama_importer PRIVATE diorama_assets ${ASSIMP_LIBRARY} PkgConfig::IMPORTER_CODECS)

add_dependencies(diorama_all diorama_importer)
add_dependencies(diorama_shared diorama_importer)
add_dependencies(diorama_archive diorama_importer)
