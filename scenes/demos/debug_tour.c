/* Every debug shape in use, each with a label, among a few solid props on the grid. */
#include "demos/demos.h"
#include "procedural/procedural.h"

#include <math.h>

enum { COLUMNS = 5, PATH_POINTS = 96 };

static const double column_pitch = 3.6, row_pitch = 5.2;
static const dio_vec3 up = {0, 1, 0};

/* One stand of the exhibition, as it is at one moment. */
typedef struct stand {
    dio_scene *scene;
    dio_debug *list;
    dio_point foot;
    dio_object prop;
    dio_debug_style style;
    float time;
} stand;

static dio_point spot(const stand *s, double x, double y, double z) {
    return (dio_point){s->foot.x + x, s->foot.y + y, s->foot.z + z};
}

static dio_debug_style thin(const stand *s) {
    dio_debug_style style = s->style;
    style.width = 1;
    style.color.a = 0.5f;
    return style;
}

static void show_lines(const stand *s) {
    for (int i = 0; i < 5; i++) {
        dio_debug_style style = s->style;
        style.width = (float)(1 + i);
        double x = 0.4 * (i - 2), sway = 0.25 * sin(s->time + 0.5 * i);
        dio_debug_line(s->list, spot(s, x, 0, 0.3), spot(s, x + sway, 1.5, -0.3), &style);
    }
}

static void show_polyline(const stand *s) {
    dio_point path[PATH_POINTS];
    for (int i = 0; i < PATH_POINTS; i++) {
        double t = i / (PATH_POINTS - 1.0), angle = 22 * t + s->time, radius = 0.95 - 0.75 * t;
        path[i] = spot(s, radius * cos(angle), 1.8 * t, radius * sin(angle));
    }
    dio_debug_polyline(s->list, PATH_POINTS, path, false, &s->style);
}

static void show_arrows(const stand *s) {
    for (int i = 0; i < 5; i++) {
        double angle = 2 * DIO_PI * i / 5 + 0.4 * s->time + 0.3, x = cos(angle), z = sin(angle);
        dio_debug_arrow(s->list, spot(s, 0.3 * x, 0.6, 0.3 * z), spot(s, 1.1 * x, 1.4, 1.1 * z),
                        &s->style);
    }
}

static void show_crosses(const stand *s) {
    for (int i = 0; i < 3; i++)
        dio_debug_cross(s->list, spot(s, 0.8 * (i - 1), 0.7 + 0.4 * sin(s->time + 2.1 * i), 0),
                        0.7f, &s->style);
}

static void turn_prop(const stand *s) {
    dio_object_set_rotation(s->scene, s->prop,
                            dio_rotation((dio_vec3){1, 0.7f, 0.3f}, 0.9f + 0.5f * s->time));
}

static void show_axes(const stand *s) {
    dio_affine pose;
    dio_object_set_rotation(s->scene, s->prop, procedural_yaw(0.5f * s->time - 0.6f));
    if (dio_object_world(s->scene, s->prop, &pose)) dio_debug_axes(s->list, &pose, 1.3f, &s->style);
}

static void show_box(const stand *s) {
    dio_debug_box(s->list, spot(s, 0, 0.7, 0), procedural_yaw(0.6f + 0.3f * s->time),
                  (dio_vec3){1.4f, 1.4f, 1.4f}, &s->style);
}

static void show_sphere(const stand *s) {
    dio_debug_sphere(s->list, spot(s, 0, 1, 0), 1 + 0.05f * sinf(2 * s->time), &s->style);
}

static void show_wire_sphere(const stand *s) {
    dio_debug_wire_sphere(s->list, spot(s, 0, 1, 0), 1, &s->style);
}

static void show_circles(const stand *s) {
    for (int i = 0; i < 4; i++) {
        float age = fmodf(((float)i + 0.7f + s->time) / 4, 1);
        dio_debug_style style = s->style;
        style.color.a = 1 - age * age;
        dio_debug_circle(s->list, s->foot, up, 0.3f + 0.7f * age, &style);
    }
}

static void show_capsule(const stand *s) {
    dio_debug_capsule(s->list, spot(s, 0, 0.55, 0), spot(s, 0, 1.4, 0), 0.55f, &s->style);
}

static void show_cone(const stand *s) {
    dio_debug_cone(s->list, spot(s, 0, 2, 0), spot(s, 0.3 * sinf(s->time), 0.15, 0), 0.9f,
                   &s->style);
}

static void show_frustum(const stand *s) {
    dio_camera camera = {spot(s, -1, 1.4, 0.8), spot(s, 0.5 + 0.2 * sinf(s->time), 0.8, -0.4),
                         .fov = 0.55f, .near_clip = 0.5f};
    dio_debug_style sight = thin(s);
    dio_debug_frustum(s->list, &camera, 1.5f, &s->style);
    dio_debug_line(s->list, camera.eye, camera.target, &sight);
}

static void show_bounds(const stand *s) {
    turn_prop(s);
    dio_debug_bounds(s->scene, s->prop, &s->style);
}

/* Its hidden edges are faint, because only the thin copy shows through the prop. */
static void show_on_top(const stand *s) {
    dio_affine shape = {spot(s, 0, 0.75, 0), {{2, 0, 0.6f}, {0, 0.6f, 0}, {-0.2f, 0, 0.7f}}};
    dio_debug_style through = thin(s);
    through.on_top = true;
    dio_debug_affine_box(s->list, &shape, &s->style);
    dio_debug_affine_box(s->list, &shape, &through);
}

static void show_text(const stand *s) {
    dio_debug_text(s->list, spot(s, 0, 0.9, 0), "Größe ≈ 2π\nΩμέγα · Привет",
                   &(dio_text_style){s->style, .size = 20, .align = {0.5f, 0.5f}});
}

typedef enum prop_shape { NO_PROP, CUBE, BALL, RING, PIN, PILLAR, PROP_SHAPES } prop_shape;

/* In rows, from the back. */
static const struct {
    const char *name;
    void (*show)(const stand *s);
    uint32_t color;
    prop_shape prop;
    float prop_height;
} exhibits[] = {
    {"box", show_box, 0xffd24a, BALL, 0.7f},
    {"wire sphere", show_wire_sphere, 0x5ad8ff, CUBE, 1},
    {"capsule", show_capsule, 0x7cf08c, PIN, 0.95f},
    {"cone", show_cone, 0xffa040, BALL, 0.45f},
    {"bounds", show_bounds, 0xc8a0ff, RING, 1},
    {"polyline", show_polyline, 0xff7ab8},
    {"frustum", show_frustum, 0xffd24a},
    {"sphere", show_sphere, 0x40c8ff, CUBE, 1},
    {"on top", show_on_top, 0xff6a5a, PILLAR, 0.75f},
    {"arrow", show_arrows, 0x7cf08c, BALL, 0.42f},
    {"line", show_lines, 0x5ad8ff},
    {"cross", show_crosses, 0xffa040},
    {"axes", show_axes, 0xffffff, CUBE, 0.7f},
    {"circle", show_circles, 0x50f0d0, BALL, 0.42f},
    {"text", show_text, 0xffe9a8},
};

/* The middle of the front row is the origin. */
static dio_point foot_of(size_t exhibit) {
    size_t row = exhibit / COLUMNS, column = exhibit % COLUMNS;
    return (dio_point){((double)column - 2) * column_pitch, 0, ((double)row - 2) * row_pitch};
}

static void update(dio_scene *scene, double time) {
    dio_debug *list = dio_scene_debug(scene);
    for (size_t i = 0; i < LENGTH_OF(exhibits); i++) {
        stand s = {scene,
                   list,
                   foot_of(i),
                   dio_object_find(scene, (dio_object){0}, exhibits[i].name),
                   {dio_srgb(exhibits[i].color), .width = 2},
                   (float)time};
        exhibits[i].show(&s);
        dio_debug_text(list, spot(&s, 0, 0, 1), exhibits[i].name,
                       &(dio_text_style){.align = {0.5f, 0}});
    }
    dio_debug_screen_text(list, (dio_vec2){0, 0}, "Debug drawing",
                          &(dio_text_style){.size = 28, .offset = {28, 22}});
    dio_debug_screen_text(list, (dio_vec2){0, 0},
                          "One call a shape, with nothing to keep or destroy",
                          &(dio_text_style){{dio_srgb(0xa8b8d0)}, .offset = {29, 58}});
}

static void build(dio_scene *scene) {
    dio_scene_set_daylight(scene, &(dio_daylight){.sun_direction = {0.5f, -0.7f, -0.5f},
                                                  .sun = {2.6f, 2.4f, 2.1f},
                                                  .zenith = {0.25f, 0.32f, 0.45f},
                                                  .horizon = {0.07f, 0.085f, 0.12f},
                                                  .ground = {0.034f, 0.04f, 0.054f}});
    const dio_mesh shapes[PROP_SHAPES] = {[CUBE] =
                                              dio_mesh_box(scene, (dio_vec3){0.6f, 0.6f, 0.6f}),
                                          [BALL] = dio_mesh_sphere(scene, 0.42f),
                                          [RING] = dio_mesh_torus(scene, 0.6f, 0.2f),
                                          [PIN] = dio_mesh_capsule(scene, 0.25f, 1.5f),
                                          [PILLAR] = dio_mesh_cylinder(scene, 0.55f, 1.5f)};
    dio_object_desc prop = {.material = procedural_paint(scene, 0xb4bcc8, 0.45f),
                            .rotation = procedural_yaw(0.6f)};
    for (size_t i = 0; i < LENGTH_OF(exhibits); i++) {
        prop.mesh = shapes[exhibits[i].prop];
        prop.name = exhibits[i].name;
        prop.position = foot_of(i);
        prop.position.y = exhibits[i].prop_height;
        dio_object_create(scene, &prop);
    }
}

const demo debug_demo = {
    .name = "debug",
    .summary = "the grid and every debug shape, with labels",
    .camera = {.eye = {2, 23, 22}, .target = {0, 0.6, -5.1}, .fov = 0.33f},
    .grid = &(const dio_grid_style){.color = {0.2f, 0.28f, 0.42f, 0.4f}},
    .build = build,
    .update = update,
};
