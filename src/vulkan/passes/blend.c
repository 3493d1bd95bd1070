/* Files what is see-through by place and distance, so that each tile of the resolve pass finds its
 * own items from near to far. An item takes one entry however large it is, so the list cannot
 * overflow, and nothing is stored for each pixel. See bins.glsl and tile.glsl. */
#include "vulkan/frame.h"

static size_t item_count(const store *scene) {
    return scene->tables[TABLE_BILLBOARDS].limit + store_shape_limit(scene);
}

static size_t lay_out_bins(const frame *f, gpu_blending *out) {
    enum { ITEMS_IN_BUCKET = 128, MOST_BINS = 3 << 20 };
    const dio_view_desc *desc = f->desc;
    for (uint32_t size = TILE_SIZE;
         out->cell_levels == 0 || size / 2 < MAX(desc->width, desc->height); size *= 2) {
        out->first_cells[out->cell_levels++] = out->cell_count;
        out->cell_count += DIVIDE_UP(desc->width, size) * DIVIDE_UP(desc->height, size);
    }
    size_t items = MAX(item_count(f->scene), f->view->last_report.blend_entries), buckets = 1;
    for (; buckets < MAX_BLEND_BUCKETS && buckets * ITEMS_IN_BUCKET < items &&
           2 * buckets * out->cell_count <= MOST_BINS;
         buckets *= 2)
        out->bucket_bits++;
    return out->cell_count * (buckets + 1);
}

/* Over the depths that an earlier frame found, with room to move. At first, from 1 cm to 100 km. */
static void spread_ranks(const vulkan_view *view, const dio_lens *camera, gpu_blending *out) {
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

void plan_blend(frame *f) {
    if (!(f->features & FEATURES_OF_BLENDING)) return;
    const table *tables = f->scene->tables;
    gpu_blending *out = &f->values.blending;
    *out = (gpu_blending){.sprites = tables[TABLE_SPRITES].records.address,
                          .billboards = tables[TABLE_BILLBOARDS].records.address,
                          .billboard_extras = tables[TABLE_BILLBOARD_EXTRAS].records.address,
                          .lasting_shapes = tables[TABLE_LASTING_SHAPES].records.address,
                          .frame_shapes = tables[TABLE_FRAME_SHAPES].records.address,
                          .billboard_limit = (uint)tables[TABLE_BILLBOARDS].limit,
                          .lasting_shape_limit = (uint)tables[TABLE_LASTING_SHAPES].limit,
                          .shape_limit = (uint)store_shape_limit(f->scene)};
    spread_ranks(f->view, f->camera, out);
    size_t meshlets = f->features & FEATURE_BLENDED_MESHES ? f->view->slot_capacity : 0;
    f->sizes[VIEW_BINS] = lay_out_bins(f, out) * sizeof(uint);
    f->sizes[VIEW_BLEND_ENTRIES] = (item_count(f->scene) + meshlets) * sizeof(uvec2);
    f->sizes[VIEW_BLENDED_MESHLETS] = meshlets * sizeof(uint);
}

static void file_items(frame *f, uint step) {
    const gpu_blending *blending = &f->values.blending;
    const shader *filing = &shader_blend_file_comp;
    if (f->features & FEATURE_BILLBOARDS)
        frame_run(f, (program){filing, FEATURE_BILLBOARDS | FEATURE_SOCKETS}, step,
                  DIVIDE_UP(blending->billboard_limit, SMALL_GROUP));
    if (step == FILING_SURVEY) return;
    if (f->features & FEATURE_SHAPES)
        frame_run(f, (program){filing, FEATURE_SHAPES}, step,
                  DIVIDE_UP(blending->shape_limit, SMALL_GROUP));
    if (f->features & FEATURE_BLENDED_MESHES)
        frame_run_list(
            f, (program){filing, FEATURE_BLENDED_MESHES | FEATURES_OF_DEFORMING | FEATURE_SOCKETS},
            step, LIST(blended_meshlets));
}

void pass_file_blended(frame *f) {
    if (!(f->features & FEATURES_OF_BLENDING)) return;
    enum { WORTH_A_SURVEY = 4096 };
    if (f->values.blending.billboard_limit > WORTH_A_SURVEY && !f->camera->orthographic) {
        file_items(f, FILING_SURVEY);
        queue_compute_barrier(&f->owner->work);
    }
    file_items(f, FILING_COUNT);
    queue_compute_barrier(&f->owner->work);
    frame_run(f, (program){&shader_blend_allot_comp}, 0, f->values.blending.cell_count);
    queue_compute_barrier(&f->owner->work);
    file_items(f, FILING_WRITE);
    frame_end_pass(f, "file_blended");
}
