#version 460
// Gives each probe that was traced the mean of its batches, and adds up the totals.
#define ARGUMENT gpu_probe_round job
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "indirect/harmonics.glsl"
#include "indirect/probes.glsl"

// Returns a far probe's relative change. Light that is too dim to show does not count.
float merge(uint slot, gpu_probe probe) {
    const float TOO_DIM = 2e-3;
    const uint PATIENCE = 3 * GATHER_BATCHES; // updates, for other probes to get their light
    uint batches = batch_count(probe);
    harmonics mean = DARKNESS;
    for (uint i = 0; i < batches; i++)
        add_harmonics(mean, load_harmonics(indirect.batch_light, slot * GATHER_BATCHES + i),
                      1.0 / batches);
    vec3 now = mean_over_sphere(mean),
         before = mean_over_sphere(load_harmonics(indirect.probe_light, slot));
    store_harmonics(indirect.probe_light, slot, mean);
    probe_at(slot).updates = probe.updates + 1;
    probe_at(slot).traced = 0;
    bool is_far = kind_of(probe) == PROBE_FAR;
    if (is_far ? probe.updates + 1 < MATURE_UPDATES
               : probe.traced == TRACED_IN_PART && probe.updates < PATIENCE) {
        probe_at(slot).stale_batches = batches;
        if (job.purpose == ROUND_MOVING) counts.is_adapting = 1;
    } else if (batches == 1) {
        probe_at(slot).stale_batches = 0;
    }
    return is_far && probe.updates > 0
               ? min(max3(abs(now - before)) / (max3(abs(now)) + TOO_DIM / frame.exposure), 1)
               : 0;
}

void main() {
    uint slot = thread_index();
    if (!is_due(job)) return;
    if (slot == 0 && job.due == DUE_UNLESS_URGENT && job_list().at[0].packed_count != 0)
        counts.is_adapting = 1;
    if (slot == 0) job_list().at[0].packed_count = 0, job_list().at[0].groups[1] = 0;
    if (slot >= indirect.slot_count || indirect.keys.at[slot] == 0) return;
    gpu_probe probe = probe_at(slot);
    uvec3 sums = subgroupAdd(
        uvec3(1, kind_of(probe) == PROBE_FAR, probe.traced != 0 ? 1024 * merge(slot, probe) : 0));
    if (!subgroupElect()) return;
    atomicAdd(indirect.totals.at[~job.tick & 1].probes, sums.x);
    atomicAdd(indirect.totals.at[~job.tick & 1].far_probes, sums.y);
    atomicAdd(indirect.totals.at[~job.tick & 1].change, sums.z);
}
