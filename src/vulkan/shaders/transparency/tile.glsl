// One large group blends one tile. It opens its cells' buckets from near to far in slabs, takes the
// nearest items of a slab that touch it, sorts them and cuts them into primitives. Each pixel then
// goes through the primitives whose boxes hold it.
#ifndef TRANSPARENCY_TILE_GLSL
#define TRANSPARENCY_TILE_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "lighting/fog.glsl"
#include "scene/billboards.glsl"
#include "transparency/bins.glsl"
#include "transparency/composite.glsl"
#include "transparency/fragments.glsl"
#include "transparency/k_buffer.glsl"
#include "transparency/primitives.glsl"

const uint MAX_CELLS = 4 * MAX_CELL_LEVELS;
const uint PRIMITIVES_AT_ONCE = 128;
const uint SLAB_ENTRIES = 3 * GROUP_SIZE;   // most belong to neighbouring tiles
const uint MOST_SEARCHED = 32 * GROUP_SIZE; // of one slab, again for each group's worth of items

shared uint cell_bins[MAX_CELLS];    // of those that hold anything
shared ivec3 cell_places[MAX_CELLS]; // column, row and level
shared uint cell_total, entry_total;
shared uint found_total, found_nearest, found_farthest;
shared uint slab_starts[MAX_CELLS], slab_counts[MAX_CELLS];
shared uint entries_through[MAX_BLEND_BUCKETS]; // each bucket, in all the cells
shared uint item_ranks[GROUP_SIZE], items[GROUP_SIZE];
shared uint item_first_primitives[GROUP_SIZE + 1];
shared primitive primitives[PRIMITIVES_AT_ONCE];
shared uint64_t flat_depth_ids[PRIMITIVES_AT_ONCE];
shared uint primitive_boxes[PRIMITIVES_AT_ONCE]; // the item's rank above the primitive's pixels
shared uint line_masks[PRIMITIVES_AT_ONCE / 32][2 * TILE_SIZE]; // primitives by column, then by row

ivec2 corner_of_tile(ivec2 pixel) {
    return pixel & ~int(TILE_SIZE - 1);
}

// What one thread keeps for its pixel.
struct blended_pixel {
    ivec2 place;
    vec3 fog;
    uint64_t opaque_depth_id;
    uint open_lines; // the tile's columns, below its rows, in which pixels still want items
    k_buffer k;

    // The primitives of a shape make one fragment between them, so that joints are not blended
    // twice.
    uint64_t pending_depth_id;
    vec4 pending_color; // straight alpha, negative if additive
};

// Along a skyline only the sky stays open, and all the trees beneath it can be passed over.
// False if no pixel is open. The whole group must call it.
bool narrow_open_lines(inout blended_pixel own, bool open) {
    ivec2 spot = own.place - corner_of_tile(own.place);
    own.open_lines = group_or(open ? 1u << spot.x | 1u << (TILE_SIZE + spot.y) : 0);
    return own.open_lines != 0;
}

ivec4 open_box(blended_pixel own) {
    uvec2 lines = uvec2(own.open_lines & 0xFFFF, own.open_lines >> TILE_SIZE);
    return corner_of_tile(own.place).xyxy + ivec4(findLSB(lines), findMSB(lines));
}

// Leaves all that the tile's cells hold as the slab, and returns how many entries that is.
uint find_cells(ivec2 corner) {
    uint i = index_in_group(), level, bin, first = 0, end = 0;
    ivec2 cell;
    if (find_cell_near(corner, i, level, cell)) {
        bin = first_bin(cell_number(level, cell));
        first = view.bins.at[bin], end = view.bins.at[bin + bucket_count()];
    }
    if (i == 0) cell_total = entry_total = 0;
    barrier();
    if (end > first) {
        uint at = atomicAdd(cell_total, 1);
        atomicAdd(entry_total, end - first);
        cell_bins[at] = bin, slab_starts[at] = first, slab_counts[at] = end - first;
        cell_places[at] = ivec3(cell, level);
    }
    barrier();
    return entry_total;
}

void count_buckets() {
    uint bucket = index_in_group(), sum = 0;
    for (uint c = 0; bucket < bucket_count() && c < cell_total; c++)
        sum += view.bins.at[cell_bins[c] + 1 + bucket] - slab_starts[c];
    entries_through[bucket] = sum;
    barrier();
}

// Takes buckets from `first` until there would be too many entries, but at least one that holds
// something. Returns the number of entries.
uint open_slab(uint first, out uint end) {
    uint before = first > 0 ? entries_through[first - 1] : 0, last_fitting, last_empty;
    SEARCH_LIST(last_fitting, bucket_count(), before + SLAB_ENTRIES, entries_through[probe])
    SEARCH_LIST(last_empty, bucket_count(), before, entries_through[probe])
    uint first_filled = entries_through[last_empty] <= before ? last_empty + 1 : 0;
    end = min(max(max(last_fitting, first), first_filled) + 1, bucket_count());
    uint c = index_in_group();
    barrier();
    if (c < cell_total) {
        slab_starts[c] = view.bins.at[cell_bins[c] + first];
        slab_counts[c] = view.bins.at[cell_bins[c] + end] - slab_starts[c];
    }
    barrier();
    return entries_through[end - 1] - before;
}

// Counts those of some of the slab's entries that touch open pixels, in a range of ranks. If they
// fit they are left in `items`. If not, the range is narrowed to theirs.
uint find_items(ivec4 wanted_box, uvec2 entries, inout uvec2 ranks) {
    barrier();
    if (index_in_group() == 0) found_total = found_farthest = 0, found_nearest = ~0u;
    barrier();
    uint c = 0, before = 0, nearest = ~0u, farthest = 0;
    for (uint entry = entries.x + index_in_group(); entry < entries.y; entry += GROUP_SIZE) {
        for (; entry - before >= slab_counts[c]; c++) before += slab_counts[c];
        uvec2 found = view.bin_entries.at[slab_starts[c] + entry - before];
        uint rank = found.y >> 16;
        ivec4 open = box_in_cell(wanted_box.xy, wanted_box.zw, cell_places[c].z, cell_places[c].xy);
        if (rank < ranks.x || rank >= ranks.y || !boxes_meet(found.y, open)) continue;
        uint at = atomicAdd(found_total, 1);
        if (at < GROUP_SIZE) items[at] = found.x, item_ranks[at] = rank << 16 | at;
        nearest = min(nearest, rank), farthest = max(farthest, rank);
    }
    if (nearest != ~0u) atomicMin(found_nearest, nearest), atomicMax(found_farthest, farthest);
    barrier();
    if (found_total > GROUP_SIZE) ranks = uvec2(found_nearest, found_farthest + 1);
    return found_total;
}

void sort_items(uint count) {
    uint own = index_in_group(), order = item_ranks[own], item = items[own], nearer = 0;
    for (uint i = 0; own < count && i < count; i++) nearer += uint(item_ranks[i] < order);
    barrier();
    if (own < count) items[nearer] = item, item_ranks[nearer] = order >> 16;
    barrier();
}

// Returns how many primitives the items have.
uint number_primitives(uint item_count) {
    if (!uses(FEATURE_SHAPES | FEATURE_BLENDED_MESHES)) return item_count;
    uint i = index_in_group(), total;
    item_first_primitives[i] =
        group_prefix_sum(i < item_count ? primitive_count(items[i]) : 0, total);
    if (i == 0) item_first_primitives[GROUP_SIZE] = total;
    barrier();
    return total;
}

// A flat quad faces the camera, and so has one depth. If all these primitives are such, this gives
// each its exact rank and its place in their order. The whole group must call it.
bool sort_flat_quads(inout k_buffer k, primitive quad, uint first, uint count, inout uint rank,
                     inout uint place) {
    if (uses(FEATURE_SHAPES | FEATURE_BLENDED_MESHES) || k.pass_count > 1 || ranks_by_ground())
        return false;
    uint own = place;
    uint64_t depth_id =
        pack_depth_id(depth_from_nearness(clip_nearness(view.camera, quad.d.x)), quad.id);
    uint exact = rank_of(k, depth_id);
    bool is_flat = quad.d.yz == vec2(0) && exact >= rank;
    if (own < count) flat_depth_ids[own] = depth_id;
    // Binning rounds ranks down, by at most this, so only items that close can change places.
    uint reach = group_max(own >= count ? 0 : is_flat ? exact - rank : ~0u);
    if (reach == ~0u) return false;
    if (own < count) {
        for (uint i = own; i > 0 && item_ranks[first + i - 1] + reach >= rank; i--)
            place -= uint(flat_depth_ids[i - 1] < depth_id);
        for (uint i = own + 1; i < count && item_ranks[first + i] <= exact; i++)
            place += uint(flat_depth_ids[i] > depth_id);
    }
    rank = exact, k.longest_reach = max(k.longest_reach, reach);
    return true;
}

// Sets up `count` from the `first`, and returns whether they are in their exact order. The whole
// group must call it.
bool set_up_primitives(inout blended_pixel own, uint first, uint count, uint item_count) {
    uint place = index_in_group(), pixels = NO_PIXELS, rank = 0;
    primitive made = undefined_primitive();
    if (place < count) {
        uint number = first + place, owner = number, part = 0, parts = 1;
        if (uses(FEATURE_SHAPES | FEATURE_BLENDED_MESHES)) {
            SEARCH_LIST(owner, item_count, number, item_first_primitives[probe])
            part = number - item_first_primitives[owner];
            parts = item_first_primitives[owner + 1] - item_first_primitives[owner];
        }
        pixels = set_up_primitive(made, items[owner], part, parts, corner_of_tile(own.place));
        rank = item_ranks[owner];
    }
    bool is_sorted = sort_flat_quads(own.k, made, first, count, rank, place);
    if (pixels != NO_PIXELS) primitives[place] = made;
    if (place < count)
        primitive_boxes[place] = pixels == NO_PIXELS ? NO_PIXELS : rank << 16 | pixels;
    return is_sorted;
}

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * abs(color.a), max(color.a, 0));
}

// Nothing still to come has a rank under `rank`.
void push_pending(inout blended_pixel own, uint rank) {
    if (is_wanted(own.k, own.pending_depth_id))
        push_fragment(own.k, own.pending_depth_id, premultiplied(own.pending_color), rank);
    own.pending_depth_id = 0;
}

void try_shape_primitive(inout blended_pixel own, primitive p, uint rank, vec2 spot) {
    uint depth;
    vec4 color = shade_shape_primitive(p, spot, own.place, depth);
    uint64_t depth_id = pack_depth_id(depth, p.id);
    if (color.a <= 0 || depth == 0 || depth_id < own.opaque_depth_id) return;
    track_reach(own.k, depth_id, rank);
    track_cover(own.k, depth_id);
    if (own.pending_depth_id == 0 || color.a > own.pending_color.a ||
        (color.a == own.pending_color.a && depth_id > own.pending_depth_id))
        own.pending_depth_id = depth_id, own.pending_color = color;
}

// `is_in_turn` if nothing that is nearer waits or is still to come.
void try_shaded_primitive(inout blended_pixel own, primitive p, uint rank, vec2 spot,
                          bool is_in_turn) {
    fragment found = find_fragment(p, spot);
    uint64_t depth_id = pack_depth_id(found.depth, p.id);
    bool additive = is_quad(p.id) && is_additive(p);
    if (!is_in_turn) {
        if (!additive) track_cover(own.k, depth_id);
        track_unmergeable(own.k, depth_id);
        track_reach(own.k, depth_id, rank);
    }
    if (!is_wanted(own.k, depth_id)) return;
    vec4 color = shade_fragment(p, found, spot, own.place, own.fog);
    if (!(color.a >= NEGLIGIBLE)) return;
    if (additive) color.a = -color.a;
    if (is_in_turn)
        blend_in_turn(own.k, depth_id, pack_halves(premultiplied(color)));
    else
        own.pending_depth_id = depth_id, own.pending_color = color;
}

void try_primitive(inout blended_pixel own, primitive p, uint rank, bool is_in_turn) {
    vec2 spot = own.place - corner_of_tile(own.place);
    if (is_shape(p.id))
        try_shape_primitive(own, p, rank, spot);
    else if (uses(FEATURES_OF_TAA_LAYER))
        try_shaded_primitive(own, p, rank, spot, is_in_turn);
}

bool has_nothing_waiting(blended_pixel own) {
    return (depth_of(own.pending_depth_id) | depth_of(own.k.waiting[0]) |
            depth_of(own.k.dropped)) == 0;
}

// Each thread makes one word of one line's mask.
void mask_primitives(uint count) {
    uint word = index_in_group() / (2 * TILE_SIZE), line = index_in_group() % (2 * TILE_SIZE),
         bits = 0;
    if (32 * word >= count) return;
    uint shift = line < TILE_SIZE ? 0 : 4, position = line % TILE_SIZE;
    for (uint i = 32 * word; i < min(32 * word + 32, count); i++) {
        uint box = primitive_boxes[i];
        if (box != NO_PIXELS && (box >> shift & 15) <= position &&
            position <= (box >> (shift + 8) & 15))
            bits |= 1u << i % 32;
    }
    line_masks[word][line] = bits;
}

// No item that is still to come after these primitives has a rank under `later_rank`. Pixels go at
// their own pace, so that many tiny primitives take no more turns than a few large ones.
void try_primitives(inout blended_pixel own, uint count, uint later_rank, bool are_sorted) {
    uvec2 lines = own.place - corner_of_tile(own.place) + ivec2(0, TILE_SIZE);
    for (uint words = 0, bits = 0; !is_covered(own.k.sum); bits &= bits - 1) {
        for (; bits == 0 && 32 * words < count; words++)
            bits = line_masks[words][lines.x] & line_masks[words][lines.y];
        if (bits == 0) return;
        uint i = 32 * (words - 1) + findLSB(bits), rank = primitive_boxes[i] >> 16;
        bool is_next = are_sorted && rank < later_rank;
        if (!is_next || !has_nothing_waiting(own)) {
            if (own.pending_depth_id != 0 &&
                (!uses(FEATURE_SHAPES) || id_of(own.pending_depth_id) != primitives[i].id))
                push_pending(own, min(rank, later_rank));
            blend_those_before(own.k, min(rank, later_rank));
            if (!goes_on_from(own.k, rank)) return;
        }
        try_primitive(own, primitives[i], rank, is_next && has_nothing_waiting(own));
    }
}

void blend_items(inout blended_pixel own, uint item_count, uint later_rank) {
    sort_items(item_count);
    uint count = number_primitives(item_count);
    for (uint done = 0; done < count; done += PRIMITIVES_AT_ONCE) {
        uint end = min(done + PRIMITIVES_AT_ONCE, count);
        bool are_sorted = set_up_primitives(own, done, end - done, item_count);
        barrier();
        mask_primitives(end - done);
        barrier();
        try_primitives(own, end - done,
                       are_sorted && end < count ? min(item_ranks[end], later_rank) : later_rank,
                       are_sorted);
        barrier();
    }
    push_pending(own, 0);
}

// Blends the slab's items from the first of these ranks on, as far as fills the group, and returns
// the rank at which it stopped. If they are too many to put in order, they go a group at a time.
uint blend_nearest(inout blended_pixel own, uvec2 ranks, uint entry_count) {
    uint at_once = entry_count <= MOST_SEARCHED ? entry_count : GROUP_SIZE;
    for (uint entry = 0; entry < entry_count;) {
        uint end = min(entry + at_once, entry_count),
             count = find_items(open_box(own), uvec2(entry, end), ranks);
        if (count <= GROUP_SIZE) {
            blend_items(own, count, end < entry_count ? ranks.x : ranks.y);
            entry = end;
        } else if (ranks.y - ranks.x > 1) {
            ranks.y = ranks.x + max((ranks.y - ranks.x) * (GROUP_SIZE * 3 / 4) / count, 1);
        } else {
            at_once = GROUP_SIZE;
        }
    }
    blend_those_before(own.k, ranks.y);
    return ranks.y;
}

// Adds all that is in front of `opaque_depth_id` to the sum. `shown` is the opaque surface that is
// seen, which may be nearer. The whole group must call it.
void blend_tile(inout blend_sum sum, ivec2 pixel, uint64_t shown, uint64_t opaque_depth_id) {
    ivec2 corner = corner_of_tile(pixel);
    uint all_entries = find_cells(corner);
    if (all_entries == 0) return;
    blended_pixel own = blended_pixel(
        pixel, uses(FEATURE_BILLBOARDS) && uses(FEATURE_FOG) ? fog_at_pixel(pixel) : vec3(0),
        opaque_depth_id, 0, start_k_buffer(sum, shown, opaque_depth_id, ranking_scale(pixel)), 0,
        vec4(0));
    bool one_slab = all_entries <= SLAB_ENTRIES;
    if (!one_slab) count_buckets();
    for (uint rank = 0; rank < BEYOND_RANKS;) {
        start_pass(own.k);
        own.open_lines = ~0u;
        uint started = rank;
        bool open;
        do {
            uint end = bucket_count(), entry_count = all_entries;
            if (!one_slab) entry_count = open_slab(rank_bucket(rank), end);
            rank = blend_nearest(own, uvec2(rank, first_rank(end)), entry_count);
            open = rank < BEYOND_RANKS && goes_on_from(own.k, rank);
        } while (rank < BEYOND_RANKS && narrow_open_lines(own, open));
        blend_merged(own.k);
        bool again = needs_another_pass(own.k);
        if (!again) own.k.hidden_from = ~0ul;
        rank = group_min(again ? max(started, first_unfinished_rank(own.k)) : ~0u);
    }
    sum = own.k.sum;
}

#endif
