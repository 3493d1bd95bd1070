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

bool dio_object_set_layers(dio_scene *scene, dio_object object, uint32_t layers) {
    return SCENE_HAS(scene, objects.ids, object) &&
           set_visibility(scene, object.index,
                          (object_visibility){
                              object_own_visibility(&scene->objects, object.index).world, layers});
}
