/* FBX files. */
#ifndef DIORAMA_IMPORTER_FBX_FBX_H
#define DIORAMA_IMPORTER_FBX_FBX_H

#include "importer/import.h"

/* A zero byte must follow the content. */
void fbx_read(import *im, byte_span content, bool z_up);

#endif
