# shaderc, with glslang and SPIRV-Tools.

set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")

set(SPIRV-Headers_SOURCE_DIR ${SOURCES}/spirv-headers)
set(SPIRV_SKIP_EXECUTABLES ON)
set(SPIRV_WERROR OFF)
set(SKIP_SPIRV_TOOLS_INSTALL ON)
own_build(spirv-tools)
target_precompile_headers(SPIRV-Tools-opt PRIVATE ${SOURCES}/spirv-tools/source/opt/pass.h)

set(ENABLE_GLSLANG_BINARIES OFF)
set(GLSLANG_ENABLE_INSTALL OFF)
set(GLSLANG_TESTS OFF)
own_build(glslang)

archive(shaderc_combined FROM shaderc SOURCES libshaderc/src/*.cc libshaderc_util/src/*.cc EXCEPT _test
  HEADERS libshaderc/include/shaderc INCLUDES libshaderc_util/include ../glslang ../spirv-tools/include
    ../spirv-headers/include ${PROJECT_BINARY_DIR}/include
  DEFINITIONS ENABLE_HLSL WITH glslang SPIRV-Tools-opt SPIRV-Tools-static)
