/* The meshes, nodes, cameras and lights of COLLADA files. */
#include "assets/collada_text.h"

static dio_bounds bounds_of(fixture *f, const char *libraries, const char *nodes) {
    write_collada(libraries, nodes, VARIANT_PLAIN);
    dio_model model = dio_model_load_with(f->scene, "model.dae", &f->how);
    if (dio_is_null(model)) fail_msg("%s", dio_scene_error(f->scene));
    return dio_model_bounds(f->scene, model);
}

/* Every triangle must face +Z, so none can lie outside or over another if the areas agree. */
static double area_of(dio_mesh_desc mesh) {
    double sum = 0;
    for (const uint32_t *t = mesh.indices; t < mesh.indices + mesh.index_count; t += 3) {
        dio_vec3 a = mesh.positions[t[0]], b = mesh.positions[t[1]], c = mesh.positions[t[2]];
        double area = ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
        assert_true(area >= 0);
        sum += area;
    }
    return sum;
}

FILE_TEST(every_kind_of_surface) {
    const char *const files[] = {
        QUAD,
        GEOMETRY("g", CORNERS, "<polylist>" VERTEX "<vcount>4</vcount><p>0 1 2 3</p></polylist>"),
        GEOMETRY("g", CORNERS, "<polygons>" VERTEX "<p>0 1 2</p><p>0 2 3</p></polygons>"),
        GEOMETRY("g", CORNERS, "<triangles>" VERTEX "<p>0 1 2<!-- and -->0 2 3</p></triangles>"),
        GEOMETRY("g", CORNERS, "<trifans>" VERTEX "<p>0 1 2 3</p></trifans>"),
        GEOMETRY("g", CORNERS, "<tristrips>" VERTEX "<p>0 1 3 2</p></tristrips>"),
        GEOMETRY("g", "0 0 0 1,5 0 0 1,5 1 0 0 1 0", "<triangles count='0'/>" QUAD_SHAPES)};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        assert_near(area_of(first_mesh(f, load_collada(f, files[i], SHOWN))), 1.5, 1e-6);
}

/* A wall of 7 by 3 with three windows of 1 by 1, one of them wound as the wall is. */
FILE_TEST(a_polygon_with_holes) {
    dio_model_desc model = load_collada(
        f,
        GEOMETRY("g",
                 "0 0 0 7 0 0 7 3 0 0 3 0  1 1 0 1 2 0 2 2 0 2 1 0  5 1 0 5 2 0 6 2 0 6 1 0 "
                 "3 1 0 4 1 0 4 2 0 3 2 0",
                 "<polygons>" VERTEX "<ph><p>0 1 2 3</p><h>4 5 6 7</h><h>8 9 10 11</h>"
                 "<h>12 13 14 15</h></ph></polygons>"),
        SHOWN);
    assert_near(area_of(first_mesh(f, model)), 18, 1e-6);
}

FILE_TEST(lines_and_clouds) {
    dio_mesh_desc mesh = first_mesh(
        f,
        load_collada(f, GEOMETRY("g", CORNERS, "<linestrips>" VERTEX "<p>0 1 2</p></linestrips>"),
                     SHOWN));
    assert_true(mesh.topology == DIO_TOPOLOGY_LINES && mesh.index_count == 4);
    mesh = first_mesh(f, load_collada(f, GEOMETRY("g", CORNERS, ""), SHOWN));
    assert_true(mesh.topology == DIO_TOPOLOGY_POINTS && mesh.vertex_count == 4);
}

FILE_TEST(each_attribute_has_its_own_indices) {
    dio_mesh_desc mesh = first_mesh(
        f, load_collada(
               f,
               GEOMETRY("g", CORNERS,
                        SOURCE("n", "float", 3, "1 0 0 0 0 1") SOURCE("t", "float", 2, "0.25 0.125")
                            SOURCE("c", "float", 3, "1 0.2 0") "<triangles>" INPUT("NORMAL", "n", 0)
                                INPUT("VERTEX", "vertices", 1) INPUT("TEXCOORD", "t", 2)
                                    INPUT("COLOR", "c", 2) "<p>1 0 0 1 1 0 0 2 0</p></triangles>"),
               SHOWN));
    assert_xyz(mesh.positions[2], 1.5, 1, 0);
    assert_xyz(mesh.normals[1], 0, 0, 1);
    assert_xyz(mesh.normals[2], 1, 0, 0);
    assert_near(mesh.uvs[0][0].y, 0.875, 0);
    assert_near(mesh.colors[0].g, 0.0331, 1e-4);
}

FILE_TEST(text_reads_the_same_however_it_is_saved) {
    for (text_variant variant = 0; variant < VARIANT_CAPITALS; variant++) {
        write_collada("<asset><up_axis>\nY_UP\n</up_axis></asset>" GEOMETRY(
                          "g", "\n0 0 0\n1.5 0 0\n1.5 1 0\n0 1 0\n",
                          "<triangles>" VERTEX "<p>\n0 1 2\n0 2 3\n</p></triangles>"),
                      "<node name='nuts &amp; bolts'>" SHOW "</node>", variant);
        dio_model_desc model = load_path(f, "model.dae");
        assert_near(area_of(mesh_of(f, node_named(model, "nuts & bolts"))), 1.5, 1e-6);
    }
}

#define UP(axis) "<asset><unit meter='2'/><up_axis>" axis "_UP</up_axis></asset>" QUAD

FILE_TEST(units_and_up_axes) {
    assert_xyz(bounds_of(f, UP("Y"), SHOWN).max, 3, 2, 0);
    assert_xyz(bounds_of(f, UP("Z"), SHOWN).min, 0, 0, -2);
    assert_xyz(bounds_of(f, UP("X"), SHOWN).max, 0, 3, 0);
    f->how.z_up = true;
    assert_xyz(bounds_of(f, UP("Z"), SHOWN).max, 3, 2, 0);
    assert_xyz(bounds_of(f, UP("Y"), SHOWN).max, 3, 0, 2);
    assert_xyz(bounds_of(f, QUAD, SHOWN).max, 1.5, 1, 0);
}

#define PLACED(transforms) "<node>" transforms SHOW "</node>"

FILE_TEST(transforms_apply_from_the_last) {
    assert_xyz(bounds_of(f, QUAD, PLACED("<translate>1 2 3</translate><scale>2 2 2</scale>")).max,
               4, 4, 3);
    assert_xyz(bounds_of(f, QUAD, PLACED("<rotate>0 0 1 90</rotate>")).max, 0, 1.5, 0);
    assert_xyz(bounds_of(f, QUAD, PLACED("<matrix>1 0 0 5 0 1 0 6 0 0 1 7 0 0 0 1</matrix>")).min,
               5, 6, 7);
    assert_xyz(bounds_of(f, QUAD, PLACED("<lookat>0 0 0 -1 0 0 0 1 0</lookat>")).min, 0, 0, -1.5);
    dio_bounds slanted = bounds_of(f, QUAD, PLACED("<skew>45 0 1 0 1 0 0</skew>"));
    assert_xyz(slanted.max, 2.5, 1, 0);
}

FILE_TEST(instances_share_their_mesh) {
    dio_model_desc model =
        load_collada(f, QUAD "<library_nodes>" SHOWN "</library_nodes>",
                     "<node><instance_node url='#part'/></node><node><instance_node url='#part'/>"
                     "<instance_node url='other.dae#part'/></node>");
    assert_int_equal(count_drawn(model), 2);
    assert_true(dio_is_same(drawn_at(model, 0).mesh, drawn_at(model, 1).mesh));
    assert_contains(f->last_notice, "instances of what other files hold are left out");
}

FILE_TEST(map_coordinates_keep_their_detail) {
    dio_bounds bounds = bounds_of(
        f, GEOMETRY("g", "0 4194304 0 1 4194304 0 1 4194304.002 0 0 4194304 0", QUAD_SHAPES),
        SHOWN);
    assert_near(bounds.max.y, 4194304.002, 1e-6);
}

FILE_TEST(cameras_and_lights) {
    dio_model_desc model = load_collada(
        f,
        QUAD
        "<library_cameras><camera id='c'><optics><technique_common><perspective><xfov>90</xfov>"
        "<aspect_ratio>2</aspect_ratio><znear>0.5</znear></perspective></technique_common>"
        "</optics></camera></library_cameras><library_lights><light id='l'><technique_common>"
        "<spot><color>2 1 0</color><constant_attenuation>0</constant_attenuation>"
        "<quadratic_attenuation>1</quadratic_attenuation><falloff_angle>60</falloff_angle>"
        "</spot></technique_common></light></library_lights>",
        SHOWN "<node id='eye'><instance_camera url='#c'/></node>"
              "<node id='torch'><translate>0 0 3</translate><instance_light url='#l'/></node>");
    const dio_camera *camera = node_named(model, "eye").camera;
    assert_near(camera->fov, 2 * atan(0.5), 1e-6);
    assert_near(camera->near_clip, 0.5, 0);
    const dio_light_desc *light = node_named(model, "torch").light;
    assert_true(light->type == DIO_LIGHT_SPOT && light->color.g == 0.5f);
    assert_near(light->outer_angle, DIO_PI / 6, 1e-6);
    assert_near(light->intensity, 2 * DIO_PI, 1e-5); /* a matte surface gives back 1 / pi */
}

FILE_TEST(bad_files) {
    const char *const cases[][3] = {
        {GEOMETRY("g", "", QUAD_SHAPES), SHOWN,
         "entry 0 of <source> \"g-p\" is used, but it has 0"},
        {GEOMETRY("g", "0 0 x", QUAD_SHAPES), SHOWN, "\"x\" in place of a number"},
        {GEOMETRY("g", CORNERS, "<triangles>" VERTEX "<p>0 1.5 2</p></triangles>"), SHOWN,
         "\"1.5\" in place of an index"},
        {GEOMETRY("g", CORNERS,
                  "<polylist>" VERTEX "<vcount>4000000000</vcount><p>0</p></polylist>"),
         SHOWN, "its indices end at polygon 0 of 1"},
        {QUAD, "<node id='a'><instance_node url='#a'/></node>", "\"a\" is its own ancestor"},
        {QUAD, PLACED("<scale>1</scale>"), "has 1 of its 3 numbers"},
        {"<library_geo", "", "is truncated or is not XML"},
        {"", "", "has no meshes or clips"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_collada(cases[i][0], cases[i][1], VARIANT_PLAIN);
        refuse_path(f, "model.dae", DIO_ERROR_FORMAT, cases[i][2]);
    }
    write_json("a.3ds", "some other format");
    refuse_path(f, "a.3ds", DIO_ERROR_FORMAT, "does not end in .fbx");
}

static void note_path(const char *path, void *user) {
    fixture *f = user;
    snprintf(f->views, sizeof f->views, "%s", path);
}

FILE_TEST(a_picture_that_is_never_used_is_reported_all_the_same) {
    write_picture("spare.png");
    f->how.on_file = note_path;
    load_collada(
        f, "<library_images><image><init_from>spare.png</init_from></image></library_images>" QUAD,
        SHOWN);
    assert_contains(f->views, "/spare.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(every_kind_of_surface),
        WITH_FIXTURE(a_polygon_with_holes),
        WITH_FIXTURE(lines_and_clouds),
        WITH_FIXTURE(each_attribute_has_its_own_indices),
        WITH_FIXTURE(text_reads_the_same_however_it_is_saved),
        WITH_FIXTURE(units_and_up_axes),
        WITH_FIXTURE(transforms_apply_from_the_last),
        WITH_FIXTURE(instances_share_their_mesh),
        WITH_FIXTURE(map_coordinates_keep_their_detail),
        WITH_FIXTURE(cameras_and_lights),
        WITH_FIXTURE(bad_files),
        WITH_FIXTURE(a_picture_that_is_never_used_is_reported_all_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
