#include "procedural/hall.h"

#include "procedural/noise.h"
#include "procedural/procedural.h"

#include <math.h>

enum { BAYS = 8, STOREYS = 2, MOST_NODES = 160 };

static const float half_length = 15, half_width = 9, court_length = 11.2f, court_width = 4,
                   storey = 5.5f, slab = 0.5f;

typedef struct hall {
    dio_model_node nodes[MOST_NODES];
    size_t count;
    bool has_gate;
    dio_mesh box, column, vase;
    dio_material stone, paving, clay, cloth[3];
} hall;

static dio_rgba masonry(float u, float v, uint32_t seed) {
    enum { COURSES = 16 };
    float course = floorf(v * COURSES), along = u * COURSES / 2 + course / 2;
    bool is_joint = v * COURSES - course < 0.08f || along - floorf(along) < 0.04f;
    float shade = is_joint
                      ? 0.5f
                      : 0.72f + 0.18f * (float)random_property((uint32_t)course * COURSES +
                                                                   (uint32_t)along % (COURSES / 2),
                                                               seed);
    return (dio_rgba){shade, 0.95f * shade, 0.85f * shade, 1};
}

static dio_material make_masonry(dio_scene *scene, uint32_t seed, dio_vec2 repeats,
                                 float roughness) {
    dio_map map = {procedural_texture(scene, 512, false, masonry, seed), .scale = repeats};
    return dio_material_create(scene,
                               &(dio_material_desc){.color_map = map, .roughness = roughness});
}

static dio_vec3 flute(dio_vec3 position, uint32_t flutes) {
    float depth = 1 - 0.05f * fabsf(sinf((float)flutes / 2 * atan2f(position.z, position.x)));
    return (dio_vec3){position.x * depth, position.y, position.z * depth};
}

static dio_mesh make_column(dio_scene *scene) {
    enum { RINGS = 24 };
    lathe_point outline[RINGS];
    for (uint32_t i = 0; i < RINGS; i++) {
        float share = (float)i / (RINGS - 1), from_end = fminf(share, 1 - share);
        outline[i] = (lathe_point){0.32f - 0.05f * share + 0.16f * (1 - smooth_step(from_end * 12)),
                                   share * (storey - slab)};
    }
    return procedural_lathe(scene, &(lathe_desc){outline, RINGS, 96, true, flute, 16});
}

static void add(hall *self, dio_mesh mesh, dio_material material, dio_point position,
                dio_vec3 scale) {
    self->nodes[self->count++] =
        (dio_model_node){.position = position, .scale = scale, .mesh = mesh, .material = material};
}

static void add_end(hall *self, dio_point middle, bool has_gate) {
    const float whole = 2 * half_width - slab, gate = 3.2f;
    if (!has_gate) add(self, self->box, self->stone, middle, (dio_vec3){slab, storey, whole});
    for (int side = -1; has_gate && side <= 1; side += 2)
        add(self, self->box, self->stone,
            (dio_point){middle.x, middle.y, side * (double)(whole + gate) / 4},
            (dio_vec3){slab, storey, (whole - gate) / 2});
}

/* `side` is -1 or 1. It makes one long side and one end. */
static void add_storey(hall *self, double floor, float side) {
    double middle = floor + storey / 2, ceiling = floor + storey - slab / 2;
    add(self, self->box, self->stone, (dio_point){0, middle, side * half_width},
        (dio_vec3){2 * half_length, storey, slab});
    add_end(self, (dio_point){side * half_length, middle},
            self->has_gate && side > 0 && floor == 0);
    add(self, self->box, self->stone,
        (dio_point){0, ceiling, side * (half_width + court_width - slab) / 2},
        (dio_vec3){2 * half_length - slab, slab, half_width - court_width});
    add(self, self->box, self->stone,
        (dio_point){side * (half_length + court_length - slab) / 2, ceiling},
        (dio_vec3){half_length - court_length, slab, 2 * court_width - slab});
    for (uint32_t bay = 0; bay <= BAYS; bay++) {
        double x = court_length * (2.0 * bay / BAYS - 1), between = x + court_length / BAYS,
               z = side * (court_width + 0.3);
        add(self, self->column, self->stone, (dio_point){x, floor, z}, (dio_vec3){1, 1, 1});
        if (bay == BAYS) break;
        add(self, self->box, self->cloth[bay % LENGTH_OF(self->cloth)],
            (dio_point){between, floor + 4, z}, (dio_vec3){1.8f, 2, 0.02f});
        if (floor == 0)
            add(self, self->vase, self->clay, (dio_point){between, 0.45, z},
                (dio_vec3){0.3f, 0.45f, 0.3f});
    }
}

static dio_model build(dio_scene *scene, bool has_gate) {
    hall self = {.has_gate = has_gate,
                 .box = dio_mesh_box(scene, (dio_vec3){1, 1, 1}),
                 .column = make_column(scene),
                 .vase = procedural_blob(scene, 48, 42, 3),
                 .stone = make_masonry(scene, 1, (dio_vec2){3, 1}, 0.9f),
                 .paving = make_masonry(scene, 2, (dio_vec2){4, 2}, 0.5f),
                 .clay = procedural_paint(scene, 0xB0704A, 0.6f),
                 .cloth = {procedural_paint(scene, 0xA02820, 1),
                           procedural_paint(scene, 0x286038, 1),
                           procedural_paint(scene, 0x284890, 1)}};
    add(&self, self.box, self.paving, (dio_point){0, -slab / 2},
        (dio_vec3){2 * half_length + slab, slab, 2 * half_width + slab});
    for (uint32_t i = 0; i < STOREYS; i++) {
        add_storey(&self, (float)i * storey, -1);
        add_storey(&self, (float)i * storey, 1);
    }
    return dio_model_create(scene, &(dio_model_desc){"hall", self.count, self.nodes});
}

dio_model hall_create(dio_scene *scene) {
    return build(scene, false);
}

dio_model hall_create_with_gate(dio_scene *scene, void *unused) {
    return (void)unused, build(scene, true);
}
