/* Worlds and layers, which say which cameras see an object. */
#include "packet/values.h"
#include "scene/state.h"

static bool set_visibility(dio_scene *scene, uint32_t index, object_visibility wanted) {
    object_store *objects = &scene->objects;
    object_visibility own = object_own_visibility(objects, index);
    subject about = about_object(scene, index);
    if (own.world == wanted.world && own.layers == wanted.layers) return true;
    if (!check_world(&about, wanted.world)) return false;
    if (!ARRAY_EXTEND(&objects->visibilities, index + 1)) return REFUSE_MEMORY(&about);
    objects->visibilities.items[index] = wanted;
    object_forget_world(objects, index);
    index_set_add(&objects->toggled, index);
    return true;
}

bool dio_object_set_world_index(dio_scene *scene, dio_object object, uint32_t world) {
    return SCENE_HAS(scene, objects.ids, object) &&
           set_visibility(scene, object.index,
                          (object_visibility){
                              world, object_own_visibility(&scene->objects, object.index).layers});
}

bool dio_object_set_world_index_many(dio_scene *scene, size_t count, const dio_object *objects,
                                     const uint32_t *worlds) {
    const subject *about = &(subject){scene, "objects"};
    if (!check_objects(scene, count, objects) ||
        !check_array(about, "worlds", worlds, count, SIZE_MAX))
        return false;
    uint32_t limit = 0;
    for (size_t i = 0; i < count; i++) {
        if (!check_world(PART_OF(about, "entry", i), worlds[i])) return false;
        limit = MAX(limit, objects[i].index + 1);
    }
    if (!ARRAY_EXTEND(&scene->objects.visibilities, limit)) return REFUSE_MEMORY(about);
    for (size_t i = 0; i < count; i++) dio_object_set_world_index(scene, objects[i], worlds[i]);
    return true;
}

bool dio_object_set_layers(dio_scene *scene, dio_object object, uint32_t layers) {
    return SCENE_HAS(scene, objects.ids, object) &&
           set_visibility(scene, object.index,
                          (object_visibility){
                              object_own_visibility(&scene->objects, object.index).world, layers});
}
