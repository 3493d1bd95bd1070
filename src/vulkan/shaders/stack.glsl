// Putting one pixel's fragments in order, and adding them to its sum.

// Multiples of this add up exactly to well past white, so their order leaves no trace.
const float GLOW_STEP = 1.0 / (1 << 22);

bool is_pickable(uint id) {
    if (!uses(FEATURE_UNPICKABLE)) return true;
    if (id < ITEM_BILLBOARD)
        return (object_flags(frame.objects.at[slot_of(id).object]) & MATERIAL_UNPICKABLE) == 0;
    uint sprite = blending.billboards.at[id - ITEM_BILLBOARD].sprite_and_roll & 0xFFFF;
    return (sprite_at(sprite).flags & SPRITE_UNPICKABLE) == 0;
}

// Of the opaque surface that is seen. Fragments behind it still come if it cannot be picked.
uint64_t shown_key;

// The colour is premultiplied, and an additive one has no alpha.
void add_fragment(uint64_t key, vec4 color) {
    if (!is_shape(key_id(key)) && color.a >= frame.pick_opacity) {
        if (key > shown_key) blended.solid = nearer_key(blended.solid, key);
        if (blended.picked == 0 && is_pickable(key_id(key))) blended.picked = key;
    }
    if (key < shown_key || blended.clear < NEGLIGIBLE) return;
    add_waiting_before(key);
    if (!is_shape(key_id(key))) weigh_for_motion(key, color);
    if (is_shape(key_id(key))) {
        add_display(color);
    } else if (color.a == 0) {
        blended.glow += round(blended.clear * color.rgb / GLOW_STEP) * GLOW_STEP;
    } else {
        add_light(color);
    }
}

// Fragments arrive roughly in order. The nearest few wait in a window until nothing still to come
// can be nearer. If one has to be dropped, those behind it are left for another pass.
const int WINDOW = 4;
uint64_t window_keys[WINDOW]; // nearest first; zero is empty
uvec2 window_colors[WINDOW];
uint64_t hidden_from; // this key and those behind it cannot show
uint64_t blended_until = ~0ul, resume_after = ~0ul, dropped;

// Additive fragments need no order among themselves. So a pass notes the nearest fragment of any
// other kind, and the next adds all those in front of that as they come, however many they are.
uint64_t nearest_cover = ~0ul, only_glow_until;

// The most ranks by which a fragment has lain behind its item's nearest point.
uint longest_reach = 0;

void note_cover(uint64_t key) {
    if (uses(FEATURE_BILLBOARDS) && key < resume_after)
        nearest_cover = nearer_key(nearest_cover, key);
}

// Thousands of debug lines in one place would take a pass for every few. So after this many passes,
// shapes within 0.2% of one depth are merged as they come, by weighted blending (McGuire and
// Bavoil 2013). That is exact if they are of one colour.
const uint ORDERED_PASSES = 4;
const uint64_t DEPTH_SLICE = 0xFFFFC00000000000ul;
uint pass_count = 0;
uint64_t nearest_unmergeable, merges_until;
vec4 merged = vec4(0); // the sum of premultiplied colours
float merged_clear = 1;

void note_unmergeable(uint64_t key) {
    if (uses(FEATURE_SHAPES) && key < resume_after)
        nearest_unmergeable = nearer_key(nearest_unmergeable, key);
}

void blend_merged() {
    if (!uses(FEATURE_SHAPES) || merged.a == 0) return;
    add_fragment(blended_until, merged * ((1 - merged_clear) / merged.a));
    merged = vec4(0), merged_clear = 1;
}

void start_pass() {
    merges_until = ++pass_count <= ORDERED_PASSES
                       ? ~0ul
                       : nearer_key(nearer_key(nearest_unmergeable, dropped & DEPTH_SLICE),
                                    nearer_key(waiting_grid_key, shown_key));
    nearest_unmergeable = 0;
    only_glow_until = nearer_key(nearest_cover, waiting_grid_key);
    nearest_cover = 0;
    [[unroll]] for (int i = 0; i < WINDOW; i++) window_keys[i] = 0;
    dropped = 0;
    resume_after = blended_until;
}

bool is_covered() {
    bool may_need_pick = uses(FEATURE_UNPICKABLE) && blended.picked == 0 && blended.solid != 0;
    return blended.clear < NEGLIGIBLE && !may_need_pick;
}

void note_reach(uint64_t key, uint item_rank) {
    if (key_depth(key) != 0)
        longest_reach = max(longest_reach + item_rank, depth_rank(key_depth(key))) - item_rank;
}

bool is_wanted(uint64_t key) {
    return key_depth(key) != 0 && key > nearer_key(hidden_from, dropped) && key < resume_after;
}

void blend_in_turn(uint64_t key, uvec2 halves) {
    blend_merged();
    if (!is_covered()) add_fragment(key, unpack_halves(halves));
    blended_until = key;
}

// Nothing still to come has a rank under `rank`, so a fragment before that need not wait.
void push_fragment(uint64_t key, vec4 color, uint rank) {
    if (uses(FEATURE_SHAPES) && key > merges_until) {
        merged += color, merged_clear *= 1 - color.a;
        if (key < blended_until) blended_until = key;
        return;
    }
    if (color.a >= 1 && !uses(FEATURE_UNPICKABLE)) hidden_from = key - 1;
    uvec2 halves = pack_halves(color);
    if (uses(FEATURE_BILLBOARDS) && key > only_glow_until) {
        add_fragment(key, unpack_halves(halves));
        return;
    }
    if (window_keys[0] == 0 && depth_rank(key_depth(key)) < rank) {
        blend_in_turn(key, halves);
        return;
    }
    [[unroll]] for (int i = 0; i < WINDOW; i++) {
        if (key <= window_keys[i]) continue;
        uint64_t farther_key = window_keys[i];
        uvec2 farther_halves = window_colors[i];
        window_keys[i] = key, window_colors[i] = halves;
        key = farther_key, halves = farther_halves;
    }
    dropped = nearer_key(dropped, key);
}

void blend_window_before(uint rank) {
    while (window_keys[0] != 0 && depth_rank(key_depth(window_keys[0])) < rank) {
        blend_in_turn(window_keys[0], window_colors[0]);
        [[unroll]] for (int i = 1; i < WINDOW; i++) {
            window_keys[i - 1] = window_keys[i];
            window_colors[i - 1] = window_colors[i];
        }
        window_keys[WINDOW - 1] = 0;
    }
}

// Whether this pass has no more use for items from this rank on.
bool is_done_at(uint rank) {
    uint64_t barrier_key = nearer_key(hidden_from, dropped);
    return is_covered() || (barrier_key != 0 && depth_rank(key_depth(barrier_key)) < rank);
}

// A pixel that stops cannot tell what lies beyond.
bool goes_on_from(uint rank) {
    if (!is_done_at(rank)) return true;
    note_cover(make_key(depth_at_rank(rank), ~0u));
    note_unmergeable(make_key(depth_at_rank(rank), ~0u));
    return false;
}

// No item of a lower rank has anything left for another pass.
uint first_unfinished_rank() {
    uint rank = depth_rank(key_depth(blended_until));
    return rank - min(rank, longest_reach);
}

bool needs_another_pass() {
    return dropped > hidden_from && !is_covered();
}
