/* Debug text: from calls to labels, and from labels to letters on textures. */
#include "base/blob.h"
#include "scene/containers/shared.h"
#include "scene/state.h"

static const float farthest_align = 100;
enum { FEW_PAGES = 16 };

bool debug_text_init(debug_text *letters) {
    return pool_init(&letters->font_ids,
                     &(pool_layout){"font", .columns = {POOL_COLUMN(letters->fonts)}});
}

void debug_text_free(dio_scene *scene) {
    debug_text *letters = &scene->letters;
    for (uint32_t page = 0; page < letters->page_count; page++)
        scene->textures.items[letters->page_textures[page]].desc.pixels = NULL;
    text_cache_destroy(letters->cache);
    pool_free(&letters->font_ids);
}

static bool open_cache(const subject *about) {
    debug_text *letters = &about->scene->letters;
    if (!letters->cache) letters->cache = text_cache_create();
    return letters->cache || REFUSE_MEMORY(about);
}

static bool pass_on(const subject *about, const dio_error *cause) {
    if (cause->code == DIO_ERROR_MEMORY) return REFUSE_MEMORY(about);
    return REFUSE(about, cause->code, "%s", cause->message);
}

dio_font font_create(dio_scene *scene, const void *file) {
    const subject *about = &(subject){scene, "font"};
    if (!check_room(about, &scene->letters.font_ids, 1) || !open_cache(about)) return (dio_font){0};
    dio_error cause;
    text_font *face = text_font_create(scene->letters.cache, file, &cause);
    if (!face) return pass_on(about, &cause), (dio_font){0};
    uint32_t index = pool_take(&scene->letters.font_ids);
    scene->letters.fonts[index].face = face;
    return POOL_ID(dio_font, &scene->letters.font_ids, index);
}

dio_font dio_font_create(dio_scene *scene, const void *data, size_t size) {
    const subject *about = &(subject){scene, "font"};
    if (!scene || !CHECK_GIVEN(about, data, "the data")) return (dio_font){0};
    const void *file = blob_copy(data, size);
    dio_font font = file || REFUSE_MEMORY(about) ? font_create(scene, file) : (dio_font){0};
    blob_release(file);
    return font;
}

bool dio_font_destroy(dio_scene *scene, dio_font font) {
    if (!SCENE_HAS(scene, letters.font_ids, font)) return false;
    text_font_destroy(scene->letters.cache, scene->letters.fonts[font.index].face);
    pool_remove(&scene->letters.font_ids, font.index);
    return true;
}

static bool add_page_texture(const subject *about) {
    debug_text *letters = &about->scene->letters;
    texture_store *textures = &about->scene->textures;
    if (!check_room(about, &textures->pool.ids, 1)) return false;
    uint32_t index = resource_take(&textures->pool);
    pool_retire(&textures->pool.ids, index);
    const uint8_t *texels = text_page_at(letters->cache, letters->page_count)->texels;
    textures->items[index] =
        (stored_texture){{TEXT_PAGE_SIZE, TEXT_PAGE_SIZE, texels, .linear = true},
                         DIO_TEXTURE_USE_CHANNELS | DIO_TEXTURE_USE_SIZE};
    letters->page_textures[letters->page_count++] = index;
    return true;
}

static bool add_page_textures(const subject *about) {
    const debug_text *letters = &about->scene->letters;
    while (letters->page_count < text_page_count(letters->cache))
        if (!add_page_texture(about)) return false;
    return true;
}

uint32_t letters_use_page(dio_scene *scene, uint32_t number) {
    text_page *page = text_page_at(scene->letters.cache, number);
    uint32_t texture = scene->letters.page_textures[number];
    if (page->dirty) index_set_add(&scene->textures.pool.ids.changed, texture);
    page->dirty = false;
    return texture;
}

static void keep_texture(const debug_text *letters, uint32_t texture, bool *kept) {
    for (uint32_t page = 0; page < letters->page_count; page++)
        kept[page] |= letters->page_textures[page] == texture;
}

static void keep_page(const debug_text *letters, const dio_packet_shape *shape, bool *kept) {
    if (shape->kind == DIO_SHAPE_GLYPH || shape->kind == DIO_SHAPE_SCREEN_GLYPH)
        keep_texture(letters, (uint32_t)shape->axes[2].z, kept);
}

/* It waits until the pages have doubled, so its cost is spread over the letters drawn meanwhile. */
void debug_text_recycle(dio_scene *scene) {
    debug_text *letters = &scene->letters;
    uint32_t spare =
        MIN(MAX(letters->kept_pages, FEW_PAGES), (TEXT_MAX_PAGES - letters->kept_pages) / 2);
    if (!letters->cache || text_used_page_count(letters->cache) <= letters->kept_pages + spare)
        return;
    bool kept[TEXT_MAX_PAGES] = {0};
    for (size_t i = 0; i < scene->frame_shapes.count; i++) {
        const dio_packet_shape *shapes = packet_records(&scene->commit, scene->frame_shapes);
        keep_page(letters, &shapes[i], kept);
    }
    FOR_EACH_IN(index, &scene->persistent.ids.taken)
    keep_page(letters, &scene->persistent.items[index].shape, kept);
    for (size_t i = 0; i < scene->hud.shown.count; i++)
        keep_texture(letters, scene->hud.shown.items[i].record.texture, kept);
    text_recycle_pages(letters->cache, kept);
    letters->kept_pages = text_used_page_count(letters->cache);
}

bool letters_lay_out(const subject *about, const char *text, const dio_text_style *style,
                     text_layout *layout) {
    debug_text *letters = &about->scene->letters;
    if (!CHECK_OPTIONAL_ID(about, &letters->font_ids, style->font) || !open_cache(about))
        return false;
    text_options options = {letters->fonts[style->font.index].face,
                            style->size > 0 ? style->size : USUAL_TEXT_SIZE, style->align,
                            style->offset, !style->no_outline};
    dio_error cause;
    if (!text_lay_out(letters->cache, text, strlen(text), &options, layout, &cause))
        return pass_on(about, &cause);
    return add_page_textures(about);
}

bool debug_text_draw(dio_scene *scene, const label *words) {
    text_layout layout;
    pen ink;
    if (!letters_lay_out(&(subject){scene, "debug text"}, words->text, &words->style, &layout) ||
        !pen_begin(&ink, &scene->debug, layout.count, &words->style.style))
        return false;
    ink.tick = words->tick;
    ink.on_top |= words->kind == DIO_SHAPE_SCREEN_GLYPH;
    for (size_t i = 0; i < layout.count; i++) {
        const text_quad *quad = &layout.quads[i];
        dio_vec3 *axes = pen_add(&ink, words->kind, words->origin);
        axes[0] = (dio_vec3){(float)quad->x, (float)quad->y};
        axes[1] = (dio_vec3){quad->width, quad->height};
        axes[2] =
            (dio_vec3){quad->page_x, quad->page_y, (float)letters_use_page(scene, quad->page)};
    }
    return pen_finish(&ink);
}

static bool check_label(const subject *about, const label *words) {
    const dio_text_style *style = &words->style;
    dio_error cause;
    return CHECK_GIVEN(about, words->text, "the string") &&
           check_point(about, "position", words->origin) && check_style(about, &style->style) &&
           CHECK_RANGE(about, "size", style->size, -FLT_MAX, TEXT_MAX_SIZE) &&
           CHECK_RANGE(about, "align", style->align, -farthest_align, farthest_align) &&
           CHECK_RANGE(about, "offset", style->offset, -FARTHEST_PIXEL, FARTHEST_PIXEL) &&
           (text_validate(words->text, strlen(words->text), &cause) || pass_on(about, &cause));
}

static bool queue_label(dio_debug *list, label words) {
    if (!check_shape_limit(list, 1)) return false;
    words.text = shared_text(words.text);
    if (words.text && ARRAY_PUSH(&list->labels, words)) return true;
    shared_release(words.text);
    return REFUSE_MEMORY(&list->about);
}

static bool add_label(dio_debug *list, dio_shape_kind kind, dio_point origin, const char *text,
                      const dio_text_style *style) {
    if (!list) return false;
    label words = {text, kind, origin, .tick = list->tick};
    if (style) words.style = *style;
    subject about = list->about;
    about.kind = "debug text";
    if (!check_label(&about, &words)) return false;
    if (signbit(words.style.size)) return true; /* shrunk to nothing */
    return about.scene ? debug_text_draw(about.scene, &words) : queue_label(list, words);
}

bool dio_debug_text(dio_debug *list, dio_point position, const char *text,
                    const dio_text_style *style) {
    return add_label(list, DIO_SHAPE_GLYPH, position, text, style);
}

bool dio_debug_screen_text(dio_debug *list, dio_vec2 place, const char *text,
                           const dio_text_style *style) {
    return add_label(list, DIO_SHAPE_SCREEN_GLYPH, (dio_point){place.x, place.y}, text, style);
}
