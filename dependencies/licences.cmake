# Debian's statement of each one's copyright, and the licences that those refer to.

file(GLOB notices RELATIVE ${SOURCES} ${SOURCES}/*/debian/copyright)
list(FILTER notices EXCLUDE REGEX cmocka)
foreach(notice ${notices})
  string(REGEX REPLACE /.* .txt name ${notice})
  configure_file(${SOURCES}/${notice} ${prefix}/licences/${name} COPYONLY)
endforeach()
configure_file(credits.txt ${prefix}/licences/credits.txt COPYONLY)
configure_file(${SOURCES}/embree/LICENSE.txt ${prefix}/licences/Apache-2.0.txt COPYONLY)

if(WIN32)
  configure_file(/usr/share/doc/mingw-w64-common/copyright ${prefix}/licences/mingw-w64.txt COPYONLY)
endif()
