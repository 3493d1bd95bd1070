#include "props.h"

#include "support/console.h"
#include "workloads/workloads.h"

#include <stdlib.h>

/* A new scene numbers its objects from one. */
bool props_copy_places(prop_set *props) {
    for (uint32_t i = 0; i < props->count; i++) {
        dio_object_desc object;
        if (!dio_object_get(props->scene, dio_object_at(props->scene, i + 1), &object))
            return fail("%s", dio_scene_error(props->scene));
        dio_point at = object.position;
        props->places[i] = (prop_place){{(float)at.x, (float)at.y, (float)at.z}, object.rotation};
    }
    return true;
}

bool props_copy(prop_set *out, const workload_scene *world, bool simplify) {
    *out = (prop_set){.scene = world->scene,
                      .count = world->count,
                      .places = calloc(world->count, sizeof *out->places),
                      .moving = world->workload->update != NULL};
    dio_mesh_desc mesh;
    if (!dio_material_get(world->scene, world->prop.material, &out->material) ||
        !dio_mesh_get(world->scene, world->prop.mesh, &mesh))
        return fail("%s", dio_scene_error(world->scene));
    if (mesh.topology != DIO_TOPOLOGY_TRIANGLES || !mesh.normals || mesh.vertex_count == 0)
        return fail("Ogre-Next needs a mesh of triangles with normals");
    if (!out->places || !lod_chain_build(&out->chain, &mesh, simplify)) return fail_for_memory();
    return props_copy_places(out);
}

void props_free(prop_set *props) {
    lod_chain_free(&props->chain);
    free(props->places);
}
