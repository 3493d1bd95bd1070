/* The objects that rigid bodies carry. */
#include <diorama/object.h>
#include <diorama/scene.h>
#include <diorama/tensors.h>
#include <diorama/vector_math.h>

typedef struct part_list {
    dio_scene *scene;
    dio_body_part *parts;
    size_t count, capacity;
} part_list;

/* The one after `object`, depth first, or null after the last under `root`. */
static dio_object next_under(dio_scene *scene, dio_object root, dio_object object) {
    dio_object next = dio_object_first_child(scene, object);
    while (dio_is_null(next) && !dio_is_same(object, root)) {
        dio_object_desc desc;
        next = dio_object_next_sibling(scene, object);
        dio_object_get(scene, object, &desc);
        object = desc.parent;
    }
    return next;
}

static bool add_body(part_list *list, dio_object root, uint32_t body) {
    dio_scene *scene = list->scene;
    dio_object_desc own, desc;
    if (!dio_object_get(scene, root, &own))
        return dio_scene_fail(scene, dio_scene_status(scene), "bodies: entry %u: %s", body,
                              dio_scene_error(scene));
    if (!dio_is_null(own.parent))
        return dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "bodies: entry %u: object %u has a parent",
                              body, root.index);
    dio_affine body_from_world =
        dio_affine_from_trs((dio_point){0}, dio_quat_inverse(own.rotation), (dio_vec3){1, 1, 1});
    for (dio_object each = root; !dio_is_null(each); each = next_under(scene, root, each)) {
        dio_affine world;
        if (!dio_object_get(scene, each, &desc) || dio_is_null(desc.mesh)) continue;
        if (list->count++ >= list->capacity || !dio_object_world(scene, each, &world)) continue;
        world.origin = (dio_point){world.origin.x - own.position.x, world.origin.y - own.position.y,
                                   world.origin.z - own.position.z};
        list->parts[list->count - 1] =
            (dio_body_part){each, body, dio_affine_multiply(body_from_world, world)};
    }
    return true;
}

size_t dio_object_list_parts(dio_scene *scene, size_t count, const dio_object *objects,
                             size_t capacity, dio_body_part *out) {
    if (!scene || (count > 0 && !objects) || (capacity > 0 && !out) || count > DIO_MAX_OBJECTS)
        return dio_scene_fail(scene, DIO_ERROR_ARGUMENT,
                              "bodies: an array is null, or has more than %u entries",
                              DIO_MAX_OBJECTS);
    part_list list = {scene, out, .capacity = capacity};
    for (uint32_t i = 0; i < count; i++)
        if (!add_body(&list, objects[i], i)) return 0;
    if (list.count == 0) dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "bodies: none has a mesh");
    return list.count;
}
