/* What the statements of one material in an MTL file mean. */
#ifndef DIORAMA_ASSETS_OBJ_MTL_H
#define DIORAMA_ASSETS_OBJ_MTL_H

#include "assets/obj/statement.h"
#include "assets/phong.h"

/* The programs that give some statements meanings of their own. */
typedef enum mtl_exporter { MTL_OTHER, MTL_BLENDER, MTL_TINKERCAD } mtl_exporter;

/* They sign their files in a comment at the top. */
mtl_exporter mtl_exporter_named_in(statement s);

typedef struct mtl_definition {
    byte_span name;
    byte_span statements; /* up to the next newmtl */
    byte_span folder;     /* of the MTL file as the OBJ names it, with its last slash */
    mtl_exporter exporter;
} mtl_definition;

/* Its strings last until the load ends. What cannot be shown gets a notice. */
phong_material mtl_describe(gltf *file, const mtl_definition *definition);

/* If the statement names a picture, tells on_file of it, since its material may not be used. */
void mtl_report_picture(gltf *file, byte_span folder, statement s);

#endif
