/* A packet is checked in three sweeps. The first forgets what its records replace, so that a thing
 * which still has users is one that the packet leaves in use. The second defines the new things,
 * and the third follows their references. */
#include "base/error.h"
#include "packet/inspection.h"
#include "packet/values.h"

#include <diorama/memory.h>

#include <inttypes.h>

/* An index may be this many times the count of records seen, plus a table's spare entries. */
enum { SPARSENESS = 4, SPARE_SMALL_ENTRIES = 1 << 20, SPARE_LARGE_ENTRIES = 1 << 16 };

struct dio_checker {
    dio_checker_desc desc;
    ledger book;
    uint64_t version; /* zero: a snapshot is needed */
    uint32_t serial, object_limit;
    uint64_t records_seen[SECTION_COUNT];
};

#define LIST_RULES(NAME, member, kind, ...) &kind##_rules,
static const record_rules *const rules[] = {PACKET_SECTIONS(LIST_RULES)};

dio_checker *dio_checker_create(const dio_checker_desc *desc) {
    dio_checker *checker = dio_calloc(1, sizeof *checker);
    if (checker && desc) checker->desc = *desc;
    return checker;
}

static void forget_all(dio_checker *checker) {
    ledger_clear(&checker->book);
    *checker = (dio_checker){checker->desc};
}

void dio_checker_destroy(dio_checker *checker) {
    if (checker) forget_all(checker);
    dio_free(checker);
}

static bool is_about_objects(section_kind kind) {
    return kind == SECTION_OBJECTS || kind == SECTION_TRANSFORMS || kind == SECTION_SOCKETS;
}

static bool check_density(const dio_checker *checker, inspection *look, section_kind kind,
                          uint32_t index) {
    bool large = kind == SECTION_MESHES || kind == SECTION_MATERIALS || kind == SECTION_RIGS ||
                 kind == SECTION_CLIPS || kind == SECTION_LIGHTS;
    uint64_t seen = checker->records_seen[kind];
    return checker->desc.allow_sparse ||
           index <= SPARSENESS * seen + (large ? SPARE_LARGE_ENTRIES : SPARE_SMALL_ENTRIES) ||
           REFUSE(&look->about, DIO_ERROR_LIMIT,
                  "the index %u is too sparse, after only %" PRIu64 " %s records", index, seen,
                  layout_of(kind)->noun);
}

static uint32_t index_of(const void *record, section_kind kind) {
    uint32_t index;
    memcpy(&index, (const char *)record + layout_of(kind)->record->first->offset, sizeof index);
    return index;
}

static bool check_flags(inspection *look, section_kind kind, const uint8_t *record) {
    const uint8_t *bad = fields_find_bad_flag(layout_of(kind)->record, record);
    return !bad || REJECT(look, "a flag is %u", *bad);
}

static bool release(inspection *look, section_kind kind, const void *record) {
    const dio_checker *checker = look->checker;
    if (!layout_of(kind)->last_index) {
        thing *lone = ledger_find(look->book, kind, 0); /* see link_hud */
        if (lone) ledger_drop_references(look->book, lone);
        return true;
    }
    uint32_t index = index_of(record, kind);
    bool of_object = is_about_objects(kind);
    if (index > (of_object ? checker->object_limit - 1 : layout_of(kind)->last_index) ||
        (index == 0 && kind != SECTION_MATERIALS))
        return REJECT(look, "the index is out of range");
    if (!of_object && !check_density(checker, look, kind, index)) return false;
    thing *old = ledger_reach(look->book, kind, index);
    if (!old) return REFUSE_MEMORY(&look->about);
    if (old->serial == checker->serial) return REJECT(look, "it appears twice");
    old->serial = checker->serial;
    ledger_drop_references(look->book, old);
    return true;
}

static bool define(inspection *look, section_kind kind, const void *record) {
    thing made = {0}, *old = look->self;
    if (!check_flags(look, kind, record) || !rules[kind]->define(look, record, &made)) return false;
    if (!old) return true;
    old->changed = !same_bytes(&old->traits, &made.traits, sizeof made.traits);
    if (!made.present && old->users > 0) return REJECT(look, "it is removed while still in use");
    /* A character may move between sockets; check_socket_chains follows that up. */
    if (old->dependents > 0 && !is_about_objects(kind) && (old->changed || rules[kind]->constant))
        return REJECT(look, "it changes, but what relies on it is not sent again");
    old->present = made.present;
    old->traits = made.traits;
    return true;
}

static bool link(inspection *look, section_kind kind, const void *record) {
    return !rules[kind]->link || (look->self && !look->self->present) ||
           rules[kind]->link(look, record);
}

typedef bool record_step(inspection *look, section_kind kind, const void *record);

static bool sweep(inspection *look, record_step *step) {
    for (section_kind kind = 0; kind < SECTION_COUNT; kind++) {
        const section_layout *layout = layout_of(kind);
        size_t count = section_of(look->packet, kind).count;
        const char *record = count > 0 ? record_of(look->packet, kind, 0) : NULL;
        look->about.part = layout->noun;
        for (size_t i = 0; i < count; i++, record += layout->record->size) {
            uint32_t index = layout->last_index ? index_of(record, kind) : (uint32_t)i;
            look->about.position = index;
            look->self = layout->last_index ? ledger_find(look->book, kind, index) : NULL;
            if (!step(look, kind, record)) return false;
        }
    }
    look->about.part = NULL;
    return true;
}

static bool check_extent(inspection *look, size_t size) {
    if (size < sizeof(dio_packet)) return REJECT(look, "%zu bytes are less than a header", size);
    look->unclaimed = size - sizeof(dio_packet);
    return look->packet->size == size ||
           REJECT(look, "it has %zu bytes, but says %" PRIu64, size, look->packet->size);
}

static bool check_sequence(dio_checker *checker, inspection *look) {
    const dio_packet *packet = look->packet;
    if (packet->base == 0) forget_all(checker);
    if (packet->base != checker->version)
        return REJECT(look, "it follows version %" PRIu64 ", but the last was %" PRIu64,
                      packet->base, checker->version);
    if (packet->version < MAX(packet->base, 1)) return REJECT(look, "its version goes back");
    if (packet->version == packet->base) return true;
    if (packet->object_limit < MAX(checker->object_limit, 1) ||
        packet->object_limit > DIO_MAX_OBJECTS + 1)
        return REJECT(look, "object_limit is %u, which is out of range", packet->object_limit);
    checker->version = packet->version;
    checker->object_limit = packet->object_limit;
    return ++checker->serial > 0 ||
           REFUSE(&look->about, DIO_ERROR_LIMIT, "too many have come since a snapshot");
}

static bool check_sections(dio_checker *checker, inspection *look) {
    const dio_packet *packet = look->packet;
    for (section_kind kind = 0; kind < SECTION_COUNT; kind++) {
        dio_section section = section_of(packet, kind);
        look->about.kind = layout_of(kind)->noun;
        if (!claim_array(look, "records", section.offset, section.count,
                         layout_of(kind)->record->size))
            return false;
        if (section.count > 0 && packet->version == packet->base)
            return REJECT(look, "there are records, but the version stays the same");
        checker->records_seen[kind] += section.count;
    }
    look->about.kind = NULL;
    return check_limit(&look->about, "environments", packet->environments.count, 1) &&
           check_limit(&look->about, "HUDs", packet->huds.count, 1) &&
           check_limit(&look->about, "shapes", packet->frame_shapes.count, DIO_MAX_DEBUG_SHAPES) &&
           check_density(checker, look, SECTION_OBJECTS, checker->object_limit - 1);
}

static bool check_header_values(inspection *look) {
    const dio_packet *packet = look->packet;
    dio_vec3 sun = packet->daylight.sun_direction;
    uint8_t first_commit = ((const uint8_t *)packet)[offsetof(dio_packet, first_commit)];
    return check_time(&look->about, "time", packet->time) &&
           check_choice(&look->about, "first_commit", first_commit, 1) &&
           check_daylight(&look->about, &packet->daylight) &&
           check_fog(&look->about, &packet->fog) &&
           (floats_within(&sun, sizeof sun, 0) || check_direction(look, "sun_direction", sun));
}

static bool check_default_material(inspection *look) {
    const thing *plain = ledger_find(look->book, SECTION_MATERIALS, 0);
    return (plain && plain->present) || REJECT(look, "material 0 is absent");
}

static bool check_packet(dio_checker *checker, inspection *look, size_t size) {
    return check_extent(look, size) && check_sequence(checker, look) &&
           check_sections(checker, look) && check_header_values(look) && sweep(look, release) &&
           sweep(look, define) && sweep(look, link) && check_default_material(look) &&
           check_socket_chains(look);
}

const dio_packet *dio_checker_pass(dio_checker *checker, const void *bytes, size_t size,
                                   dio_error *error) {
    if (!checker || !bytes || (uintptr_t)bytes % OFFSET_ALIGNMENT != 0) {
        error_set(error, DIO_ERROR_ARGUMENT, "checking needs a checker, and bytes aligned to 16");
        return NULL;
    }
    dio_error cause = {DIO_OK};
    inspection look = {checker, &checker->book, bytes,
                       .allows_shaders = checker->desc.allow_shaders, .about.sink = &cause};
    bool passed = check_packet(checker, &look, size);
    hash_table_clear(&look.contents);
    if (passed) return bytes;
    forget_all(checker);
    /* To the shared checks, a bad value is a caller's mistake. */
    error_set(error, cause.code == DIO_ERROR_ARGUMENT ? DIO_ERROR_FORMAT : cause.code, "packet: %s",
              cause.message);
    return NULL;
}
