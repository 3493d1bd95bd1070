/* Plain with users' shaders. */
#include "workloads/kit.h"

#include <diorama/compiler.h>

#include <math.h>
#include <stdio.h>

enum { MOST_PROGRAMS = 100, OBJECTS_EACH = 1000 };

/* The numbers make each program's code its own. */
#define WIND_AND_TOON                                                                              \
    "#pragma dio reach 0.2\n"                                                                      \
    "void vertex(inout dio_vertex v) {\n"                                                          \
    "    float phase = dio_time * %u / 50.0 + dot(v.world_from_mesh[3].xz, vec2(0.3, 0.2));\n"     \
    "    v.position.x += 0.1 * sin(phase) * (v.position.y + 1);\n"                                 \
    "}\n"                                                                                          \
    "void surface(inout dio_surface s) { s.color.rgb *= 1 - 0.5 * fract(%u * vec3(0.37, 0.61, "    \
    "0.83)); }\n"                                                                                  \
    "vec3 light(dio_surface s, dio_light l) {\n"                                                   \
    "    float band = ceil(max(dot(s.normal, l.direction), 0) * l.visibility * %u - 0.1) / %u;\n"  \
    "    return s.color.rgb * l.color * band / DIO_PI;\n"                                          \
    "}\n"

static dio_material create_toon(workload_scene *world, uint32_t number) {
    char source[sizeof WIND_AND_TOON + 32];
    dio_error error;
    dio_material_desc desc;
    snprintf(source, sizeof source, WIND_AND_TOON, 100 + number, number, 3 + number % 3,
             3 + number % 3);
    dio_shader_code code = dio_shader_compile(source, "toon", &error);
    if (!code.data) dio_scene_fail(world->scene, error.code, "%s", error.message);
    if (!code.data || !dio_material_get(world->scene, world->prop.material, &desc))
        return (dio_material){0};
    desc.shader = dio_shader_create(world->scene, code);
    dio_shader_code_destroy(code);
    return dio_material_create(world->scene, &desc);
}

static bool build_toon(workload_scene *world) {
    world->prop.material = create_toon(world, 0);
    return place_props(world, plain_position, plain_side(world), &(scattered){0});
}

static bool build_programs(workload_scene *world) {
    dio_material materials[MOST_PROGRAMS];
    uint32_t programs = (uint32_t)fmin(fmax((double)world->count / OBJECTS_EACH, 2), MOST_PROGRAMS);
    scattered placed;
    for (uint32_t i = 0; i < programs; i++) materials[i] = create_toon(world, i);
    if (!place_props(world, plain_position, plain_side(world), &placed)) return false;
    for (uint32_t i = 0; i < world->count; i++)
        dio_object_set_material(world->scene, placed.objects[i],
                                materials[(int)(random_property(i, 4) * programs)]);
    return true;
}

const workload toon_workload = {
    .name = "toon",
    .looks = LISTED_BOTH,
    .summary = "plain, with a shader for wind and toon shading",
    .counts = {100000},
    .software_count = 1000,
    .extra = true,
    .uses_monkey = true,
    .build = build_toon,
    .camera = plain_camera,
};

const workload programs_workload = {
    .name = "programs",
    .looks = LISTED_BOTH,
    .summary = "toon, with a hundred different shaders dealt out at random",
    .counts = {100000},
    .software_count = 1000,
    .extra = true,
    .uses_monkey = true,
    .build = build_programs,
    .camera = plain_camera,
};
