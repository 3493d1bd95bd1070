/* diorama info: what a file holds, once loaded. */
#include "commands/command.h"
#include "drawing/files.h"
#include "support/console.h"
#include "support/json.h"
#include "support/points.h"

#include <diorama/diorama.h>

#include <inttypes.h>
#include <string.h>

typedef struct tally {
    const char *name;
    uint64_t count;
} tally;

enum {
    OBJECTS,
    MESHES,
    MATERIALS,
    TEXTURES,
    LIGHTS,
    VERTICES,
    TRIANGLES,
    LINES,
    POINTS,
    JOINTS,
    TALLIES
};

typedef struct summary {
    tally tallies[TALLIES];
    dio_bounds bounds;
} summary;

static void count_object(tally *tallies, dio_scene *scene, dio_object object) {
    dio_object_desc desc;
    dio_mesh_desc mesh;
    if (!dio_object_get(scene, object, &desc) || dio_is_null(desc.mesh)) return;
    if (!dio_mesh_get(scene, desc.mesh, &mesh)) return;
    size_t corners = mesh.indices ? mesh.index_count : mesh.vertex_count;
    tallies[OBJECTS].count++;
    tallies[VERTICES].count += mesh.vertex_count;
    switch (mesh.topology) {
    case DIO_TOPOLOGY_TRIANGLES: tallies[TRIANGLES].count += corners / 3; break;
    case DIO_TOPOLOGY_LINES: tallies[LINES].count += corners / 2; break;
    case DIO_TOPOLOGY_POINTS: tallies[POINTS].count += corners; break;
    }
}

static summary summarise(const files *loaded) {
    dio_object root = loaded->roots[0];
    dio_scene_counts counts = dio_scene_count(loaded->scene);
    summary all = {.tallies = {[OBJECTS] = {"objects"},
                               [MESHES] = {"meshes", counts.meshes},
                               [MATERIALS] = {"materials", counts.materials},
                               [TEXTURES] = {"textures", counts.textures},
                               [LIGHTS] = {"lights", counts.lights},
                               [VERTICES] = {"vertices"},
                               [TRIANGLES] = {"triangles"},
                               [LINES] = {"lines"},
                               [POINTS] = {"points"},
                               [JOINTS] = {"joints", dio_joint_count(loaded->scene, root)}},
                   .bounds = dio_scene_bounds(loaded->scene)};
    for (dio_object at = root; !dio_is_null(at); at = next_object(loaded->scene, root, at))
        count_object(all.tallies, loaded->scene, at);
    return all;
}

/* The mesh of a node; all zero if it has none. */
static dio_mesh_desc mesh_of(dio_scene *scene, const dio_model_node *node) {
    dio_mesh_desc mesh = {0};
    if (!dio_is_null(node->mesh)) dio_mesh_get(scene, node->mesh, &mesh);
    return mesh;
}

static void json_clips(json *out, const dio_model_desc *model) {
    json_open(out, "clips", '[');
    for (size_t i = 0; i < model->clip_count; i++) {
        json_open(out, NULL, '{');
        json_text(out, "name", model->clips[i].name);
        json_number(out, "duration", model->clips[i].duration);
        json_count(out, "channels", model->clips[i].channel_count);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void json_skins(json *out, const dio_model_desc *model) {
    json_open(out, "skins", '[');
    for (size_t i = 0; i < model->skin_count; i++) {
        json_open(out, NULL, '{');
        json_count(out, "joints", model->skins[i].joint_count);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void json_morph_targets(json *out, dio_scene *scene, const dio_model_desc *model) {
    json_open(out, "morph_targets", '[');
    for (size_t i = 0; i < model->node_count; i++) {
        dio_mesh_desc mesh = mesh_of(scene, &model->nodes[i]);
        if (mesh.target_count == 0) continue;
        json_open(out, NULL, '{');
        json_text(out, "node", model->nodes[i].name);
        json_open(out, "names", '[');
        for (size_t t = 0; t < mesh.target_count; t++) json_text(out, NULL, mesh.targets[t].name);
        json_close(out, ']');
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void json_variants(json *out, const dio_model_desc *model) {
    json_open(out, "variants", '[');
    for (size_t i = 0; i < model->variant_count; i++) json_text(out, NULL, model->variants[i]);
    json_close(out, ']');
}

static void print_json(const char *path, const files *loaded, const summary *all) {
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "file", path);
    for (int i = 0; i < TALLIES; i++) json_count(&out, all->tallies[i].name, all->tallies[i].count);
    if (!bounds_are_empty(all->bounds)) {
        json_open(&out, "bounds", '{');
        json_point(&out, "min", all->bounds.min);
        json_point(&out, "max", all->bounds.max);
        json_close(&out, '}');
    } else {
        json_text(&out, "bounds", NULL);
    }
    json_open(&out, "cameras", '[');
    for (size_t i = 0; i < loaded->camera_count; i++)
        json_text(&out, NULL, object_name(loaded->scene, loaded->cameras[i]));
    json_close(&out, ']');
    dio_model_desc model = files_model(loaded, 0);
    json_clips(&out, &model);
    json_skins(&out, &model);
    json_morph_targets(&out, loaded->scene, &model);
    json_variants(&out, &model);
    json_close(&out, '}');
}

static void print_entry(const char *kind, size_t index, const char *name) {
    printf("  %s %-*zu ", kind, 9 - (int)strlen(kind), index);
    print_plain(stdout, name && *name ? name : "(no name)");
}

static void print_morph_targets(dio_scene *scene, const dio_model_node *node) {
    dio_mesh_desc mesh = mesh_of(scene, node);
    for (size_t i = 0; i < mesh.target_count; i++) {
        print_entry("morph", i, mesh.targets[i].name);
        if (node->name) fputs(" of ", stdout);
        if (node->name) print_plain(stdout, node->name);
        putchar('\n');
    }
}

static void print_lists(const files *loaded) {
    dio_model_desc model = files_model(loaded, 0);
    for (size_t i = 0; i < loaded->camera_count; i++) {
        print_entry("camera", i, object_name(loaded->scene, loaded->cameras[i]));
        putchar('\n');
    }
    for (size_t i = 0; i < model.clip_count; i++) {
        print_entry("clip", i, model.clips[i].name);
        printf(", %.4g s\n", model.clips[i].duration);
    }
    for (size_t i = 0; i < model.skin_count; i++)
        printf("  skin %-5zu %zu joints\n", i, model.skins[i].joint_count);
    for (size_t i = 0; i < model.node_count; i++)
        print_morph_targets(loaded->scene, &model.nodes[i]);
    for (size_t i = 0; i < model.variant_count; i++) {
        print_entry("variant", i, model.variants[i]);
        putchar('\n');
    }
}

static void print_text(const char *path, const files *loaded, const summary *all) {
    print_plain(stdout, path);
    putchar('\n');
    for (int i = 0; i < TALLIES; i++)
        if (all->tallies[i].count > 0 || i < LINES)
            printf("  %-10s %" PRIu64 "\n", all->tallies[i].name, all->tallies[i].count);
    dio_point min = all->bounds.min, max = all->bounds.max, size = bounds_size(all->bounds);
    if (!bounds_are_empty(all->bounds))
        printf("  size       %g x %g x %g\n  bounds     %g,%g,%g to %g,%g,%g\n", size.x, size.y,
               size.z, min.x, min.y, min.z, max.x, max.y, max.z);
    print_lists(loaded);
}

static bool run(const options *given) {
    files loaded;
    bool succeeded = files_load(&loaded, given, false, NULL);
    if (succeeded) {
        summary all = summarise(&loaded);
        progress_clear();
        (given->json ? print_json : print_text)(given->operands[0], &loaded, &all);
    }
    files_close(&loaded, succeeded);
    return succeeded;
}

const command info_command = {
    .name = "info",
    .synopsis = "FILE",
    .summary = "Tell what a model file holds",
    .details = "It checks the whole file as render does, and needs no Vulkan device. Vertices and\n"
               "triangles are counted once for each object that shows them.",
    .option_groups = OPTIONS_FILES | OPTIONS_JSON,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
