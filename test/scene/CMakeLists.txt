foreach(topic errors framing hierarchy large memory mirror packets shapes)
  diorama_test(scene_${topic} SOURCES ${topic}.c LIBRARIES diorama::scene)
endforeach()

target_link_options(test_scene_memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
