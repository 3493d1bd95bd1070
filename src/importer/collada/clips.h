/* Animations, as clips. */
#ifndef DIORAMA_IMPORTER_COLLADA_CLIPS_H
#define DIORAMA_IMPORTER_COLLADA_CLIPS_H

#include "importer/collada/document.h"

/* Once the nodes have said which numbers they read. */
void collada_add_clips(const collada *doc);

#endif
