/* Preparing an asset on all the cores, while its progress is shown. */
#ifndef DIORAMA_CLI_DRAWING_OPENING_H
#define DIORAMA_CLI_DRAWING_OPENING_H

#include <diorama/loading.h>

#include <stdatomic.h>

/* How another thread follows an opening, and stops it. */
typedef struct opening {
    atomic_uint percent; /* of the file that is being read */
    atomic_bool is_cancelled;
} opening;

/* Returns once the asset is done, whatever came of it. Null only when memory runs out, which
 * adopting reports. `followed` is optional. */
dio_asset *asset_open(const dio_asset_desc *desc, opening *followed);

#endif
