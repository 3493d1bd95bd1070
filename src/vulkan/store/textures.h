/* A texture has an image for each form that its uses need, which is nearly always one. Where alpha
 * is coverage that is premultiplied, so that clear texels lend filtering no colour. Equal textures
 * share their images. */
#ifndef DIORAMA_VULKAN_STORE_TEXTURES_H
#define DIORAMA_VULKAN_STORE_TEXTURES_H

#include "base/hash_table.h"
#include "texture/prepared.h"
#include "vulkan/gpu/image_upload.h"
#include "vulkan/shaders/interface/basics.h"

typedef struct texture_image {
    uint32_t users;
    uint64_t key;           /* or zero */
    dio_texture_desc shape; /* with all its levels */
    bool is_premultiplied, can_premultiply;

    image resident; /* the levels from first_level on; none while all are still to come */
    uint32_t first_level;
    uint64_t serial; /* changes with `resident` */

    const prepared_texture *source; /* a blob, until `arriving` has been shown */
    image_upload arriving;

    buffer evicted[DIO_MAX_TEXTURE_LEVELS]; /* in host memory */
    bool is_pinned;                         /* so it is never evicted */
    uint32_t wanted_level;
    uint64_t wanted_at, seen_at, listed_at; /* counts of feedback and of plans */
} texture_image;

typedef struct stored_texture {
    texture_image *forms[FORM_COUNT];
    uint64_t described[FORM_COUNT]; /* the serials of the images in its descriptors, or zero */
    bool is_linear;
} stored_texture;

enum { ROUNDS_TO_SETTLE = 3 }; /* feedbacks, within which a draw's own has been acted on */

/* See residency.c. */
typedef struct residency {
    uint64_t budget; /* the program's, or zero */
    uint64_t card_budget;
    uint64_t resident_bytes, evicted_bytes;
    buffer feedback, feedback_copy; /* none until memory has run short */
    uint64_t copied_in;             /* the submission that fills the copy, or zero */
    uint64_t feedback_count, plan_count;
    uint32_t rounds_to_settle;
} residency;

typedef struct stored_textures {
    ARRAY(stored_texture) all;
    hash_table images; /* by key */
    uint64_t last_serial;
    texture_image *placeholders[2]; /* for what has not arrived: sRGB, and linear */
    uint32_t premultiplied[IMAGE_DESCRIPTORS / FORM_COUNT / 32]; /* see gpu_frame */
    buffer premultiplied_copy;
    bool is_copy_stale;
    residency memory;
} stored_textures;

struct store;

/* texture_images.c. A new image has one user. Null on failure. */
texture_image *texture_image_create(struct store *scene, const dio_texture_desc *shape,
                                    uint64_t key);
void texture_image_release(struct store *scene, texture_image *picture);

/* Takes over `fresh`, which may be none, and retires what was resident. */
void texture_image_replace(struct store *scene, texture_image *picture, image fresh,
                           uint32_t first_level);

/* At once. It keeps an image that has the right levels, as a video's does. */
bool texture_image_fill(struct store *scene, texture_image *picture, const mip_chain *chain,
                        uint32_t first_level);

/* Over the next frames. */
bool texture_image_stream(struct store *scene, texture_image *picture,
                          const prepared_texture *source, alpha_form form);

/* Ends that now. */
bool texture_image_finish(struct store *scene, texture_image *picture);

/* The bytes of the levels from that one on. */
uint64_t texture_image_size(const texture_image *picture, uint32_t first_level);

/* The first level that is small enough to be always resident. */
uint32_t texture_image_tail(const texture_image *picture);

/* residency.c */
bool residency_make_room(struct store *scene, uint64_t size);
bool residency_pin(struct store *scene, texture_image *picture);
bool residency_advance(struct store *scene);

/* Waits for the last draws' feedback, and makes resident at once what they lacked. */
bool residency_settle(struct store *scene);

#endif
