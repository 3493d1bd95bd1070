#include "props.h"

dio_material unlit(dio_scene *scene, uint32_t rrggbb) {
    return dio_material_create(scene,
                               &(dio_material_desc){.color = dio_srgb(rrggbb), .unlit = true});
}

dio_object add_box(dio_scene *scene, dio_material material, dio_point centre, dio_vec3 size) {
    dio_object_desc box = {dio_mesh_box(scene, size), material, .position = centre};
    return dio_object_create(scene, &box);
}

dio_object add_wall(dio_scene *scene, dio_material material, dio_point from, dio_point to) {
    dio_vec3 size = narrow(minus(to, from));
    dio_object_desc wall = {dio_mesh_quad(scene, fabsf(size.x), fabsf(size.y)), material,
                            .position = times(plus(from, to), 0.5)};
    return dio_object_create(scene, &wall);
}

dio_object *add_cubes(rig *r, size_t count, dio_point centre, dio_vec3 reach) {
    uint64_t seed = count;
    dio_point *positions = rig_allocate(r, count, sizeof *positions);
    for (size_t i = 0; i < count; i++) {
        positions[i].x = centre.x + random_between(&seed, -reach.x, reach.x);
        positions[i].y = centre.y + random_between(&seed, -reach.y, reach.y);
        positions[i].z = centre.z + random_between(&seed, -reach.z, reach.z);
    }
    dio_object *cubes = rig_allocate(r, count, sizeof *cubes);
    dio_object_desc cube = {.mesh = dio_mesh_box(r->scene, (dio_vec3){1, 1, 1})};
    dio_object_create_many(r->scene, count, &cube, &(dio_transform_arrays){.positions = positions},
                           cubes);
    return cubes;
}

dio_camera pixel_camera(uint32_t width, uint32_t height) {
    double x = width / 2.0, y = height / 2.0;
    return (dio_camera){.eye = {x, y, 100}, .target = {x, y, 0}, .ortho_height = (float)height};
}

dio_mesh_desc swatch_mesh(void) {
    static const dio_vec3 positions[] = {{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}};
    static const dio_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const dio_vec2 uvs[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return (dio_mesh_desc){.vertex_count = COUNT_OF(positions),
                           .positions = positions,
                           .normals = normals,
                           .uvs = {uvs},
                           .index_count = COUNT_OF(indices),
                           .indices = indices};
}

dio_object add_swatch(dio_scene *scene, dio_mesh_desc mesh, dio_material_desc material) {
    dio_object_desc swatch = {dio_mesh_create(scene, &mesh), dio_material_create(scene, &material)};
    return dio_object_create(scene, &swatch);
}

dio_camera swatch_camera(void) {
    return (dio_camera){.eye = {0, 0, 5}, .ortho_height = 2};
}

sheet make_sheet(rig *r, uint32_t columns, uint32_t rows) {
    uint32_t stride = columns + 1, vertex_count = stride * (rows + 1), cells = columns * rows;
    dio_vec3 *positions = rig_allocate(r, vertex_count, sizeof *positions);
    for (uint32_t y = 0; y <= rows; y++)
        for (uint32_t x = 0; x <= columns; x++)
            positions[y * stride + x] = narrow((vector){(double)x / columns, (double)y / rows, 0});

    uint32_t *indices = rig_allocate(r, 6 * cells, sizeof *indices);
    for (uint32_t i = 0; i < cells; i++) {
        uint32_t low = i / columns * stride + i % columns, high = low + stride;
        uint32_t corners[] = {low, low + 1, high + 1, low, high + 1, high};
        memcpy(&indices[6 * i], corners, sizeof corners);
    }
    return (sheet){positions,
                   {.vertex_count = vertex_count,
                    .positions = positions,
                    .index_count = 6 * cells,
                    .indices = indices}};
}

sheet make_ball(rig *r, uint32_t columns, uint32_t rows, double bump) {
    sheet ball = make_sheet(r, columns, rows);
    for (size_t i = 0; i < ball.mesh.vertex_count; i++) {
        /* The two sides of the seam, and the vertices of each pole, coincide exactly. */
        dio_vec3 flat = ball.positions[i];
        double around = 2 * DIO_PI * fmodf(flat.x, 1);
        double ring = sin(DIO_PI * fminf(flat.y, 1 - flat.y));
        vector way = {ring * sin(around), -cos(DIO_PI * flat.y), ring * cos(around)};
        double radius = 1 + bump * sin(9 * way.x) * sin(7 * way.y) * cos(8 * way.z);
        ball.positions[i] = narrow(times(way, radius));
    }
    return ball;
}

dio_texture_desc make_checks(rig *r, uint32_t size, uint32_t cell, const uint8_t colors[2][4]) {
    uint8_t *pixels = rig_allocate(r, size * size, 4);
    for (uint32_t i = 0; i < size * size; i++)
        memcpy(&pixels[4 * i], colors[(i % size / cell + i / size / cell) % 2], 4);
    return (dio_texture_desc){size, size, pixels};
}
