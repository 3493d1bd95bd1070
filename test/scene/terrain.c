/* Terrain, the ground on it, and the layered materials that paint it. */
#include "fixture.h"

enum { SIDE = 17 };

/* 32 m by 16 m, with y = 0.5 x - 0.25 z. */
static dio_mesh sloping_plane(dio_scene *scene) {
    float heights[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            heights[row][column] = (float)(0.5 * (2 * column - 16) - 0.25 * (row - 8));
    return TERRAIN(SIDE, SIDE, heights[0], .width = 32);
}

static dio_ground ground_under(dio_scene *scene, dio_object object, dio_point point) {
    dio_ground ground = {0};
    assert_true(dio_terrain_ground(scene, object, point, &ground));
    return ground;
}

SCENE_TEST(a_terrain_is_a_kind_of_mesh) {
    const float heights[6] = {1, 2, 3, -4, 5, 6};
    dio_mesh hill = TERRAIN(3, 2, heights, .name = "hill");
    dio_bounds bounds = dio_object_bounds(scene, OBJECT(hill));
    assert_xyz(bounds.min, -1, -4, -0.5);
    assert_xyz(bounds.max, 1, 6, 0.5);
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const dio_packet_mesh *sent = RECORDS(packet, meshes, dio_packet_mesh);
    assert_true(sent->vertex_count == 6 && sent->columns == 3 && sent->width == 2);
    assert_true(!sent->positions && !sent->indices);
    assert_memory_equal(dio_packet_at(packet, sent->heights), heights, sizeof heights);

    dio_mesh_desc mesh;
    dio_terrain_desc terrain;
    BAD(dio_mesh_get(scene, hill, &mesh),
        "mesh \"hill\": it is a terrain, which dio_terrain_get reads");
    assert_true(dio_terrain_get(scene, hill, &terrain));
    assert_true(dio_terrain_update(scene, hill, &terrain));
    assert_true(dio_mesh_update(scene, hill, &(dio_mesh_desc){3, triangle}));
    packet = dio_scene_commit(scene, 0);
    assert_int_equal(RECORDS(packet, meshes, dio_packet_mesh)->heights, 0);
    BAD(dio_terrain_get(scene, hill, &terrain), "mesh \"hill\": it is not a terrain");
    assert_true(dio_terrain_update(scene, cube, &(dio_terrain_desc){3, 2, heights}));
    assert_near(dio_object_bounds(scene, OBJECT(cube)).max.y, 6, 0);
}

SCENE_TEST(bad_terrains) {
    const float flat[4] = {0};
    dio_ground ground;
    dio_object box = OBJECT(cube, .name = "box");
    dio_object squashed = OBJECT(TERRAIN(2, 2, flat), .scale = {1, 0, 1}, .name = "flat");
    dio_scene_commit(scene, 0);
    BAD(TERRAIN(1, 4, flat).index, "terrain: 1 x 4 heights are fewer than 2 a side");
    BAD(TERRAIN(2, 2).index, "terrain: the array of heights is null");
    BAD(TERRAIN(2, 2, (float[4]){[2] = NAN}).index, "terrain: entry 2: height is not finite");
    BAD(TERRAIN(2, 2, flat, -1).index, "terrain: width is -1, but must be at least 0");
    PAST_LIMIT(TERRAIN(2, 16386, flat).index,
               "terrain: 2 x 16386 is more than the limit of 16385 a side");
    BAD(dio_terrain_ground(scene, box, AT(0), &ground),
        "object \"box\": its mesh is not a terrain");
    BAD(dio_terrain_ground(scene, squashed, AT(0), &ground),
        "object \"flat\": it is scaled to zero, so it has no ground");
}

SCENE_TEST(ground_on_a_plane) {
    dio_object land = OBJECT(sloping_plane(scene));
    double length = sqrt(0.25 + 1 + 0.0625);
    for (uint64_t i = 0, seed = 1; i < 500; i++) {
        double x = random_between(&seed, -16, 16), z = random_between(&seed, -8, 8);
        dio_ground ground = ground_under(scene, land, AT(x, 99, z));
        assert_xyz(ground.position, x, 0.5 * x - 0.25 * z, z);
        assert_xyz(ground.normal, -0.5 / length, 1 / length, 0.25 / length);
    }
    assert_near(ground_under(scene, land, AT(16, 0, 8)).position.y, 6, 1e-9);
    assert_false(dio_terrain_ground(scene, land, AT(16.001), &(dio_ground){0}));
    assert_int_equal(dio_scene_status(scene), DIO_OK);
}

/* A quarter turn about X makes the local x, y, z the world's x, z, -y. With the mirroring scale the
 * plane is then Z = -0.75 X + 0.75 Y about the object. */
SCENE_TEST(ground_of_a_transformed_object) {
    dio_object land = OBJECT(sloping_plane(scene), .parent = OBJECT(.position = {1e6}),
                             .rotation = quarter_turn(1, 0, 0), .scale = {-2, 3, 1});
    dio_ground ground = ground_under(scene, land, AT(1e6 + 4, 2, 0));
    double length = sqrt(2 * 0.5625 + 1);
    assert_xyz(ground.position, 1e6 + 4, 2, -1.5);
    assert_xyz(ground.normal, 0.75 / length, -0.75 / length, 1 / length);
}

/* A raised vertex makes a tent over the triangles that it is a corner of, and no others. */
SCENE_TEST(ground_follows_each_diagonal) {
    float heights[SIDE][SIDE] = {[4] = {[4] = 1, [12] = 1}};
    dio_object land = OBJECT(TERRAIN(SIDE, SIDE, heights[0]));
    assert_true(dio_terrain_splits_forward(4, 4) && !dio_terrain_splits_forward(12, 4));
    for (uint64_t i = 0, seed = 2; i < 500; i++) {
        double x = random_between(&seed, -1, 1), z = random_between(&seed, -1, 1);
        double square = fmax(fabs(x), fabs(z));
        assert_near(ground_under(scene, land, AT(x - 4, 0, z - 4)).position.y,
                    fmax(0, 1 - fmax(square, fabs(x - z))), 1e-9);
        assert_near(ground_under(scene, land, AT(x + 4, 0, z - 4)).position.y,
                    fmax(0, 1 - fmax(square, fabs(x + z))), 1e-9);
    }
    assert_xyz(ground_under(scene, land, AT(-3.4, 0, -3.8)).normal, sqrt(0.5), sqrt(0.5), 0);
    assert_xyz(ground_under(scene, land, AT(4.2, 0, -3.8)).normal, 1 / sqrt(3), 1 / sqrt(3),
               1 / sqrt(3));
}

static float sparse_in_the_north(const dio_ground *ground, void *share) {
    return ground->position.z < 0 ? *(float *)share : 1;
}

SCENE_TEST(scatter_is_seeded_and_on_the_ground) {
    enum { COUNT = 4000 };
    static dio_point spots[COUNT], again[COUNT];
    static dio_vec3 normals[COUNT];
    const float heights[6] = {0, 0, 1, 0, 0, 1}; /* level in the west, 45 degrees in the east */
    dio_object land = OBJECT(TERRAIN(3, 2, heights), .position = {0, 5});
    dio_scatter_desc desc = {7, 0.7f, sparse_in_the_north, &(float){0.25f}};
    assert_int_equal(dio_terrain_scatter(scene, land, &desc, COUNT, spots, normals), COUNT);
    int northern = 0;
    for (int i = 0; i < COUNT; i++) {
        assert_true(spots[i].x <= 0 && spots[i].y == 5 && normals[i].y == 1);
        northern += spots[i].z < 0;
    }
    assert_near(northern, COUNT / 5.0, 100); /* four standard deviations */
    dio_terrain_scatter(scene, land, &desc, COUNT, again, NULL);
    assert_memory_equal(spots, again, sizeof spots);

    desc = (dio_scatter_desc){8, 0.8f};
    assert_int_equal(dio_terrain_scatter(scene, land, &desc, COUNT, again, NULL), COUNT);
    double mean_x = 0;
    for (int i = 0; i < COUNT; i++) {
        assert_near(again[i].y, 5 + fmax(again[i].x, 0), 1e-9);
        mean_x += again[i].x / COUNT;
    }
    assert_near(mean_x, 0, 0.04);
    desc.max_slope = 0.1f;
    assert_int_equal(
        dio_terrain_scatter(scene, OBJECT(sloping_plane(scene)), &desc, COUNT, spots, NULL), 0);
}

SCENE_TEST(layers_are_kept_and_have_no_layers) {
    dio_texture mask = TEXTURE(1, 1, one_pixel);
    dio_material grass = MATERIAL(0), rock = MATERIAL(0);
    dio_material land = MATERIAL(.layer_mask.texture = mask, .layers = {grass, [3] = grass});
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const dio_material_desc *sent = &RECORDS(packet, materials, dio_packet_material)[2].desc;
    assert_true(dio_is_same(sent->layers[3], grass) && dio_is_same(sent->layer_mask.texture, mask));
    assert_true(sent->layer_mask.scale.x == 1);

    dio_material_desc rocky = {.layers = {rock}};
    BAD(MATERIAL(.layers[2] = land).index,
        "material: layer 2: material 3 has layers, so it cannot be one");
    BAD(dio_material_update(scene, rock, &rocky),
        "material: layer 0: material 2 has layers, so it cannot be one");
    BAD(dio_material_update(scene, grass, &rocky),
        "material: it is a layer of another, so it cannot have layers");

    assert_true(dio_material_destroy(scene, grass) && dio_texture_destroy(scene, mask));
    commit_is_empty(scene);
    dio_material_desc same;
    assert_true(dio_material_get(scene, land, &same) && dio_material_update(scene, land, &same));
    assert_true(dio_material_update(scene, land, &rocky));
    packet = dio_scene_commit(scene, 0);
    assert_true(RECORDS(packet, materials, dio_packet_material)->removed);
    assert_int_equal(packet->textures.count, 1);
    assert_true(dio_material_destroy(scene, land));
    assert_true(dio_material_update(
        scene, rock, &(dio_material_desc){.layers = {dio_material_create(scene, NULL)}}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_terrain_is_a_kind_of_mesh),
        cmocka_unit_test(bad_terrains),
        cmocka_unit_test(ground_on_a_plane),
        cmocka_unit_test(ground_of_a_transformed_object),
        cmocka_unit_test(ground_follows_each_diagonal),
        cmocka_unit_test(scatter_is_seeded_and_on_the_ground),
        cmocka_unit_test(layers_are_kept_and_have_no_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
