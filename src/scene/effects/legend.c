/* The range of a scene's scalars, and a colour map's legend out of the HUD's panels and text. */
#include "base/color_map.h"
#include "scene/state.h"

#include <stdio.h>

typedef struct scalar_range {
    float floor; /* only values above it count */
    float least, greatest;
} scalar_range;

static void include_scalars(scalar_range *range, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (values[i] <= range->floor) continue;
        range->least = MIN(range->least, values[i]);
        range->greatest = MAX(range->greatest, values[i]);
    }
}

bool dio_scene_fit_scalars(dio_scene *scene, dio_scalar_style *style) {
    if (!scene || !CHECK_GIVEN((&(subject){scene, "scalars"}), style, "the style")) return false;
    scalar_range range = {style->logarithmic ? 0 : -INFINITY, INFINITY, -INFINITY};
    FOR_EACH_IN(index, &scene->meshes.pool.ids.taken) {
        const dio_mesh_desc *mesh = &scene->meshes.items[index].desc;
        if (mesh->scalars) include_scalars(&range, mesh->scalars, mesh->vertex_count);
    }
    FOR_EACH_IN(index, &scene->overrides.ids.taken) {
        const dio_override_desc *own = &scene->overrides.items[index];
        if (own->fields & DIO_FIELD_SCALAR) include_scalars(&range, &own->scalar, 1);
    }
    if (range.least > range.greatest) return false;
    style->low = range.least;
    style->high = range.greatest;
    return true;
}

/* In points. */
enum { BAR_WIDTH = 16, TICK_LENGTH = 4, GAP = 4, PADDING = 10, MARGIN = 12, TEXT_SIZE = 13 };
enum { LEAST_TICK_GAP = 17, USUAL_HEIGHT = 200, MOST_HEIGHT = 2048 };

enum { MOST_TICKS = 24 };

typedef struct tick {
    float share; /* of the way up the bar */
    char label[24];
} tick;

typedef struct legend {
    dio_scene *scene;
    const dio_scalar_style *style;
    dio_legend_desc desc;
    tick ticks[MOST_TICKS];
    size_t tick_count;
    dio_vec2 corner; /* of the panel, from the anchor */
} legend;

static double value_at(const legend *self, double share) {
    scalar_axis axis = scalar_axis_of(self->style);
    double place = axis.start + (axis.rate != 0 ? share / axis.rate : 0);
    return self->style->logarithmic ? exp2(place) : place;
}

/* With enough digits to tell the ticks apart. Rounding must not show as 1e-17 in place of zero. */
static void add_tick(legend *self, double share) {
    double low = value_at(self, 0), high = value_at(self, 1), value = value_at(self, share);
    double span = fabs(high - low), size = fmax(fabs(low), fabs(high));
    if (!self->style->logarithmic && fabs(value) < 1e-6 * span) value = 0;
    int digits = span > 0 ? 4 + (int)fmin(fmax(log10(size / span), 0), 4) : 4;
    tick *added = &self->ticks[self->tick_count++];
    added->share = (float)share;
    snprintf(added->label, sizeof added->label, "%.*g", digits, value);
    char *comma = strchr(added->label, ','); /* of the program's locale */
    if (comma) *comma = '.';
}

/* The least of 1, 2, 5, 10 and so on that is at least `least`. */
static double round_step(double least) {
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* At round values, or on a logarithmic scale at powers of ten. */
static void add_round_ticks(legend *self, double clearance) {
    const double LEAST_SHARE = 0.14;
    scalar_axis axis = scalar_axis_of(self->style);
    if (axis.rate == 0) return;
    double least = fmax(LEAST_SHARE, clearance) / fabs(axis.rate), decade = log2(10);
    double step = self->style->logarithmic ? decade * ceil(least / decade) : round_step(least);
    double first = floor(fmin(axis.start, axis.start + 1 / axis.rate) / step);
    for (int i = 1; i < 1 / LEAST_SHARE + 1; i++) {
        double share = ((first + i) * step - axis.start) * axis.rate;
        if (share > clearance && share < 1 - clearance) add_tick(self, share);
    }
}

static void choose_ticks(legend *self) {
    double clearance = fmin(fmax(LEAST_TICK_GAP / self->desc.height, 1.0 / (MOST_TICKS - 2)), 1);
    uint32_t bands = self->style->bands, stride = (uint32_t)ceil(clearance * bands);
    add_tick(self, 0);
    add_tick(self, 1);
    if (bands == 0) add_round_ticks(self, clearance);
    for (uint32_t band = stride; bands > 0 && band + stride <= bands; band += stride)
        add_tick(self, (double)band / bands);
}

static dio_hud_box box_at(const legend *self, float x, float y, float width, float height) {
    return (dio_hud_box){
        self->desc.box.anchor, {self->corner.x + x, self->corner.y + y}, {width, height}};
}

static bool paint(const legend *self, dio_hud_box box, dio_rgba color, float corner_radius) {
    return dio_hud_panel(
        self->scene, &(dio_hud_panel_desc){box, color, .corner_radius = corner_radius,
                                           .order = self->desc.order, .layers = self->desc.layers});
}

static dio_hud_text_desc lettering(const legend *self, float x, float y, float align) {
    dio_hud_text_desc text = {box_at(self, x, y, 0, 0), .size = TEXT_SIZE,
                              .order = self->desc.order, .layers = self->desc.layers};
    text.box.align.y = align;
    return text;
}

/* Each step reaches the top, and the next covers the rest of it, so rounding leaves no gaps. */
static bool paint_bar(const legend *self, float top) {
    enum { SMOOTH_STEPS = 128 };
    uint32_t steps = self->style->bands ? self->style->bands : SMOOTH_STEPS;
    bool painted = true;
    for (uint32_t i = 0; painted && i < steps; i++) {
        float height = self->desc.height * (float)(steps - i) / (float)steps;
        painted = paint(self, box_at(self, PADDING, top, BAR_WIDTH, height),
                        color_map_at(self->style, (i + 0.5) / steps), 0);
    }
    return painted;
}

static bool paint_ticks(const legend *self, float top) {
    const float left = PADDING + BAR_WIDTH;
    bool painted = true;
    for (const tick *each = self->ticks; painted && each < self->ticks + self->tick_count; each++) {
        float y = top + (self->desc.height - 1) * (1 - each->share);
        dio_hud_text_desc place = lettering(self, left + TICK_LENGTH + GAP, y, 0.5f);
        painted = paint(self, box_at(self, left, y, TICK_LENGTH, 1), (dio_rgba){1, 1, 1, 1}, 0) &&
                  dio_hud_text(self->scene, each->label, &place);
    }
    return painted;
}

static bool paint_legend(legend *self) {
    const dio_rgba BACKING = {0.007f, 0.008f, 0.012f, 0.92f};
    const dio_legend_desc *desc = &self->desc;
    const dio_hud_text_desc font = {.size = TEXT_SIZE};
    dio_vec2 title = {0}, number = {0};
    if (desc->title && !dio_hud_measure(self->scene, desc->title, &font, &title)) return false;
    float width = title.x;
    for (size_t i = 0; i < self->tick_count; i++) {
        if (!dio_hud_measure(self->scene, self->ticks[i].label, &font, &number)) return false;
        width = fmaxf(width, BAR_WIDTH + TICK_LENGTH + GAP + number.x);
    }
    float overhang = roundf(number.y / 2);
    float top = PADDING + overhang + (desc->title ? roundf(title.y) + GAP : 0);
    dio_vec2 size = {width + 2 * PADDING, top + desc->height + overhang + PADDING};
    self->corner = (dio_vec2){roundf(desc->box.offset.x - desc->box.align.x * size.x),
                              roundf(desc->box.offset.y - desc->box.align.y * size.y)};
    dio_hud_text_desc heading = lettering(self, PADDING, PADDING, 0);
    return paint(self, box_at(self, 0, 0, size.x, size.y), BACKING, GAP) &&
           (!desc->title || dio_hud_text(self->scene, desc->title, &heading)) &&
           paint_bar(self, top) && paint_ticks(self, top);
}

bool dio_hud_legend(dio_scene *scene, const dio_scalar_style *style, const dio_legend_desc *desc) {
    const subject *about = &(subject){scene, "legend"};
    if (!scene || !CHECK_GIVEN(about, style, "the style")) return false;
    if (style->map == DIO_COLOR_MAP_NONE)
        return REFUSE(about, DIO_ERROR_ARGUMENT, "the style has no map");
    const char *fault = scalar_style_fault(style);
    if (fault) return REFUSE(about, DIO_ERROR_ARGUMENT, "%s is out of range or not finite", fault);
    legend self = {scene, style, desc ? *desc : (dio_legend_desc){0}};
    if (!CHECK_RANGE(about, "height", self.desc.height, 0, MOST_HEIGHT)) return false;
    if (self.desc.height == 0) self.desc.height = USUAL_HEIGHT;
    if (same_bytes(&self.desc.box, &(dio_hud_box){0}, sizeof self.desc.box))
        self.desc.box = (dio_hud_box){{1, 0.5f}, {-MARGIN, 0}, .align = {1, 0.5f}};
    choose_ticks(&self);
    size_t before = scene->hud.drawn.count;
    if (paint_legend(&self)) return true;
    hud_drop_items(scene, &scene->hud.drawn, before);
    return false;
}
