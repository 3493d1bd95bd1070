/* A scene's fonts, and the textures that hold the letters drawn so far. */
#ifndef DIORAMA_SCENE_DEBUG_DEBUG_TEXT_H
#define DIORAMA_SCENE_DEBUG_DEBUG_TEXT_H

#include "scene/debug/debug_list.h"
#include "text/text.h"

typedef struct stored_font {
    text_font *face;
} stored_font;

typedef struct debug_text {
    text_cache *cache; /* null until it is first needed */
    pool font_ids;
    stored_font *fonts;

    /* Each borrows a page's texels. Its id is stale at once, so no call sees or counts it. */
    uint32_t page_textures[TEXT_MAX_PAGES];
    uint32_t page_count;
    uint32_t kept_pages; /* how many the last recycling found in use */
} debug_text;

bool debug_text_init(debug_text *letters);

/* To be called before the scene's textures are freed. */
void debug_text_free(dio_scene *scene);

/* After a commit: when many pages have filled, empties those that no shape shows any more. */
void debug_text_recycle(dio_scene *scene);

#define USUAL_TEXT_SIZE 16.0f

/* The style's numbers are checked, and its font is not. The HUD uses these two as well. */
bool letters_lay_out(const subject *about, const char *text, const dio_text_style *style,
                     text_layout *layout);

/* The page's texture, which is sent again if the page has new letters. */
uint32_t letters_use_page(dio_scene *scene, uint32_t number);

/* Adds the label's letters to the scene's own list, all or none. */
bool debug_text_draw(dio_scene *scene, const label *words);

/* From a file in a blob, which it retains. */
dio_font font_create(dio_scene *scene, const void *file);

#endif
