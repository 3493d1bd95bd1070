/* Our reader clamps and forgives what a draft holds. Other readers need it as glTF says. */
#include "assets/gltf/material.h"
#include "assets/gltf/transform.h"
#include "assets/pack/packer.h"

static bool is_fraction(const char *key) {
    static const char *const keys[] = {
        "baseColorFactor",   "metallicFactor",  "roughnessFactor",          "strength",
        "sheenColorFactor",  "clearcoatFactor", "clearcoatRoughnessFactor", "anisotropyStrength",
        "transmissionFactor"};
    for (size_t i = 0; key && i < COUNT_OF(keys); i++)
        if (strcmp(key, keys[i]) == 0) return true;
    return false;
}

/* Of a number or an array of numbers. */
static double largest_in(const json *value) {
    double largest = value && value->type == JSON_NUMBER ? value->number : 0;
    for (size_t i = 0; value && value->type == JSON_ARRAY && i < value->count; i++)
        largest = MAX(largest, value->items[i].number);
    return largest;
}

static bool is_idle(const json *extension) {
    static const char *const switches[][2] = {{"KHR_materials_sheen", "sheenColorFactor"},
                                              {"KHR_materials_clearcoat", "clearcoatFactor"},
                                              {"KHR_materials_anisotropy", "anisotropyStrength"},
                                              {"KHR_materials_transmission", "transmissionFactor"},
                                              {"KHR_materials_ior", "ior"}};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (strcmp(extension->key, switches[i][0]) == 0)
            return largest_in(json_member(extension, switches[i][1])) == 0;
    return false;
}

/* Clamps fractions, drops what is absent, empty or idle, and lists the extensions that remain. */
/* NOLINTNEXTLINE(misc-no-recursion): parsing bounds the depth */
static json tidy(packer *p, json value, bool clamps) {
    clamps = clamps || is_fraction(value.key);
    if (value.type == JSON_NUMBER && clamps) value.number = MIN(MAX(value.number, 0), 1);
    if (value.type != JSON_ARRAY && value.type != JSON_OBJECT) return value;
    bool holds_extensions =
        value.type == JSON_OBJECT && value.key && strcmp(value.key, "extensions") == 0;
    json *kept = gltf_take(p->file, value.count, sizeof *kept);
    uint32_t count = 0;
    for (size_t i = 0; kept && i < value.count; i++) {
        json item = value.items[i];
        if (holds_extensions && (!item.key[0] || is_idle(&item))) continue;
        item = tidy(p, item, clamps);
        if (is_absent(item) && item.count == 0) continue; /* a null among names keeps its place */
        if (holds_extensions) pack_use_extension(p, item.key);
        kept[count++] = item;
    }
    if (count == 0 && (holds_extensions || value.type == JSON_ARRAY)) return ABSENT;
    return (json){value.key, value.type, count, .items = kept};
}

static json with_strength(packer *p, json material) {
    draft *d = &p->out;
    const json *emission = json_member(&material, "emissiveFactor");
    double strength = largest_in(emission);
    if (strength <= 1) return material;
    json *factors, list = draft_list(d, emission->count, &factors);
    for (size_t i = 0; factors && i < emission->count; i++)
        factors[i] = number(emission->items[i].number / strength);
    return pack_with_extension(p, draft_with(d, material, named("emissiveFactor", list)),
                               "KHR_materials_emissive_strength",
                               OBJECT(d, named("emissiveStrength", number(strength))));
}

/* The pixels of a derived picture may have changed the alpha mode. */
static void conform_material(packer *p, size_t index) {
    const gltf_material *loaded = p->file->tables[GLTF_MATERIALS].parts[index];
    json *material = pack_item(p, GLTF_MATERIALS, index);
    *material = with_strength(p, *material);
    if (loaded)
        *material =
            draft_with(&p->out, *material,
                       named("alphaMode", string(gltf_alpha_modes[loaded->desc.alpha_mode])));
}

/* The view gives the aspect, and a missing far plane is none. */
static void conform_camera(packer *p, size_t index) {
    const double far_enough = 1e6;
    draft *d = &p->out;
    json *camera = pack_item(p, GLTF_CAMERAS, index);
    const json *own = json_member(camera, "orthographic");
    if (!own) return;
    json lens = draft_with(d, *own, named("xmag", value_or_absent(json_member(own, "ymag"))));
    if (!json_member(own, "zfar")) lens = draft_with(d, lens, named("zfar", number(far_enough)));
    *camera = draft_with(d, *camera, named("orthographic", lens));
}

/* glTF has no cone with a hard edge. */
static void conform_light(packer *p, size_t index) {
    json *light = pack_item(p, GLTF_LIGHTS, index);
    const json *spot = json_member(light, "spot");
    if (!spot) return;
    double outer = MIN(MAX(largest_in(json_member(spot, "outerConeAngle")), 1e-6), DIO_PI / 2);
    double inner = MIN(largest_in(json_member(spot, "innerConeAngle")), outer * (1 - 1e-6));
    *light =
        draft_with(&p->out, *light,
                   named("spot", OBJECT(&p->out, named("innerConeAngle", number(MAX(inner, 0))),
                                        named("outerConeAngle", number(outer)))));
}

static json placed(draft *d, json node, const dio_model_node *place) {
    const json at[] = {number(place->position.x), number(place->position.y),
                       number(place->position.z)};
    dio_quat q = place->rotation;
    dio_vec3 s = place->scale;
    bool has_scale = place->zero_scale || s.x != 0 || s.y != 0 || s.z != 0;
    bool has_rotation = q.x != 0 || q.y != 0 || q.z != 0;
    const json members[] = {
        named("matrix", ABSENT), named("translation", draft_group(d, JSON_ARRAY, 3, at)),
        named("rotation",
              has_rotation ? draft_floats(d, 4, (float[]){q.x, q.y, q.z, q.w}) : ABSENT),
        named("scale", has_scale ? draft_floats(d, 3, (float[]){s.x, s.y, s.z}) : ABSENT)};
    for (size_t i = 0; i < COUNT_OF(members); i++) node = draft_with(d, node, members[i]);
    return node;
}

/* Null on failure. */
static const bool *find_moved_nodes(gltf *file) {
    bool *moved = gltf_take(file, gltf_count(file, GLTF_NODES), sizeof *moved);
    for (size_t a = 0; moved && a < gltf_count(file, GLTF_ANIMATIONS); a++) {
        element clip = gltf_at(file, GLTF_ANIMATIONS, a);
        for (size_t c = 0; c < gltf_array(clip, "channels")->count; c++) {
            element target = gltf_object(gltf_item(clip, "channels", "channel", c), "target");
            element node = gltf_reference(target, "node", GLTF_NODES);
            if (node.value && strcmp(gltf_string(target, "path", ""), "weights") != 0)
                moved[node.index] = true;
        }
    }
    return moved;
}

/* glTF has no shear, and no matrix on a node that moves. As in a load, a node with shear becomes
 * two. Returns the number of the upper one. */
static json conform_node(packer *p, element node, bool is_moved) {
    draft *d = &p->out;
    json own = number(node.index);
    if (!gltf_has(node, "matrix")) return own;
    dio_model_node parent = {0}, place = {0};
    bool is_split = !is_moved && gltf_has_shear(node);
    gltf_place_node(node, &place);
    if (is_split) gltf_place_sheared_node(node, &parent, &place);
    *pack_item(p, GLTF_NODES, node.index) = placed(d, *node.value, &place);
    return is_split
               ? draft_add(d, GLTF_NODES,
                           placed(d,
                                  OBJECT(d, named("children", draft_group(d, JSON_ARRAY, 1, &own))),
                                  &parent))
               : own;
}

/* Each node is among the roots until it is found to be a child. */
static void conform_hierarchy(packer *p) {
    gltf *file = p->file;
    draft *d = &p->out;
    size_t count = gltf_count(file, GLTF_NODES);
    json *roots, scene = draft_list(d, count, &roots);
    const bool *moved = find_moved_nodes(file);
    for (size_t i = 0; i < count && gltf_ok(file); i++)
        roots[i] = conform_node(p, gltf_at(file, GLTF_NODES, i), moved[i]);
    for (size_t i = 0; i < count && gltf_ok(file); i++) {
        element node = gltf_at(file, GLTF_NODES, i);
        const json *before = gltf_array(node, "children");
        json *children, list = draft_list(d, before->count, &children);
        for (size_t k = 0; children && k < before->count; k++) {
            size_t child = gltf_resolve(node, "a child", &before->items[k], GLTF_NODES).index;
            children[k] = roots[child];
            roots[child] = ABSENT;
        }
        *pack_item(p, GLTF_NODES, i) =
            draft_with(d, *pack_item(p, GLTF_NODES, i), named("children", list));
    }
    draft_add(d, GLTF_SCENES, OBJECT(d, named("nodes", scene)));
}

bool pack_conform(packer *p) {
    for (size_t i = 0; i < gltf_count(p->file, GLTF_MATERIALS); i++) conform_material(p, i);
    for (size_t i = 0; i < gltf_count(p->file, GLTF_CAMERAS); i++) conform_camera(p, i);
    for (size_t i = 0; i < gltf_count(p->file, GLTF_LIGHTS); i++) conform_light(p, i);
    conform_hierarchy(p);
    for (gltf_table t = 0; t < GLTF_TABLE_COUNT; t++)
        for (size_t i = 0; i < p->out.tables[t].items.count; i++)
            *pack_item(p, t, i) = tidy(p, *pack_item(p, t, i), false);
    return gltf_ok(p->file);
}
