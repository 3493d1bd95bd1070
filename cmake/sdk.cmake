# What an archive holds besides an ordinary installation: the examples, with what they need, and the
# licences of all that is linked in.

set_target_properties(diorama PROPERTIES INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR})

install(DIRECTORY examples DESTINATION . PATTERN __pycache__ EXCLUDE)
install(DIRECTORY scenes/procedural DESTINATION examples/game)
install(FILES cmake/windows.cmake DESTINATION ${package_folder})
install(DIRECTORY docs DESTINATION .)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION .)

set(from ${DIORAMA_DEPENDENCIES})
install(FILES ${from}/glfw3-config.cmake ${from}/glfw3-config-version.cmake DESTINATION examples/glfw)
install(FILES ${from}/lib/libglfw.a DESTINATION examples/glfw/lib)
install(DIRECTORY ${from}/include/GLFW ${from}/include/vulkan ${from}/include/vk_video
  DESTINATION examples/glfw/include)
install(DIRECTORY ${from}/licences/ DESTINATION ${notice_folder})

# The import library for Microsoft's linker.
if(WIN32)
  find_program(DIORAMA_DLLTOOL llvm-dlltool REQUIRED DOC "Debian: llvm")
  add_custom_command(TARGET diorama_shared POST_BUILD VERBATIM
    COMMAND ${DIORAMA_DLLTOOL} -m i386:x86-64 -d diorama_shared.def -D diorama.dll -l diorama.lib)
  install(FILES ${PROJECT_BINARY_DIR}/diorama.lib TYPE LIB)
endif()
