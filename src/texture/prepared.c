#include "texture/prepared.h"

#include "base/blob.h"

#include <diorama/memory.h>
#include <diorama/packet.h>

bool form_is_needed(alpha_form form, uint32_t uses, bool can_premultiply) {
    bool covers = can_premultiply && (uses == 0 || uses & DIO_TEXTURE_USE_COVERAGE);
    if (form == FORM_PREMULTIPLIED) return covers;
    return !covers || uses == 0 || uses & DIO_TEXTURE_USE_CHANNELS;
}

static void free_chains(void *blob) {
    prepared_texture *prepared = blob;
    for (alpha_form form = 0; form < FORM_COUNT; form++) dio_free(prepared->chains[form].memory);
    blob_release(prepared->pixels);
}

const prepared_texture *texture_prepare(const dio_texture_desc *texture, uint32_t uses) {
    prepared_texture *made = blob_create(sizeof *made, free_chains);
    if (!made) return NULL;
    bool decoded = texture_needs_decoding(texture);
    *made =
        (prepared_texture){blob_retain(texture->pixels), texture_can_premultiply(texture, decoded)};
    for (alpha_form form = 0; form < FORM_COUNT; form++)
        if (form_is_needed(form, uses, made->can_premultiply) &&
            !mip_chain_build(texture, decoded, form == FORM_PREMULTIPLIED, &made->chains[form]))
            return blob_release(made), NULL;
    return made;
}
