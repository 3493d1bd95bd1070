/* OBJ and COLLADA files. */
#include "assets/fixture.h"

#include <stdio.h>
#include <sys/stat.h>

#define OBJ_VERTICES "v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\nvt 0.25 0.125\n"
#define OBJ_QUAD OBJ_VERTICES "f 1/1 2/1 3/1 4/1\n"

static dio_material_desc load_mtl(fixture *f, const char *lines) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "newmtl paint\n%s\n", lines);
    write_json("quad.mtl", text);
    write_json("quad.obj", "mtllib quad.mtl\nusemtl paint\n" OBJ_QUAD);
    dio_material_desc material;
    assert_true(
        dio_material_get(f->scene, first_drawn(load_path(f, "quad.obj")).material, &material));
    return material;
}

FILE_TEST(obj_polygons_lines_and_points) {
    write_json("quad.obj", OBJ_QUAD);
    dio_mesh_desc mesh = first_mesh(f, load_path(f, "quad.obj"));
    assert_int_equal(mesh.index_count, 6);
    assert_xyz(mesh.positions[2], 1.5, 1, 0);
    assert_near(mesh.uvs[0][0].y, 1 - 0.125, 0);
    write_json("mixed.obj", OBJ_VERTICES "f 1 2 3\nl 1 4\np 2\n");
    dio_model_desc model = load_path(f, "mixed.obj");
    unsigned topologies = 0;
    for (size_t i = 0; i < model.node_count; i++)
        if (!dio_is_null(model.nodes[i].mesh) && dio_mesh_get(f->scene, model.nodes[i].mesh, &mesh))
            topologies |= 1u << mesh.topology;
    assert_int_equal(topologies, 7);
}

FILE_TEST(phong_and_physical_materials) {
    dio_material_desc m = load_mtl(f, "Kd 0.5 0.25 0\nKs 1 1 1\nNs 30\nd 0.5\nKe 0 0 2");
    assert_memory_equal(&m.color, (&(dio_rgba){0.5f, 0.25f, 0, 0.5f}), sizeof m.color);
    assert_near(m.roughness, 0.5, 1e-6); /* the fourth root of 2 / 32 */
    assert_true(m.metallic == 0 && m.emissive.b == 2 && m.alpha_mode == DIO_ALPHA_BLEND);
    assert_near(load_mtl(f, "Ks 0 0 0\nNs 900").roughness, 1, 0);
    m = load_mtl(f, "Pr 0.25\nPm 1");
    assert_true(m.roughness == 0.25f && m.metallic == 1 && m.alpha_mode == DIO_ALPHA_OPAQUE);
}

FILE_TEST(textures_are_found_wherever_the_author_kept_them) {
    assert_int_equal(mkdir("Maps", 0777) | mkdir("Textures", 0777), 0);
    write_picture("Maps/Old wood.png");
    write_picture("Textures/stone.png");
    const char *lines[] = {"map_Kd Maps\\Old wood.png", "map_Kd maps/OLD WOOD.PNG",
                           "map_Kd C:\\Users\\me\\maps\\old wood.png",
                           "map_Kd /gone/Maps/Old wood.png", "Kd 0 0 0\nmap_Kd stone.png"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        dio_material_desc material = load_mtl(f, lines[i]);
        assert_false(dio_is_null(material.color_map.texture));
        assert_near(material.color.r, 1, 0);
    }
    assert_int_equal(f->notice_count, 0);
    assert_near(load_mtl(f, "Kd 0.5 0 0\nmap_Kd lost.png").color.r, 0.5, 0);
    assert_contains(f->last_notice, "missing are left out: lost.png");
}

FILE_TEST(capitals_a_byte_order_mark_and_crlf_change_nothing) {
    write_json("paint.mtl", "\xEF\xBB\xBFnewmtl red\r\nKd 1 0 0\r\n");
    write_json(
        "A.OBJ",
        "\xEF\xBB\xBFv 7 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nmtllib PAINT.MTL\r\nusemtl red\r\nf 1 2 3");
    dio_model_desc model = load_path(f, "A.OBJ");
    assert_xyz(first_mesh(f, model).positions[0], 7, 0, 0);
    dio_material_desc material;
    assert_true(dio_material_get(f->scene, first_drawn(model).material, &material));
    assert_near(material.color.g, 0, 0);
}

FILE_TEST(a_line_continues_across_a_lone_carriage_return) {
    write_json("old.obj", "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 \\\r3\r");
    dio_mesh_desc mesh = first_mesh(f, load_path(f, "old.obj"));
    assert_int_equal(mesh.topology, DIO_TOPOLOGY_TRIANGLES);
    assert_xyz(mesh.positions[2], 0, 1, 0);
}

/* Floats are an 8,192th apart from 1,024, and half a unit from 4,194,304. */
FILE_TEST(map_coordinates_get_a_notice) {
    write_json("site.obj", "v 0 1024 0\nv 10 1024 0\nv 0 1034 0\nf 1 2 3\n");
    load_path(f, "site.obj");
    assert_int_equal(f->notice_count, 0);
    write_json("site.obj", "v 0 4194304 0\nv 10 4194304 0\nv 0 4194314 0\nf 1 2 3\n");
    load_path(f, "site.obj");
    assert_contains(f->last_notice, "detail under 0.5 units is lost");
}

FILE_TEST(collada_units_and_up_axis) {
    write_json(
        "post.dae",
        "<COLLADA version='1.4.1'><asset><unit meter='0.5'/><up_axis>Z_UP</up_axis></asset>"
        "<library_geometries><geometry id='g'><mesh><source id='p'>"
        "<float_array id='a' count='9'>0 0 0 2 0 0 0 0 6</float_array><technique_common>"
        "<accessor source='#a' count='3' stride='3'><param name='X' type='float'/>"
        "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>"
        "</source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
        "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>"
        "</triangles></mesh></geometry></library_geometries><library_visual_scenes>"
        "<visual_scene id='s'><node id='post'><instance_geometry url='#g'/></node></visual_scene>"
        "</library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>");
    assert_xyz(dio_model_bounds(f->scene, dio_model_load(f->scene, "post.dae")).max, 1, 3, 0);
}

FILE_TEST(bad_files) {
    const char *cases[][3] = {
        {"a.obj", "", "is empty"},
        {"a.obj", "# a comment, and nothing else at all\n", "has no meshes or clips"},
        {"a.obj", OBJ_VERTICES "f 1 2 9\n", "index out of range"},
        {"a.obj", "v nan 0 0\n" OBJ_QUAD, "the position of vertex 0 is NaN"},
        {"a.dae", "<COLLADA><library_geo", "cannot be parsed"},
        {"a.3ds", "some other format", "does not end in .fbx"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_json(cases[i][0], cases[i][1]);
        refuse_path(f, cases[i][0], DIO_ERROR_FORMAT, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(obj_polygons_lines_and_points),
        WITH_FIXTURE(phong_and_physical_materials),
        WITH_FIXTURE(textures_are_found_wherever_the_author_kept_them),
        WITH_FIXTURE(capitals_a_byte_order_mark_and_crlf_change_nothing),
        WITH_FIXTURE(a_line_continues_across_a_lone_carriage_return),
        WITH_FIXTURE(map_coordinates_get_a_notice),
        WITH_FIXTURE(collada_units_and_up_axis),
        WITH_FIXTURE(bad_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
