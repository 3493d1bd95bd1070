/* The GLSL that surrounds a user's source. */
#ifndef DIORAMA_COMPILER_GLSL_H
#define DIORAMA_COMPILER_GLSL_H

__attribute__((visibility("hidden"))) extern const char glsl_before[], glsl_after[];

#endif
