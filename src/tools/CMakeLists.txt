diorama_library(tools controls.c gizmo_drag.c gizmo_draw.c gizmo_objects.c handles.c parts.c sight.c topmost.c)
target_link_libraries(diorama_tools PUBLIC diorama_scene)
