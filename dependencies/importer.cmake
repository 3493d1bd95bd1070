# pugixml, and Assimp with its FBX reader and its triangulation alone.

archive(pugixml FROM pugixml SOURCES src/pugixml.cpp HEADERS src/*.hpp)

set(ASSIMP_VERSION_MAJOR 5)
set(ASSIMP_VERSION_MINOR 4)
set(ASSIMP_VERSION_PATCH 3)
set(ASSIMP_PACKAGE_VERSION 0)
set(GIT_COMMIT_HASH 0)
foreach(header config.h revision.h)
  configure_file(${SOURCES}/assimp/include/assimp/${header}.in ${prefix}/include/assimp/${header})
endforeach()

file(READ ${SOURCES}/assimp/code/Common/ImporterRegistry.cpp readers)
file(READ ${SOURCES}/assimp/code/Common/PostStepRegistry.cpp steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" left_out "${readers}${steps}")
list(FILTER left_out EXCLUDE REGEX "FBX|TRIANGULATE|VALIDATEDS|ARMATURE") # the last changes a public struct

archive(assimp FROM assimp
  SOURCES code/AssetLib/FBX/*.cpp code/CApi/*.cpp code/Common/*.cpp code/Material/*.cpp
    code/PostProcessing/TriangulateProcess.cpp code/PostProcessing/ProcessHelper.cpp
    code/PostProcessing/ValidateDataStructure.cpp code/PostProcessing/ArmaturePopulate.cpp
  EXCEPT "Export|Bitmap|SGSpatial|SkeletonMesh|StandardShapes|Subdivision|TargetAnimation|ZipArchive"
  HEADERS include/assimp INCLUDES . code ../utfcpp/source WITH z_archive
  DEFINITIONS ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB)
