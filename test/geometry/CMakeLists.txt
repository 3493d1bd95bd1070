foreach(name meshlets levels groups terrain)
  diorama_test(geometry_${name} SOURCES ${name}.c shapes.c LIBRARIES diorama::geometry diorama::base)
endforeach()
