#include "gltf_write.h"

#include "files.h"
#include "support/console.h"

#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

enum { INFLUENCES = 4, ACCESSORS_OF_A_MESH = 9, MAPS_OF_A_MATERIAL = 5 };
enum { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };

typedef struct accessor {
    size_t offset, bytes, count;
    uint32_t component_type;
    const char *type;
} accessor;

/* A glTF mesh has its material, so there is one for each pair that a node has. */
typedef struct part {
    dio_mesh mesh;
    dio_material material;
} part;

/* glTF's arrays are written in turn, and each gathers here what later ones must hold. */
typedef struct writer {
    dio_scene *scene;
    dio_model_desc model;
    const char *folder, *name;
    json out;
    FILE *buffer;
    size_t buffer_bytes;
    part *parts;
    dio_material *materials;
    dio_map *maps;
    dio_texture *images;
    accessor *accessors;
    size_t part_count, material_count, map_count, image_count, accessor_count;
} writer;

/* The item's position in the list, which gains it if it is new. */
static size_t position_in(void *list, size_t *count, const void *item, size_t size) {
    for (size_t i = 0; i < *count; i++)
        if (memcmp((char *)list + i * size, item, size) == 0) return i;
    memcpy((char *)list + *count * size, item, size);
    return (*count)++;
}

static bool check_scene(const writer *w, bool succeeded) {
    return succeeded || fail("%s", dio_scene_error(w->scene));
}

/* Writes nothing for null data. */
static void add_accessor(writer *w, const char *key, const void *data, size_t count,
                         size_t components, uint32_t component_type) {
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    if (!data) return;
    size_t bytes = count * components * (component_type == UNSIGNED_SHORT ? 2 : 4);
    json_count(&w->out, key, w->accessor_count);
    w->accessors[w->accessor_count++] =
        (accessor){w->buffer_bytes, bytes, count, component_type, types[components]};
    w->buffer_bytes += fwrite(data, 1, bytes, w->buffer);
}

static bool is_shown(const dio_model_desc *model, const dio_model_node *node) {
    while (!node->hidden && node->parent) node = &model->nodes[node->parent - 1];
    return !node->hidden;
}

/* Those with this parent, where 0 is the root. */
static void write_children(writer *w, const char *key, size_t parent) {
    json_open(&w->out, key, '[');
    for (size_t i = parent; i < w->model.node_count; i++)
        if (w->model.nodes[i].parent == parent) json_count(&w->out, NULL, i);
    json_close(&w->out, ']');
}

static bool write_node(writer *w, size_t i) {
    const dio_model_node *node = &w->model.nodes[i];
    dio_quat rotation = dio_quat_multiply(node->rotation, (dio_quat){0, 0, 0, 1});
    dio_vec3 scale = node->scale;
    json_point(&w->out, "translation", node->position);
    json_floats(&w->out, "rotation", (float[]){rotation.x, rotation.y, rotation.z, rotation.w}, 4);
    if (node->zero_scale || dio_vec3_length(scale) > 0)
        json_point(&w->out, "scale", (dio_point){scale.x, scale.y, scale.z});
    write_children(w, "children", i + 1);
    if (dio_is_null(node->mesh) || !is_shown(&w->model, node)) return true;
    part drawn = {node->mesh, node->material};
    json_count(&w->out, "mesh", position_in(w->parts, &w->part_count, &drawn, sizeof drawn));
    if (node->skin) json_count(&w->out, "skin", node->skin - 1);
    return true;
}

static bool write_influences(writer *w, const dio_mesh_desc *mesh) {
    uint16_t(*joints)[INFLUENCES] = calloc(mesh->vertex_count, sizeof *joints);
    float(*weights)[INFLUENCES] = calloc(mesh->vertex_count, sizeof *weights);
    bool allocated = joints && weights;
    for (size_t i = 0; allocated && i < mesh->vertex_count * mesh->influences; i++) {
        joints[i / mesh->influences][i % mesh->influences] = mesh->joints[i];
        weights[i / mesh->influences][i % mesh->influences] = mesh->weights[i];
    }
    add_accessor(w, "JOINTS_0", joints, mesh->vertex_count, INFLUENCES, UNSIGNED_SHORT);
    add_accessor(w, "WEIGHTS_0", weights, mesh->vertex_count, INFLUENCES, FLOAT);
    free(joints);
    free(weights);
    return allocated || fail_for_memory();
}

/* In the order that suits the vertex cache, as Godot's editor would import them. */
static bool write_indices(writer *w, const dio_mesh_desc *mesh) {
    size_t count = mesh->indices ? mesh->index_count : mesh->vertex_count;
    uint32_t *indices = calloc(count, sizeof *indices);
    if (!indices) return fail_for_memory();
    for (uint32_t i = 0; i < count; i++) indices[i] = mesh->indices ? mesh->indices[i] : i;
    meshopt_optimizeVertexCache(indices, indices, count, mesh->vertex_count);
    add_accessor(w, "indices", indices, count, 1, UNSIGNED_INT);
    free(indices);
    return true;
}

static bool write_mesh(writer *w, size_t i) {
    dio_material material = w->parts[i].material;
    dio_mesh_desc mesh;
    if (!check_scene(w, dio_mesh_get(w->scene, w->parts[i].mesh, &mesh))) return false;
    if (mesh.topology != DIO_TOPOLOGY_TRIANGLES || !mesh.normals || mesh.target_count > 0 ||
        mesh.influences > INFLUENCES || dio_is_null(material))
        return fail("for Godot, the %s's meshes must be triangles with normals and a material, no "
                    "morph targets and at most %d joints a vertex",
                    w->name, INFLUENCES);
    json_open(&w->out, "primitives", '[');
    json_open(&w->out, NULL, '{');
    json_count(&w->out, "material",
               position_in(w->materials, &w->material_count, &material, sizeof material));
    json_open(&w->out, "attributes", '{');
    add_accessor(w, "POSITION", mesh.positions, mesh.vertex_count, 3, FLOAT);
    add_accessor(w, "NORMAL", mesh.normals, mesh.vertex_count, 3, FLOAT);
    add_accessor(w, "TANGENT", mesh.tangents, mesh.vertex_count, 4, FLOAT);
    add_accessor(w, "TEXCOORD_0", mesh.uvs[0], mesh.vertex_count, 2, FLOAT);
    add_accessor(w, "TEXCOORD_1", mesh.uvs[1], mesh.vertex_count, 2, FLOAT);
    add_accessor(w, "COLOR_0", mesh.colors, mesh.vertex_count, 4, FLOAT);
    if (mesh.influences > 0 && !write_influences(w, &mesh)) return false;
    json_close(&w->out, '}');
    if (!write_indices(w, &mesh)) return false;
    json_close(&w->out, '}');
    json_close(&w->out, ']');
    return true;
}

static bool write_skin(writer *w, size_t i) {
    const dio_skin *skin = &w->model.skins[i];
    json_open(&w->out, "joints", '[');
    for (size_t j = 0; j < skin->joint_count; j++) json_count(&w->out, NULL, skin->joints[j]);
    json_close(&w->out, ']');
    if (!skin->inverse_binds || skin->joint_count == 0) return true;
    float(*matrices)[16] = calloc(skin->joint_count, sizeof *matrices);
    if (!matrices) return fail_for_memory();
    for (size_t j = 0; j < skin->joint_count; j++)
        dio_affine_to_matrix(skin->inverse_binds[j], matrices[j]);
    add_accessor(w, "inverseBindMatrices", matrices, skin->joint_count, 16, FLOAT);
    free(matrices);
    return true;
}

static bool write_clip_sampler(writer *w, size_t i) {
    static const char *const interpolations[] = {[DIO_INTERPOLATION_LINEAR] = "LINEAR",
                                                 [DIO_INTERPOLATION_STEP] = "STEP",
                                                 [DIO_INTERPOLATION_CUBIC] = "CUBICSPLINE"};
    const dio_channel *channel = &w->model.clips->channels[i];
    if (channel->property > DIO_PROPERTY_SCALE)
        return fail("for Godot, the %s's clip may animate only transforms", w->name);
    json_text(&w->out, "interpolation", interpolations[channel->interpolation]);
    add_accessor(w, "input", channel->times, channel->key_count, 1, FLOAT);
    add_accessor(w, "output", channel->values,
                 channel->key_count * (channel->interpolation == DIO_INTERPOLATION_CUBIC ? 3 : 1),
                 channel->property == DIO_PROPERTY_ROTATION ? 4 : 3, FLOAT);
    return true;
}

static bool write_channel(writer *w, size_t i) {
    static const char *const paths[] = {[DIO_PROPERTY_POSITION] = "translation",
                                        [DIO_PROPERTY_ROTATION] = "rotation",
                                        [DIO_PROPERTY_SCALE] = "scale"};
    const dio_channel *channel = &w->model.clips->channels[i];
    json_count(&w->out, "sampler", i);
    json_open(&w->out, "target", '{');
    json_count(&w->out, "node", channel->node);
    json_text(&w->out, "path", paths[channel->property]);
    json_close(&w->out, '}');
    return true;
}

/* `factor_key` is optional. */
static void write_map(writer *w, const char *key, const dio_map *map, const char *factor_key,
                      float factor) {
    if (dio_is_null(map->texture)) return;
    json_open(&w->out, key, '{');
    json_count(&w->out, "index", position_in(w->maps, &w->map_count, map, sizeof *map));
    json_count(&w->out, "texCoord", map->uv_set);
    if (factor_key) json_number(&w->out, factor_key, factor);
    json_open(&w->out, "extensions", '{');
    json_open(&w->out, "KHR_texture_transform", '{');
    json_floats(&w->out, "offset", (float[]){map->offset.x, map->offset.y}, 2);
    json_floats(&w->out, "scale", (float[]){map->scale.x, map->scale.y}, 2);
    json_close(&w->out, '}');
    json_close(&w->out, '}');
    json_close(&w->out, '}');
}

static void write_emission(writer *w, const dio_material_desc *material) {
    dio_rgb color = material->emissive;
    float strength = fmaxf(color.r, fmaxf(color.g, color.b));
    if (strength == 0) return;
    json_point(&w->out, "emissiveFactor",
               (dio_point){color.r / strength, color.g / strength, color.b / strength});
    write_map(w, "emissiveTexture", &material->emissive_map, NULL, 0);
    json_open(&w->out, "extensions", '{');
    json_open(&w->out, "KHR_materials_emissive_strength", '{');
    json_number(&w->out, "emissiveStrength", strength);
    json_close(&w->out, '}');
    json_close(&w->out, '}');
}

static bool write_material(writer *w, size_t i) {
    static const char *const alpha_modes[] = {
        [DIO_ALPHA_OPAQUE] = "OPAQUE", [DIO_ALPHA_MASK] = "MASK", [DIO_ALPHA_BLEND] = "BLEND"};
    dio_material_desc m;
    if (!check_scene(w, dio_material_get(w->scene, w->materials[i], &m))) return false;
    json_open(&w->out, "pbrMetallicRoughness", '{');
    json_floats(&w->out, "baseColorFactor", (float[]){m.color.r, m.color.g, m.color.b, m.color.a},
                4);
    json_number(&w->out, "metallicFactor", m.metallic);
    json_number(&w->out, "roughnessFactor", m.roughness);
    write_map(w, "baseColorTexture", &m.color_map, NULL, 0);
    write_map(w, "metallicRoughnessTexture", &m.metal_rough_map, NULL, 0);
    json_close(&w->out, '}');
    write_map(w, "normalTexture", &m.normal_map, "scale", m.normal_scale);
    write_map(w, "occlusionTexture", &m.occlusion_map, "strength", m.occlusion_strength);
    write_emission(w, &m);
    json_text(&w->out, "alphaMode", alpha_modes[m.alpha_mode]);
    if (m.alpha_mode == DIO_ALPHA_MASK) json_number(&w->out, "alphaCutoff", m.alpha_cutoff);
    json_flag(&w->out, "doubleSided", m.double_sided);
    return true;
}

static bool write_texture(writer *w, size_t i) {
    json_count(&w->out, "sampler", i);
    json_count(&w->out, "source",
               position_in(w->images, &w->image_count, &w->maps[i].texture, sizeof(dio_texture)));
    return true;
}

/* The numbers are OpenGL's. */
static bool write_sampler(writer *w, size_t i) {
    static const uint32_t wraps[] = {
        [DIO_WRAP_REPEAT] = 10497, [DIO_WRAP_CLAMP] = 33071, [DIO_WRAP_MIRROR] = 33648};
    static const uint32_t linear_filters[] = {
        [DIO_MIPMAPS_LINEAR] = 9987, [DIO_MIPMAPS_NEAREST] = 9985, [DIO_MIPMAPS_NONE] = 9729};
    dio_sampler sampler = w->maps[i].sampler;
    json_count(&w->out, "wrapS", wraps[sampler.wrap_u]);
    json_count(&w->out, "wrapT", wraps[sampler.wrap_v]);
    json_count(&w->out, "magFilter",
               linear_filters[DIO_MIPMAPS_NONE] - (sampler.magnify == DIO_FILTER_NEAREST));
    json_count(&w->out, "minFilter",
               linear_filters[sampler.mipmaps] - (sampler.minify == DIO_FILTER_NEAREST));
    return true;
}

static bool write_image(writer *w, size_t i) {
    dio_texture_desc texture;
    if (!check_scene(w, dio_texture_get(w->scene, w->images[i], &texture))) return false;
    if (texture.format != DIO_TEXTURE_RGBA8)
        return fail("for Godot, the %s's textures must be uncompressed, of 8 bits a channel",
                    w->name);
    char ending[32], path[DIO_MAX_PATH];
    snprintf(ending, sizeof ending, "-%zu.png", i);
    if (!path_join(path, w->folder, w->name, ending)) return false;
    json_text(&w->out, "uri", strrchr(path, '/') + 1);
    dio_error error;
    return dio_image_save_png(
               &(dio_image){texture.width, texture.height, (uint8_t *)texture.pixels}, path,
               &error) ||
           fail("%s", error.message);
}

static bool write_accessor(writer *w, size_t i) {
    json_count(&w->out, "bufferView", i);
    json_count(&w->out, "componentType", w->accessors[i].component_type);
    json_count(&w->out, "count", w->accessors[i].count);
    json_text(&w->out, "type", w->accessors[i].type);
    return true;
}

static bool write_buffer_view(writer *w, size_t i) {
    json_count(&w->out, "buffer", 0);
    json_count(&w->out, "byteOffset", w->accessors[i].offset);
    json_count(&w->out, "byteLength", w->accessors[i].bytes);
    return true;
}

static bool write_buffer(writer *w, size_t i) {
    char path[DIO_MAX_PATH];
    if ((void)i, !path_join(path, ".", w->name, ".bin")) return false;
    json_text(&w->out, "uri", path);
    json_count(&w->out, "byteLength", w->buffer_bytes);
    return true;
}

/* An array of objects, whose members `write` gives. glTF has no empty ones. */
static bool write_array(writer *w, const char *key, size_t count,
                        bool (*write)(writer *w, size_t i)) {
    if (count == 0) return true;
    json_open(&w->out, key, '[');
    for (size_t i = 0; i < count; i++) {
        json_open(&w->out, NULL, '{');
        if (!write(w, i)) return false;
        json_close(&w->out, '}');
    }
    json_close(&w->out, ']');
    return true;
}

static bool write_animation(writer *w, size_t i) {
    size_t count = w->model.clips[i].channel_count;
    return write_array(w, "samplers", count, write_clip_sampler) &&
           write_array(w, "channels", count, write_channel);
}

static bool write_scene(writer *w, size_t i) {
    write_children(w, "nodes", i);
    return true;
}

static bool write_document(writer *w) {
    json_open(&w->out, NULL, '{');
    json_open(&w->out, "asset", '{');
    json_text(&w->out, "version", "2.0");
    json_close(&w->out, '}');
    json_count(&w->out, "scene", 0);
    bool written = write_array(w, "scenes", 1, write_scene) &&
                   write_array(w, "nodes", w->model.node_count, write_node) &&
                   write_array(w, "meshes", w->part_count, write_mesh) &&
                   write_array(w, "skins", w->model.skin_count, write_skin) &&
                   write_array(w, "animations", w->model.clip_count > 0, write_animation) &&
                   write_array(w, "materials", w->material_count, write_material) &&
                   write_array(w, "textures", w->map_count, write_texture) &&
                   write_array(w, "samplers", w->map_count, write_sampler) &&
                   write_array(w, "images", w->image_count, write_image) &&
                   write_array(w, "accessors", w->accessor_count, write_accessor) &&
                   write_array(w, "bufferViews", w->accessor_count, write_buffer_view) &&
                   write_array(w, "buffers", 1, write_buffer);
    json_close(&w->out, '}');
    return written;
}

static bool allocate_lists(writer *w) {
    size_t nodes = w->model.node_count + 1,
           channels = w->model.clip_count > 0 ? w->model.clips->channel_count : 0;
    w->parts = calloc(nodes, sizeof *w->parts);
    w->materials = calloc(nodes, sizeof *w->materials);
    w->maps = calloc(nodes * MAPS_OF_A_MATERIAL, sizeof *w->maps);
    w->images = calloc(nodes * MAPS_OF_A_MATERIAL, sizeof *w->images);
    w->accessors = calloc(nodes * ACCESSORS_OF_A_MESH + w->model.skin_count + 2 * channels,
                          sizeof *w->accessors);
    return (w->parts && w->materials && w->maps && w->images && w->accessors) || fail_for_memory();
}

bool gltf_write(dio_scene *scene, dio_model model, const char *folder, const char *name) {
    writer w = {.scene = scene, .folder = folder, .name = name};
    bool written = check_scene(&w, dio_model_get(scene, model, &w.model)) && allocate_lists(&w) &&
                   (w.out.stream = file_create(folder, name, ".gltf")) &&
                   (w.buffer = file_create(folder, name, ".bin")) && write_document(&w);
    written &= file_close(w.out.stream);
    written &= file_close(w.buffer);
    free(w.parts);
    free(w.materials);
    free(w.maps);
    free(w.images);
    free(w.accessors);
    return written;
}
