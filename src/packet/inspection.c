#include "packet/inspection.h"

#include "base/hash.h"

bool claim_array(inspection *look, const char *what, dio_offset offset, uint64_t count,
                 size_t item_size) {
    uint64_t size = look->packet->size;
    if (count == 0) return offset == 0 || REJECT(look, "there are no %s, yet an offset", what);
    if (offset == 0) return REJECT(look, "the %s are missing", what);
    if (offset % OFFSET_ALIGNMENT != 0) return REJECT(look, "the %s are misaligned", what);
    if (offset < sizeof(dio_packet) || offset > size || count > (size - offset) / item_size)
        return REJECT(look, "the %s lie outside the packet", what);
    if (count * item_size > look->unclaimed)
        return REJECT(look, "the %s overlap other arrays", what);
    look->unclaimed -= count * item_size;
    return true;
}

bool claim_floats(inspection *look, const char *what, dio_offset offset, uint64_t count, float low,
                  float high) {
    if (!claim_array(look, what, offset, count, sizeof(float))) return false;
    const float *values = dio_packet_at(look->packet, offset);
    size_t fault = first_outside(values, count, low, high);
    return fault == count ||
           REJECT(look, "the %s hold %g, which is out of range", what, values[fault]);
}

bool find_equal(inspection *look, section_kind kind, uint64_t content, dio_offset first_array,
                const void *record, const void **equal) {
    uint64_t key = content ? hash_combine(hash_combine(content, first_array), kind) : 0;
    *equal = hash_table_find(&look->contents, key);
    return *equal || !key || hash_table_set(&look->contents, key, record) ||
           REFUSE_MEMORY(&look->about);
}

static const thing *use(inspection *look, section_kind kind, uint32_t index, bool relies) {
    const thing *target = ledger_find(look->book, kind, index);
    if (index == 0 || !target || !target->present)
        return (void)REJECT(look, "%s %u is absent", layout_of(kind)->noun, index), NULL;
    reference to = {index & ((1u << 26) - 1), kind & 31u, relies};
    if (look->self && !ledger_add_reference(look->book, look->self, to))
        return (void)REFUSE_MEMORY(&look->about), NULL;
    return target;
}

bool refer_to(inspection *look, section_kind kind, uint32_t index) {
    return index == 0 || use(look, kind, index, false);
}

const traits *rely_on(inspection *look, section_kind kind, uint32_t index) {
    const thing *target = use(look, kind, index, true);
    return target ? &target->traits : NULL;
}

bool check_direction(inspection *look, const char *what, dio_vec3 direction) {
    float length = hypotf(direction.x, hypotf(direction.y, direction.z));
    return fabsf(length - 1) < 1e-3f || REJECT(look, "%s is not of unit length", what);
}
