#include "capture/draws.h"

#include "base/array.h"
#include "base/error.h"

typedef struct field {
    size_t offset, size;
    bool is_flag;
} field;

#define MEMBER(name) (((dio_replay_frame *)NULL)->name)
#define FIELD(name)                                                                                \
    {                                                                                              \
        offsetof(dio_replay_frame, name), sizeof MEMBER(name),                                     \
            _Generic(MEMBER(name), bool                                                            \
                     : true, default                                                               \
                     : false)                                                                      \
    }

/* The order is the file's. A new field goes at the end, wherever it is in its struct. */
static const field fields[] = {
    FIELD(view),
    FIELD(camera.eye),
    FIELD(camera.target),
    FIELD(camera.up),
    FIELD(camera.fov),
    FIELD(camera.ortho_height),
    FIELD(camera.near_clip),
    FIELD(camera.far_clip),
    FIELD(settings.width),
    FIELD(settings.height),
    FIELD(settings.samples),
    FIELD(settings.temporal),
    FIELD(settings.mode),
    FIELD(settings.tonemap),
    FIELD(settings.exposure),
    FIELD(settings.background),
    FIELD(settings.background_color),
    FIELD(settings.z_up),
    FIELD(settings.grid),
    FIELD(settings.grid_style.plane),
    FIELD(settings.grid_style.offset),
    FIELD(settings.grid_style.spacing),
    FIELD(settings.grid_style.color),
    FIELD(settings.grid_style.width),
    FIELD(settings.grid_style.no_axes),
    FIELD(settings.no_shadows),
    FIELD(settings.no_ambient_occlusion),
    FIELD(settings.bloom),
    FIELD(settings.outline_width),
    FIELD(settings.pick_opacity),
    FIELD(settings.detail_error),
    FIELD(settings.no_lod),
    FIELD(settings.no_occlusion),
    FIELD(settings.no_culling),
    FIELD(settings.freeze_culling),
    FIELD(settings.time_passes),
};

size_t draw_encode(const dio_replay_frame *frame, char *bytes) {
    size_t size = 0;
    for (const field *each = fields; each < fields + COUNT_OF(fields); size += each++->size)
        memcpy(bytes + size, (const char *)frame + each->offset, each->size);
    return size;
}

bool draw_decode(const char *bytes, size_t size, dio_replay_frame *out, dio_error *error) {
    *out = (dio_replay_frame){0};
    size_t at = 0;
    for (const field *each = fields; each < fields + COUNT_OF(fields) && at < size; each++) {
        if (each->size > size - at || (each->is_flag && (uint8_t)bytes[at] > 1))
            return error_set(error, DIO_ERROR_FORMAT, "is damaged: a draw cannot be read");
        memcpy((char *)out + each->offset, bytes + at, each->size);
        at += each->size;
    }
    if (at < size)
        return error_set(error, DIO_ERROR_UNSUPPORTED, "has view settings from a later release");
    return out->view - 1 < DIO_MAX_CAPTURE_VIEWS ||
           error_set(error, DIO_ERROR_FORMAT, "is damaged: there is no view %u", out->view);
}
