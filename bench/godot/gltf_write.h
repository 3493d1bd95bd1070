/* Writes a model as plain glTF, since Godot reads no Draco and the built-in models have no file.
 * It keeps meshes, metal-rough materials, skins and the transforms of the first clip. */
#ifndef DIORAMA_BENCH_GODOT_GLTF_WRITE_H
#define DIORAMA_BENCH_GODOT_GLTF_WRITE_H

#include <diorama/diorama.h>

/* Makes NAME.gltf, NAME.bin and NAME-N.png in the folder, or says why it cannot. */
bool gltf_write(dio_scene *scene, dio_model model, const char *folder, const char *name);

#endif
