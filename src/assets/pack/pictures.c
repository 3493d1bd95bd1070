/* Every image moves into the buffer, and those that materials use also become packed textures. */
#include "assets/gltf/named_files.h"
#include "assets/gltf/packed.h"
#include "assets/gltf/texture.h"
#include "assets/gltf/view.h"
#include "assets/image.h"
#include "assets/pack/packer.h"
#include "assets/pack/texture.h"
#include "assets/texture/texture_file.h"
#include "base/hash.h"
#include "base/parallel.h"

#include <diorama/packet.h>

#include <math.h>
#include <pthread.h>

typedef struct picture {
    bool is_source, is_in_extension; /* of some texture */
    byte_span bytes;                 /* to write. None if it is derived or cannot be read */
    byte_span loaded;                /* that its textures come from: these, or a fallback's */
    bool becomes_png;
    packed_texture textures[2]; /* as colour, and as data */
    json number;                /* in the packed file */
} picture;

typedef struct picture_work {
    packer *packer;
    picture *pictures;
    size_t count;
    pthread_t listener;
    atomic_size_t done;
    atomic_bool failed;
} picture_work;

static picture *picture_of(picture_work *work, const json *owner) {
    const json *source = json_member(owner, "source");
    bool exists = source && source->type == JSON_NUMBER && source->number >= 0 &&
                  source->number < (double)work->count;
    return exists ? &work->pictures[(size_t)source->number] : NULL;
}

static void find_references(picture_work *work, element texture) {
    picture *found = picture_of(work, texture.value);
    if (found) found->is_source = true;
    const json *extensions = gltf_object(texture, "extensions").value;
    for (size_t i = 0; extensions && i < extensions->count; i++)
        if ((found = picture_of(work, &extensions->items[i]))) found->is_in_extension = true;
}

static byte_span read_bytes(element item) {
    byte_span bytes = {0};
    dio_error error;
    if (gltf_has(item, "bufferView")) {
        const gltf_view *view = gltf_filled_view_of(item);
        if (view) bytes = view->bytes;
    } else if (gltf_has(item, "uri") && !gltf_read_uri(item, FILE_PICTURE, &bytes, &error)) {
        gltf_leave_out_picture(item, &error);
        bytes = (byte_span){0};
    }
    return bytes;
}

static bool suits_plain_gltf(byte_span bytes) {
    const char *type = bytes.data ? image_media_type(bytes) : NULL;
    return type && (strcmp(type, "image/png") == 0 || strcmp(type, "image/jpeg") == 0);
}

/* Blocks and floats load as quickly from their own file, unless they are transcoded. */
static bool is_ready(const picture *own, const dio_texture_desc *texture) {
    texture_file file;
    return !own->becomes_png && texture->format != DIO_TEXTURE_RGBA8 &&
           !(ktx2_parse(own->loaded, &file, NULL) && file.format >= TEXTURE_UASTC);
}

static void plan_picture(packer *p, element item, picture *own) {
    if (!p->is_gltf && !own->is_source) return;
    own->bytes = read_bytes(item);
    own->becomes_png = own->is_source && !own->is_in_extension && !suits_plain_gltf(own->bytes);
    const loaded_image *loaded = gltf_loaded_image(item);
    if (loaded) own->loaded = loaded->encoded;
    for (int linear = 0; loaded && linear < 2; linear++) {
        dio_texture_desc desc;
        if (!dio_is_null(loaded->textures[linear]) &&
            dio_texture_get(p->scene, loaded->textures[linear], &desc) && !is_ready(own, &desc))
            own->textures[linear] = (packed_texture){desc, loaded->uses[linear]};
    }
}

/* A picture that cannot be decoded stays as it is. False when memory runs out. */
static bool convert_to_png(picture *own, arena *memory) {
    const dio_texture_desc *made = &own->textures[!own->textures[0].desc.pixels].desc;
    bool has_texels = made->pixels && made->format == DIO_TEXTURE_RGBA8;
    dio_image image = {made->width, made->height, (uint8_t *)made->pixels};
    dio_error error = {0};
    if (!has_texels && !(own->bytes.data && image_measure(own->bytes, &image, &error) &&
                         image_decode(own->bytes, &image, &error)))
        return error.code != DIO_ERROR_MEMORY;
    bool encoded = image_encode_png(&image, memory, &own->bytes);
    own->loaded = own->bytes;
    if (!has_texels) dio_image_destroy(&image);
    return encoded;
}

static void prepare_range(void *context, size_t begin, size_t end) {
    picture_work *work = context;
    const dio_pack_desc *desc = work->packer->desc;
    for (size_t i = begin; i < end && !work->failed; i++, work->done++) {
        if (desc->load.on_progress && pthread_equal(pthread_self(), work->listener))
            desc->load.on_progress("packing textures", work->done, work->count, desc->load.user);
        picture *own = &work->pictures[i];
        arena *memory = &work->packer->arenas.items[i];
        bool ok = !own->becomes_png || convert_to_png(own, memory);
        for (packed_texture *each = own->textures; ok && each < own->textures + 2; each++)
            ok = !each->desc.pixels || pack_texture(each, desc->lossless, memory);
        if (!ok) work->failed = true;
    }
}

/* A glTF image whose file cannot be read keeps its URI. A draft has only PNGs and JPEGs. */
static void add_image(packer *p, element item, picture *own) {
    draft *d = &p->out;
    if (!p->is_gltf && !suits_plain_gltf(own->bytes)) return;
    json image = *item.value;
    if (own->bytes.data && (own->becomes_png || !p->is_gltf || !gltf_has(item, "bufferView"))) {
        const char *type = image_media_type(own->bytes);
        if (!type) type = gltf_string(item, "mimeType", "application/octet-stream");
        image = draft_with(d, draft_with(d, image, named("uri", ABSENT)),
                           named("mimeType", string(type)));
        image = draft_with(d, image, named("bufferView", pack_add_view(p, ABSENT, own->bytes)));
    }
    own->number = draft_add(d, GLTF_IMAGES, image);
}

static void add_texture(packer *p, const picture *own, const packed_texture *texture) {
    draft *d = &p->out;
    const dio_texture_desc *desc = &texture->desc;
    json members =
        OBJECT(d, named("format", string(packed_format_names[desc->format])),
               named("width", number(desc->width)), named("height", number(desc->height)),
               named("levels", number(desc->level_count)), named("linear", flag(desc->linear)),
               named("channels", flag(texture->uses & DIO_TEXTURE_USE_CHANNELS)),
               named("coverage", flag(texture->uses & DIO_TEXTURE_USE_COVERAGE)));
    byte_span bytes = {desc->pixels, dio_texture_size(desc)};
    json entry = pack_entry(p, members, hash_content(own->loaded.data, own->loaded.size), bytes,
                            desc->format);
    if (!ARRAY_PUSH(&p->textures, entry)) gltf_fail_for_memory(p->file);
    p->report.texture_count++;
    p->report.texture_bytes += bytes.size;
}

static double psnr_of(double squared_error, size_t count) {
    return squared_error > 0 ? 10 * log10(UINT8_MAX * UINT8_MAX * (double)count / squared_error)
                             : INFINITY;
}

static void add_textures(const picture_work *work) {
    dio_pack_report *report = &work->packer->report;
    double squared_error = 0;
    size_t compared = 0;
    report->worst_psnr = INFINITY;
    for (size_t i = 0; i < 2 * work->count; i++) {
        const picture *own = &work->pictures[i / 2];
        const packed_texture *texture = &own->textures[i % 2];
        if (!texture->desc.pixels) continue;
        add_texture(work->packer, own, texture);
        squared_error += texture->squared_error;
        compared += texture->compared;
        report->worst_psnr =
            fmin(report->worst_psnr, psnr_of(texture->squared_error, texture->compared));
    }
    report->psnr = psnr_of(squared_error, compared);
}

static void renumber_sources(picture_work *work) {
    packer *p = work->packer;
    for (size_t i = 0; i < gltf_count(p->file, GLTF_TEXTURES); i++) {
        json *texture = pack_item(p, GLTF_TEXTURES, i);
        const picture *own = picture_of(work, texture);
        if (own) *texture = draft_with(&p->out, *texture, named("source", own->number));
    }
}

bool pack_pictures(packer *p) {
    gltf *file = p->file;
    size_t count = gltf_count(file, GLTF_IMAGES);
    picture_work work = {p, gltf_take(file, count, sizeof(picture)), count, pthread_self()};
    if (!work.pictures || !ARRAY_EXTEND(&p->arenas, count + 1)) return gltf_fail_for_memory(file);
    for (size_t i = 0; i < gltf_count(file, GLTF_TEXTURES); i++)
        find_references(&work, gltf_at(file, GLTF_TEXTURES, i));
    for (size_t i = 0; i < count && gltf_ok(file); i++)
        plan_picture(p, gltf_at(file, GLTF_IMAGES, i), &work.pictures[i]);
    if (!gltf_ok(file)) return false;
    parallel_for(count, 1, prepare_range, &work);
    if (work.failed) return gltf_fail_for_memory(file);
    for (size_t i = 0; i < count; i++)
        add_image(p, gltf_at(file, GLTF_IMAGES, i), &work.pictures[i]);
    if (!p->is_gltf) renumber_sources(&work);
    add_textures(&work);
    return gltf_ok(file);
}
