#include "vulkan/tensors/bodies.h"

#include "base/identity.h"
#include "shaders.h"
#include "vulkan/shaders/interface/bodies.h"
#include "vulkan/tensors/cuda_link.h"

#include <diorama/memory.h>

#include <math.h>

typedef struct body_set {
    uint32_t generation; /* zero when free */
    uint32_t body_count, part_count, last_object;
    buffer parts;
    buffer changes; /* a transform for each part, then their indices */
    buffer host_poses;
    shared_buffer cuda_poses;
} body_set;

static void release(renderer *owner, body_set *set) {
    queue_retire(&owner->work, &set->parts);
    queue_retire(&owner->work, &set->changes);
    queue_retire(&owner->work, &set->host_poses);
    shared_buffer_retire(owner, &set->cuda_poses);
    *set = (body_set){0};
}

void bodies_free_all(renderer *owner) {
    for (size_t i = 0; i < owner->bodies.count; i++) release(owner, &owner->bodies.items[i]);
    dio_free(owner->bodies.items);
}

static gpu_body_part part_record(const dio_body_part *part) {
    const dio_point origin = part->body_from_object.origin;
    const dio_vec3 *axes = part->body_from_object.axes;
    return (gpu_body_part){{(float)origin.x, (float)origin.y, (float)origin.z},
                           {axes[0].x, axes[0].y, axes[0].z},
                           {axes[1].x, axes[1].y, axes[1].z},
                           {axes[2].x, axes[2].y, axes[2].z},
                           part->object.index,
                           part->object.generation,
                           part->body};
}

static void write_parts(const void *parts, size_t first, size_t count, void *records) {
    for (size_t i = 0; i < count; i++)
        ((gpu_body_part *)records)[i] = part_record((const dio_body_part *)parts + first + i);
}

static const char *fault_of(const dio_body_part *part, size_t body_count, uint8_t *listed) {
    uint32_t index = part->object.index;
    if (index == 0 || index > DIO_MAX_OBJECTS) return "its object is null or was never made";
    if (part->body >= body_count) return "its body is out of range";
    gpu_body_part record = part_record(part);
    for (int i = 0; i < 3; i++)
        if (!isfinite(record.origin[i] + record.axis_x[i] + record.axis_y[i] + record.axis_z[i]))
            return "its transform is not finite";
    if (listed[index / 8] >> index % 8 & 1) return "its object is an earlier part too";
    listed[index / 8] |= (uint8_t)(1 << index % 8);
    return NULL;
}

static bool check_desc(const device *gpu, const dio_bodies_desc *desc, uint32_t *last_object) {
    if (!desc || !desc->parts || desc->part_count == 0)
        return dio_engine_fail(gpu->engine, DIO_ERROR_ARGUMENT, "bodies: there are no parts");
    if (desc->body_count > DIO_MAX_OBJECTS || desc->part_count > DIO_MAX_OBJECTS)
        return dio_engine_fail(gpu->engine, DIO_ERROR_LIMIT,
                               "bodies: they or their parts are past the limit of %u",
                               DIO_MAX_OBJECTS);
    uint8_t *listed = dio_calloc(DIO_MAX_OBJECTS / 8 + 1, 1);
    if (!listed) return device_out_of_memory(gpu);
    const char *fault = NULL;
    size_t i = 0;
    for (; i < desc->part_count && !(fault = fault_of(&desc->parts[i], desc->body_count, listed));
         i++)
        *last_object = MAX(*last_object, desc->parts[i].object.index);
    dio_free(listed);
    return !fault ||
           dio_engine_fail(gpu->engine, DIO_ERROR_ARGUMENT, "bodies: part %zu: %s", i, fault);
}

static body_set *free_slot(renderer *owner) {
    for (size_t i = 0; i < owner->bodies.count; i++)
        if (owner->bodies.items[i].generation == 0) return &owner->bodies.items[i];
    if (!ARRAY_PUSH(&owner->bodies, (body_set){0})) return device_out_of_memory(&owner->gpu), NULL;
    return &owner->bodies.items[owner->bodies.count - 1];
}

dio_bodies dio_bodies_create(dio_engine *engine, const dio_bodies_desc *desc) {
    renderer *owner = usable_renderer(engine);
    uint32_t last_object = 0;
    body_set *set = owner && check_desc(&owner->gpu, desc, &last_object) ? free_slot(owner) : NULL;
    if (!set) return (dio_bodies){0};
    queue *work = &owner->work;
    size_t count = desc->part_count;
    *set =
        (body_set){new_identity(set) | 1, (uint32_t)desc->body_count, (uint32_t)count, last_object};
    if (queue_fit(work, &set->parts, count * sizeof(gpu_body_part)) &&
        queue_fit(work, &set->changes, count * (sizeof(gpu_transform) + sizeof(uint))) &&
        queue_upload_made(work, &set->parts, 0, sizeof(gpu_body_part), count, write_parts,
                          desc->parts))
        return (dio_bodies){(uint32_t)(set - owner->bodies.items) + 1, set->generation};
    release(owner, set);
    return (dio_bodies){0};
}

static body_set *find_set(renderer *owner, dio_bodies id) {
    if (!owner) return NULL;
    if (id.index > 0 && id.index <= owner->bodies.count && id.generation != 0 &&
        owner->bodies.items[id.index - 1].generation == id.generation)
        return &owner->bodies.items[id.index - 1];
    dio_engine_fail(owner->gpu.engine, DIO_ERROR_STALE_ID,
                    "bodies %u have been destroyed, or were never made", id.index);
    return NULL;
}

bool dio_bodies_destroy(dio_engine *engine, dio_bodies bodies) {
    renderer *owner = usable_renderer(engine);
    body_set *set = find_set(owner, bodies);
    if (set) release(owner, set);
    return set != NULL;
}

/* The bytes from the first row to the end of the last. */
static size_t span_of(const dio_body_poses *poses, uint32_t stride, size_t width) {
    return ((poses->count - 1) * stride + width) * sizeof(float);
}

static bool check_poses(const renderer *owner, dio_bodies id, const body_set *set,
                        const dio_body_poses *poses) {
    dio_engine *engine = owner->gpu.engine;
    if (poses->count != set->body_count || !poses->positions || !poses->rotations)
        return dio_engine_fail(
            engine, DIO_ERROR_ARGUMENT, "bodies %u: there are %u, but %zu poses were given",
            id.index, set->body_count, poses->positions && poses->rotations ? poses->count : 0);
    if (poses->position_stride < 3 || poses->rotation_stride < 4 ||
        poses->count * MAX(poses->position_stride, poses->rotation_stride) > INT32_MAX)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "bodies %u: a stride is out of range",
                               id.index);
    return set->last_object < owner->scene.tables[TABLE_TRANSFORMS].limit ||
           dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                           "bodies %u: the engine has no object %u: apply its commit first",
                           id.index, set->last_object);
}

/* Each of these two puts the positions and then the rotations in a buffer, and returns that. */

static const buffer *take_from_host(renderer *owner, body_set *set, const dio_body_poses *poses,
                                    const size_t sizes[2]) {
    queue *work = &owner->work;
    queue_barrier(work);
    return queue_fit(work, &set->host_poses, sizes[0] + sizes[1]) &&
                   queue_upload(work, &set->host_poses, 0, poses->positions, sizes[0]) &&
                   queue_upload(work, &set->host_poses, sizes[0], poses->rotations, sizes[1])
               ? &set->host_poses
               : NULL;
}

static const buffer *take_from_cuda(renderer *owner, body_set *set, const dio_body_poses *poses,
                                    const size_t sizes[2]) {
    shared_buffer *shared = &set->cuda_poses;
    if (!link_require(owner)) return NULL;
    if (shared->range.size < sizes[0] + sizes[1]) {
        shared_buffer_retire(owner, shared);
        if (!shared_buffer_create(owner, sizes[0] + sizes[1], shared)) return NULL;
    }
    uint64_t start = shared->tensor->info.address;
    /* CUDA waits first, as the last move may still be reading the buffer. */
    return link_lead_cuda(owner) && link_copy(owner, start, poses->positions, sizes[0]) &&
                   link_copy(owner, start + sizes[0], poses->rotations, sizes[1]) &&
                   link_follow_cuda(owner, false) && (poses->no_wait || link_finish_stream(owner))
               ? &shared->range
               : NULL;
}

static bool move_parts(renderer *owner, body_set *set, const dio_body_poses *poses) {
    const size_t sizes[] = {span_of(poses, poses->position_stride, 3),
                            span_of(poses, poses->rotation_stride, 4)};
    const buffer *taken =
        (poses->on_cuda ? take_from_cuda : take_from_host)(owner, set, poses, sizes);
    if (!taken) return false;
    table *tables = owner->scene.tables;
    gpu_bodies_job job = {set->parts.address,
                          taken->address,
                          taken->address + sizes[0],
                          tables[TABLE_OBJECTS].records.address,
                          tables[TABLE_TRANSFORMS].records.address,
                          set->changes.address,
                          set->changes.address + set->part_count * sizeof(gpu_transform),
                          set->part_count,
                          poses->position_stride,
                          poses->rotation_stride,
                          poses->w_first};
    queue_barrier(&owner->work);
    if (!pipelines_bind(&owner->shaders, (program){&shader_move_bodies_comp}, &job, sizeof job))
        return false;
    pipelines_dispatch(&owner->shaders, DIVIDE_UP(set->part_count, LARGE_GROUP));
    queue_barrier(&owner->work);
    return store_move_objects(&owner->scene, &set->changes, set->part_count) &&
           (!poses->on_cuda || queue_submit(&owner->work, VK_NULL_HANDLE, VK_NULL_HANDLE));
}

bool dio_bodies_move(dio_engine *engine, dio_bodies bodies, const dio_body_poses *poses) {
    renderer *owner = usable_renderer(engine);
    body_set *set = find_set(owner, bodies);
    dio_body_poses given = poses ? *poses : (dio_body_poses){0};
    if (given.position_stride == 0) given.position_stride = 3;
    if (given.rotation_stride == 0) given.rotation_stride = 4;
    return set && check_poses(owner, bodies, set, &given) && move_parts(owner, set, &given);
}
