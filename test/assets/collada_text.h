/* Small COLLADA files. */
#ifndef DIORAMA_TEST_ASSETS_COLLADA_TEXT_H
#define DIORAMA_TEST_ASSETS_COLLADA_TEXT_H

#include "assets/fixture.h"

#include <stdio.h>

#define SOURCE(id, kind, stride, values)                                                           \
    "<source id='" id "'><" kind "_array id='" id "-array'>" values "</" kind "_array>"            \
    "<technique_common><accessor source='#" id "-array' stride='" #stride "'/>"                    \
    "</technique_common></source>"
#define INPUT(semantic, id, offset)                                                                \
    "<input semantic='" semantic "' source='#" id "' offset='" #offset "'/>"
#define VERTEX INPUT("VERTEX", "vertices", 0)
#define GEOMETRY(id, positions, rest)                                                              \
    "<library_geometries><geometry id='" id                                                        \
    "'><mesh>" SOURCE(id "-p", "float", 3, positions) "<vertices id='vertices'>" INPUT(            \
        "POSITION", id "-p", 0) "</vertices>" rest "</mesh></geometry></library_geometries>"
#define CORNERS "0 0 0 1.5 0 0 1.5 1 0 0 1 0"
#define QUAD_SHAPES "<triangles material='coat'>" VERTEX "<p>0 1 2 0 2 3</p></triangles>"
#define QUAD GEOMETRY("g", CORNERS, QUAD_SHAPES)
#define SHOW "<instance_geometry url='#g'/>"
#define SHOWN "<node id='part'>" SHOW "</node>"

static inline void write_collada(const char *libraries, const char *nodes, text_variant variant) {
    char text[TEXT_SIZE];
    int size =
        snprintf(text, sizeof text,
                 "<?xml version='1.0'?>\n<COLLADA version='1.4.1'>\n%s\n<library_visual_scenes>"
                 "<visual_scene id='s'>%s</visual_scene></library_visual_scenes>\n"
                 "<scene><instance_visual_scene url='#s'/></scene></COLLADA>\n",
                 libraries, nodes);
    assert_true(size < TEXT_SIZE);
    write_variant("model.dae", text, variant);
}

static inline dio_model_desc load_collada(fixture *f, const char *libraries, const char *nodes) {
    write_collada(libraries, nodes, VARIANT_PLAIN);
    return load_path(f, "model.dae");
}

#endif
