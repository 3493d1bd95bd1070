/* A laser scanner among some props. The ray-traced engine casts its rays, and the Vulkan engine
 * draws the same scene with a dot where each one stopped. */
#include "picture.h"

#include <math.h>

enum { RINGS = 24, STEPS = 240, COUNT = RINGS * STEPS };

static const dio_point scanner = {0, 2, 0};

static void add_props(dio_scene *scene) {
    const dio_mesh shapes[] = {dio_mesh_box(scene, (dio_vec3){1.4f, 1.4f, 1.4f}),
                               dio_mesh_sphere(scene, 0.7f), dio_mesh_cone(scene, 0.7f, 1.4f)};
    dio_material grey = create_paint(scene, 0x687080);
    for (int i = 0; i < 7; i++) {
        dio_point place = {(2.6 + 0.35 * i) * cos(2.4 * i), 0.7, (2.6 + 0.35 * i) * sin(2.4 * i)};
        dio_object_create(scene, &(dio_object_desc){shapes[i % 3], grey, .position = place});
    }
    add_floor(scene, 0x303848);
}

static void aim(dio_ray rays[COUNT]) {
    for (int ring = 0; ring < RINGS; ring++)
        for (int step = 0; step < STEPS; step++) {
            float turn = (float)(2 * DIO_PI * step / STEPS), radius = 0.8f + 0.3f * (float)ring;
            rays[ring * STEPS + step] =
                (dio_ray){scanner, {radius * cosf(turn), -2, radius * sinf(turn)}};
        }
}

static void mark(dio_scene *scene, const dio_ray_hit *hit) {
    float far = fminf(fmaxf((hit->distance - 2) / 5, 0), 1);
    dio_debug_style dot = {.color = {1 - far, 0.35f + 0.4f * far, far, 1}, .width = 2};
    dio_debug_cross(dio_scene_debug(scene), hit->position, 0.01f, &dot);
}

int main(void) {
    static dio_ray rays[COUNT];
    static dio_ray_hit hits[COUNT];
    aim(rays);
    dio_scene *scene = create_scene();
    add_props(scene);

    dio_engine *tracer = dio_trace_create(&(dio_trace_desc){.on_error = quit_on_error});
    dio_engine_apply(tracer, dio_scene_snapshot(scene));
    dio_trace_cast(tracer, COUNT, rays, NULL, hits);
    for (int i = 0; i < COUNT; i++)
        if (hits[i].hit) mark(scene, &hits[i]);
    dio_engine_destroy(tracer);

    save_picture(scene, (dio_view_desc){0},
                 (dio_camera){.eye = {3, 6.5, 8}, .target = {0, -0.5, 0}, .fov = 0.8f},
                 "ray_casts.png");
    dio_scene_destroy(scene);
    return 0;
}
