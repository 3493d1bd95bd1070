add_library(render_support STATIC
  support/actor.c support/picks.c support/puppet.c support/slider.c
  support/blends.c support/marks.c support/picture.c support/props.c support/random_scene.c
  support/ray_caster.c support/reflectance.c support/rig.c)
diorama_configure(render_support)
target_include_directories(render_support
  PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/test)
target_link_libraries(render_support
  PUBLIC diorama_assets diorama_vulkan diorama_scene diorama_base)
diorama_use(render_support PUBLIC cmocka)

foreach(topic billboards blended_meshes capacity corpus corpus_modes debug_lifetimes debug_shapes
    debug_text lod errors grid invariants layer_order lighting lines_and_points maps
    corpus_animation blending crowds curves effects outlines overrides picking picking_through playback
    view_modes ssao_and_bloom fidelity finishes shadow_cache shadow_casters shadows sky taa
    indirect_light reflections rooms close_layers light_ranges taa_motion batches calibration exposure targets worlds
    occlusion output projection rasterizers sampling sprites compiling terrain updates
    shaders decals particles hud engineering streaming texture_formats quality together)
  diorama_test(render_${topic} SOURCES ${topic}.c LIBRARIES render_support)
endforeach()

foreach(topic batches compiling fidelity layer_order quality rasterizers rooms shaders shadow_cache
    shadow_casters taa_motion)
  set_tests_properties(render_${topic} PROPERTIES LABELS slow)
endforeach()

target_compile_definitions(test_render_rooms PRIVATE ROOMS="${PROJECT_SOURCE_DIR}/test/trace/rooms/")
target_link_libraries(test_render_shaders PRIVATE diorama_compiler diorama_capture)
target_link_libraries(test_render_together PRIVATE diorama_compiler diorama_capture)
target_link_libraries(test_render_texture_formats PRIVATE diorama_trace)
target_link_libraries(test_render_compiling PRIVATE diorama_compiler)
target_link_libraries(test_render_calibration PRIVATE diorama_tools)
diorama_use(test_render_fidelity PRIVATE webp)

if(NOT WIN32)
  diorama_test(render_first_frame SOURCES first_frame.c LIBRARIES render_support)
  target_compile_definitions(test_render_first_frame PRIVATE _POSIX_C_SOURCE=200809L)
endif()
