/* The HUD, as it is being drawn and as it was last committed. */
#ifndef DIORAMA_SCENE_EFFECTS_HUD_H
#define DIORAMA_SCENE_EFFECTS_HUD_H

#include "scene/commit/packet_writer.h"

/* It counts as a user of its texture. */
typedef struct hud_item {
    dio_packet_hud_item record;
    int32_t order;
    uint32_t sequence;
} hud_item;

typedef ARRAY(hud_item) hud_list;

typedef struct hud_store {
    hud_list drawn, shown;
    float scale;
    bool has_changed;    /* since it was last sent */
    bool is_uncommitted; /* the commit that took `shown` failed */
} hud_store;

bool hud_init(hud_store *hud);
void hud_free(hud_store *hud);

/* Before a commit: what has been drawn becomes what is shown. */
void hud_take_drawn(dio_scene *scene);
dio_section huds_write(dio_scene *scene, packet_writer *writer);

/* Leaves only the first `kept`. */
void hud_drop_items(dio_scene *scene, hud_list *list, size_t kept);

#endif
