# What 'cmake --install', the Debian package and the archives hold.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/diorama)
set(notice_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/diorama)
set(companion_folder ${CMAKE_INSTALL_LIBDIR}/diorama)
if(WIN32)
  set(companion_folder ${CMAKE_INSTALL_BINDIR})
endif()
if(DIORAMA_DEPENDENCIES)
  set(notice_folder licences)
  include(${CMAKE_CURRENT_LIST_DIR}/sdk.cmake)
endif()

get_property(companions GLOBAL PROPERTY DIORAMA_COMPANIONS)
install(TARGETS diorama_shared ${public_targets} EXPORT diorama)
install(TARGETS ${companions} DESTINATION ${companion_folder})
install(DIRECTORY include/diorama TYPE INCLUDE)

install(EXPORT diorama NAMESPACE diorama:: FILE diorama-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(diorama-config-version.cmake COMPATIBILITY SameMajorVersion)
configure_package_config_file(cmake/diorama-config.cmake.in diorama-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS notice_folder CMAKE_INSTALL_BINDIR CMAKE_INSTALL_LIBDIR)
install(FILES cmake/shaders.cmake cmake/ship.cmake ${PROJECT_BINARY_DIR}/diorama-config.cmake
  ${PROJECT_BINARY_DIR}/diorama-config-version.cmake DESTINATION ${package_folder})

# Paths are relative to the .pc file, so an installation can be moved.
function(diorama_pkg_config name description libraries private_libraries)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
    BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE headers_from_libraries)
  list(JOIN libraries " " libraries)
  list(JOIN private_libraries " " private_libraries)
  configure_file(cmake/diorama.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# By this a program finds an archive's library, and a static program the optional files.
if(NOT WIN32)
  set(run_path "-Wl,-rpath,\${libdir}")
endif()
if(TARGET diorama_archive)
  install(FILES ${archive} TYPE LIB)
  get_target_property(all_flags diorama_public_static DIORAMA_FLAGS)
  get_target_property(scene_flags diorama_public_scene DIORAMA_FLAGS)
  diorama_pkg_config(diorama "${PROJECT_DESCRIPTION}" "-ldiorama;-lm" "${all_flags};${run_path}")
  diorama_pkg_config(diorama-scene "Diorama's scene alone, with no graphics API"
    "-l:libdiorama.a;${scene_flags}" "")
else()
  diorama_pkg_config(diorama "${PROJECT_DESCRIPTION}" "-ldiorama;-lm;${run_path}" "")
endif()

install(FILES LICENSE DESTINATION ${notice_folder} RENAME copyright)
find_file(DIORAMA_FONT_NOTICE
  NAMES doc/fonts-dejavu-core/copyright licenses/dejavu-sans-fonts/LICENSE licenses/ttf-dejavu/LICENSE
  PATHS /usr PATH_SUFFIXES share DOC "The licence notice of the built-in font")
if(DIORAMA_FONT_NOTICE)
  install(FILES ${DIORAMA_FONT_NOTICE} DESTINATION ${notice_folder} RENAME copyright-font)
else()
  install(CODE [[message(FATAL_ERROR "Set DIORAMA_FONT_NOTICE to the licence file of DejaVu Sans")]])
endif()

if(DIORAMA_PROGRAMS)
  install(TARGETS diorama)
endif()

if(DIORAMA_PROGRAMS AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT diorama.1
    COMMAND ${CMAKE_CURRENT_LIST_DIR}/man_page.sh $<TARGET_FILE:diorama> diorama.1
    DEPENDS diorama cmake/man_page.sh VERBATIM)
  add_custom_target(diorama_man_page ALL DEPENDS diorama.1)
  install(FILES ${PROJECT_BINARY_DIR}/diorama.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT DIORAMA_DEPENDENCIES)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Diorama authors")
  set(CPACK_PACKAGE_DESCRIPTION
    "The viewer and command line, the shared and static libraries, and their headers.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libvulkan1)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libvulkan-dev)
  include(CPack)
endif()
