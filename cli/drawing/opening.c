#include "drawing/opening.h"

#include "support/console.h"
#include "support/time.h"
#include "system/program.h"

#include <pthread.h>

enum { MS_UNTIL_SHOWN = 300 };

typedef struct watch {
    dio_asset *asset;
    const char *path;
    opening *followed;
} watch;

static void *follow(void *context) {
    const watch *w = context;
    double start = now_ms();
    unsigned shown = 0;
    for (dio_asset_progress now; !(now = dio_asset_poll(w->asset)).is_done;) {
        unsigned percent = (unsigned)(100 * now.fraction);
        if (percent > shown && now_ms() > start + MS_UNTIL_SHOWN)
            progress(w->path, shown = percent, 100);
        if (w->followed) w->followed->percent = percent;
        if (w->followed && w->followed->is_cancelled) dio_asset_cancel(w->asset);
        pause_briefly();
    }
    return NULL;
}

dio_asset *asset_open(const dio_asset_desc *desc, opening *followed) {
    watch w = {dio_asset_create(desc), desc->path, followed};
    pthread_t thread;
    bool is_watched =
        (followed || is_terminal(stderr)) && pthread_create(&thread, NULL, follow, &w) == 0;
    dio_asset_wait(w.asset, NULL);
    if (is_watched) pthread_join(thread, NULL);
    return w.asset;
}
