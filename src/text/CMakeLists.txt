find_file(DIORAMA_FONT DejaVuSans.ttf REQUIRED
  DOC "DejaVu Sans, which is built into the library (Debian: fonts-dejavu-core)"
  PATHS /usr PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/TTF)

diorama_library(text cache.c glyphs.c layout.c pages.c)
target_link_libraries(diorama_text PRIVATE diorama_base)
diorama_use(diorama_text PRIVATE freetype)

set_source_files_properties(cache.c PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_FONT="${DIORAMA_FONT}" OBJECT_DEPENDS ${DIORAMA_FONT})
