diorama_test(tools_controls SOURCES controls.c LIBRARIES diorama::diorama)
diorama_test(tools_gizmo SOURCES gizmo.c LIBRARIES diorama::tools)
