/* Bins transparent items by tile and depth, so that each tile of the resolve pass finds its own
 * from near to far. An item takes one entry however large it is, so the list cannot overflow, and
 * nothing is stored for each pixel. See bins.glsl and tile.glsl. */
#include "vulkan/passes/passes.h"

static size_t quad_count(const frame *f) {
    return (size_t)f->load.billboards + f->values.particles.count;
}

static size_t item_count(const frame *f) {
    return quad_count(f) + (f->features & FEATURE_SHAPES ? store_shape_limit(f->scene) : 0);
}

static size_t tile_count(const frame *f) {
    return (size_t)DIVIDE_UP(f->desc->width, TILE_SIZE) * DIVIDE_UP(f->desc->height, TILE_SIZE);
}

static size_t lay_out_bins(const frame *f, gpu_blending *out) {
    enum { ITEMS_IN_BUCKET = 128, MOST_BINS = 3 << 20 };
    const dio_view_desc *desc = f->desc;
    for (uint32_t size = TILE_SIZE;
         out->cell_levels == 0 || size / 2 < MAX(desc->width, desc->height); size *= 2) {
        out->first_cells[out->cell_levels++] = out->cell_count;
        out->cell_count += DIVIDE_UP(desc->width, size) * DIVIDE_UP(desc->height, size);
    }
    size_t items = MAX(item_count(f), f->view->last_report.blend_entries), buckets = 1;
    for (; buckets < MAX_BLEND_BUCKETS && buckets * ITEMS_IN_BUCKET < items &&
           2 * buckets * out->cell_count <= MOST_BINS;
         buckets *= 2)
        out->bucket_bits++;
    size_t bins = out->cell_count * (buckets + 1);
    if (!f->lists_tiles) return bins;
    out->first_mask = (uint)bins;
    return bins + CELL_WORDS * out->cell_count + (tile_count(f) + 1) * TILE_KINDS * TILE_LOADS;
}

/* Over the depths that an earlier frame found, with room to move. At first, from 1 cm to 100 km. */
static void spread_ranks(const vulkan_view *view, const dio_lens *lens, gpu_blending *out) {
    uint32_t nearest = view->last_report.nearest_blended,
             farthest = view->last_report.farthest_blended;
    if (nearest <= farthest) {
        nearest = depth_at(lens, 0.01f);
        farthest = depth_at(lens, 1e5f);
    }
    uint32_t range = nearest - farthest, room = MIN(range / 16, ~0u - nearest);
    out->nearest_depth = nearest + room;
    for (out->rank_shift = 0; ((uint64_t)range + 2 * room) >> out->rank_shift >> RANK_BITS;)
        out->rank_shift++;
}

void plan_item_bins(frame *f, bool may_list_tiles) {
    bool blends = f->features & FEATURES_OF_BLENDING;
    f->lists_tiles = blends && may_list_tiles;
    if (!blends) return;
    const table *tables = f->scene->tables;
    gpu_blending *out = &f->values.blending;
    *out = (gpu_blending){.sprites = tables[TABLE_SPRITES].records.address,
                          .billboards = tables[TABLE_BILLBOARDS].records.address,
                          .billboard_extras = tables[TABLE_BILLBOARD_EXTRAS].records.address,
                          .persistent_shapes = tables[TABLE_PERSISTENT_SHAPES].records.address,
                          .frame_shapes = tables[TABLE_FRAME_SHAPES].records.address,
                          .billboard_limit = (uint)tables[TABLE_BILLBOARDS].limit,
                          .persistent_shape_limit = (uint)tables[TABLE_PERSISTENT_SHAPES].limit,
                          .shape_limit = (uint)store_shape_limit(f->scene)};
    spread_ranks(f->view, f->lens, out);
    size_t meshlets = f->features & FEATURE_BLENDED_MESHES ? f->view->instance_capacity : 0;
    f->sizes[BUFFER_BINS] = lay_out_bins(f, out) * sizeof(uint);
    f->sizes[BUFFER_BIN_ENTRIES] = (item_count(f) + meshlets) * sizeof(uvec2);
    f->sizes[BUFFER_BLENDED_MESHLETS] = meshlets * sizeof(uint);
}

void plan_bins(frame *f) {
    plan_item_bins(f, f->owner->splits_work && !f->has_many_views);
}

void plan_blended_ranges(frame *f) {
    if (f->features & (FEATURE_BLENDED_MESHES | FEATURE_LIT_SPRITES))
        f->sizes[BUFFER_BLENDED_RANGES] = sizeof(uvec2) * RANGE_CELLS * RANGE_CELLS;
}

static void bin_items(frame *f, uint step) {
    const gpu_blending *blending = &f->values.blending;
    const shader *binning = &shader_bin_items_comp;
    if (f->features & FEATURE_BILLBOARDS)
        frame_run(
            f, (program){binning, FEATURES_OF_BILLBOARDS | FEATURE_LIT_SPRITES | FEATURE_PARTICLES},
            step, DIVIDE_UP(quad_count(f), SMALL_GROUP));
    if (step == BINNING_SURVEY) return;
    if (f->features & FEATURE_SHAPES)
        frame_run(f, (program){binning, FEATURE_SHAPES}, step,
                  DIVIDE_UP(blending->shape_limit, SMALL_GROUP));
    if (f->features & FEATURE_BLENDED_MESHES)
        frame_run_list(
            f, (program){binning, FEATURE_BLENDED_MESHES | FEATURES_OF_DEFORMING | FEATURE_SOCKETS},
            step, LIST(blended_meshlets));
}

void pass_bin_items(frame *f) {
    if (!(f->features & FEATURES_OF_BLENDING)) return;
    enum { WORTH_A_SURVEY = 4096 };
    frame_begin_pass(f, "bin_items");
    if (quad_count(f) > WORTH_A_SURVEY && !f->has_many_views && !f->lens->orthographic) {
        bin_items(f, BINNING_SURVEY);
        frame_barrier(f);
    }
    bin_items(f, BINNING_COUNT);
    frame_barrier(f);
    frame_run(f, (program){&shader_allocate_bins_comp}, 0, f->values.blending.cell_count);
    frame_barrier(f);
    if (f->lists_tiles)
        frame_run(f, (program){&shader_list_tiles_comp}, 0, DIVIDE_UP(tile_count(f), SMALL_GROUP));
    bin_items(f, BINNING_WRITE);
    frame_end_pass(f);
}
