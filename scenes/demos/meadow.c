/* Grass, flowers and stones: each is an ordinary object. */
#include "demos/festival.h"

#include "demos/forest.h"
#include "procedural/noise.h"

#include <math.h>

enum { BLADES = 9, BLADE_CORNERS = 5, GRASSES = 3, FLOWERS = 3, KINDS = GRASSES + FLOWERS + 1 };

/* Blades have two faces, and the ground's normal on both, so they take the light as it does. */
static dio_mesh create_tuft(dio_scene *scene) {
    static const uint32_t faces[] = {0, 1, 2, 1, 3, 2, 2, 3, 4, 2, 1, 0, 2, 3, 1, 4, 3, 2};
    static const dio_vec2 outline[BLADE_CORNERS] = {
        {-1, 0}, {1, 0}, {-0.8f, 0.6f}, {0.8f, 0.6f}, {0, 1}};
    dio_vec3 positions[BLADES * BLADE_CORNERS], normals[BLADES * BLADE_CORNERS];
    dio_rgba colors[BLADES * BLADE_CORNERS];
    uint32_t indices[BLADES * LENGTH_OF(faces)];
    for (uint32_t i = 0; i < LENGTH_OF(positions); i++) {
        uint32_t blade = i / BLADE_CORNERS;
        dio_vec2 at = outline[i % BLADE_CORNERS];
        float c = cosf(2.4f * (float)blade), s = sinf(2.4f * (float)blade), across = 0.011f * at.x;
        float out = (0.15f + 0.13f * at.y * at.y) * (0.2f + (float)random_property(blade, 0));
        float height = 0.07f + 0.12f * (float)random_property(blade, 1);
        positions[i] = (dio_vec3){out * c - across * s, height * at.y, out * s + across * c};
        normals[i] = (dio_vec3){0.3f * c, 0.954f, 0.3f * s};
        colors[i] = procedural_mix((dio_rgba){0.5f, 0.6f, 0.5f, 1}, (dio_rgba){1, 1, 1, 1}, at.y);
    }
    for (uint32_t i = 0; i < LENGTH_OF(indices); i++)
        indices[i] = (uint32_t)(i / LENGTH_OF(faces)) * BLADE_CORNERS + faces[i % LENGTH_OF(faces)];
    return dio_mesh_create(
        scene, &(dio_mesh_desc){LENGTH_OF(positions), positions, normals, .colors = colors,
                                .index_count = LENGTH_OF(indices), .indices = indices});
}

/* From the top of the outline: the eye, the petals and the stalk. */
static dio_rgba flower_texel(float u, float v, uint32_t seed) {
    static const dio_rgba petals[FLOWERS] = {
        {1, 0.98f, 0.94f, 1}, {1, 0.8f, 0.2f, 1}, {0.72f, 0.52f, 0.92f, 1}};
    (void)u;
    return v < 0.22f   ? (dio_rgba){1, 0.7f, 0.1f, 1}
           : v < 0.75f ? petals[seed]
                       : (dio_rgba){0.4f, 0.55f, 0.2f, 1};
}

static void create_kinds(dio_scene *scene, dio_object_desc kinds[KINDS]) {
    static const uint32_t greens[GRASSES] = {0x74a440, 0x94b448, 0xbcbc5c};
    const lathe_point flower[] = {
        {0.004f, 0}, {0.004f, 0.22f}, {0.036f, 0.24f}, {0.012f, 0.242f}, {0, 0.252f}};
    dio_mesh tuft = create_tuft(scene);
    dio_mesh bloom = procedural_lathe(scene, &(lathe_desc){flower, LENGTH_OF(flower), 6});
    for (uint32_t i = 0; i < GRASSES; i++)
        kinds[i] = (dio_object_desc){tuft, procedural_paint(scene, greens[i], 1)};
    for (uint32_t i = 0; i < FLOWERS; i++) {
        dio_map map = {procedural_texture(scene, 32, false, flower_texel, i),
                       {.wrap_v = DIO_WRAP_CLAMP, .mipmaps = DIO_MIPMAPS_NONE}};
        kinds[GRASSES + i] = (dio_object_desc){
            bloom,
            dio_material_create(scene, &(dio_material_desc){.roughness = 1, .color_map = map})};
    }
    kinds[KINDS - 1] =
        (dio_object_desc){procedural_blob(scene, 12, 8, 1), procedural_paint(scene, 0x8c8a84, 1)};
}

/* Grasses and flowers each grow in drifts. */
static uint32_t kind_at(dio_point at, uint32_t i) {
    double chance = random_property(i, 2), blur = 0.4 * (random_property(i, 3) - 0.5);
    float drift = saturate((float)(2 * noise_at(at.x / 4, at.z / 4, 2) - 0.5 + blur));
    if (chance < 0.002) return KINDS - 1;
    if (chance < noise_at(at.x / 2.5 + 50, at.z / 2.5, 2) - 0.3)
        return GRASSES + (uint32_t)(drift * (FLOWERS - 0.01f));
    return (uint32_t)(drift * (GRASSES - 0.01f));
}

static bool is_meadow(dio_point at) {
    return at.y > 1 && hypot(at.x - GREEN_CENTRE.x, at.z - GREEN_CENTRE.z) > GREEN_RADIUS;
}

void meadow_grow(dio_scene *scene, dio_object land, dio_point centre, uint32_t count) {
    dio_object_desc kinds[KINDS];
    create_kinds(scene, kinds);
    for (uint32_t i = 0; count > 0; i++) {
        double reach = 0.02 * pow(i, 0.68), angle = 2 * DIO_PI * random_property(i, 0);
        dio_point at = {centre.x + reach * cos(angle), 0, centre.z + reach * sin(angle)};
        dio_ground ground;
        if (!dio_terrain_ground(scene, land, at, &ground)) return;
        if (!is_meadow(ground.position)) continue;
        uint32_t kind = kind_at(at, i);
        float size = (kind == KINDS - 1 ? 0.2f : 1) * (0.55f + 0.6f * (float)random_property(i, 1));
        dio_object_desc prop = kinds[kind];
        prop.position = ground.position;
        prop.rotation = procedural_yaw((float)(i % 628) / 100);
        prop.scale = (dio_vec3){size, size, size};
        dio_object_create(scene, &prop);
        count--;
    }
}
