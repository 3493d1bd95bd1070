# Without libFuzzer the targets' sources are only compiled, so that they stay in step.
add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL
  capture.c film_seeds.c gltf.c keep_models.c no_checksums.c packet.c picture.c)

function(fuzz_configure target)
  diorama_configure(${target})
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/test)
endfunction()

fuzz_configure(fuzz_sources)
if(NOT CMAKE_C_COMPILER_ID STREQUAL Clang OR NOT DIORAMA_SANITIZE MATCHES address)
  set_target_properties(fuzz_sources PROPERTIES EXCLUDE_FROM_ALL OFF)
  return()
endif()

foreach(part assets capture packet texture)
  target_compile_options(diorama_${part} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

foreach(name capture gltf packet picture)
  add_executable(fuzz_${name} ${name}.c)
  fuzz_configure(fuzz_${name})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
target_link_libraries(fuzz_packet PRIVATE diorama::packet diorama::trace)
target_link_libraries(fuzz_picture PRIVATE diorama::assets)
target_link_libraries(fuzz_gltf PRIVATE diorama::assets diorama::packet)
target_link_options(fuzz_gltf PRIVATE LINKER:--wrap=file_read,--wrap=file_search_read,--wrap=gltf_check_size)

add_executable(film_seeds film_seeds.c ../capture/sample.c)
fuzz_configure(film_seeds)
target_link_libraries(film_seeds PRIVATE diorama::scene)
diorama_use(film_seeds PRIVATE cmocka)

foreach(target fuzz_capture film_seeds)
  target_sources(${target} PRIVATE no_checksums.c)
  target_link_libraries(${target} PRIVATE diorama::capture)
  target_link_options(${target}
    PRIVATE LINKER:--wrap=libdeflate_crc32,--wrap=libdeflate_deflate_compress)
endforeach()

add_library(keep_models OBJECT keep_models.c)
fuzz_configure(keep_models)
set(seeding_tests animation bad_input compression materials meshes mtl nodes obj packing scans
  two_paints)
list(TRANSFORM seeding_tests PREPEND test_assets_)
foreach(test ${seeding_tests})
  target_link_libraries(${test} PRIVATE keep_models)
  target_link_options(${test} PRIVATE LINKER:--wrap=dio_model_load,--wrap=dio_model_load_with)
endforeach()

set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
file(MAKE_DIRECTORY ${seeds}/capture ${seeds}/gltf ${seeds}/packet)
file(COPY ../assets/samples/ DESTINATION ${seeds}/picture REGEX "\\.(glb|md|png)$" EXCLUDE)
set(commands COMMAND film_seeds ${seeds}/capture/film ${seeds}/packet/film)
foreach(test ${seeding_tests})
  list(APPEND commands
    COMMAND ${CMAKE_COMMAND} -E env DIORAMA_SEEDS=${seeds}/gltf $<TARGET_FILE:${test}>)
endforeach()
add_custom_target(fuzzers ${commands} DEPENDS fuzz_capture fuzz_gltf fuzz_packet fuzz_picture)
