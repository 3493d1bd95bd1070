#include "trace/ray_mesh.h"

#include <diorama/memory.h>

void shape_free(shape *built) {
    if (!built) return;
    if (built->triangles) embree->release(built->triangles);
    box_tree_free(&built->strokes);
    dio_free(built->own_positions);
    dio_free(built);
}
