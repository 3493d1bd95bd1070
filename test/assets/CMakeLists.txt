set(names animation bad_input corpus environments files fonts images loading materials meshes
  mtl named_files nodes obj pointers saving scans tangents two_paints)
set(sample_names compression damaged_samples exr packing texture_files)
list(APPEND names ${sample_names})
if(TARGET diorama_importer)
  list(APPEND names collada collada_materials collada_rigs fbx)
endif()
if(NOT WIN32)
  list(APPEND names linux_files)
endif()
if(TARGET diorama_importer AND NOT WIN32)
  list(APPEND names importer)
endif()

foreach(name ${names})
  diorama_test(assets_${name} SOURCES ${name}.c fixture.c LIBRARIES diorama::assets)
  target_compile_definitions(test_assets_${name} PRIVATE _XOPEN_SOURCE=700
    DIORAMA_DRACO=$<TARGET_PROPERTY:diorama_assets,HAS_DRACO>)
endforeach()

foreach(name ${sample_names})
  target_sources(test_assets_${name} PRIVATE sample.c)
  target_compile_definitions(test_assets_${name} PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
endforeach()

# Other encoders make the files that the decoders are tested on.
diorama_use(test_assets_images PRIVATE deflate jpeg spng webp)
diorama_use(test_assets_texture_files PRIVATE deflate zstd)
target_link_libraries(test_assets_loading PRIVATE diorama::packet)
target_link_libraries(test_assets_pointers PRIVATE diorama::packet)
diorama_use(test_assets_compression PRIVATE meshoptimizer)
target_compile_definitions(test_assets_fonts PRIVATE FONT_FILE="${DIORAMA_FONT}")
