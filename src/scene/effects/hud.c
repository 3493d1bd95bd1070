/* From the HUD's calls to items in pixels, and sending those when they change. */
#include "scene/state.h"

#include <diorama/hud.h>
#include <diorama/memory.h>

#include <stdlib.h>

bool hud_init(hud_store *hud) {
    hud->scale = 1;
    return true;
}

void hud_free(hud_store *hud) {
    dio_free(hud->drawn.items);
    dio_free(hud->shown.items);
}

bool dio_hud_set_scale(dio_scene *scene, float scale) {
    if (!scene ||
        !check_floats(&(subject){scene, "HUD"}, "the scale", &scale, sizeof scale, HUD_SCALES))
        return false;
    scene->hud.scale = scale;
    return true;
}

static bool check_box(const subject *about, const char *what, const dio_hud_box *box) {
    return CHECK_RANGE(about, what, *box, -FARTHEST_PIXEL, FARTHEST_PIXEL);
}

static dio_packet_hud_box in_pixels(dio_hud_box box, float scale) {
    dio_vec2 anchor = {box.anchor.x - box.align.x * box.stretch.x,
                       box.anchor.y - box.align.y * box.stretch.y};
    dio_vec2 corner = {box.offset.x - box.align.x * box.size.x,
                       box.offset.y - box.align.y * box.size.y};
    return (dio_packet_hud_box){
        {anchor.x, anchor.y, anchor.x + box.stretch.x, anchor.y + box.stretch.y},
        {corner.x * scale, corner.y * scale, (corner.x + box.size.x) * scale,
         (corner.y + box.size.y) * scale}};
}

/* Checks what panels and text share, and starts an item with it. */
static bool start_item(const subject *about, const dio_hud_box *box, const dio_hud_box *clip,
                       dio_rgba color, uint32_t layers, dio_packet_hud_item *out) {
    if (!check_box(about, "box", box) || !check_box(about, "clip", clip) ||
        !CHECK_FINITE(about, "color", color))
        return false;
    float scale = about->scene->hud.scale;
    bool clips = !is_unset(&clip->size, sizeof clip->size) ||
                 !is_unset(&clip->stretch, sizeof clip->stretch);
    *out = (dio_packet_hud_item){
        in_pixels(*box, scale), in_pixels(clips ? *clip : (dio_hud_box){.stretch = {1, 1}}, scale),
        clamp_color(color_or_white(color)), .scale = scale, .layers = layers ? layers : UINT32_MAX};
    return true;
}

static bool reserve(const subject *about, size_t count) {
    hud_list *drawn = &about->scene->hud.drawn;
    return check_limit(about, "items", drawn->count + count, DIO_MAX_HUD_ITEMS) &&
           (ARRAY_RESERVE(drawn, drawn->count + count) || REFUSE_MEMORY(about));
}

static void add(dio_scene *scene, const dio_packet_hud_item *record, int32_t order) {
    hud_list *drawn = &scene->hud.drawn;
    uint32_t alpha =
        record->kind == DIO_HUD_LETTER ? DIO_TEXTURE_USE_CHANNELS : DIO_TEXTURE_USE_COVERAGE;
    texture_retain(scene, record->texture, alpha | DIO_TEXTURE_USE_SIZE);
    drawn->items[drawn->count] = (hud_item){*record, order, (uint32_t)drawn->count};
    drawn->count++;
}

static bool check_image(const subject *about, const dio_hud_panel_desc *panel) {
    return CHECK_RANGE(about, "corner_radius", panel->corner_radius, 0, FARTHEST_PIXEL) &&
           CHECK_RANGE(about, "source_corner", panel->source_corner, 0, DIO_MAX_TEXTURE_SIZE) &&
           CHECK_RANGE(about, "source_size", panel->source_size, 0, DIO_MAX_TEXTURE_SIZE) &&
           CHECK_RANGE(about, "borders", panel->borders, 0, DIO_MAX_TEXTURE_SIZE) &&
           CHECK_OPTIONAL_ID(about, &about->scene->textures.pool.ids, panel->texture);
}

bool dio_hud_panel(dio_scene *scene, const dio_hud_panel_desc *desc) {
    const subject *about = &(subject){scene, "HUD panel"};
    dio_hud_panel_desc panel = desc ? *desc : (dio_hud_panel_desc){0};
    dio_packet_hud_item item;
    if (!scene || !start_item(about, &panel.box, &panel.clip, panel.color, panel.layers, &item) ||
        !check_image(about, &panel) || !reserve(about, 1))
        return false;
    dio_hud_borders borders = panel.borders;
    item.source = (dio_vec4){panel.source_corner.x, panel.source_corner.y, panel.source_size.x,
                             panel.source_size.y};
    item.borders = (dio_vec4){borders.left, borders.top, borders.right, borders.bottom};
    item.corner_radius = panel.corner_radius * item.scale;
    item.texture = panel.texture.index;
    item.kind = panel.nearest ? DIO_HUD_NEAREST : DIO_HUD_SMOOTH;
    add(scene, &item, panel.order);
    return true;
}

static bool lay_out(const subject *about, const char *text, const dio_hud_text_desc *desc,
                    text_layout *layout) {
    float scale = about->scene->hud.scale, size = desc->size != 0 ? desc->size : USUAL_TEXT_SIZE;
    if (!CHECK_GIVEN(about, text, "the text") || !check_box(about, "box", &desc->box) ||
        !CHECK_RANGE(about, "size", size, 0, TEXT_MAX_SIZE / scale))
        return false;
    dio_text_style style = {.size = fminf(size * scale, TEXT_MAX_SIZE),
                            .font = desc->font,
                            .align = desc->box.align,
                            .offset = {desc->box.offset.x * scale, desc->box.offset.y * scale},
                            .no_outline = !desc->outline};
    return letters_lay_out(about, text, &style, layout);
}

bool dio_hud_text(dio_scene *scene, const char *text, const dio_hud_text_desc *desc) {
    const subject *about = &(subject){scene, "HUD text"};
    dio_hud_text_desc given = desc ? *desc : (dio_hud_text_desc){0};
    dio_packet_hud_item item;
    text_layout layout;
    if (!scene || !start_item(about, &given.box, &given.clip, given.color, given.layers, &item) ||
        !lay_out(about, text, &given, &layout) || !reserve(about, layout.count))
        return false;
    dio_vec2 anchor = given.box.anchor;
    item.kind = DIO_HUD_LETTER;
    item.box.anchors = (dio_vec4){anchor.x, anchor.y, anchor.x, anchor.y};
    for (size_t i = 0; i < layout.count; i++) {
        text_quad quad = layout.quads[i];
        float x = (float)quad.x, y = (float)quad.y;
        item.source = (dio_vec4){quad.page_x, quad.page_y, quad.width, quad.height};
        item.box.offsets = (dio_vec4){x, y, x + item.source.z, y + item.source.w};
        item.texture = letters_use_page(scene, quad.page);
        add(scene, &item, given.order);
    }
    return true;
}

bool dio_hud_measure(dio_scene *scene, const char *text, const dio_hud_text_desc *desc,
                     dio_vec2 *size) {
    const subject *about = &(subject){scene, "HUD text"};
    text_layout layout;
    if (!scene || !CHECK_GIVEN(about, size, "the size") ||
        !lay_out(about, text, desc ? desc : &(dio_hud_text_desc){0}, &layout))
        return false;
    *size =
        (dio_vec2){(float)layout.width / scene->hud.scale, (float)layout.height / scene->hud.scale};
    return true;
}

static int compare_items(const void *first, const void *second) {
    const hud_item *a = first, *b = second;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

void hud_drop_items(dio_scene *scene, hud_list *list, size_t kept) {
    while (list->count > kept) texture_release(scene, list->items[--list->count].record.texture);
}

void hud_take_drawn(dio_scene *scene) {
    hud_store *hud = &scene->hud;
    hud_list drawn = hud->drawn, old = hud->shown;
    if (hud->is_uncommitted && drawn.count == 0) return;
    if (drawn.count > 0) qsort(drawn.items, drawn.count, sizeof *drawn.items, compare_items);
    hud->has_changed |=
        drawn.count != old.count ||
        (old.count > 0 && !same_bytes(drawn.items, old.items, old.count * sizeof *old.items));
    hud_drop_items(scene, &old, 0);
    hud->shown = drawn;
    hud->drawn = old;
    hud->is_uncommitted = true;
}

dio_section huds_write(dio_scene *scene, packet_writer *writer) {
    const hud_list *shown = &scene->hud.shown;
    if (writer->snapshot ? shown->count == 0 : !scene->hud.has_changed) return (dio_section){0};
    dio_section items = packet_section(writer, shown->count, sizeof(dio_packet_hud_item)),
                section = packet_section(writer, 1, sizeof(dio_packet_hud));
    if (section.count == 0) return section;
    for (size_t i = 0; i < items.count; i++)
        ((dio_packet_hud_item *)packet_records(writer, items))[i] = shown->items[i].record;
    *(dio_packet_hud *)packet_records(writer, section) =
        (dio_packet_hud){items.count, items.offset};
    return section;
}
