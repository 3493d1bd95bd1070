/* Large meshes, whose parts choose their detail separately. */
#include "shapes.h"

#include <stdlib.h>

typedef struct viewer {
    vec3s eye;
    float pixel_per_distance;
} viewer;

static float pixel_at(viewer v, const float *center, float radius) {
    return v.pixel_per_distance * fmaxf(0, glms_vec3_distance(v.eye, vector_of(center)) - radius);
}

static bool is_fine_enough(const gpu_lod_group *group, viewer v, float allowed) {
    return group->error <= fmaxf(allowed, pixel_at(v, group->center, group->radius));
}

/* The rule of layout.h. Returns whether it drew from more than one level. */
static bool choose_faces(const geometry *built, viewer v, face_list *faces) {
    float allowed = pixel_at(v, built->center, glms_vec3_norm(vector_of(built->extent)));
    const gpu_level *level = &built->levels.items[built->levels.count - 1];
    while (level->error > allowed) level--;

    const gpu_lod_group *groups = built->groups.items;
    size_t first = SIZE_MAX, last = 0;
    for (size_t m = level->first_meshlet; m < level->first_meshlet + level->meshlet_count; m++) {
        const gpu_meshlet *meshlet = &built->meshlets.items[m];
        uint32_t made = meshlet->made_by, replaced = meshlet->replaced_by;
        if (made != NO_LOD_GROUP && !is_fine_enough(&groups[made], v, allowed)) continue;
        if (replaced != NO_LOD_GROUP && is_fine_enough(&groups[replaced], v, allowed)) continue;
        add_faces(faces, built, meshlet);
        first = MIN(first, m), last = m;
    }
    for (size_t l = 0; l < built->levels.count; l++)
        if (first < built->levels.items[l].first_meshlet &&
            built->levels.items[l].first_meshlet <= last)
            return true;
    return false;
}

static uint64_t hash_edge(vec3s from, vec3s to) {
    uint32_t words[6];
    memcpy(words, &from, sizeof from);
    memcpy(words + 3, &to, sizeof to);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        hash = (hash + words[i]) * 0xD6E8FEB86659FD93u;
        hash ^= hash >> 32;
    }
    return hash;
}

/* The sum is zero only if each edge is also run the other way, between the very same positions. A
 * surface drawn twice would pass that, but would hold twice the volume. */
static void check_closed(face_list faces, double expected_volume) {
    uint64_t unpaired = 0;
    double volume = 0;
    for (const face *f = faces.items; f < faces.items + faces.count; f++) {
        const vec3s *p = f->points;
        for (int k = 0; k < 3; k++)
            unpaired += hash_edge(p[k], p[(k + 1) % 3]) - hash_edge(p[(k + 1) % 3], p[k]);
        volume += glms_vec3_dot(p[0], triangle_normal(p[0], p[1], p[2])) / 6;
    }
    assert_int_equal(unpaired, 0);
    assert_near(volume / expected_volume, 1, 0.02);
}

static void check_every_cut_is_closed(shape s, double volume) {
    enum { EYES = 40 };
    geometry built = build_shape(s);
    uint64_t seed = 1;
    size_t mixed = 0;
    for (int i = 0; i < EYES; i++) {
        viewer v = {.pixel_per_distance =
                        built.levels.items[1].error * random_between(&seed, 0.3f, 3)};
        for (int axis = 0; axis < 3; axis++) v.eye.raw[axis] = random_between(&seed, -1.8f, 1.8f);
        face_list faces = {0};
        mixed += choose_faces(&built, v, &faces);
        check_closed(faces, volume);
        free(faces.items);
    }
    assert_true(mixed > EYES / 2);
    geometry_free(&built);
}

TEST(no_view_of_a_large_mesh_has_a_crack) {
    check_every_cut_is_closed(shape_torus(384), 2 * GLM_PI * GLM_PI * 0.3 * 0.3);
    check_every_cut_is_closed(shape_cube(128), 8);
    shape flat = shape_sphere(256);
    shape_unindex(&flat, true);
    check_every_cut_is_closed(flat, 4 * GLM_PI / 3);
}

TEST(a_rough_surface_has_no_crack_either) {
    shape s = shape_torus(512);
    for (dio_vec3 *p = s.positions.items; p < s.positions.items + s.positions.count; p++) {
        vec3s at = {{p->x + 0.0f, p->y + 0.0f, p->z + 0.0f}};
        uint64_t seed = hash_edge(at, at);
        p->y += random_between(&seed, -0.02f, 0.02f);
    }
    check_every_cut_is_closed(s, 2 * GLM_PI * GLM_PI * 0.3 * 0.3);
}

/* Here every edge has its reverse even beside a crack. So one of each two faces that lie back to
 * back is taken, and each edge must belong to an even number of those. */
TEST(a_surface_with_two_sides_has_no_crack_either) {
    shape s = shape_torus(192);
    for (size_t i = s.indices.count; i-- > 0;)
        assert_true(ARRAY_PUSH(&s.indices, s.indices.items[i]));
    geometry built = build_shape(s);
    assert_true(built.groups.count > 0);
    face_list faces = level_faces(&built, 1);
    uint64_t unpaired = 0;
    for (const face *f = faces.items; f < faces.items + faces.count; f++) {
        uint64_t forward = 0, backward = 0;
        for (int k = 0; k < 3; k++) {
            forward ^= hash_edge(f->points[k], f->points[(k + 1) % 3]);
            backward ^= hash_edge(f->points[(k + 1) % 3], f->points[k]);
        }
        if (forward < backward) unpaired ^= forward ^ backward;
    }
    assert_int_equal(unpaired, 0);
    free(faces.items);
    geometry_free(&built);
}

TEST(a_group_holds_those_that_it_replaces) {
    geometry built = build_shape(shape_torus(384));
    size_t checked = 0;
    for (size_t m = 0; m < built.meshlets.count; m++) {
        const gpu_meshlet *meshlet = &built.meshlets.items[m];
        if (meshlet->made_by == NO_LOD_GROUP || meshlet->replaced_by == NO_LOD_GROUP) continue;
        gpu_lod_group inner = built.groups.items[meshlet->made_by];
        gpu_lod_group outer = built.groups.items[meshlet->replaced_by];
        assert_true(outer.error >= inner.error);
        assert_true(outer.radius >= glm_vec3_distance(outer.center, inner.center) + inner.radius);
        checked++;
    }
    assert_true(checked > 0);
    assert_in_range(triangles_in_level(&built, built.levels.count - 1), 4, 64);
    geometry_free(&built);
}

#define assert_same_array(a, b)                                                                    \
    (assert_int_equal((a).count, (b).count),                                                       \
     assert_memory_equal((a).items, (b).items, (a).count * sizeof *(a).items))

TEST(threads_do_not_change_the_result) {
    shape s = shape_torus(256);
    shape_unindex(&s, false);
    dio_mesh_desc mesh = shape_desc(&s);
    geometry first = build_checked(&mesh), second = build_checked(&mesh);
    assert_same_array(first.levels, second.levels);
    assert_same_array(first.groups, second.groups);
    assert_same_array(first.meshlets, second.meshlets);
    assert_same_array(first.triangles, second.triangles);
    assert_same_array(first.corners, second.corners);
    assert_same_array(first.vertices, second.vertices);
    geometry_free(&first);
    geometry_free(&second);
    shape_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_view_of_a_large_mesh_has_a_crack),
        cmocka_unit_test(a_rough_surface_has_no_crack_either),
        cmocka_unit_test(a_surface_with_two_sides_has_no_crack_either),
        cmocka_unit_test(a_group_holds_those_that_it_replaces),
        cmocka_unit_test(threads_do_not_change_the_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
