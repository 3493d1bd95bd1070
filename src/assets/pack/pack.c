/* The model is read and written anew. LODs are found by the hashes of the meshes that a load of the
 * result makes, so they are built from such a load, and then added. */
#include "assets/model_load.h"
#include "assets/pack/packer.h"
#include "base/hash_table.h"
#include "system/plain_locale.h"

#include <diorama/engineering.h>
#include <diorama/memory.h>
#include <diorama/scene.h>

/* Stands between a load and the caller's handlers. */
typedef struct listener {
    const dio_pack_desc *desc;
    const char *stage; /* that progress is told as */
    path_status output;
    dio_error clash;
} listener;

static void hear_progress(const char *stage, size_t done, size_t total, void *user) {
    (void)stage;
    const listener *own = user;
    const dio_load_desc *load = &own->desc->load;
    if (load->on_progress) load->on_progress(own->stage, done, total, load->user);
}

static void hear_notice(const char *message, void *user) {
    const dio_load_desc *load = &((const listener *)user)->desc->load;
    if (load->on_notice) load->on_notice(message, load->user);
}

static void check_input(listener *own, const char *path) {
    path_status input;
    if (own->output.is_regular && path_examine(path, &input) &&
        input.device == own->output.device && input.number == own->output.number)
        error_set(&own->clash, DIO_ERROR_ARGUMENT,
                  "%s is being read, so it cannot be written too, as %s", path, own->desc->output);
}

static void hear_file(const char *path, void *user) {
    listener *own = user;
    check_input(own, path);
    if (own->desc->load.on_file) own->desc->load.on_file(path, own->desc->load.user);
}

/* An asset that this thread prepares step by step. Null when memory runs out. */
static dio_asset *open_asset(const dio_asset_desc *desc) {
    dio_asset *asset = dio_asset_create(desc);
    if (!asset) return NULL;
    asset->progress.listener = pthread_self();
    if ((asset->scene = dio_scene_create(NULL))) return asset;
    dio_asset_destroy(asset);
    return NULL;
}

static bool build_lods(packer *p, dio_asset *asset, listener *heard) {
    gltf file;
    bool read = model_read(asset, GLTF_FOR_LODS, &file);
    model_close(&file);
    if (!read) return gltf_fail_with(gltf_root(p->file), &file.error);
    heard->stage = "building LODs";
    asset->desc.load = (dio_load_desc){.on_progress = hear_progress, .user = heard};
    return asset_seal(asset, NULL) || gltf_fail_with(gltf_root(p->file), &asset->error);
}

/* The asset that holds them, or null on failure. */
static dio_asset *prepare_meshes(packer *p, listener *heard) {
    byte_span plain = pack_assemble(p);
    dio_asset_desc desc = {
        .bytes = plain.data, .size = plain.size, .load.scalars = heard->desc->load.scalars};
    dio_asset *asset = plain.data ? open_asset(&desc) : NULL;
    bool built = asset ? build_lods(p, asset, heard) : gltf_fail_for_memory(p->file);
    dio_free((void *)plain.data);
    if (!built) dio_asset_destroy(asset);
    return built ? asset : NULL;
}

typedef struct lods_writer {
    packer *packer;
    hash_table written;
} lods_writer;

static bool add_lods(uint64_t mesh, byte_span lods, void *user) {
    lods_writer *w = user;
    packer *p = w->packer;
    if (mesh && hash_table_find(&w->written, mesh)) return true;
    p->report.mesh_count++;
    p->report.lod_bytes += lods.size;
    json entry = pack_entry(p, ABSENT, mesh, lods, 0);
    /* A mesh has no hash only if memory ran out. */
    return (mesh && hash_table_set(&w->written, mesh, lods.data) && ARRAY_PUSH(&p->lods, entry)) ||
           gltf_fail_for_memory(p->file);
}

/* The whole file, which the caller frees. Its data is null on failure. */
static byte_span build(packer *p, listener *heard) {
    byte_span whole = {0};
    bool is_plain = pack_copy_document(p) && pack_accessors(p) && pack_pictures(p) &&
                    (p->is_gltf || pack_conform(p));
    dio_asset *meshes = is_plain ? prepare_meshes(p, heard) : NULL;
    lods_writer writer = {p};
    if (meshes && scene_visit_lods(meshes->scene, add_lods, &writer)) whole = pack_assemble(p);
    hash_table_clear(&writer.written);
    dio_asset_destroy(meshes);
    return whole;
}

/* Numbers are written with a decimal point, whatever the user's locale. */
static byte_span build_from(gltf *file, dio_scene *scene, listener *heard,
                            dio_pack_report *report) {
    void *users = plain_locale_enter();
    if (!users) return gltf_fail_for_memory(file), (byte_span){0};
    packer p = {file, scene, heard->desc, gltf_has(gltf_root(file), "asset"), .out = {file}};
    byte_span whole = build(&p, heard);
    plain_locale_leave(users);
    *report = p.report;
    draft_free(&p.out);
    for (size_t i = 0; i < p.arenas.count; i++) arena_free(&p.arenas.items[i]);
    void *const lists[] = {p.arenas.items, p.pieces.items, p.lods.items, p.textures.items,
                           p.extensions_used.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++) dio_free(lists[i]);
    return whole;
}

/* Or a misspelt name would show only when the copy is used. */
static bool check_scalars(gltf *file, dio_scene *scene) {
    return !file->desc.scalars || dio_scene_fit_scalars(scene, &(dio_scalar_style){0}) ||
           gltf_fail(gltf_root(file), DIO_ERROR_ARGUMENT,
                     "no vertices have a property or attribute \"%s\"", file->desc.scalars);
}

static byte_span read_and_build(listener *heard, dio_pack_report *report, dio_error *error) {
    const dio_pack_desc *desc = heard->desc;
    dio_asset *asset = open_asset(&(dio_asset_desc){
        .path = desc->input,
        .load = {NULL, hear_progress, hear_notice, heard, desc->load.root, desc->load.strict,
                 hear_file, desc->load.z_up, desc->load.scalars}});
    byte_span whole = {0};
    if (!asset) return error_no_memory(error), whole;
    gltf file;
    if (model_read(asset, GLTF_FOR_PACKING, &file) && heard->clash.code == DIO_OK &&
        check_scalars(&file, asset->scene))
        whole = build_from(&file, asset->scene, heard, report);
    report->input_bytes = file.files.total_size - file.imported_size;
    report->output_bytes = whole.size;
    if (!whole.data) error_set(error, file.error.code, "%s", file.error.message);
    model_close(&file);
    dio_asset_destroy(asset);
    return whole;
}

bool dio_pack(const dio_pack_desc *desc, dio_pack_report *report, dio_error *error) {
    if (!desc || !desc->input || !desc->output)
        return error_set(error, DIO_ERROR_ARGUMENT, "packing needs an input and an output");
    if (!dio_path_check_writable(desc->output, NULL, error)) return false;
    listener heard = {desc, "decoding"};
    if (path_examine(desc->output, &heard.output)) check_input(&heard, desc->input);
    dio_pack_report made = {0};
    byte_span whole =
        heard.clash.code == DIO_OK ? read_and_build(&heard, &made, error) : (byte_span){0};
    bool written = heard.clash.code != DIO_OK
                       ? error_set(error, heard.clash.code, "%s", heard.clash.message)
                   : whole.data ? file_write(desc->output, whole, error)
                                : error_prefix(error, desc->input);
    dio_free((void *)whole.data);
    if (written && report) *report = made;
    return written;
}
