/* A terrain as shaders read it. Both C and GLSL compile this file.
 *
 * It has levels, groups and meshlets as in layout.h, but heights in place of corners and vertices.
 * Each meshlet is a patch: a right triangle cut into 64 like it. Splitting a patch in two doubles
 * the points along its long side and leaves its short sides as they were, so the two patches that
 * share a long side make a group with a locked border.
 *
 * A patch's first_corner is the column and row of its right angle, and its patch_step the columns
 * and rows of one of the eight steps along a short side: each as two int16, the column in the low
 * half. A step (x, z) along one side is (z, -x) along the other. Each of a triangle's three bytes
 * is i + 16 j, for the point i steps along the first side and j along the second. Points past the
 * terrain's edge are clamped to it. All patches share the same 64 triangles. */
#ifndef DIORAMA_GEOMETRY_TERRAIN_LAYOUT_H
#define DIORAMA_GEOMETRY_TERRAIN_LAYOUT_H

#include "base/shader_types.h"

/* The point at (column, row) lies at ((column, row) - last / 2) * spacing, in x and z. */
GPU_STRUCT(gpu_terrain) {
    ivec2 last; /* column and row */
    vec2 spacing;
};

#endif
