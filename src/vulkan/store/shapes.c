/* Debug shapes: those that last, and those of one frame. */
#include "vulkan/store/store.h"

_Static_assert(SHAPE_LINE == DIO_SHAPE_LINE && SHAPE_BOX == DIO_SHAPE_BOX &&
                   SHAPE_CIRCLE == DIO_SHAPE_CIRCLE && SHAPE_HALF_CIRCLE == DIO_SHAPE_HALF_CIRCLE &&
                   SHAPE_BUBBLE == DIO_SHAPE_BUBBLE && SHAPE_GLYPH == DIO_SHAPE_GLYPH &&
                   SHAPE_SCREEN_GLYPH == DIO_SHAPE_SCREEN_GLYPH &&
                   SHAPE_SCREEN_RECTANGLE == DIO_SHAPE_SCREEN_RECTANGLE,
               "passed as is");

static gpu_shape shape_record(const dio_packet_shape *shape) {
    dio_rgba color = shape->color;
    gpu_shape out = {.width = shape->width,
                     .color = {to_unorm(color.r, 0xFFFF) | to_unorm(color.g, 0xFFFF) << 16,
                               to_unorm(color.b, 0xFFFF) | to_unorm(color.a, 0xFFFF) << 16},
                     .kind = shape->kind,
                     .on_top = shape->on_top};
    split_point(shape->origin, out.origin_high, out.origin_low);
    put_vec3(out.axis_x, shape->axes[0]);
    put_vec3(out.axis_y, shape->axes[1]);
    put_vec3(out.axis_z, shape->axes[2]);
    return out;
}

DEFINE_RECORD_WRITER(write_persistent_shapes, dio_packet_shape, gpu_shape, shape_record)

static void write_frame_shapes(const void *context, size_t first, size_t count, void *records,
                               uint32_t *indices) {
    write_persistent_shapes(context, first, count, records, indices);
    for (size_t i = 0; i < count; i++) indices[i] = (uint32_t)(first + i);
}

bool store_shapes(store *scene, const dio_packet *packet) {
    table *persistent = &scene->tables[TABLE_PERSISTENT_SHAPES],
          *transient = &scene->tables[TABLE_FRAME_SHAPES];
    const dio_packet_shape *changes = dio_packet_at(packet, packet->lasting_shapes.offset);
    for (size_t i = 0; i < packet->lasting_shapes.count; i++)
        if (!table_mark(persistent, store_gpu(scene), changes[i].index,
                        changes[i].kind != DIO_SHAPE_NONE))
            return false;
    size_t count = packet->frame_shapes.count;
    transient->limit = 0;
    return table_update_marked(persistent, scene->shaders, packet->lasting_shapes.count,
                               write_persistent_shapes, changes) &&
           table_update(transient, scene->shaders, count, count, write_frame_shapes,
                        dio_packet_at(packet, packet->frame_shapes.offset));
}
