# Embree, for single rays and triangles. It keeps to SSE4.2: MinGW cannot align the stack for AVX.

foreach(unused TUTORIALS RAY_PACKETS RAY_MASK ISA_SSE2 ISA_AVX ISA_AVX2 ISA_AVX512 GEOMETRY_QUAD
    GEOMETRY_CURVE GEOMETRY_SUBDIVISION GEOMETRY_USER GEOMETRY_INSTANCE GEOMETRY_INSTANCE_ARRAY
    GEOMETRY_GRID GEOMETRY_POINT)
  set(EMBREE_${unused} OFF CACHE BOOL "")
endforeach()
set(EMBREE_STATIC_LIB ON CACHE BOOL "")
set(EMBREE_MAX_ISA NONE CACHE STRING "")
set(EMBREE_TASKING_SYSTEM INTERNAL CACHE STRING "")
set(BUILD_TESTING OFF)

# On Windows its build knows only Microsoft's options, though its code suits MinGW.
function(add_embree)
  set(WIN32 OFF)
  own_build(embree)
endfunction()
add_embree()
archive(embree4 FROM embree HEADERS include/embree4 WITH embree sys math simd lexers tasking)
