find_package(JPEG REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(tinyexr REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ASSET_CODECS REQUIRED IMPORTED_TARGET spng libdeflate libwebp libzstd stb yajl)
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)

diorama_library(assets
  adopt.c arena.c asset.c file.c file_search.c folder_index.c json.c model_load.c phong.c phong_maps.c uri.c
  progress.c image.c image_recipe.c jpeg_read.c png_read.c png_write.c resources.c stb_read.c
  decompress.c exr_write.cpp view_save.c webp_read.c
  exr/chunk.c exr/exr.c exr/header.c exr/piz.c exr/piz_huffman.c
  texture/basis_huffman.c texture/basis_lz.c texture/conventions.c texture/dds.c
  texture/etc1s.c texture/format_codes.c texture/ktx2.c texture/texture_file.c
  texture/plain_texels.c texture/texture_read.c texture/uastc.c
  gltf/accessor.c gltf/animation.c gltf/attachments.c gltf/container.c gltf/deformation.c
  gltf/document.c gltf/draft.c gltf/extensions.c gltf/geometry.c gltf/hierarchy.c gltf/jobs.c
  gltf/material.c gltf/material_fields.c gltf/mesh.c gltf/meshopt.c gltf/node.c gltf/shape.c gltf/skin.c
  gltf/named_files.c gltf/tangents.c gltf/target.c gltf/texture.c gltf/transform.c gltf/variants.c gltf/view.c
  gltf/packed.c json_write.c pack/accessors.c pack/conform.c pack/glb.c pack/pack.c pack/pictures.c pack/texture.c
  backed_faces.c importer.c phong_json.c plain_text.c two_paints.c
  obj/library.c obj/mtl.c obj/mtl_map.c obj/names.c obj/normals.c obj/obj.c obj/parse.c
  obj/statement.c obj/weld.c
  scan/bare_mesh.c scan/ply.c scan/ply_layout.c scan/ply_rows.c scan/ply_shapes.c scan/polygon.c
  scan/stl.c scan/vertex_colors.c scan/words.c)
target_include_directories(diorama_assets SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
target_link_libraries(diorama_assets
  PUBLIC diorama_scene diorama_engine
  PRIVATE diorama_prepare diorama_texture JPEG::JPEG meshoptimizer::meshoptimizer PkgConfig::ASSET_CODECS
    tinyexr::tinyexr)

# Where the importer is looked for. CMake puts a link folder in the run path of a program that is
# not yet installed.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE libraries_from_programs)
set_property(SOURCE importer.c PROPERTY COMPILE_DEFINITIONS
  LIBRARIES_FROM_PROGRAMS="${libraries_from_programs}" INSTALLED_LIBRARIES="${CMAKE_INSTALL_FULL_LIBDIR}")
target_link_directories(diorama_assets INTERFACE ${PROJECT_BINARY_DIR})

# Draco's pkg-config file in Debian 13 has wrong paths, so the files themselves are looked for.
option(DIORAMA_DRACO "Read Draco-compressed glTF, if Draco is found" ON)
find_library(DRACO_LIBRARY draco)
find_path(DRACO_INCLUDE_DIR draco/compression/decode.h)
set(has_draco 0)
if(DIORAMA_DRACO AND DRACO_LIBRARY AND DRACO_INCLUDE_DIR)
  set(has_draco 1)
  target_sources(diorama_assets PRIVATE gltf/draco.c gltf/draco_shim.cpp)
  target_include_directories(diorama_assets SYSTEM PRIVATE ${DRACO_INCLUDE_DIR})
  target_link_libraries(diorama_assets PRIVATE ${DRACO_LIBRARY})
endif()
target_compile_definitions(diorama_assets PRIVATE DIORAMA_DRACO=${has_draco})
set_target_properties(diorama_assets PROPERTIES HAS_DRACO ${has_draco})
