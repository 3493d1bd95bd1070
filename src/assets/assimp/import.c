#include "assets/assimp/file_access.h"
#include "assets/assimp/translation.h"
#include "assets/file_search.h"
#include "base/error.h"

#include <diorama/memory.h>

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

/* Assimp's triangulation trusts its input. */
static bool check_faces(gltf *file, const struct aiMesh *mesh) {
    if (!mesh->mVertices && mesh->mNumVertices > 0)
        return error_set(&file->error, DIO_ERROR_FORMAT, "a mesh has no positions");
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        const struct aiFace *face = mesh->mFaces ? &mesh->mFaces[f] : NULL;
        if (!face || face->mNumIndices == 0 || !face->mIndices)
            return error_set(&file->error, DIO_ERROR_FORMAT,
                             "is truncated or damaged: face %u has no vertices", f);
        for (unsigned i = 0; i < face->mNumIndices; i++)
            if (face->mIndices[i] >= mesh->mNumVertices)
                return error_set(&file->error, DIO_ERROR_FORMAT,
                                 "face %u uses vertex %u, but there are %u vertices", f,
                                 face->mIndices[i], mesh->mNumVertices);
    }
    return true;
}

static bool check_scene(gltf *file, const struct aiScene *scene) {
    bool has_content = scene->mNumAnimations > 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        if (!check_faces(file, scene->mMeshes[i])) return false;
        has_content |= scene->mMeshes[i]->mNumVertices > 0;
    }
    return (has_content && scene->mRootNode) ||
           error_set(&file->error, DIO_ERROR_FORMAT, "has no meshes or clips");
}

static bool fail_from_assimp(gltf *file) {
    return gltf_fail(gltf_root(file), DIO_ERROR_FORMAT, "cannot be parsed: %s", aiGetErrorString());
}

static void run_importer(gltf *file, byte_span content, bool keep_pivots) {
    file_access access = {file, path_last_name(file->path), content};
    struct aiFileIO callbacks = file_access_callbacks(&access);
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, keep_pivots);
    aiReleaseImport(file->imported);
    file->imported = aiImportFileExWithProperties(access.name, 0, &callbacks, settings);
    aiReleasePropertyStore(settings);
}

static bool animates_pivots(const struct aiScene *scene) {
    for (size_t a = 0; a < scene->mNumAnimations; a++)
        for (size_t i = 0; i < scene->mAnimations[a]->mNumChannels; i++)
            if (strstr(scene->mAnimations[a]->mChannels[i]->mNodeName.data, "$AssimpFbx$"))
                return true;
    return false;
}

/* An FBX node's pivots become a chain of nodes only if a clip needs them, so that most rigs keep
 * the joints and parents that they had. */
static bool parse(gltf *file, byte_span content) {
    run_importer(file, content, false);
    if (file->imported && animates_pivots(file->imported)) run_importer(file, content, true);
    if (!file->imported) return fail_from_assimp(file);
    if (!gltf_ok(file) || !check_scene(file, file->imported)) return false;
    file->imported = aiApplyPostProcessing(file->imported, aiProcess_Triangulate);
    return file->imported || gltf_fail(gltf_root(file), DIO_ERROR_FORMAT,
                                       "its polygons cannot be made into triangles");
}

typedef struct parse_job {
    gltf *file;
    byte_span content;
    bool parsed;
} parse_job;

static void run_parse(void *context) {
    parse_job *job = context;
    job->parsed = parse(job->file, job->content);
}

/* Assimp keeps its last error in a global, so two threads must not import at once. */
static bool parse_alone(gltf *file, byte_span content) {
    parse_job job = {file, content};
    run_alone(run_parse, &job);
    return job.parsed;
}

static bool translate(gltf *file, bool is_fbx) {
    draft document = {file};
    translation t = {file, &document, file->imported, is_fbx};
    translate_materials(&t);
    translate_meshes(&t);
    translate_nodes(&t);
    if (gltf_ok(file)) translate_clips(&t);
    if (t.scene->mNumCameras + t.scene->mNumLights > 0)
        gltf_notice(gltf_root(file), "cameras and lights are left out");
    dio_free(t.nodes.items);
    return draft_finish(&document);
}

bool assimp_open(gltf *file, byte_span content) {
    return parse_alone(file, content) && translate(file, false);
}

bool assimp_open_fbx(gltf *file, byte_span content) {
    return parse_alone(file, content) && translate(file, true);
}

void assimp_close(gltf *file) {
    aiReleaseImport(file->imported);
}
