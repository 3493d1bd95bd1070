/* COLLADA files. */
#include "assets/fixture.h"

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
        WITH_FIXTURE(collada_units_and_up_axis),
        WITH_FIXTURE(bad_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
