#include "vulkan/store/store.h"

#include <diorama/memory.h>

/* Making a buffer or an image, and its commands, take about as long as copying this much. */
enum { BYTES_PER_JOB = 32 << 10 };

uint64_t uploads_add(store *scene, upload job) {
    upload_queue *all = &scene->uploads;
    job.serial = ++all->last_serial;
    if (all->jobs.count == 0) all->frames_rested = 0;
    if (ARRAY_PUSH(&all->jobs, job)) return all->bytes_left += job.size, job.serial;
    job.type->release(scene, job.item);
    return device_out_of_memory(store_gpu(scene));
}

bool store_end_uploads(store *scene, const dio_packet *packet) {
    (void)packet;
    upload_queue *all = &scene->uploads;
    if (all->jobs.count > 0) all->jobs.items[all->jobs.count - 1].ends_packet = true;
    return true;
}

static void drop_first(store *scene, size_t count) {
    upload_queue *all = &scene->uploads;
    for (size_t i = 0; i < count; i++)
        all->jobs.items[i].type->release(scene, all->jobs.items[i].item);
    all->jobs.count -= count;
    all->sent_count -= MIN(all->sent_count, count);
    if (count > 0)
        memmove(all->jobs.items, all->jobs.items + count, all->jobs.count * sizeof(upload));
}

static bool show_whole_packets(store *scene) {
    upload_queue *all = &scene->uploads;
    size_t count = all->sent_count;
    while (count > 0 && !all->jobs.items[count - 1].ends_packet) count--;
    if (count == 0) return true;
    scene->version++, scene->changes++;
    all->has_shown = true;
    all->shown_meshes.count = 0;
    queue_barrier(scene->shaders->work);
    for (const upload *job = all->jobs.items; job < all->jobs.items + count; job++)
        if (!job->type->show(scene, job)) return false;
    drop_first(scene, count);
    return store_describe_textures(scene) && store_held_lights(scene) &&
           store_mesh_records(scene, all->shown_meshes.items, all->shown_meshes.count);
}

bool uploads_advance(store *scene, size_t budget, bool may_show) {
    upload_queue *all = &scene->uploads;
    while (all->sent_count < all->jobs.count && budget > 0) {
        upload *job = &all->jobs.items[all->sent_count];
        size_t before = budget;
        if (!job->type->advance(scene, job, &budget)) return false;
        uint64_t sent = job->is_sent ? job->size : MIN(before - budget, job->size);
        job->size -= sent, all->bytes_left -= sent;
        budget -= MIN(budget, BYTES_PER_JOB);
        all->sent_count += job->is_sent;
    }
    return !may_show || show_whole_packets(scene);
}

void uploads_forget(store *scene) {
    upload_queue *all = &scene->uploads;
    drop_first(scene, all->jobs.count);
    dio_free(all->jobs.items);
    dio_free(all->shown_meshes.items);
    *all = (upload_queue){.last_serial = all->last_serial, .budget = all->budget};
}
