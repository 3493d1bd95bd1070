#include "assets/gltf/texture.h"

#include "assets/gltf/jobs.h"
#include "assets/gltf/named_files.h"
#include "assets/gltf/packed.h"
#include "assets/gltf/view.h"
#include "assets/image.h"
#include "assets/uri.h"
#include "base/hash.h"

#include <diorama/memory.h>

enum { MAX_PIXEL_GIB = 16 };

typedef struct gltf_image {
    element source;
    element fallback; /* the image to take if this one cannot be read. It may be absent */
    const char *name;
    const char *file_name; /* null: embedded */
    loaded_image loaded;
    dio_image decoded;     /* it has pixels only for recipes, or from one */
    dio_texture_desc made; /* with pixels of its own, or none if `decoded` serves */
    bool is_queued;
    dio_error damage;           /* why it could not be decoded */
    dio_texture_desc packed[2]; /* as colour, and as data. With no pixels, the file has none */
    uint32_t readers;           /* derived images that still need its pixels */

    /* Of a derived image. */
    const image_recipe *recipe;
    struct gltf_image *inputs[MAX_RECIPE_INPUTS];
    dio_alpha_mode alpha_mode;
} gltf_image;

static bool is_damaged(const gltf_image *image) {
    return image->damage.code != DIO_OK;
}

static bool find_encoded(gltf_image *image) {
    element item = image->source;
    if (gltf_has(item, "bufferView")) {
        const gltf_view *view = gltf_filled_view_of(item);
        if (view) image->loaded.encoded = view->bytes;
        return view != NULL;
    }
    const char *uri = gltf_string(item, "uri", "");
    if (!gltf_read_uri(item, FILE_PICTURE, &image->loaded.encoded, &image->damage)) return false;
    if (!uri_is_data(uri)) image->file_name = uri;
    return true;
}

static bool count_pixels(element item, const dio_image *measured) {
    item.file->pixel_bytes += image_byte_count(measured);
    return item.file->pixel_bytes <= (uint64_t)MAX_PIXEL_GIB << 30 ||
           gltf_fail(item, DIO_ERROR_LIMIT, "the images have more than %d GiB of pixels in all",
                     MAX_PIXEL_GIB);
}

static bool measure(gltf_image *image) {
    if (!find_encoded(image)) return false;
    image->name = gltf_string(image->source, "name", image->file_name);
    return image_measure(image->loaded.encoded, &image->decoded, &image->damage) &&
           count_pixels(image->source, &image->decoded);
}

/* Tells of the damage. True if the image has become its fallback, which is yet to be measured. */
static bool fall_back(gltf_image *image) {
    if (!is_damaged(image) || !gltf_ok(image->source.file)) return false;
    if (image->file_name) error_prefix(&image->damage, image->file_name);
    if (!image->fallback.value || image->damage.code == DIO_ERROR_MEMORY) {
        gltf_leave_out_picture(image->source, &image->damage);
        return false;
    }
    gltf_notice(image->source, "textures that cannot be read take their plain source: %s",
                image->damage.message);
    image->source = image->fallback;
    image->fallback.value = NULL;
    image->file_name = NULL;
    image->damage.code = DIO_OK;
    return true;
}

/* Damage is kept for create_textures to tell of, since notices belong on the calling thread. */
static bool keep_damage(const gltf_image *image, dio_error *error) {
    return image->damage.code != DIO_ERROR_MEMORY || error_no_memory(error);
}

static bool decode_for_recipes(void *part, dio_error *error) {
    gltf_image *image = part;
    return is_damaged(image) ||
           image_decode(image->loaded.encoded, &image->decoded, &image->damage) ||
           keep_damage(image, error);
}

/* True if the file has packed textures for every use of the image. */
static bool find_packed(gltf_image *image) {
    const gltf *file = image->source.file;
    const loaded_image *own = &image->loaded;
    bool looks = file->packed && file->purpose == GLTF_FOR_SHOWING, has_all = true;
    uint64_t hash = looks ? hash_content(own->encoded.data, own->encoded.size) : 0;
    for (int linear = 0; linear < 2; linear++) {
        dio_texture_desc wanted = {image->decoded.width, image->decoded.height,
                                   .linear = linear != 0};
        if (looks && own->uses[linear])
            image->packed[linear] = gltf_find_packed_texture(file, hash, wanted, own->uses[linear]);
        has_all &= !own->uses[linear] || image->packed[linear].pixels;
    }
    return has_all;
}

static bool decode_texture(void *part, dio_error *error) {
    gltf_image *image = part;
    if (is_damaged(image) || find_packed(image)) return true;
    if (image->decoded.pixels && !image_is_texture_file(image->loaded.encoded)) return true;
    return image_decode_texture(image->loaded.encoded, image->decoded, &image->made,
                                &image->damage) ||
           keep_damage(image, error);
}

static bool create_textures(void *part, dio_scene *scene) {
    gltf_image *image = part;
    while (fall_back(image))
        if (measure(image)) decode_texture(image, NULL);
    const dio_image *plain = &image->decoded;
    dio_texture_desc own = image->made.pixels
                               ? image->made
                               : (dio_texture_desc){plain->width, plain->height, plain->pixels};
    for (int linear = 0; linear < 2; linear++) {
        dio_texture_desc desc = image->packed[linear].pixels ? image->packed[linear] : own;
        if (!image->loaded.uses[linear] || !desc.pixels) continue;
        desc.linear = linear != 0;
        desc.name = image->name;
        image->loaded.textures[linear] = dio_texture_create(scene, &desc);
        if (dio_is_null(image->loaded.textures[linear])) return false;
    }
    return true;
}

static void release_pixels(void *part) {
    gltf_image *image = part;
    dio_free((void *)image->made.pixels);
    image->made.pixels = NULL;
    if (image->readers == 0) dio_image_destroy(&image->decoded);
}

static void drop_pixels(void *part) {
    dio_image_destroy(&((gltf_image *)part)->decoded);
}

static void read_image(element item, void *part) {
    ((gltf_image *)part)->source = item;
}

static void queue_image(gltf_image *image) {
    static const gltf_job_type job = {decode_texture, create_textures, release_pixels, drop_pixels};
    if (image->is_queued || image->source.file->purpose == GLTF_FOR_LODS) return;
    image->is_queued = true;
    while (!measure(image))
        if (!fall_back(image)) return;
    gltf_queue((gltf_job){&job, image, image->source, image_byte_count(&image->decoded)});
}

void *gltf_derived_image(gltf *file, const image_recipe *recipe) {
    gltf_image *image = gltf_take(file, 1, sizeof *image);
    if (image) image->recipe = recipe;
    return image;
}

static recipe_pictures pictures_of(const gltf_image *image) {
    recipe_pictures pictures = {0};
    for (size_t i = 0; i < MAX_RECIPE_INPUTS && image->inputs[i]; i++)
        pictures.inputs[i] = image->inputs[i]->decoded;
    return pictures;
}

static bool derive_pixels(void *part, dio_error *error) {
    gltf_image *image = part;
    recipe_pictures pictures = pictures_of(image);
    for (size_t i = 0; i < image_recipe_input_count(image->recipe); i++)
        if (!pictures.inputs[i].pixels) return true; /* it is damaged, and has its own notice */
    return image_recipe_run(image->recipe, &pictures, &image->decoded, &image->alpha_mode) ||
           error_no_memory(error);
}

/* An input's own job was queued first, so nothing else needs it after its last reader. */
static void release_derived(void *part) {
    gltf_image *image = part;
    release_pixels(image);
    for (size_t i = 0; i < MAX_RECIPE_INPUTS && image->inputs[i]; i++) {
        image->inputs[i]->readers--;
        release_pixels(image->inputs[i]);
    }
}

/* The inputs are decoded by early jobs, once however many images are made from them. */
static void queue_derived(element item, gltf_image *image) {
    static const gltf_job_type decode = {decode_for_recipes, .early = true};
    static const gltf_job_type derive = {derive_pixels, create_textures, release_derived,
                                         drop_pixels};
    for (size_t i = 0; i < image_recipe_input_count(image->recipe); i++) {
        element source = gltf_at(item.file, GLTF_IMAGES, image->recipe->inputs[i].image);
        gltf_image *input = image->inputs[i] = gltf_once(source, sizeof *input, read_image);
        if (!input) return;
        queue_image(input);
        if (input->readers++ == 0)
            gltf_queue((gltf_job){&decode, input, source, image_byte_count(&input->decoded)});
        if (!image->name) image->name = input->name;
    }
    recipe_pictures pictures = pictures_of(image);
    image->decoded = image_recipe_measure(image->recipe, &pictures);
    if (count_pixels(item, &image->decoded))
        gltf_queue((gltf_job){&derive, image, item, image_byte_count(&image->decoded)});
}

static element source_of(element texture) {
    static const char *const extensions[] = {"EXT_texture_webp", "KHR_texture_basisu",
                                             "MSFT_texture_dds"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        element extension = gltf_extension(texture, extensions[i]);
        if (gltf_has(extension, "source")) return gltf_reference(extension, "source", GLTF_IMAGES);
    }
    if (!gltf_has(texture, "source"))
        gltf_notice(texture, "textures with no source in a known format are left out");
    return gltf_reference(texture, "source", GLTF_IMAGES);
}

static gltf_image *image_of(element texture) {
    element source = source_of(texture);
    gltf_image *image = gltf_once(source, sizeof *image, read_image);
    if (!image) return NULL;
    element plain = gltf_reference(texture, "source", GLTF_IMAGES);
    if (plain.value && plain.value != source.value && image->source.value == source.value)
        image->fallback = plain;
    if (!image->recipe)
        queue_image(image);
    else if (!image->inputs[0])
        queue_derived(source, image);
    return image;
}

const dio_alpha_mode *gltf_texture_alpha_mode(element texture) {
    const gltf_image *image = image_of(texture);
    return image && image->recipe ? &image->alpha_mode : NULL;
}

const dio_texture *gltf_texture_image(element texture, bool linear, uint32_t use) {
    gltf_image *image = image_of(texture);
    if (!image) return NULL;
    image->loaded.uses[linear] |= use;
    return &image->loaded.textures[linear];
}

const loaded_image *gltf_loaded_image(element item) {
    const gltf_image *image = item.file->tables[GLTF_IMAGES].parts[item.index];
    return image ? &image->loaded : NULL;
}

enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    LINEAR_MIPMAP_LINEAR = 9987
};

static dio_wrap wrap_of(uint64_t mode) {
    if (mode == GLTF_CLAMP_TO_EDGE) return DIO_WRAP_CLAMP;
    return mode == GLTF_MIRRORED_REPEAT ? DIO_WRAP_MIRROR : DIO_WRAP_REPEAT;
}

static dio_filter filter_of(uint64_t mode) {
    bool nearest =
        mode == NEAREST || mode == NEAREST_MIPMAP_NEAREST || mode == NEAREST_MIPMAP_LINEAR;
    return nearest ? DIO_FILTER_NEAREST : DIO_FILTER_LINEAR;
}

static dio_mipmaps mipmaps_of(uint64_t mode) {
    if (mode == NEAREST || mode == LINEAR) return DIO_MIPMAPS_NONE;
    bool nearest = mode == NEAREST_MIPMAP_NEAREST || mode == LINEAR_MIPMAP_NEAREST;
    return nearest ? DIO_MIPMAPS_NEAREST : DIO_MIPMAPS_LINEAR;
}

dio_sampler gltf_texture_sampler(element texture) {
    element sampler = gltf_reference(texture, "sampler", GLTF_SAMPLERS);
    uint64_t minify = gltf_integer(sampler, "minFilter", LINEAR_MIPMAP_LINEAR);
    return (dio_sampler){
        .wrap_u = wrap_of(gltf_integer(sampler, "wrapS", GLTF_REPEAT)),
        .wrap_v = wrap_of(gltf_integer(sampler, "wrapT", GLTF_REPEAT)),
        .magnify = filter_of(gltf_integer(sampler, "magFilter", LINEAR)),
        .minify = filter_of(minify),
        .mipmaps = mipmaps_of(minify),
    };
}
