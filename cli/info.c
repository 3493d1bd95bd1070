/* diorama info: what a file holds, once loaded. */
#include "command.h"
#include "console.h"
#include "files.h"
#include "json.h"

#include <diorama/diorama.h>

#include <inttypes.h>

typedef struct tally {
    const char *name;
    uint64_t count;
} tally;

enum { OBJECTS, MESHES, MATERIALS, TEXTURES, LIGHTS, VERTICES, TRIANGLES, LINES, POINTS, TALLIES };

typedef struct summary {
    tally tallies[TALLIES];
    dio_bounds bounds;
    bool has_bounds;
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
    case DIO_TRIANGLES: tallies[TRIANGLES].count += corners / 3; break;
    case DIO_LINES: tallies[LINES].count += corners / 2; break;
    case DIO_POINTS: tallies[POINTS].count += corners; break;
    }
}

static summary summarise(const files *loaded) {
    dio_scene_counts counts = dio_scene_count(loaded->scene);
    summary all = {.tallies = {[OBJECTS] = {"objects"},
                               [MESHES] = {"meshes", counts.meshes},
                               [MATERIALS] = {"materials", counts.materials},
                               [TEXTURES] = {"textures", counts.textures},
                               [LIGHTS] = {"lights", counts.lights},
                               [VERTICES] = {"vertices"},
                               [TRIANGLES] = {"triangles"},
                               [LINES] = {"lines"},
                               [POINTS] = {"points"}},
                   .bounds = dio_scene_bounds(loaded->scene)};
    all.has_bounds = all.bounds.min.x <= all.bounds.max.x;
    dio_object root = loaded->roots[0];
    for (dio_object at = root; !dio_is_null(at); at = next_object(loaded->scene, root, at))
        count_object(all.tallies, loaded->scene, at);
    return all;
}

static void print_json(const char *path, const files *loaded, const summary *all) {
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "file", path);
    for (int i = 0; i < TALLIES; i++) json_count(&out, all->tallies[i].name, all->tallies[i].count);
    if (all->has_bounds) {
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
    json_close(&out, '}');
}

static void print_text(const char *path, const files *loaded, const summary *all) {
    print_plain(stdout, path);
    putchar('\n');
    for (int i = 0; i < TALLIES; i++)
        if (all->tallies[i].count > 0 || i < LINES)
            printf("  %-10s %" PRIu64 "\n", all->tallies[i].name, all->tallies[i].count);
    dio_point min = all->bounds.min, max = all->bounds.max;
    if (all->has_bounds)
        printf("  size       %g x %g x %g\n  bounds     %g,%g,%g to %g,%g,%g\n", max.x - min.x,
               max.y - min.y, max.z - min.z, min.x, min.y, min.z, max.x, max.y, max.z);
    for (size_t i = 0; i < loaded->camera_count; i++) {
        printf("  camera %-3zu ", i);
        print_plain(stdout, object_name(loaded->scene, loaded->cameras[i]));
        putchar('\n');
    }
}

static bool run(const options *given) {
    files loaded;
    bool succeeded = files_load(&loaded, given);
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
    .summary = "Tell what a glTF file holds",
    .details = "It checks the whole file as render does, and needs no Vulkan device. Vertices and\n"
               "triangles are counted once for each object that shows them.",
    .option_groups = OPTIONS_FILES | OPTIONS_JSON,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
