#include "trace/embree.h"

#include "base/companion.h"

const embree_calls *_Atomic embree;

embree_device *embree_open(dio_error *error) {
    static const companion module = {TRACER_NAME, "the ray tracer", "DIORAMA_TRACER"};
    const embree_calls *calls = embree ? embree : companion_load_module(&module, error);
    if (!calls) return NULL;
    embree = calls;
    return calls->open(error);
}
