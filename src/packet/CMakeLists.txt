diorama_library(packet
  checks.c float_fields.c material_fields.c mesh_fields.c values.c
  checker.c inspection.c layout.c ledger.c
  animation_rules.c mesh_rules.c object_rules.c surface_rules.c)
target_link_libraries(diorama_packet PUBLIC diorama_base)
