foreach(topic billboards characters curves debug engines errors framing hierarchy large lifetimes
    looks memory mirror names overrides packets playback properties shapes terrain tweens
    additive blend_spaces events root_motion material_defaults vector_math effects)
  diorama_test(scene_${topic} SOURCES ${topic}.c LIBRARIES diorama::scene)
endforeach()

target_link_libraries(test_scene_engines PRIVATE diorama::engine)
target_link_libraries(test_scene_mirror PRIVATE diorama::animation diorama::packet)
target_link_libraries(test_scene_effects PRIVATE diorama::packet)
target_link_libraries(test_scene_properties PRIVATE diorama::packet)
target_link_options(test_scene_names PRIVATE -Wl,--wrap=strcmp)
target_sources(test_scene_memory PRIVATE ../hardening/own_allocator.c)
