#include "importer/fbx/assimp.h"

#include "assets/scan/bare_mesh.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <limits.h>

_Static_assert(sizeof(ai_real) == sizeof(float), "Assimp's arrays are read as floats");

/* Assimp's triangulation trusts its input. */
static void check_faces(const struct aiMesh *mesh) {
    if (!mesh->mVertices && mesh->mNumVertices > 0) REFUSE("a mesh has no positions");
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        const struct aiFace *face = &mesh->mFaces[f];
        if (face->mNumIndices == 0) REFUSE("is truncated or damaged: face %u has no vertices", f);
        for (unsigned i = 0; i < face->mNumIndices; i++)
            if (face->mIndices[i] >= mesh->mNumVertices)
                REFUSE("face %u uses vertex %u, but there are %u vertices", f, face->mIndices[i],
                       mesh->mNumVertices);
    }
}

static const struct aiScene *unless_failed(const struct aiScene *scene) {
    if (scene && scene->mRootNode) return scene;
    if (strstr(aiGetErrorString(), "bad_alloc")) import_fail_for_memory();
    REFUSE("cannot be parsed: %s", aiGetErrorString());
}

const struct aiScene *assimp_read(byte_span content) {
    static const char *const unwanted[] = {
        AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS,
        AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
        AI_CONFIG_IMPORT_FBX_READ_TEXTURES};
    if (content.size > UINT_MAX) import_fail(DIO_ERROR_LIMIT, "is larger than 4 GiB");
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    for (size_t i = 0; i < COUNT_OF(unwanted); i++)
        aiSetImportPropertyInteger(settings, unwanted[i], false);
    const struct aiScene *scene = unless_failed(aiImportFileFromMemoryWithProperties(
        (const char *)content.data, (unsigned)content.size, 0, "fbx", settings));
    for (size_t i = 0; i < scene->mNumMeshes; i++) check_faces(scene->mMeshes[i]);
    return unless_failed(aiApplyPostProcessing(scene, aiProcess_Triangulate));
}

/* Parts mostly list the same bones in the same order, so the search starts at the bone's own. */
static uint32_t joint_of(geometry *g, const struct aiBone *bone, size_t position) {
    for (size_t i = 0; i < g->joints.count; i++) {
        size_t at = (position + i) % g->joints.count;
        if (same_text(g->joints.items[at].name, bone->mName.data)) return (uint32_t)at;
    }
    float floats[16];
    double rows[16];
    memcpy(floats, &bone->mOffsetMatrix, sizeof floats);
    for (size_t i = 0; i < 16; i++) rows[i] = floats[i];
    PUSH(&g->joints, ((joint){bone->mName.data, matrix_from_rows(rows)}));
    return (uint32_t)g->joints.count - 1;
}

static void add_influences(geometry *g, const struct aiMesh *mesh, part *p) {
    for (size_t b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        uint32_t joint_number = joint_of(g, bone, b);
        for (size_t i = 0; i < bone->mNumWeights; i++) {
            struct aiVertexWeight entry = bone->mWeights[i];
            if (entry.mVertexId < p->vertex_count)
                PUSH(&p->influences, ((influence){entry.mVertexId, joint_number, entry.mWeight}));
        }
    }
}

void assimp_add_part(geometry *g, const struct aiMesh *mesh) {
    part p = {mesh->mNumVertices, (dio_vec3 *)mesh->mVertices, (dio_vec3 *)mesh->mNormals,
              (dio_rgba *)mesh->mColors[0]};
    for (size_t set = 0; set < MIN(MAX_PART_UV_SETS, AI_MAX_NUMBER_OF_TEXTURECOORDS); set++) {
        const struct aiVector3D *uvs = mesh->mTextureCoords[set];
        if (uvs) p.uvs[set] = NEW(dio_vec2, p.vertex_count);
        for (size_t v = 0; uvs && v < p.vertex_count; v++)
            p.uvs[set][v] = bare_mesh_uv(uvs[v].x, uvs[v].y);
    }
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        for (size_t i = 0; face->mNumIndices <= 3 && i < face->mNumIndices; i++)
            PUSH(&p.indices[face->mNumIndices - 1], face->mIndices[i]);
    add_influences(g, mesh, &p);
    PUSH(&g->parts, p);
}
