#include "assets/gltf/skin.h"

enum { MATRIX_WIDTH = 16 };

static void read_skin(element item, void *part) {
    gltf_skin *skin = part;
    *skin = (gltf_skin){
        .source = item,
        .joints = gltf_array(item, "joints"),
        .inverse_binds = gltf_accessor(item, "inverseBindMatrices", MATRIX_WIDTH, MATRIX_WIDTH),
        .place = ++item.file->skin_count,
    };
    if (skin->joints->count == 0) gltf_fail(item, DIO_ERROR_FORMAT, "has no joints");
    if (skin->inverse_binds && skin->inverse_binds->count < skin->joints->count)
        gltf_fail(item, DIO_ERROR_FORMAT, "has %u joints, but %zu inverse bind matrices",
                  skin->joints->count, skin->inverse_binds->count);
    gltf_charge(item, skin->joints->count * (sizeof(dio_affine) + MATRIX_WIDTH * sizeof(float)));
}

const gltf_skin *gltf_skin_of(element node) {
    return gltf_once(gltf_reference(node, "skin", GLTF_SKINS), sizeof(gltf_skin), read_skin);
}

static const dio_affine *read_inverse_binds(const gltf_skin *skin) {
    size_t count = skin->joints->count;
    const float *m =
        gltf_finite_floats(skin->source, "inverseBindMatrices", skin->inverse_binds, count);
    dio_affine *binds = gltf_take(skin->source.file, count, sizeof *binds);
    for (size_t i = 0; m && binds && i < count; i++, m += MATRIX_WIDTH)
        binds[i] = (dio_affine){{m[12], m[13], m[14]},
                                {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}};
    return binds;
}

static dio_skin describe_skin(const gltf_skin *skin, const gltf_layout *layout) {
    uint32_t *joints = gltf_take(skin->source.file, skin->joints->count, sizeof *joints);
    for (size_t i = 0; joints && i < skin->joints->count; i++) {
        element joint = gltf_resolve(skin->source, "a joint", &skin->joints->items[i], GLTF_NODES);
        joints[i] = gltf_find_node(layout, joint)->place - 1;
    }
    return (dio_skin){skin->joints->count, joints,
                      skin->inverse_binds ? read_inverse_binds(skin) : NULL};
}

void gltf_describe_skins(gltf *file, const gltf_layout *layout, dio_model_desc *out) {
    dio_skin *skins = gltf_take(file, file->skin_count, sizeof *skins);
    for (size_t i = 0; i < gltf_count(file, GLTF_SKINS) && gltf_ok(file); i++) {
        const gltf_skin *skin = file->tables[GLTF_SKINS].parts[i];
        if (skin) skins[skin->place - 1] = describe_skin(skin, layout);
    }
    out->skin_count = file->skin_count;
    out->skins = skins;
}
