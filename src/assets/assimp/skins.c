/* Assimp lists the vertices of each bone, where glTF lists the joints of each vertex. Vertices that
 * no bone moves are given to one more joint: the node that holds the mesh. */
#include "assets/assimp/translation.h"
#include "assets/gltf/geometry.h"

typedef struct influence_counts {
    size_t fewest, most;
} influence_counts;

static bool is_influence(const struct aiMesh *mesh, struct aiVertexWeight entry) {
    return entry.mVertexId < mesh->mNumVertices && entry.mWeight > 0;
}

static influence_counts count_influences(translation *t, const struct aiMesh *mesh) {
    uint32_t *counts = gltf_take(t->file, mesh->mNumVertices, sizeof *counts);
    if (!counts) return (influence_counts){0};
    for (size_t b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        for (size_t i = 0; i < bone->mNumWeights; i++)
            if (is_influence(mesh, bone->mWeights[i])) counts[bone->mWeights[i].mVertexId]++;
    }
    influence_counts range = {SIZE_MAX, 0};
    for (size_t v = 0; v < mesh->mNumVertices; v++)
        range = (influence_counts){MIN(range.fewest, counts[v]), MAX(range.most, counts[v])};
    return range;
}

static void replace_lightest(uint32_t *joints, float *weights, size_t width, size_t joint,
                             float weight) {
    size_t lightest = 0;
    for (size_t i = 1; i < width; i++)
        if (weights[i] < weights[lightest]) lightest = i;
    if (weight <= weights[lightest]) return;
    joints[lightest] = (uint32_t)joint;
    weights[lightest] = weight;
}

static void fill_influences(const struct aiMesh *mesh, size_t width, uint32_t *joints,
                            float *weights) {
    for (size_t b = 0; b < mesh->mNumBones; b++) {
        for (size_t i = 0; i < mesh->mBones[b]->mNumWeights; i++) {
            struct aiVertexWeight entry = mesh->mBones[b]->mWeights[i];
            size_t at = entry.mVertexId * width;
            if (is_influence(mesh, entry))
                replace_lightest(joints + at, weights + at, width, b, entry.mWeight);
        }
    }
    for (size_t at = 0; at < mesh->mNumVertices * width; at += width)
        if (weights[at] == 0)
            replace_lightest(joints + at, weights + at, width, mesh->mNumBones, 1);
}

size_t translate_influences(translation *t, const struct aiMesh *mesh, json *out) {
    static const char *const keys[MAX_INFLUENCE_SETS][2] = {{"JOINTS_0", "WEIGHTS_0"},
                                                            {"JOINTS_1", "WEIGHTS_1"},
                                                            {"JOINTS_2", "WEIGHTS_2"},
                                                            {"JOINTS_3", "WEIGHTS_3"}};
    size_t most = mesh->mNumBones > 0 ? count_influences(t, mesh).most : 0;
    if (most == 0) return 0;
    size_t sets = MIN(DIVIDE_UP(most, SET_WIDTH), MAX_INFLUENCE_SETS), width = sets * SET_WIDTH;
    uint32_t *joints = gltf_take(t->file, mesh->mNumVertices, width * sizeof *joints);
    float *weights = gltf_take(t->file, mesh->mNumVertices, width * sizeof *weights);
    if (!joints || !weights) return 0;
    fill_influences(mesh, width, joints, weights);
    for (size_t set = 0; set < sets; set++) {
        accessor values = {mesh->mNumVertices, SET_WIDTH, COMPONENT_UINT32,
                           .data = (void *)(joints + set * SET_WIDTH), .stride = width * 4};
        *out++ = named(keys[set][0], draft_accessor(t->draft, values));
        values.type = COMPONENT_FLOAT;
        values.data = (void *)(weights + set * SET_WIDTH);
        *out++ = named(keys[set][1], draft_accessor(t->draft, values));
    }
    return 2 * sets;
}

static json joint_of(translation *t, const struct aiBone *bone) {
    const found_node *node = find_node(t, bone->mName.data);
    if (node) return number((double)node->index);
    gltf_fail(gltf_root(t->file), DIO_ERROR_FORMAT, "bone \"%s\" is not among the nodes",
              bone->mName.data);
    return ABSENT;
}

json translate_skin(translation *t, const struct aiMesh *mesh, size_t holder) {
    static const struct aiMatrix4x4 unmoved = {.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1};
    if (mesh->mNumBones == 0) return ABSENT;
    size_t count = mesh->mNumBones + (count_influences(t, mesh).fewest == 0);
    json *joints, list = draft_list(t->draft, count, &joints);
    float(*binds)[16] = gltf_take(t->file, count, sizeof *binds);
    for (size_t i = 0; i < count && gltf_ok(t->file); i++) {
        const struct aiBone *bone = i < mesh->mNumBones ? mesh->mBones[i] : NULL;
        joints[i] = bone ? joint_of(t, bone) : number((double)holder);
        write_columns(bone ? &bone->mOffsetMatrix : &unmoved, binds[i]);
    }
    return draft_add(
        t->draft, GLTF_SKINS,
        OBJECT(t->draft, named("joints", list),
               named("inverseBindMatrices", draft_float_accessor(t->draft, binds, count, 16))));
}
