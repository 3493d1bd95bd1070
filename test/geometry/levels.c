/* Coarser levels: how far they go, what they claim as error, and how they look. */
#include "shapes.h"

#include "geometry/mesh/packing.h"

#include <stdlib.h>

static void check_reduces(shape s, size_t most_triangles) {
    geometry built = build_shape(s);
    for (size_t l = 1; l < built.levels.count; l++)
        assert_in_range(triangles_in_level(&built, l), 4,
                        triangles_in_level(&built, l - 1) * 4 / 5);
    assert_in_range(triangles_in_level(&built, built.levels.count - 1), 4, most_triangles);
    geometry_free(&built);
}

TEST(smooth_unindexed_and_flat_spheres_reduce) {
    for (int form = 0; form < 3; form++) {
        shape s = shape_sphere(64);
        if (form > 0) shape_unindex(&s, form == 2);
        check_reduces(s, 20);
    }
}

TEST(loose_cards_reduce) {
    check_reduces(shape_cards(1000), 64);
    check_reduces(shape_cards(20000), 64);
}

static void add_loose_triangle(shape *s, dio_vec3 a, dio_vec3 b, dio_vec3 c) {
    const dio_vec3 corners[] = {a, b, c};
    for (size_t k = 0; k < COUNT_OF(corners); k++) {
        assert_true(ARRAY_PUSH(&s->indices, (uint32_t)s->positions.count));
        assert_true(ARRAY_PUSH(&s->positions, corners[k]));
    }
}

TEST(a_tangle_of_long_triangles_reduces) {
    shape s = {0};
    uint64_t seed = 1;
    for (int i = 0; i < 8000; i++) {
        float v[9];
        for (size_t k = 0; k < COUNT_OF(v); k++) v[k] = random_unit(&seed);
        add_loose_triangle(&s, (dio_vec3){v[0], v[1], v[2]}, (dio_vec3){v[3], v[4], v[5]},
                           (dio_vec3){v[6], v[7], v[8]});
    }
    check_reduces(s, 2000);
}

TEST(very_many_triangles_on_one_edge_are_all_kept) {
    shape s = {0};
    for (int i = 0; i < 20000; i++) {
        dio_vec3 tip = {cosf((float)i), 0, sinf((float)i)};
        add_loose_triangle(&s, (dio_vec3){0, -1, 0}, (dio_vec3){0, 1, 0}, tip);
    }
    geometry built = build_shape(s);
    assert_int_equal(triangles_in_level(&built, 0), 20000);
    geometry_free(&built);
}

static float worst_distance_from_unit_sphere(face_list faces) {
    float worst = 0;
    for (const face *f = faces.items; f < faces.items + faces.count; f++)
        for (int k = 0; k < 3; k++) {
            const vec3s *p = f->points;
            vec3s samples[] = {p[k], glms_vec3_center(p[k], p[(k + 1) % 3]),
                               triangle_center(p[0], p[1], p[2])};
            for (size_t i = 0; i < COUNT_OF(samples); i++)
                worst = fmaxf(worst, fabsf(glms_vec3_norm(samples[i]) - 1));
        }
    free(faces.items);
    return worst;
}

TEST(errors_are_near_the_true_deviation) {
    for (uint32_t segments = 64; segments <= 256; segments *= 4) {
        shape s = shape_sphere(segments);
        geometry built = build_checked(&(dio_mesh_desc){s.positions.count, s.positions.items,
                                                        .index_count = s.indices.count,
                                                        .indices = s.indices.items});
        float given = worst_distance_from_unit_sphere(level_faces(&built, 0));
        for (size_t l = 1; l < built.levels.count; l++) {
            float deviation = worst_distance_from_unit_sphere(level_faces(&built, l));
            /* Errors are measured at the source's vertices. The corners of a dozen triangles that
             * keep a sphere's volume stand out between those. */
            float allowed = DEVIATION_PER_ERROR + (triangles_in_level(&built, l) <= 12);
            assert_true(deviation - given <= allowed * built.levels.items[l].error);
            assert_true(built.levels.items[l].error <= deviation);
        }
        geometry_free(&built);
        shape_free(&s);
    }
}

/* A square plate with a round hole of radius 1, as STL has it: with no normals. */
static shape plate_with_bore(uint32_t sides) {
    shape s = {0};
    for (uint32_t i = 0; i < sides; i++) {
        float angle = (float)(2 * DIO_PI * i / sides), x = cosf(angle), y = sinf(angle);
        float out = 4 / fmaxf(fabsf(x), fabsf(y));
        const dio_vec3 profile[] = {
            {x, y, 0}, {x, y, 1}, {out * x, out * y, 1}, {out * x, out * y, 0}};
        for (uint32_t k = 0; k < 4; k++) {
            uint32_t here = 4 * i, next = 4 * ((i + 1) % sides), after = (k + 1) % 4;
            const uint32_t quad[] = {here + k, here + after, next + after,
                                     here + k, next + after, next + k};
            assert_true(ARRAY_PUSH(&s.positions, profile[k]));
            for (size_t c = 0; c < COUNT_OF(quad); c++)
                assert_true(ARRAY_PUSH(&s.indices, quad[c]));
        }
    }
    return s;
}

TEST(a_face_that_grows_over_a_hole_counts_as_error) {
    geometry built = build_shape(plate_with_bore(64));
    assert_true(built.levels.count > 2);
    for (size_t l = 1; l < built.levels.count; l++) {
        face_list faces = level_faces(&built, l);
        float intrusion = 0;
        for (size_t i = 0; i < 3 * faces.count; i++) {
            const vec3s *corners = faces.items[i / 3].points;
            vec3s middle = glms_vec3_center(corners[i % 3], corners[(i + 1) % 3]);
            intrusion = fmaxf(intrusion, 1 - hypotf(middle.x, middle.y));
        }
        free(faces.items);
        assert_true(intrusion <= DEVIATION_PER_ERROR * built.levels.items[l].error);
    }
    geometry_free(&built);
}

TEST(detail_in_attributes_alone_counts_as_error) {
    enum { CELLS = 32 };
    enum { PLAIN, COLOURS, NORMALS, COORDINATES, KINDS };
    const float cell = 2.0f / CELLS;
    for (int kind = PLAIN; kind < KINDS; kind++) {
        uint64_t seed = 1;
        shape s = shape_plane(CELLS);
        for (size_t v = 0; v < s.positions.count; v++) {
            float noise = random_unit(&seed);
            if (kind == COLOURS) assert_true(ARRAY_PUSH(&s.colors, ((dio_rgba){noise, 0, 0, 1})));
            if (kind == NORMALS) s.normals.items[v].x = 2 * noise - 1;
            if (kind == COORDINATES) s.uvs.items[v].x = noise;
        }
        geometry built = build_shape(s);
        assert_true(built.levels.count > 1);
        float error = built.levels.items[1].error;
        assert_true(kind == PLAIN ? error < cell / 20 : error > cell / 4);
        geometry_free(&built);
    }
}

typedef struct look {
    float area, light;
} look;

enum { SIDE = 96, VIEWS = 12 };

typedef struct picture {
    float depth[SIDE][SIDE]; /* larger is nearer; zero is empty */
    float light[SIDE][SIDE];
} picture;

static void draw_face(picture *to, const geometry *built, const face *f, mat3s view_from_mesh) {
    const vec3s sun = direction_of((vec3s){{1, 2, 1}});
    vec3s p[3];
    box bounds = box_empty();
    for (int k = 0; k < 3; k++) {
        p[k] = glms_vec3_adds(glms_mat3_mulv(view_from_mesh, f->points[k]), SIDE / 2.0f);
        box_include(&bounds, p[k]);
    }
    float area = triangle_normal(p[0], p[1], p[2]).z;
    for (int y = (int)bounds.low.y; area > 0 && y <= (int)bounds.high.y; y++)
        for (int x = (int)bounds.low.x; x <= (int)bounds.high.x; x++) {
            vec3s pixel = {{(float)x + 0.5f, (float)y + 0.5f, 0}}, normal = {0};
            float depth = 0;
            for (int k = 0; k < 3; k++) {
                float weight = triangle_normal(pixel, p[(k + 1) % 3], p[(k + 2) % 3]).z / area;
                depth += weight < 0 ? -INFINITY : weight * p[k].z;
                uint32_t packed = built->vertices.items[f->vertices[k]].normal;
                normal = add_scaled(normal, unpack_direction(packed), weight);
            }
            if (depth <= to->depth[y][x]) continue;
            to->depth[y][x] = depth;
            to->light[y][x] = fmaxf(0, glms_vec3_dot(direction_of(normal), sun));
        }
}

/* Seen from a ring of directions, with back faces culled. */
static look look_at(const geometry *built, size_t level, float elevation) {
    face_list faces = level_faces(built, level);
    look seen = {0};
    for (int view = 0; view < VIEWS; view++) {
        vec3s angles = {{elevation, 0.1f + 2 * GLM_PIf * (float)view / VIEWS, 0}};
        mat3s view_from_mesh =
            glms_mat3_scale(glms_mat4_pick3(glms_euler_xyz(angles)), SIDE / 4.2f);
        picture drawn = {0};
        for (size_t f = 0; f < faces.count; f++)
            draw_face(&drawn, built, &faces.items[f], view_from_mesh);
        for (int i = 0; i < SIDE * SIDE; i++) {
            seen.area += drawn.depth[i / SIDE][i % SIDE] > 0 ? 1 : 0;
            seen.light += drawn.light[i / SIDE][i % SIDE];
        }
    }
    free(faces.items);
    return (look){seen.area, seen.light / seen.area};
}

/* The elevations cut the sphere into bands of equal area, so their mean is that of all views. */
static void check_look_is_kept(shape s) {
    enum { BANDS = 4 };
    geometry built = build_shape(s);
    look full[BANDS];
    for (size_t l = 0; l < built.levels.count; l++) {
        look mean = {0};
        for (int band = 0; band < BANDS; band++) {
            look seen = look_at(&built, l, asinf((float)(2 * band + 1) / BANDS - 1));
            if (l == 0) full[band] = seen;
            assert_near(seen.area / full[band].area, 1, 0.12);
            mean.area += seen.area / full[band].area / BANDS;
            mean.light += (seen.light - full[band].light) / BANDS;
        }
        /* A handful of triangles can only roughly hide one another as a torus's do. */
        bool is_rough = triangles_in_level(&built, l) < 48;
        assert_near(mean.area, 1, is_rough ? 0.06 : 0.03);
        assert_near(mean.light, 0, is_rough ? 0.06 : 0.02);
    }
    geometry_free(&built);
}

TEST(every_level_covers_the_same_area_and_is_as_bright) {
    check_look_is_kept(shape_sphere(48));
    check_look_is_kept(shape_torus(48));
    check_look_is_kept(shape_cube(8));
    check_look_is_kept(shape_cards(1000));
}

/* Scaling by a power of two changes no digit, so it must change no decision. */
TEST(huge_and_tiny_meshes_get_the_same_levels) {
    geometry plain = build_shape(shape_torus(144));
    for (int exponent = -100; exponent <= 100; exponent += 200) {
        shape s = shape_torus(144);
        for (size_t v = 0; v < s.positions.count; v++) {
            dio_vec3 *p = &s.positions.items[v];
            *p = (dio_vec3){ldexpf(p->x, exponent), ldexpf(p->y, exponent), ldexpf(p->z, exponent)};
        }
        geometry built = build_shape(s);
        assert_int_equal(built.levels.count, plain.levels.count);
        for (size_t l = 1; l < built.levels.count; l++)
            assert_near(ldexpf(built.levels.items[l].error, -exponent), plain.levels.items[l].error,
                        1e-6);
        geometry_free(&built);
    }
    geometry_free(&plain);
}

TEST(the_largest_floats_stay_finite) {
    shape s = shape_sphere(144);
    for (size_t v = 0; v < s.positions.count; v++) {
        dio_vec3 *p = &s.positions.items[v];
        *p = (dio_vec3){p->x * FLT_MAX, p->y * FLT_MAX, p->z * FLT_MAX};
        s.uvs.items[v].x *= FLT_MAX;
    }
    geometry built = build_shape(s);
    assert_true(built.levels.count > 1);
    geometry_free(&built);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smooth_unindexed_and_flat_spheres_reduce),
        cmocka_unit_test(loose_cards_reduce),
        cmocka_unit_test(a_tangle_of_long_triangles_reduces),
        cmocka_unit_test(very_many_triangles_on_one_edge_are_all_kept),
        cmocka_unit_test(errors_are_near_the_true_deviation),
        cmocka_unit_test(a_face_that_grows_over_a_hole_counts_as_error),
        cmocka_unit_test(detail_in_attributes_alone_counts_as_error),
        cmocka_unit_test(every_level_covers_the_same_area_and_is_as_bright),
        cmocka_unit_test(huge_and_tiny_meshes_get_the_same_levels),
        cmocka_unit_test(the_largest_floats_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
