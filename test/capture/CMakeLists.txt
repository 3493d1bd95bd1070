foreach(topic checker files replay schemas)
  diorama_test(capture_${topic} SOURCES ${topic}.c playback.c sample.c LIBRARIES diorama_all)
endforeach()

target_compile_definitions(test_capture_replay
  PRIVATE RELEASED="${CMAKE_CURRENT_SOURCE_DIR}/released/")
set_tests_properties(capture_replay PROPERTIES LABELS slow)
