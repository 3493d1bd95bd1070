/* The forest's trees, painted leaf by leaf. */
#include "demos/forest.h"

#include "procedural/canvas.h"
#include "procedural/noise.h"

#include <math.h>

enum { SHEET_SIZE = 2048, BOUGHS = 150, SPRIGS = 22, CLUMPS = 46, LEAVES = 130 };

typedef struct habit {
    dio_rgba dark, light, bark;
    float crown_centre, crown_width, crown_height; /* in frames; the last two are radii */
} habit;

/* clang-format off */
static const habit habits[SPECIES] = {
    [SPRUCE] = {{0.13f, 0.21f, 0.19f, 1}, {0.40f, 0.54f, 0.34f, 1}, {0.25f, 0.18f, 0.13f, 1}},
    [OAK] = {{0.14f, 0.22f, 0.15f, 1}, {0.56f, 0.66f, 0.32f, 1}, {0.27f, 0.20f, 0.14f, 1}, 0.53f, 0.34f, 0.30f},
    [BIRCH] = {{0.30f, 0.30f, 0.15f, 1}, {0.90f, 0.78f, 0.36f, 1}, {0.80f, 0.78f, 0.70f, 1}, 0.54f, 0.20f, 0.33f},
    [MAPLE] = {{0.29f, 0.17f, 0.13f, 1}, {0.86f, 0.54f, 0.28f, 1}, {0.25f, 0.18f, 0.14f, 1}, 0.52f, 0.28f, 0.32f},
};
/* clang-format on */

/* Paints in one frame of the sheet, with 0, 0 at the tree's foot and 0, 1 at the frame's top. */
typedef struct painter {
    canvas *sheet;
    uint32_t column, row, random;
    const habit *habit;
} painter;

static float between(painter *p, float low, float high) {
    return low + (high - low) * (float)random_property(p->random++, 0);
}

static dio_vec2 on_sheet(const painter *p, dio_vec2 at) {
    return (dio_vec2){((float)p->column + 0.5f + at.x) / TREES_PER_SPECIES,
                      ((float)p->row + 0.97f - at.y) / SPECIES};
}

static void paint(painter *p, dio_vec2 from, dio_vec2 to, float radius, dio_rgba color) {
    canvas_stroke(p->sheet, (stroke){on_sheet(p, from), on_sheet(p, to), radius / SPECIES, color});
}

static void paint_leaf(painter *p, dio_vec2 at, dio_vec2 reach, float radius, float light) {
    dio_rgba color =
        procedural_mix(p->habit->dark, p->habit->light, light + between(p, -0.12f, 0.12f));
    color.a = 0.9f;
    paint(p, at, (dio_vec2){at.x + reach.x, at.y + reach.y}, radius, color);
}

/* It sags, then lifts at its tip, and is paler the further it reaches out of the shade. */
static void paint_bough(painter *p, float height, float length, float heading) {
    for (int i = 0; i < SPRIGS; i++) {
        float t = (float)i / (SPRIGS - 1), out = t * length * sinf(heading);
        dio_vec2 at = {out, height - length * t * (0.55f - 0.25f * t)};
        float light = t * (0.1f + 0.6f * t) + 0.1f * cosf(heading) + 0.3f * height;
        float droop = between(p, 0.012f, 0.035f) * (1.3f - t);
        float sideways = between(p, -1, 1) * (0.002f + 0.08f * length) + 0.05f * out;
        paint_leaf(p, at, (dio_vec2){sideways, -droop}, 0.0035f + 0.015f * length, light);
    }
}

static void paint_conifer(painter *p) {
    float spread = between(p, 0.2f, 0.27f);
    paint(p, (dio_vec2){0, 0.02f}, (dio_vec2){0, 0.5f}, 0.016f, p->habit->bark);
    for (int i = 0; i < BOUGHS; i++) {
        float t = (float)i / (BOUGHS - 1);
        paint_bough(p, 0.2f + 0.73f * t, spread * (1 - t) * between(p, 0.7f, 1.1f),
                    2.4f * (float)i);
    }
}

static dio_vec2 within_circle(painter *p, float radius) {
    float angle = between(p, 0, 2 * (float)DIO_PI), reach = radius * sqrtf(between(p, 0, 1));
    return (dio_vec2){reach * cosf(angle), reach * sinf(angle)};
}

static void paint_clump(painter *p, dio_vec2 centre, float light) {
    float radius = between(p, 0.05f, 0.09f);
    for (int i = 0; i < LEAVES; i++) {
        dio_vec2 out = within_circle(p, 1);
        dio_vec2 at = {centre.x + radius * out.x, centre.y + 0.7f * radius * out.y};
        paint_leaf(p, at, within_circle(p, 0.012f), 0.009f, light + 0.3f * out.y);
    }
}

/* From the back, where it is darkest and the branches show, to the front. */
static void paint_broadleaf(painter *p) {
    const habit *h = p->habit;
    dio_vec2 fork = {between(p, -0.02f, 0.02f), 0.24f};
    paint(p, (dio_vec2){0, 0.02f}, fork, 0.07f * h->crown_width, h->bark);
    for (int i = 0; i < CLUMPS; i++) {
        float nearness = (float)i / CLUMPS,
              reach = between(p, 0.6f, 1.1f) * sqrtf(1 - nearness * nearness);
        dio_vec2 out = {reach * cosf(2.4f * (float)i), reach * sinf(2.4f * (float)i)};
        dio_vec2 centre = {h->crown_width * out.x * (1 - 0.2f * out.y),
                           h->crown_centre + h->crown_height * out.y};
        if (i < CLUMPS / 4) paint(p, fork, centre, 0.008f, h->bark);
        paint_clump(p, centre, 0.3f + 0.3f * nearness + 0.25f * out.y);
    }
}

dio_sprite forest_tree_sprite(dio_scene *scene) {
    canvas sheet;
    if (!canvas_start(scene, SHEET_SIZE, &sheet)) return (dio_sprite){0};
    for (uint32_t frame = 0; frame < SPECIES * TREES_PER_SPECIES; frame++) {
        species kind = frame / TREES_PER_SPECIES;
        painter p = {&sheet, frame % TREES_PER_SPECIES, kind, frame << 20, &habits[kind]};
        (kind == SPRUCE ? paint_conifer : paint_broadleaf)(&p);
    }
    return dio_sprite_create(scene,
                             &(dio_sprite_desc){.texture = canvas_finish(scene, &sheet, false),
                                                .lit = true,
                                                .pivot = {0, -0.44f},
                                                .columns = TREES_PER_SPECIES,
                                                .rows = SPECIES});
}
