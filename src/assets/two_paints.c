#include "assets/two_paints.h"

#include "assets/backed_faces.h"
#include "assets/gltf/geometry.h"

#include <diorama/memory.h>

/* Where one of the lists comes from. */
typedef struct origin {
    size_t mesh, primitive, material;
} origin;

typedef struct splitter {
    draft *draft;
    uint64_t *spaces; /* for each mesh, a hash of all the places where it is drawn */
    ARRAY(triangle_list) lists;
    ARRAY(origin) origins; /* in the order of the meshes and their primitives */
    bool has_paints;       /* two triangles may differ in their looks */
    json *one_sided;       /* for each material, the number of its copy once there is one */
} splitter;

static size_t count_of(const draft *d, gltf_table table) {
    return d->tables[table].items.count;
}

static json *item_of(const draft *d, gltf_table table, size_t index) {
    return &d->tables[table].items.items[index];
}

/* Nothing in a draft has been checked yet. */
static bool refers_to(const draft *d, const json *number, gltf_table table, size_t *out) {
    if (!number || number->type != JSON_NUMBER ||
        !(number->number >= 0 && number->number < (double)count_of(d, table)))
        return false;
    *out = (size_t)number->number;
    return true;
}

static json array_in(const json *object, const char *key) {
    const json *array = json_member(object, key);
    return array && array->type == JSON_ARRAY ? *array : ABSENT;
}

/* A node that does not move its children is in its parent's space. */
static uint64_t space_of(const json *node, uint64_t parent) {
    static const struct {
        const char *key;
        double identity[16];
    } parts[] = {{"matrix", {1, [5] = 1, [10] = 1, [15] = 1}},
                 {"translation"},
                 {"rotation", {[3] = 1}},
                 {"scale", {1, 1, 1}}};
    uint64_t space = parent;
    for (size_t p = 0; p < COUNT_OF(parts); p++) {
        json values = array_in(node, parts[p].key);
        for (size_t i = 0; i < MIN(values.count, 16); i++) {
            uint64_t bits;
            memcpy(&bits, &values.items[i].number, sizeof bits);
            if (values.items[i].number != parts[p].identity[i])
                space = hash_more(hash_more(space, 16 * p + i), bits);
        }
    }
    const json *visibility = json_member(json_member(node, "extensions"), "KHR_node_visibility");
    const json *visible = json_member(visibility, "visible");
    return visible && !visible->boolean ? hash_more(space, UINT64_MAX) : space;
}

typedef struct node_place {
    uint64_t parents_space;
    bool is_child, is_queued;
} node_place;

static void walk_nodes(splitter *s, node_place *places, size_t *queue) {
    const draft *d = s->draft;
    size_t queued = 0, child, mesh;
    for (size_t n = 0; n < count_of(d, GLTF_NODES); n++) {
        json children = array_in(item_of(d, GLTF_NODES, n), "children");
        for (size_t c = 0; c < children.count; c++)
            if (refers_to(d, &children.items[c], GLTF_NODES, &child)) places[child].is_child = true;
    }
    for (size_t n = 0; n < count_of(d, GLTF_NODES); n++)
        if (!places[n].is_child) queue[queued++] = n;
    for (size_t done = 0; done < queued; done++) {
        const json *node = item_of(d, GLTF_NODES, queue[done]);
        uint64_t space = space_of(node, places[queue[done]].parents_space);
        if (refers_to(d, json_member(node, "mesh"), GLTF_MESHES, &mesh))
            s->spaces[mesh] += hash_more(space, 0);
        json children = array_in(node, "children");
        for (size_t c = 0; c < children.count; c++) {
            if (!refers_to(d, &children.items[c], GLTF_NODES, &child) || places[child].is_queued)
                continue;
            places[child] = (node_place){space, true, true};
            queue[queued++] = child;
        }
    }
}

static const accessor *accessor_in(const draft *d, const json *object, const char *key,
                                   component_type type, size_t width) {
    size_t index;
    if (!refers_to(d, json_member(object, key), GLTF_ACCESSORS, &index)) return NULL;
    const accessor *found = d->tables[GLTF_ACCESSORS].parts.items[index];
    return found && found->data && found->type == type && found->width == width ? found : NULL;
}

static bool has_sound_indices(const triangle_list *list) {
    for (size_t i = 0; list->indices && i < 3 * list->triangle_count; i++)
        if (list->indices[i] >= list->vertex_count) return false;
    return true;
}

static bool read_list(const draft *d, const json *primitive, triangle_list *out) {
    const json *mode = json_member(primitive, "mode");
    const accessor *positions =
        accessor_in(d, json_member(primitive, "attributes"), "POSITION", COMPONENT_FLOAT, 3);
    const accessor *indices = accessor_in(d, primitive, "indices", COMPONENT_UINT32, 1);
    if ((mode && mode->number != MODE_TRIANGLES) || !positions ||
        (!indices && json_member(primitive, "indices")))
        return false;
    *out = (triangle_list){positions->data, positions->stride, positions->count,
                           indices ? (const void *)indices->data : NULL,
                           (indices ? indices : positions)->count / 3};
    return out->triangle_count > 0 && out->triangle_count <= DIO_MAX_MESH_INDICES / 3;
}

static bool blends(const draft *d, size_t material) {
    const json *mode = json_member(item_of(d, GLTF_MATERIALS, material), "alphaMode");
    return mode && mode->type == JSON_STRING && strcmp(mode->string, "OPAQUE") != 0;
}

static void gather(splitter *s, origin from, const json *primitive) {
    draft *d = s->draft;
    triangle_list list;
    if (!refers_to(d, json_member(primitive, "material"), GLTF_MATERIALS, &from.material) ||
        !read_list(d, primitive, &list) || !has_sound_indices(&list))
        return;
    list.space = s->spaces[from.mesh];
    list.backed = gltf_take(d->file, list.triangle_count, sizeof *list.backed);
    if (!ARRAY_PUSH(&s->lists, list) || !ARRAY_PUSH(&s->origins, from)) {
        gltf_fail_for_memory(d->file);
        return;
    }
    s->has_paints |= from.material != s->origins.items[0].material || blends(d, from.material) ||
                     count_of(d, GLTF_TEXTURES) > 0 ||
                     json_member(json_member(primitive, "attributes"), "COLOR_0");
}

static json one_sided_material(splitter *s, size_t material) {
    draft *d = s->draft;
    if (is_absent(s->one_sided[material]))
        s->one_sided[material] = draft_add(d, GLTF_MATERIALS,
                                           draft_with(d, *item_of(d, GLTF_MATERIALS, material),
                                                      named("doubleSided", flag(false))));
    return named("material", s->one_sided[material]);
}

/* The primitive with only those `count` of its triangles that are backed, or that are not. */
static json part_of(draft *d, json primitive, const triangle_list *list, bool backed,
                    size_t count) {
    uint32_t *indices = gltf_take(d->file, 3 * count, sizeof *indices), *out = indices;
    for (uint32_t i = 0; indices && i < 3 * list->triangle_count; i++)
        if (list->backed[i / 3] == backed) *out++ = list->indices ? list->indices[i] : i;
    return draft_with(d, primitive, named("indices", draft_index_accessor(d, indices, 3 * count)));
}

/* Changes the primitive, and returns the one that is split from it, if any. Where two opaque solids
 * touch, the faces between them cannot be seen, so each stays one piece. */
static json split(splitter *s, size_t list_number, json *primitive) {
    draft *d = s->draft;
    const triangle_list *list = &s->lists.items[list_number];
    size_t backed = 0, material = s->origins.items[list_number].material;
    for (size_t i = 0; i < list->triangle_count; i++) backed += list->backed[i];
    if (backed == 0) return ABSENT;
    if (backed == list->triangle_count) {
        *primitive = draft_with(d, *primitive, one_sided_material(s, material));
        return ABSENT;
    }
    if (!blends(d, material) && is_touching_solid(list)) return ABSENT;
    json sheets = part_of(d, *primitive, list, true, backed);
    *primitive = part_of(d, *primitive, list, false, list->triangle_count - backed);
    return draft_with(d, sheets, one_sided_material(s, material));
}

/* Returns the number of the first list of the next mesh. */
static size_t split_mesh(splitter *s, size_t first_list) {
    draft *d = s->draft;
    size_t number = s->origins.items[first_list].mesh, list = first_list;
    json *mesh = item_of(d, GLTF_MESHES, number), old = array_in(mesh, "primitives");
    json *primitives, all = draft_list(d, 2 * (size_t)old.count, &primitives);
    if (!primitives) return s->lists.count;
    memcpy(primitives, old.items, old.count * sizeof *primitives);
    all.count = old.count;
    for (; list < s->lists.count && s->origins.items[list].mesh == number; list++) {
        json added = split(s, list, &primitives[s->origins.items[list].primitive]);
        if (!is_absent(added)) primitives[all.count++] = added;
    }
    *mesh = draft_with(d, *mesh, named("primitives", all));
    return list;
}

void draft_split_two_paints(draft *d) {
    gltf *file = d->file;
    splitter s = {d, gltf_take(file, count_of(d, GLTF_MESHES), sizeof *s.spaces),
                  .one_sided = gltf_take(file, count_of(d, GLTF_MATERIALS), sizeof *s.one_sided)};
    node_place *places = gltf_take(file, count_of(d, GLTF_NODES), sizeof *places);
    size_t *queue = gltf_take(file, count_of(d, GLTF_NODES), sizeof *queue);
    if (!gltf_ok(file)) return;
    walk_nodes(&s, places, queue);
    for (size_t mesh = 0; mesh < count_of(d, GLTF_MESHES); mesh++) {
        json primitives = array_in(item_of(d, GLTF_MESHES, mesh), "primitives");
        for (size_t i = 0; i < primitives.count; i++)
            gather(&s, (origin){mesh, i}, &primitives.items[i]);
    }
    if (s.has_paints && gltf_ok(file) && !find_backed_faces(s.lists.items, s.lists.count))
        gltf_fail_for_memory(file);
    for (size_t list = 0; s.has_paints && list < s.lists.count && gltf_ok(file);)
        list = split_mesh(&s, list);
    dio_free(s.lists.items);
    dio_free(s.origins.items);
}
