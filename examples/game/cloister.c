/* The second level. It loads in the background while the hero lights the temple. */
#include "game.h"

void cloister_stream(game *g) {
    if (!g->cloister && g->position.z < -13)
        g->cloister = dio_asset_start(&(dio_asset_desc){.build = hall_create_with_gate});
    if (!g->cloister || g->has_cloister || !dio_asset_poll(g->cloister).is_done) return;
    dio_spawn_desc behind = {.position = {0, FLOOR_LEVEL, -41.65}, .rotation = {0, -1, 0, 1}};
    dio_object root = dio_spawn(g->scene, dio_model_adopt(g->scene, g->cloister), &behind);
    for (dio_object part = dio_object_first_child(g->scene, root); !dio_is_null(part);
         part = dio_object_next_sibling(g->scene, part))
        g->solids[g->solid_count++] = dio_object_bounds(g->scene, part);
    dio_object_desc brazier = g->brazier;
    for (int i = 0; i < 3; i++) {
        brazier.position = (dio_point){i % 2 ? 2 : -2, FLOOR_LEVEL + 1, -35 - 8 * i};
        effects_fire(g, dio_object_create(g->scene, &brazier), 0.55f, 7);
    }
    g->has_cloister = true;
}
