#include "assets/gltf/variants.h"

#include "assets/gltf/jobs.h"

typedef struct variant_table {
    size_t count;
    const gltf_material **materials; /* each optional */
    dio_material *ids;
} variant_table;

static bool gather_ids(void *part, dio_scene *scene) {
    (void)scene;
    variant_table *table = part;
    for (size_t i = 0; i < table->count; i++)
        if (table->materials[i]) table->ids[i] = table->materials[i]->id;
    return true;
}

static void merge_uv_sets(element mapping, const gltf_uv_sets *needed, gltf_uv_sets *sets) {
    if (!needs_tangents(sets->tangents)) sets->tangents = needed->tangents;
    for (int set = 0; set < 2; set++) {
        if (!needed->in_use[set]) continue;
        if (!sets->in_use[set]) sets->texcoords[set] = needed->texcoords[set];
        sets->in_use[set] = true;
        if (sets->texcoords[set] != needed->texcoords[set])
            gltf_notice(mapping, "variants that need further texture coordinates use those of the "
                                 "primitive's own material");
    }
}

static void read_mapping(element mapping, variant_table *table, gltf_uv_sets *sets) {
    const gltf_material *material =
        gltf_require(mapping, "material") ? gltf_material_of(mapping) : NULL;
    if (!material) return;
    merge_uv_sets(mapping, &material->uv_sets, sets);
    const json *variants = gltf_array(mapping, "variants");
    for (size_t i = 0; i < variants->count; i++) {
        element variant = gltf_resolve(mapping, "a variant", &variants->items[i], GLTF_VARIANTS);
        if (variant.value) table->materials[variant.index] = material;
    }
}

const dio_material *gltf_variant_materials_of(element primitive, gltf_uv_sets *sets) {
    static const gltf_job_type job = {.create = gather_ids};
    gltf *file = primitive.file;
    element mapping = gltf_extension(primitive, "KHR_materials_variants");
    const json *mappings = gltf_array(mapping, "mappings");
    size_t count = gltf_count(file, GLTF_VARIANTS);
    if (mappings->count == 0 || !gltf_charge(primitive, count * 2 * sizeof(dio_material)))
        return NULL;
    variant_table *table = gltf_take(file, 1, sizeof *table);
    if (!table) return NULL;
    *table = (variant_table){count, gltf_take(file, count, sizeof(void *)),
                             gltf_take(file, count, sizeof(dio_material))};
    for (size_t i = 0; i < mappings->count && gltf_ok(file); i++) {
        mapping.value = &mappings->items[i];
        read_mapping(mapping, table, sets);
    }
    gltf_queue((gltf_job){&job, table, primitive});
    return table->ids;
}

void gltf_describe_variants(gltf *file, dio_model_desc *out) {
    out->variant_count = gltf_count(file, GLTF_VARIANTS);
    const char **names = gltf_take(file, out->variant_count, sizeof *names);
    for (size_t i = 0; names && i < out->variant_count; i++)
        names[i] = gltf_string(gltf_at(file, GLTF_VARIANTS, i), "name", "");
    out->variants = names;
}
