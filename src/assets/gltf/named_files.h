/* The files that a model of any format names, and what is said when one cannot be had. */
#ifndef DIORAMA_ASSETS_GLTF_NAMED_FILES_H
#define DIORAMA_ASSETS_GLTF_NAMED_FILES_H

#include "assets/gltf/document.h"

/* The bytes that the member "uri" stands for. `traits` are those of file_search_read. */
bool gltf_read_uri(element from, unsigned traits, byte_span *out, dio_error *error);

/* Tells on_file of every buffer's and image's file, whether or not the scene uses it. */
bool gltf_report_uris(gltf *file);

/* Reads a file that the model can do without, such as a .mtl, or else gives a notice. */
bool gltf_read_named_file(gltf *file, const char *name, byte_span *out);

/* Gives a notice that a picture is missing, outside the root or unreadable. */
void gltf_leave_out_picture(element where, const dio_error *cause);

#endif
