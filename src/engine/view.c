/* The view calls: ids, checks and defaults that every engine shares. */
#include "engine/engine.h"

#include <diorama/memory.h>

#include <math.h>

dio_view_state *dio_engine_view(dio_engine *engine, dio_view view) {
    if (!engine) return NULL;
    if (view.index > 0 && view.index <= engine->views.count) {
        view_slot *slot = &engine->views.items[view.index - 1];
        if (slot->view && slot->generation == view.generation) return slot->view;
    }
    dio_engine_fail(engine, DIO_ERROR_STALE_ID, "view %u: the id is null or stale", view.index);
    return NULL;
}

static bool is_amount(float value) {
    return isfinite(value) && value >= 0;
}

static bool is_share(float value) {
    return value >= 0 && value <= 1;
}

static const char *invalid_grid_field(const dio_grid_style *style) {
    dio_rgba color = style->color;
    if ((unsigned)style->plane > DIO_GRID_YZ) return "grid_style.plane";
    if (!isfinite((float)style->offset)) return "grid_style.offset";
    if (!is_amount((float)style->spacing)) return "grid_style.spacing";
    if (!is_share(color.r) || !is_share(color.g) || !is_share(color.b) || !is_share(color.a))
        return "grid_style.color";
    return is_amount(style->width) ? NULL : "grid_style.width";
}

static const char *invalid_field(const dio_view_desc *desc) {
    dio_rgba color = desc->background_color;
    if ((unsigned)desc->tonemap > DIO_TONEMAP_NONE) return "tonemap";
    if ((unsigned)desc->background > DIO_BACKGROUND_TRANSPARENT) return "background";
    if (!is_amount(color.r) || !is_amount(color.g) || !is_amount(color.b))
        return "background_color";
    if (!(fabsf(desc->exposure) <= 64)) return "exposure";
    if (!is_amount(desc->detail_error)) return "detail_error";
    if ((unsigned)desc->mode > DIO_MODE_OVERDRAW) return "mode";
    if (!is_share(desc->bloom)) return "bloom";
    if (!is_share(desc->outline_width / 8)) return "outline_width";
    if (!is_share(desc->pick_opacity)) return "pick_opacity";
    return invalid_grid_field(&desc->grid_style);
}

static void settle_grid(dio_grid_style *style) {
    dio_rgba *color = &style->color;
    if (color->r == 0 && color->g == 0 && color->b == 0 && color->a == 0)
        *color = (dio_rgba){0.5f, 0.5f, 0.5f, 0.7f};
    if (style->width == 0) style->width = 1;
}

static bool settle_desc(dio_engine *engine, const dio_view_desc *given, dio_view_desc *out) {
    dio_view_desc desc = given ? *given : (dio_view_desc){0};
    if (desc.width > DIO_MAX_VIEW_SIZE || desc.height > DIO_MAX_VIEW_SIZE)
        return dio_engine_fail(engine, DIO_ERROR_LIMIT,
                               "view: the size %ux%u is past the limit of %u", desc.width,
                               desc.height, DIO_MAX_VIEW_SIZE);
    if (desc.samples > DIO_MAX_SAMPLES)
        return dio_engine_fail(engine, DIO_ERROR_LIMIT, "view: %u samples are past the limit of %u",
                               desc.samples, DIO_MAX_SAMPLES);
    if (desc.bloom < 0 && isfinite(desc.bloom)) desc.bloom = 0; /* a tween overshot */
    const char *field = invalid_field(&desc);
    if (field)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "view: %s is out of range or not finite",
                               field);
    if (desc.samples == 0) desc.samples = desc.temporal ? 16 : 1;
    if (desc.outline_width == 0) desc.outline_width = 2;
    if (desc.pick_opacity == 0) desc.pick_opacity = 0.5f;
    if (desc.detail_error == 0) desc.detail_error = 1;
    settle_grid(&desc.grid_style);
    *out = desc;
    return true;
}

dio_view dio_view_create(dio_engine *engine, const dio_view_desc *desc) {
    dio_view_state start = {0};
    if (!engine || !settle_desc(engine, desc, &start.desc)) return (dio_view){0};
    uint32_t at = 0;
    while (at < engine->views.count && engine->views.items[at].view) at++;
    dio_view_state *view = dio_calloc(1, engine->calls->view_size);
    if (!view || !ARRAY_EXTEND(&engine->views, at + 1)) {
        dio_free(view);
        dio_engine_fail(engine, DIO_ERROR_MEMORY, "view: out of memory");
        return (dio_view){0};
    }
    *view = start;
    view_slot *slot = &engine->views.items[at];
    slot->view = view;
    slot->generation = slot->generation ? slot->generation + 1 : engine->first_generation;
    view->id = (dio_view){at + 1, slot->generation};
    return view->id;
}

bool dio_view_update(dio_engine *engine, dio_view view, const dio_view_desc *desc) {
    dio_view_state *found = dio_engine_view(engine, view);
    dio_view_desc settled = {0};
    if (!found || !settle_desc(engine, desc, &settled)) return false;
    if (settled.width != found->desc.width || settled.height != found->desc.height)
        found->drawn = false;
    found->edits += !same_bytes(&found->desc, &settled, sizeof settled);
    found->desc = settled;
    return true;
}

bool dio_view_get(dio_engine *engine, dio_view view, dio_view_desc *out) {
    dio_view_state *found = dio_engine_view(engine, view);
    if (!found || !engine_check_output(engine, out)) return false;
    *out = found->desc;
    return true;
}

bool dio_view_destroy(dio_engine *engine, dio_view view) {
    dio_view_state *found = dio_engine_view(engine, view);
    if (!found) return false;
    engine->calls->release_view(engine->state, found);
    dio_free(found);
    engine->views.items[view.index - 1].view = NULL;
    return true;
}

static bool has_pixels(const dio_view_state *view) {
    return view->desc.width > 0 && view->desc.height > 0;
}

bool dio_view_draw(dio_engine *engine, dio_view view, const dio_camera *camera) {
    dio_view_state *found = dio_engine_view(engine, view);
    if (!found) return false;
    if (!camera) return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "the camera is null");
    dio_lens settled;
    dio_error error;
    if (!lens_from_camera(camera, &found->desc, &settled, &error))
        return dio_engine_fail(engine, error.code, "%s", error.message);
    if (!has_pixels(found)) return true;
    found->camera = *camera;
    found->drawn = engine->calls->draw(engine->state, found, &settled);
    return found->drawn;
}

bool dio_view_is_refining(dio_engine *engine, dio_view view) {
    dio_view_state *found = dio_engine_view(engine, view);
    return found && found->drawn && found->refining;
}

static bool finish(dio_engine *engine, dio_view_state *view) {
    return !engine->calls->wait || engine->calls->wait(engine->state, view);
}

bool dio_view_wait(dio_engine *engine, dio_view view) {
    dio_view_state *found = dio_engine_view(engine, view);
    return found && (!found->drawn || finish(engine, found));
}

/* The view with its last draw finished, or null with an error recorded. */
static dio_view_state *finished_view(dio_engine *engine, dio_view view, const void *out) {
    dio_view_state *found = dio_engine_view(engine, view);
    if (!found || !engine_check_output(engine, out)) return NULL;
    if (found->drawn) return finish(engine, found) ? found : NULL;
    dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                    "view %u: nothing has been drawn at its size of %ux%u", view.index,
                    found->desc.width, found->desc.height);
    return NULL;
}

static bool read_picture(dio_engine *engine, dio_view view, dio_picture_kind kind, void *pixels) {
    dio_view_state *found = finished_view(engine, view, pixels);
    return found && engine_check_support(engine, engine->calls->read, "pictures") &&
           engine->calls->read(engine->state, found, kind, pixels);
}

bool dio_view_read_color(dio_engine *engine, dio_view view, uint8_t *rgba) {
    return read_picture(engine, view, DIO_PICTURE_COLOR, rgba);
}

bool dio_view_read_depth(dio_engine *engine, dio_view view, float *depth) {
    return read_picture(engine, view, DIO_PICTURE_DEPTH, depth);
}

bool dio_view_read_ids(dio_engine *engine, dio_view view, uint32_t *ids) {
    return read_picture(engine, view, DIO_PICTURE_IDS, ids);
}

bool dio_view_stats(dio_engine *engine, dio_view view, dio_stats *out) {
    dio_view_state *found = finished_view(engine, view, out);
    return found && engine_check_support(engine, engine->calls->stats, "statistics") &&
           engine->calls->stats(engine->state, found, out);
}
