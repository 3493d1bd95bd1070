find_package(PkgConfig REQUIRED)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)

diorama_sources(sources .)
diorama_library(capture ${sources})
target_link_libraries(diorama_capture PUBLIC diorama_engine diorama_packet PRIVATE PkgConfig::DEFLATE)
