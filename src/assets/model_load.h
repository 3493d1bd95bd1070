/* Reading a model, for those who need its document afterwards. */
#ifndef DIORAMA_ASSETS_MODEL_LOAD_H
#define DIORAMA_ASSETS_MODEL_LOAD_H

#include "assets/asset.h"
#include "assets/gltf/document.h"

/* Puts the model in the asset's scene, which is not sealed. A failure is the file's. Call
 * model_close whatever comes of it. */
bool model_read(dio_asset *asset, gltf_purpose purpose, gltf *out);
void model_close(gltf *file);

#endif
