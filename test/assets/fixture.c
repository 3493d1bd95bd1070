#include "assets/fixture.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void append(char text[TEXT_SIZE], const char *format, ...) DIO_PRINTF(2, 3);

static void append(char text[TEXT_SIZE], const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    int added = vsnprintf(text + used, TEXT_SIZE - used, format, arguments);
    va_end(arguments);
    assert_true(used + added < TEXT_SIZE);
    for (char *c = text + used; (c = strchr(c, '\''));) *c = '"';
}

static void count_error(const dio_error *error, void *user) {
    (void)error;
    ((fixture *)user)->error_count++;
}

static void keep_notice(const char *message, void *user) {
    fixture *f = user;
    f->notice_count++;
    snprintf(f->last_notice, sizeof f->last_notice, "%s", message);
}

int set_up(void **state) {
    fixture *f = *state = calloc(1, sizeof *f);
    if (!f) return 1;
    f->scene = dio_scene_create(&(dio_scene_desc){.on_error = count_error, .user = f});
    const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    add_array(f, triangle, sizeof triangle, FLOATS "'type':'VEC3','count':3");
    return !f->scene || !path_make_temporary_folder(f->folder) || chdir(f->folder) != 0;
}

/* A link is removed by the first try, so none is followed. */
static bool remove_entry(const char *name, void *folder) {
    char path[PATH_SIZE];
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return true;
    snprintf(path, sizeof path, "%s%s", (const char *)folder, name);
    if (path_remove(path)) return true;
    snprintf(path + strlen(path), sizeof path - strlen(path), "/");
    return path_list(path, remove_entry, path) && path_remove(path);
}

int tear_down(void **state) {
    fixture *f = *state;
    bool failed = chdir("..") != 0 || !remove_entry(f->folder, "");
    dio_scene_destroy(f->scene);
    free(f);
    return failed;
}

void add_view(fixture *f, const void *data, size_t size, const char *members) {
    assert_true(f->buffer_size + size + 3 <= sizeof f->buffer);
    memcpy(f->buffer + f->buffer_size, data, size);
    append(f->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s%s}", f->views[0] ? "," : "",
           f->buffer_size, size, members[0] ? "," : "", members);
    f->buffer_size += (size + 3) / 4 * 4;
    f->view_count++;
}

void add_accessor(fixture *f, const char *members) {
    append(f->accessors, "%s{%s}", f->accessors[0] ? "," : "", members);
}

void add_array(fixture *f, const void *data, size_t size, const char *members) {
    char all[TEXT_SIZE] = "";
    append(all, "'bufferView':%zu,%s", f->view_count, members);
    add_view(f, data, size, "");
    add_accessor(f, all);
}

void write_bytes(const char *path, const void *data, size_t size) {
    path_remove(path); /* much quicker than truncating, on file systems that then flush */
    FILE *file = path_open(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

size_t read_bytes(const char *path, void *data, size_t capacity) {
    FILE *file = path_open(path, "rb");
    assert_non_null(file);
    size_t size = fread(data, 1, capacity, file);
    fclose(file);
    assert_true(size < capacity);
    return size;
}

void make_link(const char *path, const char *target) {
#ifdef _WIN32
    (void)path, (void)target;
    skip();
#else
    assert_int_equal(symlink(target, path), 0);
#endif
}

void write_json(const char *path, const char *text) {
    char quoted[TEXT_SIZE] = "";
    append(quoted, "%s", text);
    write_bytes(path, quoted, strlen(quoted));
}

static void compose(const fixture *f, const char *uri, const char *members, char *text) {
    append(text, "{'asset':{'version':'2.0'},'buffers':[{%s'byteLength':%zu}],", uri,
           f->buffer_size);
    append(text, "'bufferViews':[%s],'accessors':[%s],%s}", f->views, f->accessors, members);
}

void write_gltf(fixture *f, const char *path, const char *members) {
    char text[TEXT_SIZE] = "";
    compose(f, "'uri':'model.bin',", members, text);
    write_json(path, text);
    write_bytes("model.bin", f->buffer, f->buffer_size);
}

void write_glb(fixture *f, const char *path, const char *members) {
    char text[TEXT_SIZE] = "";
    compose(f, "", members, text);
    while (strlen(text) % 4) append(text, " ");
    uint32_t text_size = (uint32_t)strlen(text), size = 28 + text_size + (uint32_t)f->buffer_size;
    const uint32_t head[] = {0x46546C67, 2, size, text_size, 0x4E4F534A};
    const uint32_t binary_head[] = {(uint32_t)f->buffer_size, 0x004E4942};

    uint8_t file[28 + TEXT_SIZE + sizeof f->buffer];
    memcpy(file, head, sizeof head);
    memcpy(file + 20, text, text_size + 1); /* the next chunk covers the terminator */
    memcpy(file + 20 + text_size, binary_head, sizeof binary_head);
    memcpy(file + 28 + text_size, f->buffer, f->buffer_size);
    write_bytes(path, file, size);
}

void write_row(const char *path, size_t count, const uint32_t *colors) {
    uint8_t pixels[256];
    assert_true(4 * count <= sizeof pixels);
    for (size_t i = 0; i < 4 * count; i++) pixels[i] = (uint8_t)(colors[i / 4] >> (24 - i % 4 * 8));
    assert_true(dio_image_save_png(&(dio_image){(uint32_t)count, 1, pixels}, path, NULL));
}

void write_picture(const char *path) {
    WRITE_ROW(path, 0xFF0000FF, 0x00FF0080);
}

static const char *respelled(char letter, text_variant variant) {
    static const char *const line_ends[VARIANT_COUNT] = {[VARIANT_CRLF] = "\r\n",
                                                         [VARIANT_CR] = "\r",
                                                         [VARIANT_INDENTED] = "\n \t",
                                                         [VARIANT_PADDED] = " \t \n\n"};
    return letter == '\n' ? line_ends[variant] : letter == '\'' ? "\"" : NULL;
}

void write_variant(const char *path, const char *text, text_variant variant) {
    static char bytes[4 * TEXT_SIZE];
    const char *mark = variant == VARIANT_UTF16             ? "\xFF\xFE"
                       : variant == VARIANT_BYTE_ORDER_MARK ? "\xEF\xBB\xBF"
                                                            : "";
    size_t size = (size_t)sprintf(bytes, "%s", mark);
    for (; *text; text++) {
        const char same[] = {(char)(variant == VARIANT_CAPITALS ? toupper(*text) : *text), '\0'};
        const char *other = respelled(*text, variant);
        assert_true(size + 8 < sizeof bytes);
        size +=
            (size_t)sprintf(bytes + size, "%s", other ? other : same) + (variant == VARIANT_UTF16);
    }
    write_bytes(path, bytes, size);
}

static dio_model try_to_load(fixture *f, const char *path) {
    f->how.on_notice = keep_notice;
    f->how.user = f;
    return dio_model_load_with(f->scene, path, &f->how);
}

dio_model_desc load_path(fixture *f, const char *path) {
    dio_model model = try_to_load(f, path);
    if (dio_is_null(model)) fail_msg("%s", dio_scene_error(f->scene));
    dio_model_desc desc;
    assert_true(dio_model_get(f->scene, model, &desc));
    return desc;
}

dio_model_desc load(fixture *f, const char *members) {
    write_gltf(f, "model.gltf", members);
    return load_path(f, "model.gltf");
}

size_t count_drawn(dio_model_desc model) {
    size_t count = 0;
    for (size_t i = 0; i < model.node_count; i++) count += !dio_is_null(model.nodes[i].mesh);
    return count;
}

dio_model_node drawn_at(dio_model_desc model, size_t position) {
    for (size_t i = 0; i < model.node_count; i++)
        if (!dio_is_null(model.nodes[i].mesh) && position-- == 0) return model.nodes[i];
    fail_msg("too few nodes have a mesh");
    return (dio_model_node){0};
}

dio_model_node first_drawn(dio_model_desc model) {
    return drawn_at(model, 0);
}

dio_model_node node_named(dio_model_desc model, const char *name) {
    for (size_t i = 0; i < model.node_count; i++)
        if (model.nodes[i].name && strcmp(model.nodes[i].name, name) == 0) return model.nodes[i];
    fail_msg("no node is named %s", name);
    return (dio_model_node){0};
}

dio_mesh_desc mesh_of(fixture *f, dio_model_node node) {
    dio_mesh_desc mesh;
    assert_true(dio_mesh_get(f->scene, node.mesh, &mesh));
    return mesh;
}

dio_material_desc material_of(fixture *f, dio_model_node node) {
    dio_material_desc material;
    assert_true(dio_material_get(f->scene, node.material, &material));
    return material;
}

dio_mesh_desc first_mesh(fixture *f, dio_model_desc model) {
    return mesh_of(f, first_drawn(model));
}

dio_material_desc first_material(fixture *f, dio_model_desc model) {
    return material_of(f, first_drawn(model));
}

uint32_t texel_at(fixture *f, dio_map map, float u, float v) {
    dio_texture_desc texture;
    assert_true(dio_texture_get(f->scene, map.texture, &texture));
    float c = cosf(map.rotation), s = sinf(map.rotation);
    float x = c * u * map.scale.x + s * v * map.scale.y + map.offset.x;
    float y = c * v * map.scale.y - s * u * map.scale.x + map.offset.y;
    size_t column = (size_t)((x - floorf(x)) * (float)texture.width);
    size_t row = (size_t)((y - floorf(y)) * (float)texture.height);
    const uint8_t *p = texture.pixels + 4 * (row * texture.width + column);
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

dio_mesh_desc load_mesh(fixture *f, const char *members) {
    return first_mesh(f, load(f, members));
}

void refuse_path(fixture *f, const char *path, dio_status code, const char *cause) {
    dio_scene_counts before = dio_scene_count(f->scene);
    f->error_count = 0;
    assert_true(dio_is_null(try_to_load(f, path)));
    const char *message = dio_scene_error(f->scene);
    assert_contains(message, cause);
    assert_memory_equal(message, path, strlen(path));
    assert_int_equal(dio_scene_status(f->scene), code);
    assert_int_equal(f->error_count, 1);
    dio_scene_counts after = dio_scene_count(f->scene);
    assert_memory_equal(&after, &before, sizeof before);
}

void refuse(fixture *f, const char *members, dio_status code, const char *cause) {
    write_gltf(f, "model.gltf", members);
    refuse_path(f, "model.gltf", code, cause);
}
