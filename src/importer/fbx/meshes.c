/* Gives a model the mesh that Assimp has read. Assimp paints every instance of a mesh as it does
 * the first, so the materials are bound here. */
#include "importer/fbx/corners.h"
#include "importer/skins.h"

#include <diorama/memory.h>

/* What a Geometry object's `made` points at. */
typedef struct fbx_mesh {
    geometry g;
    double *slots; /* of each part: which of a model's materials it takes */
} fbx_mesh;

/* Assimp makes the parts in the order in which their slots first appear. */
static double *slots_of(const fbx_object *object, size_t part_count) {
    fbx_numbers all = fbx_array(fbx_child(object->record, "LayerElementMaterial"), "Materials");
    double *slots = NEW(double, part_count);
    for (size_t i = 0, found = 0; i < all.count && found < part_count; i++) {
        size_t known = found;
        while (known > 0 && slots[known - 1] != all.items[i]) known--;
        if (known == 0) slots[found++] = all.items[i];
    }
    dio_free(all.items);
    return slots;
}

static fbx_mesh *read_mesh(fbx_document *doc, const fbx_model *model, const fbx_object *object) {
    fbx_mesh *mesh = NEW(fbx_mesh, 1);
    mesh->g.name = object->name[0] ? object->name : model->object->name;
    for (size_t i = 0; i < model->imported->mNumMeshes; i++)
        assimp_add_part(&mesh->g, doc->imported->mMeshes[model->imported->mMeshes[i]]);
    mesh->slots = slots_of(object, mesh->g.parts.count);
    if (fbx_is(object, "Geometry", "Mesh"))
        fbx_complete_geometry(doc->im, object, &mesh->g, mesh->slots);
    geometry_finish(doc->im, &mesh->g);
    return mesh;
}

static size_t uv_set_named(const fbx_object *object, const char *name, size_t fallback) {
    if (!name) return fallback;
    size_t set = 0;
    for (const fbx_record *r = fbx_child(object->record, "LayerElementUV"); r;
         r = fbx_next(r), set++)
        if (same_text(fbx_text(fbx_child(r, "Name"), 0), name)) return set;
    return 0;
}

static const paint *paints_of(fbx_document *doc, const fbx_model *model, const fbx_object *object) {
    const fbx_mesh *mesh = object->made;
    ARRAY(fbx_object *) materials = {0};
    FOR_EACH_LINK (link, model->object->parts)
        if (fbx_is(link->object, "Material", NULL)) PUSH(&materials, link->object);
    paint *paints = NEW(paint, mesh->g.parts.count);
    for (size_t p = 0; p < mesh->g.parts.count; p++) {
        bool is_bound = mesh->slots[p] >= 0 && mesh->slots[p] < (double)materials.count;
        const material *m =
            is_bound ? fbx_material(doc, materials.items[(size_t)mesh->slots[p]]) : NULL;
        paints[p].material = m;
        for (size_t set = 0; set < MAX_UV_SETS; set++)
            paints[p].uv_sets[set] = uv_set_named(object, m ? m->uv_names[set] : NULL, set);
    }
    dio_free((void *)materials.items);
    return paints;
}

/* Two characters in a file often have joints of the same names, so only the skin's are searched. */
static const node *find_joint(const void *geometry_object, const char *name) {
    const fbx_object *object = geometry_object;
    FOR_EACH_LINK (skin, object->parts) {
        FOR_EACH_LINK (cluster, skin->object->parts) {
            const fbx_object *bone = fbx_part(cluster->object, "Model", NULL, NULL);
            if (bone && bone->made && same_text(bone->name, name))
                return ((const fbx_model *)bone->made)->node;
        }
    }
    REFUSE("bone \"%s\" is not among the nodes", name);
}

/* Assimp passes over a mesh that it cannot read without a word. */
static void account_for_unread(fbx_document *doc, const fbx_object *object, const char *name) {
    if (!fbx_is(object, "Geometry", "Mesh") && !fbx_is(object, "Geometry", "Line"))
        import_leave_out(doc->im, "NURBS and patches");
    else if (fbx_value_at(fbx_child(object->record, "PolygonVertexIndex"), 0)->count > 0)
        REFUSE("the mesh of \"%s\" is damaged: an index is out of range, or an array is missing",
               name);
}

void fbx_add_mesh(fbx_document *doc, fbx_model *model, node *owner, matrix offset) {
    fbx_object *object = fbx_part(model->object, "Geometry", NULL, NULL);
    if (!object) return;
    if (model->imported->mNumMeshes == 0) {
        account_for_unread(doc, object, model->object->name);
        return;
    }
    if (!object->made) object->made = read_mesh(doc, model, object);
    geometry *g = &((fbx_mesh *)object->made)->g;
    model->mesh_holder = geometry_attach(doc->im, owner, offset, g, paints_of(doc, model, object));
    skins_bind(doc->im, model->mesh_holder, offset, IDENTITY, find_joint, object);
}
