/* A corner of a level, blocked out in named shapes. */
#include "viewer/editor_demo.h"

#include "drawing/shot.h"
#include "procedural/procedural.h"
#include "support/console.h"

static const char selected_name[] = "Crate";

typedef struct site {
    dio_scene *scene;
    dio_mesh cube;
    dio_material stone, plaster, wood, teal, brass;
} site;

static dio_object group(const site *s, const char *name, dio_point position, float yaw) {
    return dio_object_create(
        s->scene,
        &(dio_object_desc){.name = name, .position = position, .rotation = procedural_yaw(yaw)});
}

static dio_object part(const site *s, dio_object parent, const char *name, dio_mesh mesh,
                       dio_material material, dio_point position) {
    return dio_object_create(s->scene,
                             &(dio_object_desc){mesh, material, parent, position, .name = name});
}

static void block(const site *s, dio_object parent, const char *name, dio_material material,
                  dio_point position, dio_vec3 size) {
    dio_object_set_scale(s->scene, part(s, parent, name, s->cube, material, position), size);
}

static void add_gate(const site *s) {
    dio_object gate = group(s, "Gate", (dio_point){-0.8, 0, -2.6}, 0);
    dio_mesh column = dio_mesh_cylinder(s->scene, 0.24f, 2.2f);
    for (int step = 0; step < 3; step++)
        block(s, gate, "Step", s->stone, (dio_point){0, 0.1 + 0.2 * step, -0.2 * step},
              (dio_vec3){4.4f - 0.4f * (float)step, 0.2f, 2.2f - 0.4f * (float)step});
    for (int side = -1; side <= 1; side += 2)
        part(s, gate, "Column", column, s->plaster, (dio_point){1.3 * side, 1.7, -0.4});
    block(s, gate, "Lintel", s->plaster, (dio_point){0, 2.97, -0.4}, (dio_vec3){3.6f, 0.34f, 0.8f});
    dio_object ring = part(s, gate, "Ring", dio_mesh_torus(s->scene, 0.62f, 0.1f), s->brass,
                           (dio_point){0, 1.65, -0.4});
    dio_object_set_rotation(s->scene, ring, dio_rotation((dio_vec3){1, 0, 0}, (float)DIO_PI / 2));
}

static void add_props(const site *s) {
    dio_object world = {0};
    dio_object crate =
        part(s, world, selected_name, dio_mesh_box(s->scene, (dio_vec3){1.2f, 1.2f, 1.2f}), s->wood,
             (dio_point){0.3, 0.6, 0.7});
    dio_object_set_rotation(s->scene, crate, procedural_yaw(-0.2f));
    block(s, world, "Wall", s->plaster, (dio_point){-0.1, 0.3, 2.1}, (dio_vec3){2, 0.6f, 0.25f});
    dio_mesh barrel = dio_mesh_cylinder(s->scene, 0.38f, 1);
    part(s, world, "Barrel", barrel, s->teal, (dio_point){3, 0.5, -1.2});
    part(s, world, "Barrel", barrel, s->teal, (dio_point){3.6, 0.5, -0.5});
    dio_object monument = group(s, "Monument", (dio_point){-3, 0, 1}, 0.4f);
    block(s, monument, "Plinth", s->stone, (dio_point){0, 0.35, 0}, (dio_vec3){0.9f, 0.7f, 0.9f});
    part(s, monument, "Orb", dio_mesh_sphere(s->scene, 0.45f), s->brass, (dio_point){0, 1.15, 0});
}

static void build(dio_scene *scene) {
    dio_material_desc brass = {.color = dio_srgb(0xffd27f), .metallic = 1, .roughness = 0.3f};
    site s = {.scene = scene,
              .cube = dio_mesh_box(scene, (dio_vec3){1, 1, 1}),
              .stone = procedural_paint(scene, 0x8d939c, 0.9f),
              .plaster = procedural_paint(scene, 0xe4ded2, 0.8f),
              .wood = procedural_paint(scene, 0x7a5a44, 0.7f),
              .teal = procedural_paint(scene, 0x2a8c96, 0.45f),
              .brass = dio_material_create(scene, &brass)};
    block(&s, (dio_object){0}, "Floor", procedural_paint(scene, 0x5b626c, 0.9f),
          (dio_point){0, -0.1, -0.5}, (dio_vec3){10, 0.2f, 9});
    add_gate(&s);
    add_props(&s);
}

const demo editor_demo = {
    .name = "editor",
    .summary = "a small level with a selection and its gizmo, to click and drag",
    .camera = {.eye = {5.6, 4.6, 8.6}, .target = {-0.1, 0.9, -0.4}, .fov = 0.62f},
    .grid = &(const dio_grid_style){0},
    .build = build,
};

dio_object editor_demo_selection(dio_scene *scene) {
    return dio_object_find(scene, (dio_object){0}, selected_name);
}

dio_override_desc selection_outline(void) {
    return (dio_override_desc){.fields = DIO_FIELD_OUTLINE, .outline = dio_srgb(0xff9a1f)};
}

bool editor_demo_pose(const subject *shown, const options *given) {
    enum { LASTING_GROUP = 1 };
    dio_scene *scene = shown->scene;
    dio_view_desc view = still_view(given);
    dio_viewport viewport = {shot_of_bounds(given, shown->bounds, shown->preset, &view).camera,
                             view.width, view.height};
    dio_object selected = editor_demo_selection(scene);
    dio_override_desc outline = selection_outline();
    dio_gizmo gizmo = {.size = (float)view.height / 6};
    return (dio_override(scene, selected, &outline) &&
            dio_gizmo_place(&gizmo, scene, 1, &selected) &&
            dio_gizmo_draw(&gizmo, &viewport, dio_scene_debug(scene), LASTING_GROUP)) ||
           fail("%s", dio_scene_error(scene));
}
