#include "packet/lods.h"

#include "packet/mesh_fields.h"

#define LIST_ITEM_SIZE(NAME, member, type) sizeof(type),

uint64_t lods_offset(const lods_header *lods, lod_array which) {
    static const uint64_t item_sizes[] = {LOD_ARRAYS(LIST_ITEM_SIZE)};
    uint64_t offset = sizeof *lods;
    for (lod_array i = 0; i < which; i++) {
        offset += ROUND_UP(lods->counts[i] * item_sizes[i], LODS_ALIGNMENT);
        if (i == LOD_CORNERS && lods->counts[LOD_HEIGHTS] > 0) offset += sizeof(gpu_terrain);
    }
    return offset;
}

bool mesh_suits_lods(const dio_mesh_desc *mesh) {
    for (size_t i = 0; i < mesh->target_count; i++)
        if (morphs_attributes(&mesh->targets[i])) return false;
    return !mesh->dynamic && mesh_corner_count(mesh) > 0;
}

typedef struct lods_check {
    const lods_header *lods;
    const void *items; /* that are being checked */
    uint32_t limit;    /* above the numbers in them */
} lods_check;

static bool is_size(float value) {
    return value >= 0; /* the largest meshes' errors are infinite */
}

static bool is_box(const float center[3], const float extent[3]) {
    return floats_within(center, 3 * sizeof(float), FLT_MAX) && is_size(extent[0]) &&
           is_size(extent[1]) && is_size(extent[2]);
}

/* Each level starts after the last, and a grouped one's range runs on through later levels. */
static bool levels_are_sound(const void *context, size_t begin, size_t end) {
    const lods_check *check = context;
    const gpu_level *levels = check->items;
    for (size_t i = begin; i < end; i++) {
        gpu_level level = levels[i];
        bool follows = i > 0 ? level.first_meshlet > levels[i - 1].first_meshlet &&
                                   level.error >= levels[i - 1].error
                             : level.first_meshlet == 0 && level.error == 0;
        if (!follows || level.overlap_error != 0 || level.first_meshlet >= check->limit ||
            level.meshlet_count - 1 >= check->limit - level.first_meshlet)
            return false;
    }
    return true;
}

static bool groups_are_sound(const void *context, size_t begin, size_t end) {
    const gpu_lod_group *groups = ((const lods_check *)context)->items;
    for (const gpu_lod_group *group = groups + begin; group < groups + end; group++)
        if (!floats_within(group->center, sizeof group->center, FLT_MAX) ||
            !is_size(group->radius) || !is_size(group->error) || group->overlap_error != 0)
            return false;
    return true;
}

static bool is_group(const lods_header *lods, uint32_t group) {
    return group == NO_LOD_GROUP || group < lods->counts[LOD_GROUPS];
}

/* Its triangles and corners end where the next one's start. */
static bool meshlets_are_sound(const void *context, size_t begin, size_t end) {
    const lods_check *check = context;
    const uint32_t *counts = check->lods->counts,
                   *triangles = lods_array(check->lods, LOD_TRIANGLES);
    const gpu_meshlet *meshlets = check->items, last = {.first_corner = counts[LOD_CORNERS],
                                                        .first_triangle = counts[LOD_TRIANGLES]};
    for (size_t i = begin; i < end; i++) {
        const gpu_meshlet *own = &meshlets[i],
                          *next = i + 1 < counts[LOD_MESHLETS] ? own + 1 : &last;
        if (own->triangle_count - 1 >= MESHLET_TRIANGLES || own->patch_step != 0 ||
            (uint64_t)own->first_triangle + own->triangle_count != next->first_triangle ||
            next->first_triangle > last.first_triangle || own->first_corner >= next->first_corner ||
            next->first_corner > last.first_corner || !is_box(own->center, own->extent) ||
            !is_group(check->lods, own->made_by) || !is_group(check->lods, own->replaced_by))
            return false;
        uint32_t highest = 0;
        for (uint32_t t = own->first_triangle; t < next->first_triangle; t++)
            highest = MAX(MAX(highest, triangles[t] & 0xFF),
                          MAX(triangles[t] >> 8 & 0xFF, triangles[t] >> 16));
        if (highest >= MIN(next->first_corner - own->first_corner, 3 * MESHLET_TRIANGLES))
            return false;
    }
    return true;
}

static bool numbers_are_sound(const void *context, size_t begin, size_t end) {
    const lods_check *check = context;
    uint32_t highest = 0;
    for (size_t i = begin; i < end; i++)
        highest = MAX(highest, ((const uint32_t *)check->items)[i]);
    return highest < check->limit;
}

static bool corners_are_sound(const void *context, size_t begin, size_t end) {
    const lods_check *check = context;
    bool sound = true;
    for (const gpu_corner *c = (const gpu_corner *)check->items + begin; begin < end; begin++, c++)
        sound &= (c->vertex < check->limit) &
                 (0 * c->position[0] * c->position[1] * c->position[2] == 0);
    return sound;
}

static bool influences_are_sound(const void *context, size_t begin, size_t end) {
    const lods_check *check = context;
    for (size_t i = begin; i < end; i++)
        for (size_t k = 0; k < 4; k++)
            if ((((const gpu_influences *)check->items)[i].joints[k / 2] >> k % 2 * 16 & 0xFFFF) >=
                check->limit)
                return false;
    return true;
}

static bool joint_boxes_are_sound(const void *context, size_t begin, size_t end) {
    const lods_check *check = context;
    for (const gpu_joint_box *b = (const gpu_joint_box *)check->items + begin; begin < end;
         begin++, b++)
        if (b->joint >= check->limit || !is_box(b->center, b->extent)) return false;
    return true;
}

static bool reaches_are_sound(const void *context, size_t begin, size_t end) {
    const float *reaches = ((const lods_check *)context)->items;
    return first_outside(reaches + begin, end - begin, 0, FLT_MAX) == end - begin;
}

static bool counts_agree(const lods_header *lods, const dio_mesh_desc *mesh) {
    const uint32_t *counts = lods->counts;
    uint64_t vertices = counts[LOD_VERTICES];
    return counts[LOD_LEVELS] - 1 < MAX_LOD_LEVELS && counts[LOD_HEIGHTS] == 0 &&
           (counts[LOD_LEVELS] == 1 || mesh->topology == DIO_TOPOLOGY_TRIANGLES) &&
           counts[LOD_SOURCE_TRIANGLES] == counts[LOD_TRIANGLES] &&
           (counts[LOD_EXTRAS] == 0 || counts[LOD_EXTRAS] == vertices) &&
           lods->influence_sets <= DIVIDE_UP(mesh->influences, 4) &&
           counts[LOD_INFLUENCES] == vertices * lods->influence_sets &&
           counts[LOD_MORPH_REACHES] == mesh->target_count &&
           counts[LOD_MORPH_OFFSETS] == vertices * mesh->target_count;
}

bool check_lods(const subject *about, const lods_header *lods, size_t size,
                const dio_mesh_desc *mesh, uint32_t joint_limit) {
    if (size < sizeof *lods || lods_offset(lods, LOD_ARRAY_COUNT) != size)
        return REFUSE(about, DIO_ERROR_FORMAT, "its LODs are truncated or damaged");
    if (!counts_agree(lods, mesh) || !is_box(lods->center, lods->extent) ||
        !floats_within(lods->own_center, sizeof lods->own_center, FLT_MAX) ||
        !is_size(lods->own_size))
        return REFUSE(about, DIO_ERROR_FORMAT, "its LODs do not fit it");
    uint32_t primitives =
        (uint32_t)(mesh_corner_count(mesh) / corners_per_primitive(mesh->topology));
    const struct {
        const char *noun;
        range_test *test;
        lod_array array;
        uint32_t limit;
    } tests[] = {{"level", levels_are_sound, LOD_LEVELS, lods->counts[LOD_MESHLETS]},
                 {"group", groups_are_sound, LOD_GROUPS},
                 {"meshlet", meshlets_are_sound, LOD_MESHLETS},
                 {"triangle", numbers_are_sound, LOD_SOURCE_TRIANGLES, primitives},
                 {"corner", corners_are_sound, LOD_CORNERS, lods->counts[LOD_VERTICES]},
                 {"influence", influences_are_sound, LOD_INFLUENCES, joint_limit},
                 {"joint box", joint_boxes_are_sound, LOD_JOINT_BOXES, joint_limit},
                 {"morph target", reaches_are_sound, LOD_MORPH_REACHES}};
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        size_t count = lods->counts[tests[i].array];
        size_t fault =
            first_fault(count, tests[i].test,
                        &(lods_check){lods, lods_array(lods, tests[i].array), tests[i].limit});
        if (fault < count)
            return REFUSE(about, DIO_ERROR_FORMAT, "%s %zu of its LODs is damaged", tests[i].noun,
                          fault);
    }
    return true;
}
