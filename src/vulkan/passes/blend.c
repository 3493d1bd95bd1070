/* Files what is see-through by place and distance, so that each tile of the resolve pass finds its
 * own items from near to far. An item takes one entry however large it is, so the list cannot
 * overflow, and nothing is stored for each pixel. See bins.glsl and tile.glsl. */
#include "vulkan/frame.h"

static size_t item_count(const store *scene) {
    return scene->tables[TABLE_BILLBOARDS].limit + store_shape_limit(scene);
}

size_t blend_entry_capacity(const renderer *owner, const vulkan_view *view) {
    const store *scene = &owner->scene;
    size_t meshlets = store_features(scene) & FEATURE_BLENDED_MESHES ? view->slot_capacity : 0;
    return item_count(scene) + meshlets;
}

size_t lay_out_bins(const renderer *owner, const vulkan_view *view, gpu_blending *out) {
    enum { ITEMS_IN_BUCKET = 128, MOST_BINS = 3 << 20 };
    const dio_view_desc *desc = &view->base.desc;
    out->cell_count = out->cell_levels = 0;
    for (uint32_t size = TILE_SIZE;
         out->cell_levels == 0 || size / 2 < MAX(desc->width, desc->height); size *= 2) {
        out->first_cells[out->cell_levels++] = out->cell_count;
        out->cell_count += DIVIDE_UP(desc->width, size) * DIVIDE_UP(desc->height, size);
    }
    size_t items = item_count(&owner->scene) + view->last_report.blend_entries, buckets = 1;
    for (out->bucket_bits = 0; buckets < MAX_BLEND_BUCKETS && buckets * ITEMS_IN_BUCKET < items &&
                               2 * buckets * out->cell_count <= MOST_BINS;
         buckets *= 2)
        out->bucket_bits++;
    return out->cell_count * (buckets + 1);
}

/* Over the depths that an earlier frame found, with room to move. At first, from 1 cm to 100 km. */
void spread_ranks(const vulkan_view *view, const lens *camera, gpu_blending *out) {
    uint32_t nearest = view->last_report.nearest_blended,
             farthest = view->last_report.farthest_blended;
    if (nearest <= farthest) {
        nearest = depth_at(camera, 0.01f);
        farthest = depth_at(camera, 1e5f);
    }
    uint32_t range = nearest - farthest, room = MIN(range / 16, ~0u - nearest);
    out->nearest_depth = nearest + room;
    for (out->rank_shift = 0; ((uint64_t)range + 2 * room) >> out->rank_shift >> RANK_BITS;)
        out->rank_shift++;
}

static void file_items(frame *f, bool writing) {
    const gpu_blending *blending = &f->values.blending;
    const shader *filing = &shader_blend_file_comp;
    if (f->features & FEATURE_BILLBOARDS)
        frame_run(f, (program){filing, FEATURE_BILLBOARDS}, writing,
                  DIVIDE_UP(blending->billboard_limit, SMALL_GROUP));
    if (f->features & FEATURE_SHAPES)
        frame_run(f, (program){filing, FEATURE_SHAPES}, writing,
                  DIVIDE_UP(blending->shape_limit, SMALL_GROUP));
    if (f->features & FEATURE_BLENDED_MESHES)
        frame_run_list(f, (program){filing, FEATURE_BLENDED_MESHES}, writing,
                       LIST(blended_meshlets));
}

void pass_file_blended(frame *f) {
    file_items(f, false);
    queue_compute_barrier(&f->owner->work);
    frame_run(f, (program){&shader_blend_allot_comp}, 0, f->values.blending.cell_count);
    queue_compute_barrier(&f->owner->work);
    file_items(f, true);
    frame_end_pass(f, "file_blended");
}
