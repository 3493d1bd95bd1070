/* New accessors: for the normals and tangents that a load derives, for what Draco holds, and for
 * all of a draft's data. */
#include "assets/gltf/draco.h"
#include "assets/gltf/extensions.h"
#include "assets/gltf/mesh.h"
#include "assets/pack/packer.h"
#include "base/hash.h"
#include "base/hash_table.h"
#include "base/vector.h"

enum { ARRAY_BUFFER = 34962, ELEMENT_ARRAY_BUFFER = 34963 };

typedef enum role { ROLE_PLAIN, ROLE_TIMES, ROLE_INDICES, ROLE_ATTRIBUTE, ROLE_POSITIONS } role;

typedef struct rewriter {
    packer *packer;
    hash_table written; /* the numbers of accessors, by where their data and their selection lie */
} rewriter;

static json with_bounds(packer *p, json item, accessor values) {
    arena scratch = {0};
    values.normalized = false;
    const float *floats =
        accessor_floats(&values, (selection){values.count}, values.width, &scratch);
    if (!floats) return gltf_fail_for_memory(p->file), ABSENT;
    float least[16], most[16];
    for (size_t i = 0; i < values.count; i++, floats += values.width) {
        for (size_t c = 0; c < values.width; c++) {
            least[c] = i == 0 ? floats[c] : MIN(least[c], floats[c]);
            most[c] = i == 0 ? floats[c] : MAX(most[c], floats[c]);
        }
    }
    arena_free(&scratch);
    item = draft_with(&p->out, item, named("min", draft_floats(&p->out, values.width, least)));
    return draft_with(&p->out, item, named("max", draft_floats(&p->out, values.width, most)));
}

/* The chosen entries side by side. Its data is null on failure. */
static accessor gather(packer *p, const accessor *from, selection chosen, size_t stride) {
    accessor made = {chosen.count, from->width, from->type, from->normalized, from->data, stride};
    size_t size = accessor_entry_size(from);
    if (!chosen.entries && from->data && !from->sparse.count && from->stride == size &&
        stride == size)
        return made;
    uint8_t *data = gltf_charge_each(gltf_root(p->file), chosen.count, stride)
                        ? gltf_take(p->file, chosen.count, stride)
                        : NULL;
    for (size_t i = 0; data && i < chosen.count; i++)
        memcpy(data + i * stride, accessor_entry(from, selected_entry(chosen, i)), size);
    made.data = data;
    return made;
}

static json add_accessor(packer *p, const accessor *from, selection chosen, role kind) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    draft *d = &p->out;
    size_t size = accessor_entry_size(from),
           stride = kind >= ROLE_ATTRIBUTE ? ROUND_UP(size, 4) : size;
    accessor values = gather(p, from, chosen, stride);
    if (!values.data) return ABSENT;
    json target = kind < ROLE_INDICES
                      ? ABSENT
                      : number(kind == ROLE_INDICES ? ELEMENT_ARRAY_BUFFER : ARRAY_BUFFER);
    json view = OBJECT(d, named("target", target),
                       named("byteStride", stride > size ? number((double)stride) : ABSENT));
    json item = OBJECT(
        d,
        named("bufferView",
              pack_add_view(p, view, (byte_span){values.data, values.count * stride})),
        named("componentType", number(values.type)), named("count", number((double)values.count)),
        named("type", string(types[values.width])),
        named("normalized", values.normalized ? flag(true) : ABSENT));
    bool is_bounded = (kind == ROLE_TIMES || kind == ROLE_POSITIONS) && values.count > 0;
    return draft_add(d, GLTF_ACCESSORS, is_bounded ? with_bounds(p, item, values) : item);
}

/* Where the number of such an accessor is kept. It is absent at first, and null on failure. */
static json *place_of(rewriter *w, const void *data, selection chosen, role kind) {
    const uint64_t facts[] = {(uintptr_t)data, (uintptr_t)chosen.entries, chosen.count, kind};
    uint64_t key = hash_content(facts, sizeof facts);
    json *place = (json *)hash_table_find(&w->written, key);
    if (place) return place;
    place = gltf_take(w->packer->file, 1, sizeof *place);
    if (place && hash_table_set(&w->written, key, place)) return place;
    return gltf_fail_for_memory(w->packer->file), NULL;
}

static json write_once(rewriter *w, const void *identity, const accessor *from, selection chosen,
                       role kind) {
    json *place = place_of(w, identity, chosen, kind);
    if (place && is_absent(*place)) *place = add_accessor(w->packer, from, chosen, kind);
    return value_or_absent(place);
}

static json write_chosen(rewriter *w, element owner, const char *key, const void *identity,
                         const accessor *from, selection chosen, role kind) {
    for (size_t i = 0; i < chosen.count; i++) {
        if (selected_entry(chosen, i) < from->count) continue;
        gltf_fail(owner, DIO_ERROR_FORMAT, "%s has fewer entries than POSITION", key);
        return named(key, ABSENT);
    }
    return named(key, write_once(w, identity, from, chosen, kind));
}

/* What a member that names an accessor becomes. With no `chosen`, all entries stay. */
static json transfer(rewriter *w, element owner, const json *member, const selection *chosen,
                     role kind) {
    if (is_absent(*member) || (!chosen && w->packer->is_gltf)) return *member;
    const accessor *from =
        gltf_check_accessor(gltf_resolve(owner, member->key, member, GLTF_ACCESSORS));
    return from ? write_chosen(w, owner, member->key, from, from,
                               chosen ? *chosen : (selection){from->count}, kind)
                : named(member->key, ABSENT);
}

static role role_of(const char *name) {
    return strcmp(name, "POSITION") == 0 ? ROLE_POSITIONS : ROLE_ATTRIBUTE;
}

static json transfer_member(rewriter *w, element owner, json object, const char *key, role kind) {
    const json *member = json_member(&object, key);
    return member ? draft_with(&w->packer->out, object, transfer(w, owner, member, NULL, kind))
                  : object;
}

/* Of a primitive or of a morph target. */
static json transfer_attributes(rewriter *w, element owner, json object, const selection *chosen) {
    if (object.type != JSON_OBJECT) return object;
    json *members = draft_copy(&w->packer->out, object.items, object.count, sizeof *members);
    if (!members) return ABSENT;
    for (json *member = members; member < members + object.count; member++)
        *member = transfer(w, owner, member, chosen, role_of(member->key));
    object.items = members;
    return object;
}

/* A copy of the object's array, whose items may be changed. */
static json *open_array(packer *p, json *object, const char *key, size_t *count) {
    json array = value_or_absent(json_member(object, key));
    *count = 0;
    json *items = array.type == JSON_ARRAY
                      ? draft_copy(&p->out, array.items, array.count, sizeof *items)
                      : NULL;
    if (!items) return NULL;
    array.items = items;
    *count = array.count;
    *object = draft_with(&p->out, *object, array);
    return items;
}

static json write_array(rewriter *w, const void *values, size_t count, size_t width, role kind) {
    accessor from = {count, width, kind == ROLE_INDICES ? COMPONENT_UINT32 : COMPONENT_FLOAT,
                     .data = values, .stride = 4 * width};
    return values ? write_once(w, values, &from, (selection){count}, kind) : ABSENT;
}

/* glTF wants them to be of unit length. */
static json write_normals(rewriter *w, const dio_mesh_desc *mesh) {
    json *place = place_of(w, mesh->normals, (selection){0}, ROLE_ATTRIBUTE);
    if (!place || !is_absent(*place)) return value_or_absent(place);
    dio_vec3 *normals = gltf_take(w->packer->file, mesh->vertex_count, sizeof *normals);
    for (size_t i = 0; normals && i < mesh->vertex_count; i++)
        normals[i] = narrow(unit(widen(mesh->normals[i])));
    return *place = write_array(w, normals, mesh->vertex_count, 3, ROLE_ATTRIBUTE);
}

static void add_member(packer *p, json *object, const char *key, json value) {
    *object = draft_with(&p->out, *object, named(key, value));
}

/* The scene has made them add up to one. */
static void add_weights(rewriter *w, const dio_mesh_desc *mesh, json *attributes) {
    static const char *const keys[MAX_INFLUENCE_SETS] = {"WEIGHTS_0", "WEIGHTS_1", "WEIGHTS_2",
                                                         "WEIGHTS_3"};
    for (uint32_t set = 0; set < mesh->influences / SET_WIDTH; set++) {
        accessor from = {mesh->vertex_count, SET_WIDTH, COMPONENT_FLOAT,
                         .data = (const void *)(mesh->weights + SET_WIDTH * set),
                         .stride = mesh->influences * sizeof(float)};
        add_member(w->packer, attributes, keys[set],
                   write_once(w, from.data, &from, (selection){from.count}, ROLE_ATTRIBUTE));
    }
}

static void add_draco_attributes(rewriter *w, element item, const gltf_shape *shape,
                                 json *attributes) {
#if DIORAMA_DRACO
    const accessor *arrays = gltf_draco_attributes(item);
    const json *ids = gltf_object(gltf_extension(item, DRACO_EXTENSION), "attributes").value;
    for (size_t i = 0; arrays && i < ids->count; i++) {
        const char *key = ids->items[i].key;
        if (arrays[i].data && !json_member(attributes, key))
            add_member(w->packer, attributes, key,
                       write_chosen(w, item, key, &arrays[i], &arrays[i], shape->changes.chosen,
                                    role_of(key)));
    }
#else
    (void)w, (void)item, (void)shape, (void)attributes;
#endif
}

/* An extension that we do not know may count on the numbers of the vertices. */
static bool may_renumber(element primitive) {
    const json *extensions = gltf_object(primitive, "extensions").value;
    uint32_t known = (json_member(extensions, "KHR_materials_variants") != NULL) +
                     (json_member(extensions, DRACO_EXTENSION) != NULL);
    return !extensions || extensions->count == known;
}

static json with_new_indices(rewriter *w, json primitive, const dio_mesh_desc *mesh) {
    draft *d = &w->packer->out;
    primitive_mode mode = mesh->topology == DIO_TOPOLOGY_TRIANGLES ? MODE_TRIANGLES
                          : mesh->topology == DIO_TOPOLOGY_LINES   ? MODE_LINES
                                                                   : MODE_POINTS;
    json indices = write_array(w, mesh->indices, mesh->index_count, 1, ROLE_INDICES);
    return draft_with(d, draft_with(d, primitive, named("indices", indices)),
                      named("mode", number(mode)));
}

/* Those that come from the mesh or from Draco, rather than from the primitive's accessors. */
static json new_attributes(rewriter *w, element item, const gltf_shape *shape,
                           const dio_mesh_desc *mesh, bool has_draco) {
    packer *p = w->packer;
    json made = {.type = JSON_OBJECT};
    if (mesh->normals && (shape->changes.has_new_normals || !p->is_gltf))
        add_member(p, &made, "NORMAL", write_normals(w, mesh));
    if (shape->changes.has_new_tangents)
        add_member(p, &made, "TANGENT",
                   write_array(w, mesh->tangents, mesh->vertex_count, 4, ROLE_ATTRIBUTE));
    if (!p->is_gltf) add_weights(w, mesh, &made);
    if (has_draco) add_draco_attributes(w, item, shape, &made);
    return made;
}

static json rewrite_attributes(rewriter *w, element own, json made, const selection *chosen) {
    json all = value_or_absent(own.value);
    for (size_t i = 0; i < made.count; i++) add_member(w->packer, &all, made.items[i].key, ABSENT);
    all = transfer_attributes(w, own, all, chosen);
    for (size_t i = 0; i < made.count; i++)
        add_member(w->packer, &all, made.items[i].key, made.items[i]);
    return all;
}

static json rewrite_primitive(rewriter *w, element item, const gltf_shape *shape) {
    packer *p = w->packer;
    element own = gltf_object(item, "attributes");
    const accessor *positions = gltf_accessor(own, "POSITION", 3, 3);
    dio_mesh_desc mesh;
    json primitive = *item.value;
    if (!positions || !dio_mesh_get(p->scene, shape->id, &mesh)) return primitive;
    const geometry_changes *changes = &shape->changes;
    bool has_draco = DIORAMA_DRACO && gltf_extension(item, DRACO_EXTENSION).value;
    bool is_changed = has_draco || changes->has_new_normals || changes->has_new_tangents;
    if (p->is_gltf && (!is_changed || (changes->chosen.entries && !may_renumber(item))))
        return primitive;

    bool is_selected = changes->chosen.entries || changes->chosen.count != positions->count;
    const selection *chosen = is_selected ? &changes->chosen : NULL;
    add_member(
        p, &primitive, "attributes",
        rewrite_attributes(w, own, new_attributes(w, item, shape, &mesh, has_draco), chosen));
    size_t count;
    json *targets = open_array(p, &primitive, "targets", &count);
    for (size_t i = 0; i < count; i++)
        targets[i] = transfer_attributes(w, item, targets[i], chosen);
    if (has_draco) primitive = pack_with_extension(p, primitive, DRACO_EXTENSION, ABSENT);
    return is_selected || has_draco ? with_new_indices(w, primitive, &mesh)
                                    : transfer_member(w, item, primitive, "indices", ROLE_INDICES);
}

/* A draft loses the primitives that draw nothing. */
static void rewrite_mesh(rewriter *w, element item) {
    packer *p = w->packer;
    const gltf_mesh *mesh = gltf_mesh_from(item);
    size_t count;
    json *primitives = open_array(p, pack_item(p, GLTF_MESHES, item.index), "primitives", &count);
    if (!mesh || !primitives) return;
    if (!p->is_gltf) memset(primitives, 0, count * sizeof *primitives);
    for (const gltf_primitive *own = mesh->primitives; own < mesh->primitives + mesh->count; own++)
        primitives[own->index] = rewrite_primitive(
            w, gltf_item(item, "primitives", "primitive", own->index), own->shape);
    for (size_t i = 0; i < count; i++)
        p->keeps_draco |=
            json_member(json_member(&primitives[i], "extensions"), DRACO_EXTENSION) != NULL;
}

static void rewrite_motion(rewriter *w) {
    packer *p = w->packer;
    element root = gltf_root(p->file);
    for (size_t i = 0; i < gltf_count(p->file, GLTF_SKINS); i++) {
        json *skin = pack_item(p, GLTF_SKINS, i);
        *skin = transfer_member(w, root, *skin, "inverseBindMatrices", ROLE_PLAIN);
    }
    for (size_t i = 0, count; i < gltf_count(p->file, GLTF_ANIMATIONS); i++) {
        json *samplers = open_array(p, pack_item(p, GLTF_ANIMATIONS, i), "samplers", &count);
        for (size_t k = 0; k < count; k++) {
            samplers[k] = transfer_member(w, root, samplers[k], "input", ROLE_TIMES);
            samplers[k] = transfer_member(w, root, samplers[k], "output", ROLE_PLAIN);
        }
    }
}

bool pack_accessors(packer *p) {
    rewriter w = {p};
    for (size_t i = 0; i < gltf_count(p->file, GLTF_MESHES) && gltf_ok(p->file); i++)
        rewrite_mesh(&w, gltf_at(p->file, GLTF_MESHES, i));
    if (!p->is_gltf && gltf_ok(p->file)) rewrite_motion(&w);
    hash_table_clear(&w.written);
    return gltf_ok(p->file);
}
