// What a key of the picking buffer belongs to.

bool is_billboard_key(uint64_t key) {
    return frame.blending.billboard_limit > 0 && key_id(key) >= ITEM_BILLBOARD;
}

// An object's index, or ITEM_BILLBOARD plus a billboard's. Zero for nothing.
uint key_owner(uint64_t key) {
    if (key == 0) return 0;
    return is_billboard_key(key) ? key_id(key) : slot_of(key_id(key)).object;
}

// The CPU keeps those of billboards.
uint owner_generation(uint owner) {
    return owner != 0 && owner < ITEM_BILLBOARD ? frame.objects.at[owner].generation : 0;
}
