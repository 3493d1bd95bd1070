find_package(JPEG REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ASSET_CODECS REQUIRED IMPORTED_TARGET spng libdeflate libwebp stb yajl)
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)

diorama_library(assets
  arena.c file.c file_search.c folder_index.c json.c model_load.c phong.c phong_maps.c uri.c
  environment.c image.c image_recipe.c jpeg_read.c png_read.c png_write.c resources.c stb_read.c
  view_save.c webp_read.c
  gltf/accessor.c gltf/animation.c gltf/attachments.c gltf/container.c gltf/deformation.c
  gltf/document.c gltf/draft.c gltf/extensions.c gltf/geometry.c gltf/hierarchy.c gltf/jobs.c
  gltf/material.c gltf/material_fields.c gltf/mesh.c gltf/node.c gltf/shape.c gltf/skin.c
  gltf/named_files.c gltf/target.c gltf/texture.c gltf/transform.c gltf/variants.c gltf/view.c
  backed_faces.c plain_text.c two_paints.c
  obj/library.c obj/mtl.c obj/mtl_map.c obj/names.c obj/normals.c obj/obj.c obj/parse.c
  obj/statement.c obj/weld.c
  scan/bare_mesh.c scan/ply.c scan/ply_layout.c scan/ply_rows.c scan/ply_shapes.c scan/polygon.c
  scan/stl.c scan/vertex_colors.c scan/words.c)
target_include_directories(diorama_assets SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
target_link_libraries(diorama_assets
  PUBLIC diorama_scene diorama_engine
  PRIVATE diorama_base JPEG::JPEG meshoptimizer::meshoptimizer PkgConfig::ASSET_CODECS)

# Adds sources that need a library, if it is found and DIORAMA_<name> is not turned off.
# Draco's pkg-config file in Debian 13 has wrong paths, so the files themselves are looked for.
function(optional_reader name package header description)
  option(DIORAMA_${name} "${description}, if ${package} is found" ON)
  set(built 0)
  find_library(${name}_LIBRARY ${package})
  find_path(${name}_INCLUDE_DIR ${header})
  if(DIORAMA_${name} AND ${name}_LIBRARY AND ${name}_INCLUDE_DIR)
    set(built 1)
    target_sources(diorama_assets PRIVATE ${ARGN})
    target_include_directories(diorama_assets SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
    target_link_libraries(diorama_assets PRIVATE ${${name}_LIBRARY})
  endif()
  target_compile_definitions(diorama_assets PRIVATE DIORAMA_${name}=${built})
  set_target_properties(diorama_assets PROPERTIES HAS_${name} ${built})
endfunction()

optional_reader(DRACO draco draco/compression/decode.h "Read Draco-compressed glTF"
  gltf/draco.c gltf/draco_shim.cpp)
optional_reader(ASSIMP assimp assimp/cimport.h "Read FBX, OBJ and COLLADA"
  assimp/clips.c assimp/file_access.c assimp/import.c assimp/materials.c assimp/meshes.c
  assimp/nodes.c assimp/skins.c assimp/textures.c)
