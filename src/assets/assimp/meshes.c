#include "assets/assimp/translation.h"
#include "assets/color_table.h"
#include "assets/gltf/geometry.h"

#include <float.h>
#include <math.h>

/* Texture coordinates start from the bottom in all of these formats. */
static json translate_uvs(translation *t, const struct aiMesh *mesh, int set) {
    const struct aiVector3D *source = mesh->mTextureCoords[set];
    dio_vec2 *uvs = source ? gltf_take(t->file, mesh->mNumVertices, sizeof *uvs) : NULL;
    if (!uvs) return ABSENT;
    for (size_t i = 0; i < mesh->mNumVertices; i++)
        uvs[i] = (dio_vec2){source[i].x, 1 - source[i].y};
    return draft_float_accessor(t->draft, uvs, mesh->mNumVertices, 2);
}

static json translate_colors(translation *t, const struct aiMesh *mesh) {
    const struct aiColor4D *c = mesh->mColors[0];
    dio_rgba *colors = c ? gltf_take(t->file, mesh->mNumVertices, sizeof *colors) : NULL;
    if (!colors) return ABSENT;
    color_table tones;
    color_table_init(&tones);
    for (size_t i = 0; i < mesh->mNumVertices; i++)
        colors[i] = color_table_apply(&tones, (dio_rgba){c[i].r, c[i].g, c[i].b, c[i].a});
    return draft_float_accessor(t->draft, colors, mesh->mNumVertices, 4);
}

static json translate_attributes(translation *t, const struct aiMesh *mesh) {
    json members[ATTRIBUTE_COUNT];
    size_t count = 0;
    members[count++] =
        named("POSITION", draft_float_accessor(t->draft, mesh->mVertices, mesh->mNumVertices, 3));
    members[count++] =
        named("NORMAL", draft_float_accessor(t->draft, mesh->mNormals, mesh->mNumVertices, 3));
    members[count++] = named("TEXCOORD_0", translate_uvs(t, mesh, 0));
    members[count++] = named("TEXCOORD_1", translate_uvs(t, mesh, 1));
    members[count++] = named("COLOR_0", translate_colors(t, mesh));
    count += translate_influences(t, mesh, members + count);
    return draft_group(t->draft, JSON_OBJECT, count, members);
}

static json translate_offsets(translation *t, const struct aiVector3D *to,
                              const struct aiVector3D *from, size_t count) {
    dio_vec3 *offsets = to && from ? gltf_take(t->file, count, sizeof *offsets) : NULL;
    if (!offsets) return ABSENT;
    for (size_t i = 0; i < count; i++)
        offsets[i] = (dio_vec3){to[i].x - from[i].x, to[i].y - from[i].y, to[i].z - from[i].z};
    return draft_float_accessor(t->draft, offsets, count, 3);
}

static json translate_targets(translation *t, const struct aiMesh *mesh) {
    json *targets, list = draft_list(t->draft, mesh->mNumAnimMeshes, &targets);
    for (size_t i = 0; i < list.count; i++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
        size_t count = MIN(shape->mNumVertices, mesh->mNumVertices);
        targets[i] = OBJECT(
            t->draft,
            named("POSITION", translate_offsets(t, shape->mVertices, mesh->mVertices, count)),
            named("NORMAL", translate_offsets(t, shape->mNormals, mesh->mNormals, count)));
    }
    return list;
}

/* Assimp calls an FBX shape "channel.shape", and those are nearly always one name twice. */
static const char *target_name(const char *name) {
    size_t half = strlen(name) / 2;
    bool doubled = name[half] == '.' && strncmp(name, name + half + 1, half) == 0;
    return doubled ? name + half + 1 : name;
}

static json translate_target_names(translation *t, const struct aiMesh *mesh) {
    json *names, list = draft_list(t->draft, mesh->mNumAnimMeshes, &names);
    for (size_t i = 0; i < list.count; i++)
        names[i] = string(target_name(mesh->mAnimMeshes[i]->mName.data));
    return OBJECT(t->draft, named("targetNames", list));
}

/* Assimp gives an FBX shape a weight of 1 at rest, whatever the file says. */
static json translate_rest_weights(translation *t, const struct aiMesh *mesh) {
    if (t->is_fbx) return ABSENT;
    json *weights, list = draft_list(t->draft, mesh->mNumAnimMeshes, &weights);
    for (size_t i = 0; i < list.count; i++) weights[i] = number(mesh->mAnimMeshes[i]->mWeight);
    return list;
}

/* Those of the faces that have so many corners. Absent if there are none. */
static json translate_indices(translation *t, const struct aiMesh *mesh, size_t corners) {
    size_t count = 0;
    for (size_t f = 0; f < mesh->mNumFaces; f++)
        if (mesh->mFaces[f].mNumIndices == corners) count += corners;
    uint32_t *indices = count > 0 ? gltf_take(t->file, count, sizeof *indices) : NULL;
    if (!indices) return ABSENT;
    for (size_t f = 0, at = 0; f < mesh->mNumFaces; f++) {
        if (mesh->mFaces[f].mNumIndices != corners) continue;
        memcpy(indices + at, mesh->mFaces[f].mIndices, corners * sizeof *indices);
        at += corners;
    }
    return draft_index_accessor(t->draft, indices, count);
}

/* A mesh may mix triangles, lines and points. One with no faces is a cloud of points. */
static json translate_primitives(translation *t, const struct aiMesh *mesh) {
    static const primitive_mode modes[] = {[1] = MODE_POINTS, MODE_LINES, MODE_TRIANGLES};
    json attributes = translate_attributes(t, mesh), targets = translate_targets(t, mesh);
    json material =
        mesh->mMaterialIndex < t->scene->mNumMaterials ? number(mesh->mMaterialIndex) : ABSENT;
    json primitives[3];
    size_t count = 0;
    for (size_t corners = 3; corners > 0; corners--) {
        json indices = translate_indices(t, mesh, corners);
        if (indices.type == JSON_NULL && (corners > 1 || count > 0)) continue;
        primitives[count++] =
            OBJECT(t->draft, named("attributes", attributes), named("indices", indices),
                   named("mode", number(modes[corners])), named("material", material),
                   named("targets", targets));
    }
    return draft_group(t->draft, JSON_ARRAY, count, primitives);
}

/* Assimp reads positions as floats, which makes steps in a survey that is in map coordinates. */
static void notice_lost_precision(translation *t) {
    const float coarsest_share = 1e-4f;
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    size_t count = 0;
    for (size_t m = 0; m < t->scene->mNumMeshes; m++) {
        const struct aiMesh *mesh = t->scene->mMeshes[m];
        count += mesh->mNumVertices;
        for (size_t i = 0; i < mesh->mNumVertices; i++) {
            const float at[] = {mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z};
            for (int axis = 0; axis < 3; axis++) {
                low[axis] = MIN(low[axis], at[axis]);
                high[axis] = MAX(high[axis], at[axis]);
            }
        }
    }
    float size = 0, step = 0;
    for (int axis = 0; axis < 3; axis++) {
        size = fmaxf(size, high[axis] - low[axis]);
        step = fmaxf(step, FLT_EPSILON * fabsf(high[axis]));
    }
    if (count > 1 && step > coarsest_share * size)
        gltf_notice(gltf_root(t->file),
                    "positions lie so far from the origin that detail under %.1g units is lost; "
                    "export the model with its coordinates shifted",
                    step);
}

void translate_meshes(translation *t) {
    notice_lost_precision(t);
    for (size_t i = 0; i < t->scene->mNumMeshes && gltf_ok(t->file); i++) {
        const struct aiMesh *mesh = t->scene->mMeshes[i];
        draft_add(t->draft, GLTF_MESHES,
                  OBJECT(t->draft, named("name", string(mesh->mName.data)),
                         named("primitives", translate_primitives(t, mesh)),
                         named("weights", translate_rest_weights(t, mesh)),
                         named("extras", translate_target_names(t, mesh))));
    }
}
