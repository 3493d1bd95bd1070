/* For simulators and training loops that run on the GPU: a batch's pictures as CUDA memory, and
 * poses from it. These need the Vulkan engine. CUDA's driver is loaded by the first call that needs
 * it, and its primary context is used, as by the CUDA runtime and PyTorch.
 *
 * "The default stream" is CUDA's legacy one. Work that is queued on it keeps its order with the
 * engine's, through semaphores, so the host need never wait. */
#ifndef DIORAMA_TENSORS_H
#define DIORAMA_TENSORS_H

#include "batch.h"

/* Why the engine cannot share memory with CUDA, or null if it can. */
DIO_API const char *dio_cuda_missing(dio_engine *engine);

/* One output of one draw, in CUDA memory. Any thread may use it. */
typedef struct dio_tensor dio_tensor;

/* The last draw's output, without waiting. Work on the default stream sees it whole from now on.
 * It keeps these pictures until it is destroyed, even after the engine: meanwhile the batch draws
 * into other memory. Only an output's first tensor costs a copy. */
DIO_API dio_tensor *dio_batch_tensor(dio_engine *engine, dio_batch batch, dio_batch_output output);

/* A tensor is laid out as in dio_batch_pictures. */
typedef struct dio_tensor_info {
    uint64_t address; /* a CUdeviceptr */
    int32_t device;   /* CUDA's number for it */
    uint32_t count, width, height;
} dio_tensor_info;

/* All zero for null. */
DIO_API dio_tensor_info dio_tensor_describe(const dio_tensor *tensor);

/* Has later work on another CUstream wait for the pictures too. The draw that next uses this memory
 * then first waits, on the host, for all of CUDA's work. `error` may be null. */
DIO_API bool dio_tensor_wait(dio_tensor *tensor, void *stream, dio_error *error);

/* Gives the memory back, once the work that has been queued on it is done. Null is allowed. */
DIO_API void dio_tensor_destroy(dio_tensor *tensor);

/* Rigid bodies that move in one engine directly, with no commit. They need no CUDA.
 *
 * The scene does not hear of their moves, so its queries, other engines and captures have the old
 * places, and lights and billboards stay there. A commit that moves or shows an object, or a
 * snapshot, puts it where the scene has it until the bodies' next move. */
DIO_DEFINE_ID(dio_bodies);

/* An object that a body carries. */
typedef struct dio_body_part {
    dio_object object;
    uint32_t body; /* its position among the poses */
    dio_affine body_from_object;
} dio_body_part;

/* Takes each of `objects` as a body, and lists whatever has a mesh at or under it. They must have
 * no parents. Writes the first `capacity` parts, and returns how many there are: zero on failure.
 * Link diorama::tools. */
DIO_API size_t dio_object_list_parts(dio_scene *scene, size_t count, const dio_object *objects,
                                     size_t capacity, dio_body_part *out);

/* An object may be only one of the parts. */
typedef struct dio_bodies_desc {
    size_t body_count, part_count;
    const dio_body_part *parts;
} dio_bodies_desc;

/* They belong to the engine, and live until either is destroyed. */
DIO_API dio_bodies dio_bodies_create(dio_engine *engine, const dio_bodies_desc *desc);

/* A position in the world and a quaternion for each body. */
typedef struct dio_body_poses {
    size_t count;
    const float *positions, *rotations;
    uint32_t position_stride, rotation_stride; /* floats from one to the next. Zero: 3 and 4 */
    bool w_first;                              /* quaternions are w, x, y, z */
    bool on_cuda; /* both are CUDA's addresses, and are read on the default stream */
    bool no_wait; /* returns before that has happened */
} dio_body_poses;

/* Moves the parts in the scene as last applied. The host never sees the values, so a body whose
 * pose is not finite just stays where it is. Objects that have been destroyed are skipped. */
DIO_API bool dio_bodies_move(dio_engine *engine, dio_bodies bodies, const dio_body_poses *poses);

/* The objects stay where they are. */
DIO_API bool dio_bodies_destroy(dio_engine *engine, dio_bodies bodies);

#endif
