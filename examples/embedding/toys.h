/* The scene that the embedding examples show: a few toys on a turntable. It is C and C++. */
#ifndef TOYS_H
#define TOYS_H

#include <diorama/diorama.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* With this as the error handler, no call's result needs checking. */
static inline void quit_on_error(const dio_error *error, void *user) {
    (void)user;
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

static inline void require(bool succeeded, const char *failure) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", failure);
    exit(1);
}

typedef struct toys {
    dio_scene *scene;
    dio_object table;
} toys;

static inline dio_material create_paint(dio_scene *scene, uint32_t rrggbb) {
    dio_material_desc paint = {dio_srgb(rrggbb), 0, 0.4f};
    return dio_material_create(scene, &paint);
}

static inline toys create_toys(void) {
    dio_scene_desc watched = {quit_on_error};
    dio_scene *scene = dio_scene_create(&watched);
    require(scene != NULL, "out of memory");
    dio_object_desc top = {dio_mesh_cylinder(scene, 2.4f, 0.2f), create_paint(scene, 0xb8b0a0)};
    toys made = {scene, dio_object_create(scene, &top)};

    const dio_vec3 cube = {1, 1, 1};
    const dio_mesh shapes[] = {dio_mesh_box(scene, cube), dio_mesh_sphere(scene, 0.5f),
                               dio_mesh_cone(scene, 0.55f, 1), dio_mesh_capsule(scene, 0.3f, 1)};
    const uint32_t colors[] = {0xe03020, 0x20b040, 0x2050e0, 0xf0c020};
    for (int i = 0; i < 4; i++) {
        dio_object_desc toy = {shapes[i],
                               create_paint(scene, colors[i]),
                               made.table,
                               {1.4 * cos(i * DIO_PI / 2), 0.6, 1.4 * sin(i * DIO_PI / 2)}};
        dio_object_create(scene, &toy);
    }
    return made;
}

/* Turns the table to where it is at `time`, and commits. */
static inline const dio_packet *advance_toys(toys shown, double time) {
    const dio_vec3 up = {0, 1, 0};
    dio_object_set_rotation(shown.scene, shown.table,
                            dio_rotation(up, (float)fmod(time / 2, 2 * DIO_PI)));
    return dio_scene_commit(shown.scene, time);
}

static const dio_camera TOYS_CAMERA = {{0, 2.8, 3.8}};

#endif
