#version 460
// Drops the probes that are no longer asked for, and lists the batches of rays to be traced.
#define ARGUMENT gpu_probe_round job
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "indirect/probes.glsl"

#define last_totals indirect.totals.at[job.tick & 1]

bool have_bounces_changed(uint in_1024ths) {
    return last_totals.change > in_1024ths * last_totals.far_probes;
}

// Whether the light, or its bounces, changed in the last round.
bool is_unsettled() {
    return job.change != CHANGE_NONE || have_bounces_changed(8);
}

// A probe has a turn in every this many draws. What moves seldom changes the light much, and the
// far probes show when it does.
const uint SHORT_PERIOD = 2, FAR_PERIOD = 4, LONG_PERIOD = 8;

uint longest_period() {
    return job.change == CHANGE_OF_GEOMETRY ? LONG_PERIOD : SHORT_PERIOD;
}

uint turn_period() {
    return have_bounces_changed(16) ? SHORT_PERIOD : longest_period();
}

// While lights keep moving, gather probes lag by a cycle, so the other kinds need be no quicker.
// They hurry only after a great change, and once the lights are still.
bool are_lights_drifting() {
    const uint GREAT = 512 / LONG_PERIOD; // half the light, of the probes that had their turn
    return job.change == CHANGE_OF_LIGHTS && !have_bounces_changed(GREAT);
}

// Draws for which a probe may go unused. Jitter makes samples ask for some gather probes only now
// and then, so after a brief time those are no longer traced, but are kept a little longer.
const uint BRIEF = 4, RESTED = 16, LONG = 120;

bool is_resting(gpu_probe probe) {
    return kind_of(probe) == PROBE_GATHER && is_unsettled() && job.tick - probe.used > BRIEF;
}

// Whether to drop a probe. Samples ask for gather probes. The other kinds are asked for only by
// rays, so while nothing is being traced they are kept until the eye moves away.
bool has_lapsed(uint slot, gpu_probe probe) {
    uint unused_for = job.tick - probe.used;
    bool is_crowded = 3 * last_totals.probes > indirect.slot_count,
         is_outdated = is_unsettled() && turn_period() == SHORT_PERIOD && !are_lights_drifting();
    if (kind_of(probe) == PROBE_GATHER)
        return unused_for > (is_crowded || is_outdated ? BRIEF : is_unsettled() ? RESTED : LONG);
    if (is_unsettled()) return unused_for > longest_period() * GATHER_BATCHES + BRIEF;
    probe_at(slot).used = job.tick;
    return abs(level_at(probe_position(probe), spacing_of(kind_of(probe))) - 0.5 -
               level_of(probe)) > 2;
}

uint batches_due_in_still(gpu_probe probe) {
    uint kind = kind_of(probe);
    if (job.purpose == ROUND_SEEDING) return 1;
    if (job.purpose == ROUND_FAR)
        return uint(kind == PROBE_FAR
                        ? probe.updates == 0 || probe.stale_batches > 0 || is_unsettled()
                        : kind == PROBE_BOUNCE && probe.updates == 0);
    return kind == (job.purpose == ROUND_BOUNCE ? PROBE_BOUNCE : PROBE_GATHER) ? batch_count(probe)
                                                                               : 0;
}

bool has_turn(uint slot, uint period) {
    return (job.tick + (indirect.keys.at[slot] >> 1)) % period == 0;
}

// Far probes pass light on from one to the next, so they wait only while it is steady.
bool is_far_probe_due(uint slot, gpu_probe probe) {
    if (probe.stale_batches == 0 && !is_unsettled()) return false;
    uint period = are_lights_drifting()           ? LONG_PERIOD
                  : turn_period() == SHORT_PERIOD ? 1
                                                  : FAR_PERIOD;
    if (probe.updates < MATURE_UPDATES || has_turn(slot, period)) return true;
    probe_at(slot).stale_batches = 1;
    return false;
}

// The first batch, and how many.
uvec2 batches_due(uint slot, gpu_probe probe) {
    if (job.purpose != ROUND_MOVING) return uvec2(0, batches_due_in_still(probe));
    if (probe.updates == 0) return uvec2(0, batch_count(probe));
    if (kind_of(probe) == PROBE_FAR) return uvec2(0, is_far_probe_due(slot, probe));

    // The rest take turns, so that a cycle of gather batches lasts a quarter of a second, or one.
    uint stale = is_unsettled() ? batch_count(probe) : probe.stale_batches;
    bool is_slow = kind_of(probe) == PROBE_BOUNCE && are_lights_drifting(),
         is_due = stale > 0 && !is_resting(probe) &&
                  has_turn(slot, is_slow ? LONG_PERIOD : turn_period());
    probe_at(slot).stale_batches = stale - uint(is_due);
    if (stale > 0) counts.is_adapting = 1;
    return uvec2(probe.updates % batch_count(probe), is_due);
}

void main() {
    uint slot = thread_index();
    if (slot == 0) indirect.totals.at[~job.tick & 1] = gpu_probe_totals(0, 0, 0);
    if (slot >= indirect.slot_count || indirect.keys.at[slot] == 0) return;
    gpu_probe probe = probe_at(slot);
    if (job.purpose == ROUND_MOVING && has_lapsed(slot, probe)) {
        indirect.keys.at[slot] = 0;
        probe_at(slot) = gpu_probe(ivec3(0), 0, 0, 0, 0, 0);
        return;
    }
    uvec2 due = batches_due(slot, probe);
    if (due.y == 0) return;
    probe_at(slot).traced = job.purpose != ROUND_SEEDING ? TRACED_FULLY : 0;
    uint first = list_append(job_list(), due.y).y;
    list_grow_dispatch(job_list(), first, first + due.y);
    for (uint i = 0; i < due.y; i++)
        indirect.jobs.at[first + i] = slot * GATHER_BATCHES + due.x + i;
}
