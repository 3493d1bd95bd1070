// The list of meshlets to rasterise. The late phase's entries follow the early phase's.
#ifndef CULLING_DRAWS_GLSL
#define CULLING_DRAWS_GLSL

#include "common/prelude.glsl"
#include "common/list_sizes.glsl"
#include "common/lists.glsl"
#include "common/math.glsl"
#include "scene/transforms.glsl"

// A few meshlets get a group or half of one each, to keep the GPU busy. Many share, to keep the
// threads busy.
uint raster_groups(uint meshlets) {
    return max(min(IS_ONE_OF_MANY ? divide_up(meshlets, 2) : meshlets, frame.ample_groups),
               divide_up(meshlets, SMALL_GROUP));
}

uint first_draw(uint phase) {
    return phase == PHASE_LATE ? list_count(DRAWS + PHASE_EARLY) : 0;
}

void draw_instance(uint phase, uint index, uint instance) {
    if (uses(FEATURE_BLENDED_MESHES) && !draws_batch_maps()) {
        gpu_object object = frame.objects.at[index];
        uint flags = object_flags(object);
        uint topology = frame.meshes.at[object.mesh].topology;
        bool solid =
            topology == TOPOLOGY_TRIANGLES ||
            (uses(FEATURE_POINTS) && topology == TOPOLOGY_POINTS && (flags & MATERIAL_CUTOUT) == 0);
        if (!solid || (flags & MATERIAL_BLENDED) != 0) {
            view.blended_meshlets.at[list_append_for_threads(BLENDED_MESHLETS, 1).x] = instance;
            // It is rasterised as well if its outline needs its shape.
            if (!solid || (flags & MATERIAL_OUTLINED) == 0) return;
        }
    }
    uint at = list_append(DRAWS + phase, 0).x;
    view.draws.at[first_draw(phase) + at] = instance;
    list_grow_dispatch(DRAWS + phase, raster_groups(at), raster_groups(at + 1));
}

// Passes a visible object on. A lone meshlet has just been tested, so it is drawn at once.
void accept_object(uint phase, uint member, uint object, gpu_level level, uint first_instance) {
    uint accepted = subgroupBallotBitCount(subgroupBallot(true));
    if (subgroupElect()) atomicAdd(counts.objects_drawn[phase], accepted);
    if (level.meshlet_count == 1) {
        view.instances.at[first_instance] = gpu_meshlet_instance(object, level.first_meshlet);
        draw_instance(phase, object, first_instance);
    } else {
        uvec2 at = list_append_for_threads(EXPANSIONS + phase, level.meshlet_count);
        view.expansions.at[at.x] = gpu_expansion(member, at.y);
    }
}

#endif
