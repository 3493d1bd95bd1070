/* The text in model files. */
#ifndef DIORAMA_ASSETS_PLAIN_TEXT_H
#define DIORAMA_ASSETS_PLAIN_TEXT_H

#include "assets/gltf/document.h"

/* Drops a byte-order mark, and converts the content if that is one of UTF-16. Other content stays
 * as it is. False after recording a failure. */
bool plain_text(gltf *file, byte_span *content);

/* A string of one text and then the other, which lasts until the load ends. Null on failure. */
const char *joined_text(gltf *file, byte_span first, byte_span second);

/* The model's name without its folder or its ending. */
byte_span model_stem(const gltf *file);

#endif
