find_package(JPEG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ASSET_CODECS REQUIRED IMPORTED_TARGET spng libdeflate yajl)
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)

diorama_library(assets
  arena.c file.c json.c uri.c
  image.c jpeg_read.c png_read.c png_write.c resources.c view_save.c
  gltf/accessor.c gltf/animation.c gltf/attachments.c gltf/container.c gltf/deformation.c
  gltf/document.c gltf/geometry.c gltf/hierarchy.c gltf/jobs.c gltf/load.c gltf/material.c
  gltf/material_fields.c gltf/mesh.c gltf/node.c gltf/shape.c gltf/skin.c gltf/texture.c
  gltf/transform.c gltf/variants.c)
target_compile_definitions(diorama_assets PRIVATE _XOPEN_SOURCE=700)
target_include_directories(diorama_assets SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
target_link_libraries(diorama_assets
  PUBLIC diorama_scene diorama_engine
  PRIVATE diorama_base JPEG::JPEG PkgConfig::ASSET_CODECS)
