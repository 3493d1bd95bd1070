/* The view calls: ids, checks and defaults that every engine shares. */
#include "base/color_map.h"
#include "base/vector.h"
#include "engine/engine.h"

#include <diorama/memory.h>

#include <math.h>

view_slot *view_slot_find(dio_engine *engine, dio_view id, bool is_batch) {
    if (!engine) return NULL;
    if (id.index > 0 && id.index <= engine->views.count) {
        view_slot *slot = &engine->views.items[id.index - 1];
        if (slot->view && slot->generation == id.generation && !slot->batch == !is_batch)
            return slot;
    }
    dio_engine_fail(engine, DIO_ERROR_STALE_ID, "%s %u: the id is null or stale",
                    is_batch ? "batch" : "view", id.index);
    return NULL;
}

dio_view_state *dio_engine_view(dio_engine *engine, dio_view view) {
    const view_slot *slot = view_slot_find(engine, view, false);
    return slot ? slot->view : NULL;
}

static bool is_amount(float value) {
    return isfinite(value) && value >= 0;
}

static bool is_share(float value) {
    return value >= 0 && value <= 1;
}

static bool is_color(dio_rgba color) {
    return is_share(color.r) && is_share(color.g) && is_share(color.b) && is_share(color.a);
}

static const char *invalid_grid_field(const dio_grid_style *style) {
    if ((unsigned)style->plane > DIO_GRID_YZ) return "grid_style.plane";
    if (!isfinite((float)style->offset)) return "grid_style.offset";
    if (!is_amount((float)style->spacing)) return "grid_style.spacing";
    if (!is_color(style->color)) return "grid_style.color";
    return is_amount(style->width) ? NULL : "grid_style.width";
}

static const char *invalid_engineering_field(const dio_view_desc *desc) {
    for (size_t i = 0; i < DIO_MAX_SECTION_PLANES; i++) {
        const dio_section_plane *plane = &desc->section.planes[i];
        if (!isfinite((float)length_of(plane->point)) || !isfinite(length_of(widen(plane->normal))))
            return "section.planes";
    }
    if (!is_color(desc->section.cap_color)) return "section.cap_color";
    if ((unsigned)desc->edges.kind > DIO_EDGES_ALL) return "edges.kind";
    if ((unsigned)desc->edges.hidden > DIO_HIDDEN_SOLID) return "edges.hidden";
    if (!is_share(desc->edges.crease_angle / (float)DIO_PI)) return "edges.crease_angle";
    if (!is_share(desc->edges.width / DIO_MAX_STROKE_WIDTH)) return "edges.width";
    if (!is_color(desc->edges.color)) return "edges.color";
    if (!is_share(desc->point_size / DIO_MAX_STROKE_WIDTH)) return "point_size";
    if (!is_share(desc->line_width / DIO_MAX_STROKE_WIDTH)) return "line_width";
    return scalar_style_fault(&desc->scalars);
}

static const char *invalid_field(const dio_view_desc *desc) {
    dio_rgba color = desc->background_color;
    if ((unsigned)desc->tonemap > DIO_TONEMAP_LINEAR) return "tonemap";
    if ((unsigned)desc->background > DIO_BACKGROUND_TRANSPARENT) return "background";
    if (!is_amount(color.r) || !is_amount(color.g) || !is_amount(color.b))
        return "background_color";
    if (!(fabsf(desc->exposure) <= 64)) return "exposure";
    if (!is_share(desc->auto_exposure / 32)) return "auto_exposure";
    if (!is_amount(desc->detail_error)) return "detail_error";
    if ((unsigned)desc->mode > DIO_MODE_DRAWING) return "mode";
    if (!is_share(desc->bloom)) return "bloom";
    if (!is_share(desc->outline_width / 8)) return "outline_width";
    if (!is_share(desc->pick_opacity)) return "pick_opacity";
    if ((unsigned)desc->quality > DIO_QUALITY_LOWEST) return "quality";
    if (!is_share(desc->render_scale) ||
        (desc->render_scale > 0 && desc->render_scale < DIO_MIN_RENDER_SCALE))
        return "render_scale";
    if (!is_amount(desc->budget_ms)) return "budget_ms";
    if (!intrinsics_are_valid(desc->intrinsics)) return "intrinsics";
    const char *field = invalid_grid_field(&desc->grid_style);
    return field ? field : invalid_engineering_field(desc);
}

static void settle_grid(dio_grid_style *style) {
    dio_rgba *color = &style->color;
    if (color->r == 0 && color->g == 0 && color->b == 0 && color->a == 0)
        *color = (dio_rgba){0.5f, 0.5f, 0.5f, 0.7f};
    if (style->width == 0) style->width = 1;
}

bool settle_view_desc(dio_engine *engine, const char *noun, const dio_view_desc *given,
                      dio_view_desc *out) {
    dio_view_desc desc = given ? *given : (dio_view_desc){0};
    if (desc.width > DIO_MAX_VIEW_SIZE || desc.height > DIO_MAX_VIEW_SIZE)
        return dio_engine_fail(engine, DIO_ERROR_LIMIT,
                               "%s: the size %ux%u is past the limit of %u", noun, desc.width,
                               desc.height, DIO_MAX_VIEW_SIZE);
    if (desc.samples > DIO_MAX_SAMPLES)
        return dio_engine_fail(engine, DIO_ERROR_LIMIT, "%s: %u samples are past the limit of %u",
                               noun, desc.samples, DIO_MAX_SAMPLES);
    if (desc.bloom < 0 && isfinite(desc.bloom)) desc.bloom = 0; /* a tween overshot */
    const char *field = invalid_field(&desc);
    if (field)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "%s: %s is out of range or not finite",
                               noun, field);
    if (desc.samples == 0) desc.samples = desc.temporal ? 16 : 1;
    if (desc.outline_width == 0) desc.outline_width = 2;
    if (desc.pick_opacity == 0) desc.pick_opacity = 0.5f;
    /* Edges are of the full detail, and a gap would show between them and a coarser surface. */
    bool has_edges = desc.edges.kind != DIO_EDGES_NONE || desc.mode == DIO_MODE_DRAWING;
    if (desc.detail_error == 0) desc.detail_error = has_edges ? 0.25f : 1;
    if (desc.point_size == 0) desc.point_size = 1;
    if (desc.line_width == 0) desc.line_width = 1;
    if (desc.edges.width == 0) desc.edges.width = 1.5f;
    if (desc.edges.crease_angle == 0) desc.edges.crease_angle = (float)(DIO_PI / 6);
    settle_grid(&desc.grid_style);
    *out = desc;
    return true;
}

view_slot *view_slot_add(dio_engine *engine, const dio_view_desc *settled) {
    uint32_t at = 0;
    while (at < engine->views.count && engine->views.items[at].view) at++;
    dio_view_state *view = dio_calloc(1, engine->calls->view_size);
    if (!view || !ARRAY_EXTEND(&engine->views, at + 1)) {
        dio_free(view);
        dio_engine_fail(engine, DIO_ERROR_MEMORY, "view: out of memory");
        return NULL;
    }
    view_slot *slot = &engine->views.items[at];
    *slot = (view_slot){view, .generation = slot->generation ? slot->generation + 1
                                                             : engine->first_generation};
    *view = (dio_view_state){.id = {at + 1, slot->generation}, .desc = *settled};
    return slot;
}

void view_slot_remove(dio_engine *engine, view_slot *slot) {
    engine->calls->release_view(engine->state, slot->view);
    batch_state_free(slot->batch);
    dio_free(slot->view);
    slot->view = NULL;
}

dio_view dio_view_create(dio_engine *engine, const dio_view_desc *desc) {
    dio_view_desc settled = {0};
    const view_slot *slot = engine && settle_view_desc(engine, "view", desc, &settled)
                                ? view_slot_add(engine, &settled)
                                : NULL;
    return slot ? slot->view->id : (dio_view){0};
}

bool dio_view_update(dio_engine *engine, dio_view view, const dio_view_desc *desc) {
    dio_view_state *found = dio_engine_view(engine, view);
    dio_view_desc settled = {0};
    if (!found || !settle_view_desc(engine, "view", desc, &settled)) return false;
    bool gains_picture =
        (settled.tonemap == DIO_TONEMAP_LINEAR && found->desc.tonemap != DIO_TONEMAP_LINEAR) ||
        (settled.keeps_normals && !found->desc.keeps_normals);
    if (settled.width != found->desc.width || settled.height != found->desc.height || gains_picture)
        found->drawn = false;
    if (!dio_is_same(settled.target, found->desc.target)) found->fills_target = false;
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
    view_slot *slot = view_slot_find(engine, view, false);
    if (slot) view_slot_remove(engine, slot);
    return slot != NULL;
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

static bool read_floats(dio_engine *engine, dio_view view, dio_picture_kind kind, void *pixels) {
    dio_view_state *found = finished_view(engine, view, pixels);
    if (found && kind == DIO_PICTURE_LINEAR && found->desc.tonemap != DIO_TONEMAP_LINEAR)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                               "view %u: linear colour needs DIO_TONEMAP_LINEAR", view.index);
    if (found && kind == DIO_PICTURE_NORMALS && !found->desc.keeps_normals)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "view %u: normals need keeps_normals",
                               view.index);
    return found &&
           engine_check_support(engine, engine->calls->read_floats, "normals or linear colour") &&
           engine->calls->read_floats(engine->state, found, kind, pixels);
}

bool dio_view_read_normals(dio_engine *engine, dio_view view, dio_vec3 *normals) {
    return read_floats(engine, view, DIO_PICTURE_NORMALS, normals);
}

bool dio_view_read_linear(dio_engine *engine, dio_view view, dio_rgba *colors) {
    return read_floats(engine, view, DIO_PICTURE_LINEAR, colors);
}

bool dio_view_stats(dio_engine *engine, dio_view view, dio_stats *out) {
    dio_view_state *found = finished_view(engine, view, out);
    if (!found || !engine_check_support(engine, engine->calls->stats, "statistics") ||
        !engine->calls->stats(engine->state, found, out))
        return false;
    if (out->render_width == 0)
        out->render_width = found->desc.width, out->render_height = found->desc.height;
    return true;
}
