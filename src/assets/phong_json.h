/* A classic material as JSON, which is how the importer sends it to the library. */
#ifndef DIORAMA_ASSETS_PHONG_JSON_H
#define DIORAMA_ASSETS_PHONG_JSON_H

#include "assets/phong.h"

/* Neither copies text or embedded pictures. Maps that share a picture share its bufferView. */
json phong_to_json(draft *d, const phong_material *material);
phong_material phong_from_json(element from);

#endif
