#include "scene/validate.h"

bool check_id(const subject *about, const pool *ids, uint32_t index, uint32_t generation) {
    const char *kind = ids->layout.kind;
    if (pool_is_live(ids, index, generation)) return true;
    if (index == 0) return REFUSE(about, DIO_ERROR_STALE_ID, "the %s id is null", kind);
    bool made = index < ids->limit && (generation & 1) && generation >= ids->first_generation &&
                generation < ids->generations[index];
    return REFUSE(about, DIO_ERROR_STALE_ID, "%s %u %s", kind, index,
                  made ? "has been destroyed" : "was never made in this scene");
}

bool check_room(const subject *about, pool *ids, size_t count) {
    if (!pool_allows(ids, count))
        return REFUSE(about, DIO_ERROR_LIMIT, "a scene's %s count is limited to %u",
                      ids->layout.kind, ids->layout.most);
    return pool_reserve(ids, count) || REFUSE_MEMORY(about);
}
