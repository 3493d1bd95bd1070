#include "vulkan/views/quality.h"

#include "vulkan/gpu/timestamps.h"

#include <math.h>

const quality_settings *quality_settings_of(dio_quality quality) {
    static const quality_settings all[] = {[DIO_QUALITY_FULL] = {1, 7, 128, 72, ROUGHEST_TRACED},
                                           [DIO_QUALITY_HIGH] = {0.75f, 6, 128, 72, 0.4f},
                                           [DIO_QUALITY_MEDIUM] = {0.6f, 5.5f, 64, 54, 0.3f},
                                           [DIO_QUALITY_LOW] = {0.5f, 5, 64, 40, 0.25f},
                                           [DIO_QUALITY_LOWEST] = {0.35f, 4.5f, 64, 32, 0.2f}};
    return &all[quality];
}

static bool takes_quality(const dio_view_desc *desc) {
    return desc->temporal && desc->mode == DIO_MODE_SHADED;
}

static bool has_budget(const dio_view_desc *desc) {
    return takes_quality(desc) && desc->budget_ms > 0;
}

dio_quality view_best_quality(const vulkan_view *view) {
    return takes_quality(&view->base.desc) ? view->base.desc.quality : DIO_QUALITY_FULL;
}

dio_quality view_quality(const vulkan_view *view) {
    dio_quality best = view_best_quality(view);
    return has_budget(&view->base.desc) ? MAX(view->budget.quality, best) : best;
}

static float render_scale(const vulkan_view *view) {
    const dio_view_desc *desc = &view->base.desc;
    return takes_quality(desc) && desc->render_scale > 0
               ? desc->render_scale
               : quality_settings_of(view_quality(view))->render_scale;
}

bool view_is_upscaled(const vulkan_view *view) {
    return render_scale(view) < 1 || has_budget(&view->base.desc);
}

void view_apply_render_scale(vulkan_view *view, const dio_lens *lens) {
    const dio_view_desc *given = &view->base.desc;
    dio_view_desc *desc = &view->rendered;
    uint32_t width = MAX((uint32_t)lroundf((float)given->width * render_scale(view)), 1),
             height = MAX((uint32_t)lroundf((float)given->height * render_scale(view)), 1);
    float across = (float)width / (float)given->width, down = (float)height / (float)given->height;
    if (width != desc->width || height != desc->height) view->has_hiz = false;
    *desc = *given;
    desc->width = width, desc->height = height;
    desc->outline_width *= down, desc->edges.width *= down, desc->grid_style.width *= down;

    dio_lens *scaled = &view->rendered_lens;
    *scaled = *lens;
    scaled->focal.x *= across, scaled->principal.x *= across;
    scaled->focal.y *= down, scaled->principal.y *= down, scaled->pixels_per_meter *= down;
}

/* It steps down if over a third of the draws are late, which leaves a lone hitch alone. It steps up
 * only with enough to spare that it will not have to come back. */
static void weigh_draw(vulkan_view *view, double ms) {
    enum { MOST_STRAIN = 8, DRAWS_TO_RISE = 60 };
    const double STEP_COST = 1.7; /* how much longer a draw takes one step up, at most */
    budget_state *state = &view->budget;
    dio_quality now = view_quality(view);
    double budget = view->base.desc.budget_ms;
    state->strain = ms > budget ? state->strain + 2 : MAX(state->strain, 1) - 1;
    state->easy_draws = STEP_COST * ms < budget ? state->easy_draws + 1 : 0;
    if (state->strain >= MOST_STRAIN)
        *state = (budget_state){MIN(now + 1, DIO_QUALITY_LOWEST)};
    else if (state->easy_draws >= DRAWS_TO_RISE) /* back at its best, it sets no limit at all */
        *state = (budget_state){now > view_best_quality(view) + 1 ? now - 1 : DIO_QUALITY_FULL};
}

bool view_keep_to_budget(const device *gpu, vulkan_view *view) {
    const draw_record *finished = &view->draws[view->latest];
    uint64_t ticks[2];
    if (!has_budget(&view->base.desc)) view->budget = (budget_state){0};
    if (!finished->is_timed || finished->serial == 0 || finished->quality != view_quality(view))
        return true;
    if (!timestamps_read(gpu, view->draw_timers, 2 * view->latest, 2, ticks)) return false;
    weigh_draw(view, timestamps_to_ms(gpu, ticks[0], ticks[1]));
    return true;
}

bool view_start_draw_timer(renderer *owner, vulkan_view *view) {
    if (!has_budget(&view->base.desc) || owner->gpu.timestamp_bits == 0) return true;
    if (!timestamps_reset(&owner->work, &view->draw_timers, 2 * DRAWS_IN_FLIGHT, 2 * view->latest,
                          2))
        return false;
    timestamps_write(&owner->work, view->draw_timers, 2 * view->latest);
    view->draws[view->latest].is_timed = true;
    return true;
}

void view_stop_draw_timer(renderer *owner, const vulkan_view *view) {
    if (view->draws[view->latest].is_timed)
        timestamps_write(&owner->work, view->draw_timers, 2 * view->latest + 1);
}
