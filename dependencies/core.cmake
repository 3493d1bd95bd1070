# What the core library, the command line and the tests need.

file(COPY ${SOURCES}/cglm/include/ ${SOURCES}/spirv-headers/include/ ${SOURCES}/xxhash/xxhash.h
  ${SOURCES}/vulkan-loader/vulkan-headers/include/ DESTINATION ${prefix}/include
  FILES_MATCHING PATTERN *.h)

archive(z FROM zlib SOURCES *.c EXCEPT /gz HEADERS zlib.h zconf.h)
archive(deflate FROM libdeflate SOURCES lib/*.c lib/x86/*.c HEADERS libdeflate.h)
archive(spng FROM libspng SOURCES spng/spng.c HEADERS spng/spng.h DEFINITIONS SPNG_STATIC WITH z_archive)
archive(tinyexr FROM tinyexr SOURCES tinyexr.cc HEADERS tinyexr.h WITH z_archive)
archive(meshoptimizer FROM meshoptimizer SOURCES src/*.cpp HEADERS src/meshoptimizer.h)
archive(zstd FROM libzstd SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c
  HEADERS lib/zstd.h lib/zstd_errors.h DEFINITIONS ZSTD_DISABLE_ASM)
archive(webp FROM libwebp SOURCES src/dec/*.c src/dsp/*.c src/enc/*.c src/utils/*.c sharpyuv/*.c
  EXCEPT "_mips|_msa|_neon" INCLUDES . HEADERS src/webp/*.h HEADER_FOLDER webp)
archive(yajl FROM yajl SOURCES src/*.c EXCEPT yajl_version HEADERS src/api/*.h HEADER_FOLDER yajl)

file(CONFIGURE OUTPUT stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>\n")
archive(stb FROM libstb SOURCES ${PROJECT_BINARY_DIR}/stb.c HEADERS stb_image.h HEADER_FOLDER stb)

set(features MESH_COMPRESSION POINT_CLOUD_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER
  PREDICTIVE_EDGEBREAKER BACKWARDS_COMPATIBILITY)
list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
file(CONFIGURE OUTPUT ${prefix}/include/draco/draco_features.h CONTENT "#pragma once\n")
file(APPEND ${prefix}/include/draco/draco_features.h ${features})
file(COPY ${SOURCES}/draco/src/draco DESTINATION ${prefix}/include FILES_MATCHING PATTERN *.h)
archive(draco FROM draco/src/draco
  SOURCES attributes/*.cc compression/*.cc compression/*/*.cc compression/*/*/*.cc core/*.cc
    mesh/corner_table.cc mesh/mesh.cc mesh/mesh_attribute_corner_table.cc mesh/mesh_misc_functions.cc
    metadata/*.cc point_cloud/point_cloud.cc
  EXCEPT "test|/encode\\.|expert_encode|_encoder|_encoding")
set_target_properties(draco_archive PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)

foreach(unused ZLIB BZIP2 PNG HARFBUZZ BROTLI)
  set(FT_DISABLE_${unused} ON)
endforeach()
own_build(freetype)
archive(freetype FROM freetype HEADERS include/* HEADER_FOLDER freetype2 WITH freetype)

# It loads the libraries of X11 or Wayland when a window opens.
set(GLFW_BUILD_DOCS OFF)
own_build(glfw3)
archive(glfw FROM glfw3 HEADERS include/GLFW WITH glfw)
configure_file(glfw3-config.cmake ${prefix} COPYONLY)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${prefix}/glfw3-config-version.cmake VERSION 3.4 COMPATIBILITY SameMajorVersion)

set(UNIT_TESTING OFF)
set(WITH_EXAMPLES OFF)
set(PICKY_DEVELOPER OFF)
own_build(cmocka)
archive(cmocka FROM cmocka HEADERS include/cmocka.h WITH cmocka)

# Its build works only as a project of its own.
include(ExternalProject)
ExternalProject_Add(jpeg_archive SOURCE_DIR ${SOURCES}/libjpeg-turbo BINARY_DIR jpeg
  CMAKE_ARGS -DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE} -DCMAKE_POSITION_INDEPENDENT_CODE=ON
    -DCMAKE_INSTALL_PREFIX=${prefix} -DCMAKE_ARCHIVE_OUTPUT_DIRECTORY=${prefix}/lib
    -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DREQUIRE_SIMD=ON
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --target jpeg-static
  INSTALL_COMMAND ${CMAKE_COMMAND} -E copy jconfig.h <SOURCE_DIR>/jerror.h <SOURCE_DIR>/jmorecfg.h
    <SOURCE_DIR>/jpeglib.h ${prefix}/include)
