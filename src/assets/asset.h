/* An asset while it is being prepared. Each kind has a maker, which puts it in the asset's own
 * scene and seals that. Errors give the cause alone. */
#ifndef DIORAMA_ASSETS_ASSET_H
#define DIORAMA_ASSETS_ASSET_H

#include "assets/file.h"
#include "assets/progress.h"
#include "base/parallel.h"
#include "prepare/prepare.h"

struct dio_asset {
    dio_asset_desc desc;
    bool for_streaming;   /* see seal_desc */
    pthread_mutex_t lock; /* held while it is prepared */
    background_task *task;
    work_scope scope;
    load_progress progress;

    dio_error error;
    dio_scene *scene;
    dio_model model; /* whichever its kind has */
    dio_texture texture;
    dio_font font;
};

typedef bool asset_maker(dio_asset *asset);
asset_maker make_model, make_texture, make_panorama, make_font;

/* The asset's own file, from wherever its descriptor says. `cache` is empty, and is left ready to
 * read the other files from there. */
bool asset_read(dio_asset *asset, file_cache *cache, byte_span *out, dio_error *error);

/* `desc` needs only what finds LODs, and may be null. */
bool asset_seal(dio_asset *asset, const seal_desc *desc);

/* Makes the error of the asset's scene its own, and returns false. */
bool asset_fail_from_scene(dio_asset *asset);

#endif
