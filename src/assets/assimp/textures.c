#include "assets/assimp/textures.h"

#include "assets/file_search.h"
#include "assets/gltf/texture.h"

#include <search.h>
#include <stdlib.h>

typedef struct known_image {
    uintptr_t address; /* of its bytes; first, as the key */
    json number;
} known_image;

static int compare_images(const void *a, const void *b) {
    return memcmp(a, b, sizeof(uintptr_t));
}

void forget_images(translation *t) {
    while (t->image_tree) tdelete(*(void **)t->image_tree, &t->image_tree, compare_images);
}

/* By a star and its number, by its path, or failing that by the end of its path. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *path) {
    if (path[0] == '*') {
        size_t index = strtoul(path + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    const struct aiTexture *found = NULL;
    for (size_t i = 0; i < scene->mNumTextures; i++) {
        const char *own = scene->mTextures[i]->mFilename.data;
        if (strcmp(own, path) == 0) return scene->mTextures[i];
        if (same_in_any_case(path_last_name(own), path_last_name(path)))
            found = scene->mTextures[i];
    }
    return found;
}

static bool find_picture(translation *t, const char *path, byte_span *out) {
    const struct aiTexture *embedded = find_embedded(t->scene, path);
    bool is_whole_file = embedded && embedded->mHeight == 0 && embedded->pcData;
    *out = is_whole_file ? (byte_span){(const uint8_t *)embedded->pcData, embedded->mWidth}
                         : (byte_span){0};
    return draft_find_picture(t->draft, path, out);
}

static json translate_image(translation *t, const char *path) {
    byte_span bytes;
    if (!find_picture(t, path, &bytes)) return ABSENT;
    known_image **known =
        tfind(&(uintptr_t){(uintptr_t)bytes.data}, &t->image_tree, compare_images);
    if (known) return (*known)->number;

    size_t name_size = strlen(path) + 1;
    known_image *image = gltf_take(t->file, 1, sizeof *image + name_size);
    if (!image) return ABSENT;
    const char *name = memcpy(image + 1, path, name_size);
    json item = OBJECT(t->draft, named("name", string(name)),
                       named("bufferView", draft_view(t->draft, bytes)));
    *image = (known_image){(uintptr_t)bytes.data, draft_add(t->draft, GLTF_IMAGES, item)};
    if (!tsearch(image, &t->image_tree, compare_images)) gltf_fail_for_memory(t->file);
    return image->number;
}

static json translate_wrap(enum aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror) return number(GLTF_MIRRORED_REPEAT);
    return mode == aiTextureMapMode_Clamp ? number(GLTF_CLAMP_TO_EDGE) : ABSENT;
}

/* The offset allows for the coordinates having been turned upside down. */
static json translate_tiling(translation *t, const struct aiMaterial *material,
                             enum aiTextureType type) {
    struct aiUVTransform tiling;
    unsigned count = sizeof tiling / sizeof(float);
    if (aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&tiling,
                                &count) != aiReturn_SUCCESS ||
        count < 4)
        return ABSENT;
    const float scale[] = {tiling.mScaling.x, tiling.mScaling.y};
    const float offset[] = {tiling.mTranslation.x, 1 - scale[1] - tiling.mTranslation.y};
    json transform = OBJECT(t->draft, named("scale", draft_floats(t->draft, 2, scale)),
                            named("offset", draft_floats(t->draft, 2, offset)));
    return OBJECT(t->draft, named("KHR_texture_transform", transform));
}

json translate_map(translation *t, const struct aiMaterial *material, enum aiTextureType type) {
    struct aiString path;
    unsigned uv_set = 0;
    enum aiTextureMapMode wraps[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(material, type, 0, &path, NULL, &uv_set, NULL, NULL, wraps, NULL) !=
        aiReturn_SUCCESS)
        return ABSENT;
    json image = translate_image(t, path.data);
    if (image.type == JSON_NULL) return ABSENT;
    json sampler = draft_add(t->draft, GLTF_SAMPLERS,
                             OBJECT(t->draft, named("wrapS", translate_wrap(wraps[0])),
                                    named("wrapT", translate_wrap(wraps[1]))));
    json texture = draft_add(t->draft, GLTF_TEXTURES,
                             OBJECT(t->draft, named("source", image), named("sampler", sampler)));
    return OBJECT(t->draft, named("index", texture), named("texCoord", number(uv_set == 1)),
                  named("extensions", translate_tiling(t, material, type)));
}
