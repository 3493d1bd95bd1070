/* What the tests of the ray-traced engine share. */
#ifndef DIORAMA_TEST_TRACING_H
#define DIORAMA_TEST_TRACING_H

#include "render/support/picture.h"
#include "render/support/props.h"

#define OBJECT(...) dio_object_create(r->scene, &(dio_object_desc){__VA_ARGS__})
#define MATERIAL(...) dio_material_create(r->scene, &(dio_material_desc){__VA_ARGS__})
#define MESH(...) dio_mesh_create(r->scene, &(dio_mesh_desc){__VA_ARGS__})
#define TEXTURE(...) dio_texture_create(r->scene, &(dio_texture_desc){__VA_ARGS__})
#define SPRITE(...) dio_sprite_create(r->scene, &(dio_sprite_desc){__VA_ARGS__})
#define BILLBOARD(...) dio_billboard_create(r->scene, &(dio_billboard_desc){__VA_ARGS__})
#define OVERRIDE(object, ...) dio_override(r->scene, object, &(dio_override_desc){__VA_ARGS__})

/* As run_picture_tests, but the rig's engine is the ray-traced one and Vulkan is never started. */
int run_trace_tests(int argc, char **argv, struct CMUnitTest *tests, size_t count);

/* The same with path tracing. */
int run_path_tests(int argc, char **argv, struct CMUnitTest *tests, size_t count);

/* A ray-traced engine that starts from a snapshot and then gets every commit. */
dio_engine *add_tracer(rig *r);

/* A bar from 0 to 2 along +X that bends at its middle, with a morph target that swells it. Its
 * joints are "upper" and "lower", and its clips "wave" and "swell" last a second. */
dio_model make_limb(rig *r, dio_material material);

/* Asserts that at least 99.5% of the ids are equal and that the rest lie on edges, and that as many
 * depths agree. Returns how many ids differ. */
size_t check_agreement(const picture *drawn, const picture *traced, const char *what);

#endif
