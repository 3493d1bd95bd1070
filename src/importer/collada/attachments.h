/* Cameras and lights. */
#ifndef DIORAMA_IMPORTER_COLLADA_ATTACHMENTS_H
#define DIORAMA_IMPORTER_COLLADA_ATTACHMENTS_H

#include "importer/collada/document.h"
#include "importer/nodes.h"

void collada_add_camera(const collada *doc, node *owner, const xml *tag);
void collada_add_light(const collada *doc, node *owner, const xml *tag);

#endif
