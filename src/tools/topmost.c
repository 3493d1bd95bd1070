/* Each ancestor is asked about once, so many objects of a deep hierarchy cost no more than it. */
#include "topmost.h"

#include "base/array.h"

#include <diorama/memory.h>
#include <diorama/object.h>

typedef enum mark { UNKNOWN, LISTED, VISITED, CARRIED, FREE } mark;

/* A mark for each object's index. Zero, the world, is free. */
typedef ARRAY(uint8_t) marks;

static dio_object parent_of(dio_scene *scene, dio_object object) {
    dio_object_desc desc = {0};
    dio_object_get(scene, object, &desc);
    return desc.parent;
}

static mark mark_of(const marks *known, dio_object object) {
    return object.index < known->count ? known->items[object.index] : UNKNOWN;
}

static bool set_mark(marks *known, dio_object object, mark value) {
    if (!ARRAY_EXTEND(known, (size_t)object.index + 1)) return false;
    known->items[object.index] = (uint8_t)value;
    return true;
}

/* Leaves `object`, and the ancestors on the way to one that is known, with a mark. */
static bool mark_upward(marks *known, dio_scene *scene, dio_object object) {
    dio_object top = object;
    while (mark_of(known, top) == UNKNOWN) top = parent_of(scene, top);
    mark inherited = mark_of(known, top) == FREE ? FREE : CARRIED;
    for (; object.index != top.index; object = parent_of(scene, object))
        if (!set_mark(known, object, inherited)) return false;
    return true;
}

size_t find_topmost(dio_scene *scene, size_t count, const dio_object *objects, dio_object *out) {
    marks known = {0};
    bool ok = set_mark(&known, (dio_object){0}, FREE);
    for (size_t i = 0; ok && i < count; i++) ok = set_mark(&known, objects[i], LISTED);
    size_t found = 0;
    for (size_t i = 0; ok && i < count; i++) {
        if (mark_of(&known, objects[i]) == VISITED) continue;
        dio_object parent = parent_of(scene, objects[i]);
        ok = set_mark(&known, objects[i], VISITED) && mark_upward(&known, scene, parent);
        if (mark_of(&known, parent) == FREE) out[found++] = objects[i];
    }
    dio_free(known.items);
    return ok ? found : 0;
}
