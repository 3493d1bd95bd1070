/* Emitters, and which of their waves of particles are alive at each time that is drawn. */
#include "vulkan/store/store.h"

#include <diorama/memory.h>

_Static_assert(EMITTER_BOX == DIO_EMITTER_BOX && EMITTER_DISC == DIO_EMITTER_DISC &&
                   EMITTER_RING == DIO_EMITTER_RING,
               "passed as is");

enum { PLACES_NOTED = 2 }; /* see gpu_particles */

static gpu_emitter emitter_record(const dio_packet_emitter *change) {
    if (change->removed) return (gpu_emitter){0};
    const dio_emitter_desc *desc = &change->desc;
    const dio_packet_carrier *carrier = &change->carrier;
    gpu_emitter out = {
        place_carried(carrier, desc->position, desc->direction, 0, (dio_vec3){1, 1, 1}),
        .extent = {desc->extent.x, desc->extent.y, desc->extent.z},
        .acceleration = {desc->gravity.x + desc->drag * desc->wind.x,
                         desc->gravity.y + desc->drag * desc->wind.y,
                         desc->gravity.z + desc->drag * desc->wind.z},
        .on_joint = carrier->on_joint,
        .size = {desc->size.x, desc->size.y},
        .sprite = desc->sprite.index,
        .world = carrier->world,
        .layers = carrier->layers ? carrier->layers : DIO_DEFAULT_LAYER,
        .shape = desc->shape,
        .carried = desc->carried,
        .random_roll = desc->random_roll,
        .key_count = desc->key_count,
        .seed = desc->seed,
        .flow = change->flow,
        .lifetime = desc->lifetime,
        .lifetime_variation = desc->lifetime_variation,
        .speed = desc->speed,
        .speed_variation = desc->speed_variation,
        .spread = desc->spread,
        .drag = desc->drag,
        .turbulence = desc->turbulence,
        .turbulence_scale = fmaxf(desc->turbulence_scale, 1e-9f),
        .size_variation = desc->size_variation,
        .stretch = desc->stretch,
        .spin = desc->spin};
    for (int i = 0; i < 3; i++) put_vec3(out.box_axes[i], carrier->axes[i]);
    for (size_t i = 0; i < DIO_MAX_PARTICLE_KEYS; i++) {
        memcpy(out.tints[i], &desc->keys[i].tint, sizeof out.tints[i]);
        out.ages_and_scales[i][0] = desc->keys[i].age;
        out.ages_and_scales[i][1] = desc->keys[i].scale;
    }
    return out;
}

DEFINE_RECORD_WRITER(write_emitters, dio_packet_emitter, gpu_emitter, emitter_record)

static size_t capacity_of(birth_schedule schedule) {
    return (size_t)schedule.waves_alive * schedule.wave_size;
}

/* Births are remembered as long as the same particles take the same places. */
static bool fit_waves(queue *work, stored_waves *waves, birth_schedule schedule,
                      bool is_same_emitter) {
    birth_schedule old = waves->schedule;
    waves->schedule = schedule;
    bool has_ended_sooner =
        schedule.wave_count < old.wave_count || old.waves_alive > old.wave_count;
    if (is_same_emitter && old.period == schedule.period && old.wave_size == schedule.wave_size &&
        (has_ended_sooner ? old.waves_alive >= schedule.waves_alive
                          : old.waves_alive == schedule.waves_alive))
        return waves->schedule.waves_alive = old.waves_alive, true;
    queue_retire(work, &waves->births);
    if (capacity_of(schedule) == 0) return true;
    size_t size = (PLACES_NOTED + capacity_of(schedule)) * sizeof(gpu_birth);
    if (!buffer_create(&work->memory, MEMORY_DEVICE, size, &waves->births)) return false;
    queue_clear(work, &waves->births, size);
    return true;
}

static size_t emitter_room(const stored_emitter *emitter) {
    return capacity_of(emitter->waves[SCHEDULE_OF_RATE].schedule) +
           capacity_of(emitter->waves[SCHEDULE_OF_BURSTS].schedule);
}

static bool take_emitter(store *scene, const dio_packet_emitter *change) {
    stored_particles *all = &scene->particles;
    if (!ARRAY_EXTEND(&all->emitters, change->index + 1))
        return device_out_of_memory(store_gpu(scene));
    stored_emitter *emitter = &all->emitters.items[change->index];
    bool is_same = emitter->generation == change->generation;
    emitter->generation = change->generation;
    emitter->start = change->start - change->desc.head_start;
    for (int which = 0; which < SCHEDULE_COUNT; which++)
        if (!fit_waves(scene->shaders->work, &emitter->waves[which],
                       change->removed ? (birth_schedule){0}
                                       : emitter_schedule(&change->desc, which),
                       is_same))
            return false;
    if (!change->removed)
        all->capacity += emitter_room(emitter) - (size_t)emitter_capacity(&change->desc);
    return table_mark(&scene->tables[TABLE_EMITTERS], store_gpu(scene), change->index,
                      !change->removed);
}

/* A scene keeps to the limit itself, but a capture might not. */
static bool check_capacity(store *scene, const dio_packet_emitter *changes, size_t count) {
    stored_particles *all = &scene->particles;
    for (size_t i = 0; i < count; i++) {
        if (changes[i].index < all->emitters.count)
            all->capacity -= emitter_room(&all->emitters.items[changes[i].index]);
        if (!changes[i].removed) all->capacity += (size_t)emitter_capacity(&changes[i].desc);
    }
    return all->capacity <= DIO_MAX_PARTICLES ||
           dio_engine_fail(store_gpu(scene)->engine, DIO_ERROR_LIMIT,
                           "%zu particles are past the limit of %u", all->capacity,
                           DIO_MAX_PARTICLES);
}

bool store_emitters(store *scene, const dio_packet *packet) {
    const dio_packet_emitter *changes = dio_packet_at(packet, packet->emitters.offset);
    size_t count = packet->emitters.count;
    if (count == 0) return true;
    if (!check_capacity(scene, changes, count)) return false;
    scene->kept_features |= FEATURE_BILLBOARDS | FEATURE_PARTICLES;
    scene->particles.has_changed = true;
    for (size_t i = 0; i < count; i++)
        if (!take_emitter(scene, &changes[i])) return false;
    return table_update_marked(&scene->tables[TABLE_EMITTERS], scene->shaders, count,
                               write_emitters, changes);
}

static gpu_waves waves_at(const stored_waves *waves, double age) {
    const double LONGEST = 0x1p52; /* waves that a double can count */
    birth_schedule schedule = waves->schedule;
    double newest =
        fmin(floor(fmax(age, 0) / schedule.period), fmin(schedule.wave_count - 1, LONGEST));
    return (gpu_waves){waves->births.address,
                       .wave_size = schedule.wave_size,
                       .slot_count = (uint)schedule.waves_alive,
                       .born = age < 0 ? 0 : (uint)fmin(newest + 1, schedule.waves_alive),
                       .newest = (uint)(uint64_t)newest,
                       .newest_slot = (uint)fmod(newest, schedule.waves_alive),
                       .newest_age = (float)fmin(fmax(age - newest * schedule.period, 0), FLT_MAX),
                       .period = (float)fmin(schedule.period, FLT_MAX)};
}

static bool list_waves(stored_particles *all, double time) {
    all->waves.count = all->values.count = 0;
    for (size_t index = 0; index < all->emitters.count; index++) {
        const stored_emitter *emitter = &all->emitters.items[index];
        for (int which = 0; which < SCHEDULE_COUNT; which++) {
            if (!emitter->waves[which].births.block) continue;
            gpu_waves waves = waves_at(&emitter->waves[which], time - emitter->start);
            waves.first_particle = all->values.count;
            waves.emitter = (uint)index, waves.schedule = (uint)which;
            if (!ARRAY_PUSH(&all->waves, waves)) return false;
            all->values.count += waves.wave_size * waves.slot_count;
        }
    }
    return true;
}

static void start_step(stored_particles *all, double time) {
    /* Going back in time skips a step, so that no emitter's noted place counts. */
    all->values.step += time > all->step_time ? 1 : 2;
    all->values.step_seconds = fmaxf((float)(time - all->step_time), FLT_MIN);
    all->step_time = time;
}

bool store_step_particles(store *scene) {
    stored_particles *all = &scene->particles;
    queue *work = scene->shaders->work;
    if (!all->has_changed && (all->waves.count == 0 || scene->time == all->step_time)) return true;
    if (scene->time != all->step_time) start_step(all, scene->time);
    if (!list_waves(all, scene->time)) return device_out_of_memory(store_gpu(scene));
    size_t size = all->waves.count * sizeof(gpu_waves);
    queue_barrier(work);
    if (!queue_fit(work, &all->waves_on_gpu, size) ||
        !queue_fit(work, &all->records, all->values.count * sizeof(gpu_particle)) ||
        !queue_upload(work, &all->waves_on_gpu, 0, all->waves.items, size))
        return false;
    all->values.emitters = scene->tables[TABLE_EMITTERS].records.address;
    all->values.waves = all->waves_on_gpu.address;
    all->values.records = all->records.address;
    all->values.wave_count = (uint)all->waves.count;
    all->has_changed = false;
    return true;
}

void store_forget_emitters(store *scene) {
    stored_particles *all = &scene->particles;
    queue *work = scene->shaders->work;
    for (size_t i = 0; i < all->emitters.count; i++)
        for (int which = 0; which < SCHEDULE_COUNT; which++)
            queue_retire(work, &all->emitters.items[i].waves[which].births);
    dio_free(all->emitters.items);
    dio_free(all->waves.items);
    queue_retire(work, &all->waves_on_gpu);
    queue_retire(work, &all->records);
    *all = (stored_particles){0};
}
