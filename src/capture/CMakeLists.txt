find_package(PkgConfig REQUIRED)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)

diorama_library(capture blocks.c draws.c record_sizes.c recorder.c replay.c version_1.c)
target_link_libraries(diorama_capture PUBLIC diorama_engine diorama_packet PRIVATE PkgConfig::DEFLATE)
