/* A session in an editor. Plain fills up a little each frame, and now and then something of a new
 * kind comes in. Its worst frame shows what a list that grows, or a first use, costs. */
#include "workloads/kit.h"

typedef struct growth {
    scattered placed;
    uint32_t objects, novelties; /* added so far */
} growth;

/* Each adds its thing in the middle of the plain, large enough to be seen. */
typedef void novelty(workload_scene *world, float size);

static void select_one(workload_scene *world, float size) {
    dio_object_desc large = world->prop;
    large.scale = (dio_vec3){size / 2, size / 2, size / 2};
    dio_override(world->scene, dio_object_create(world->scene, &large),
                 &(dio_override_desc){.fields = DIO_FIELD_OUTLINE, .outline = {1, 0.5f, 0, 1}});
}

static void add_label(workload_scene *world, float size) {
    dio_debug_text(dio_scene_debug(world->scene), (dio_point){0, size, 0}, "Selected",
                   &(dio_text_style){.style.group = 1});
}

static void add_light(workload_scene *world, float size) {
    dio_light_create(world->scene,
                     &(dio_light_desc){.position = {0, size, 0}, .intensity = size * size});
}

static void add_glass(workload_scene *world, float size) {
    dio_material glass =
        dio_material_create(world->scene, &(dio_material_desc){.color = {0.3f, 0.6f, 1, 0.4f},
                                                               .alpha_mode = DIO_ALPHA_BLEND});
    dio_object_create(world->scene, &(dio_object_desc){dio_mesh_sphere(world->scene, size), glass});
}

static void add_billboard(workload_scene *world, float size) {
    dio_sprite blank = dio_sprite_create(world->scene, &(dio_sprite_desc){0});
    dio_billboard_create(world->scene, &(dio_billboard_desc){blank, .position = {2 * size, size, 0},
                                                             .size = {size, size}});
}

static void add_walker(workload_scene *world, float size) {
    dio_spawn_desc giant = {.position = {-2 * size, 0, 0}, .scale = {size, size, size}};
    dio_play(world->scene, dio_spawn(world->scene, world->walker, &giant), &(dio_play_desc){0});
}

static novelty *const novelties[] = {select_one, add_label,     add_light,
                                     add_glass,  add_billboard, add_walker};

static bool build(workload_scene *world) {
    growth *g = world->state = workload_alloc(world, 1, sizeof *g);
    return g && lay_out(world, plain_position, plain_side(world), &g->placed);
}

/* Nothing is taken away when the path starts over. */
static bool update(workload_scene *world, uint32_t frame) {
    growth *g = world->state;
    uint32_t due = 1 + (uint32_t)((uint64_t)(world->count - 1) * frame / (WORKLOAD_FRAMES - 1));
    if (due > g->objects) {
        dio_transform_arrays next = {g->placed.positions + g->objects,
                                     g->placed.rotations + g->objects};
        dio_object_create_many(world->scene, due - g->objects, &world->prop, &next, NULL);
        g->objects = due;
    }
    while (g->novelties < frame * (LENGTH_OF(novelties) + 1) / WORKLOAD_FRAMES)
        novelties[g->novelties++](world, (float)plain_side(world) / 16);
    return dio_scene_status(world->scene) == DIO_OK;
}

const workload growth_workload = {
    .name = "growth",
    .summary = "plain filling up, with six features used for the first time on the way",
    .counts = {50000, 500000},
    .software_count = 1000,
    .extra = true,
    .uses_monkey = true,
    .uses_walker = true,
    .grows = true,
    .build = build,
    .update = update,
    .camera = plain_camera,
};
