#include "scene/resources/resources.h"

bool resource_pool_init(resource_pool *resources, const char *kind, uint32_t most,
                        pool_column items) {
    pool_layout layout = {kind, most, .columns = {POOL_COLUMN(resources->users), items}};
    return pool_init(&resources->ids, &layout);
}

uint32_t resource_take(resource_pool *resources) {
    uint32_t index = pool_take(&resources->ids);
    resources->users[index] = 1;
    index_set_add(&resources->ids.changed, index);
    return index;
}

bool resource_release(resource_pool *resources, uint32_t index) {
    if (resource_leave_to_others(resources, index)) return false;
    resources->users[index] = 0;
    pool_recycle(&resources->ids, index);
    index_set_add(&resources->ids.changed, index);
    return true;
}
