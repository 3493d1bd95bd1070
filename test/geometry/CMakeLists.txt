foreach(name meshlets levels groups poses terrain)
  diorama_test(geometry_${name} SOURCES ${name}.c shapes.c LIBRARIES diorama::geometry diorama::base)
endforeach()
