#include "geometry/lods.h"

#include "base/blob.h"
#include "base/parallel.h"

static void put_array(lods_header *lods, lod_array which, const void *items, size_t size) {
    char *place = (char *)lods_array(lods, which);
    if (size > 0) parallel_copy(place, items, size);
    memset(place + size, 0, ROUND_UP(size, LODS_ALIGNMENT) - size);
}

#define COUNT_ARRAY(NAME, member, type) (uint32_t) built->member.count,
#define PUT_ARRAY(NAME, member, type)                                                              \
    put_array(lods, LOD_##NAME, built->member.items, built->member.count * sizeof(type));

const lods_header *lods_from_geometry(const geometry *built) {
    lods_header header = {LODS_VERSION, built->influence_sets, .own_size = built->own_size,
                          .counts = {LOD_ARRAYS(COUNT_ARRAY)}};
    memcpy(header.center, built->center, sizeof header.center);
    memcpy(header.extent, built->extent, sizeof header.extent);
    memcpy(header.own_center, built->own_center, sizeof header.own_center);
    lods_header *lods = blob_create(lods_offset(&header, LOD_ARRAY_COUNT), NULL);
    if (!lods) return NULL;
    *lods = header;
    LOD_ARRAYS(PUT_ARRAY)
    if (built->heights.count > 0) *(gpu_terrain *)lods_array(lods, LOD_CORNERS) = built->terrain;
    return lods;
}

#define VIEW_ARRAY(NAME, member, type)                                                             \
    .member = {(void *)lods_array(lods, LOD_##NAME), lods->counts[LOD_##NAME]},

geometry geometry_in_lods(const lods_header *lods) {
    geometry view = {
        .own_size = lods->own_size, .influence_sets = lods->influence_sets, LOD_ARRAYS(VIEW_ARRAY)};
    memcpy(view.center, lods->center, sizeof view.center);
    memcpy(view.extent, lods->extent, sizeof view.extent);
    memcpy(view.own_center, lods->own_center, sizeof view.own_center);
    if (view.heights.count > 0) view.terrain = *(const gpu_terrain *)lods_array(lods, LOD_CORNERS);
    return view;
}
