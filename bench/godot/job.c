#include "job.h"

#include "files.h"
#include "gltf_write.h"
#include "support/console.h"
#include "workloads/workloads.h"

#include <diorama/packet.h>

#include <stdlib.h>

typedef struct job {
    workload_scene *world;
    json out;
    dio_light_desc *lights; /* the sun, then the rest by index. One that is hidden is dark */
    uint32_t light_count;
} job;

static void write_color(json *out, const char *key, dio_rgb color) {
    json_point(out, key, (dio_point){color.r, color.g, color.b});
}

static bool is_same_color(dio_rgb a, dio_rgb b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

/* The scene cannot list its lights, but its packets have them all, in world space. */
static bool commit(job *j, uint32_t pose) {
    const dio_packet *packet = dio_scene_commit(j->world->scene, pose / 60.0);
    if (!packet) return fail("%s", dio_scene_error(j->world->scene));
    dio_daylight daylight = dio_scene_daylight(j->world->scene);
    if (packet->environments.count > 0 || daylight.turbidity > 0 ||
        !is_same_color(daylight.zenith, daylight.horizon) ||
        !is_same_color(daylight.ground, daylight.horizon))
        return fail("for Godot, the sky must be even");
    j->lights[0] = (dio_light_desc){DIO_LIGHT_DIRECTIONAL, .direction = daylight.sun_direction,
                                    .color = daylight.sun, .intensity = 1};
    const dio_packet_light *changed = dio_packet_at(packet, packet->lights.offset);
    for (uint64_t i = 0; i < packet->lights.count; i++) {
        if (changed[i].index >= j->light_count || changed[i].desc.type == DIO_LIGHT_SPOT)
            return fail("for Godot, lights must be points or directional, and made at the start");
        j->lights[changed[i].index] = changed[i].removed ? (dio_light_desc){0} : changed[i].desc;
    }
    return true;
}

static void write_lights(job *j) {
    json_open(&j->out, "lights", '[');
    for (const dio_light_desc *light = j->lights; light < j->lights + j->light_count; light++) {
        json_open(&j->out, NULL, '{');
        json_flag(&j->out, "directional", light->type == DIO_LIGHT_DIRECTIONAL);
        json_point(&j->out, "position", light->position);
        json_point(&j->out, "direction", dio_point_offset((dio_point){0}, light->direction));
        write_color(&j->out, "color", light->color);
        json_number(&j->out, "intensity", light->intensity);
        json_number(&j->out, "range", light->range);
        json_flag(&j->out, "shadows", !light->no_shadows);
        json_close(&j->out, '}');
    }
    json_close(&j->out, ']');
}

/* The spawned models that play a clip, or those that do not. A new scene numbers its objects from
 * one. */
static void write_roots(job *j, const char *key, bool playing) {
    dio_scene *scene = j->world->scene;
    json_open(&j->out, key, '[');
    for (uint32_t i = 1; i <= dio_scene_count(scene).objects; i++) {
        dio_object object = dio_object_at(scene, i);
        dio_playback playback = {0};
        dio_affine world;
        if (!dio_is_same(dio_object_owner(scene, object), object)) continue;
        if (dio_joint_count(scene, object) > 0) dio_playback_get(scene, object, 0, &playback);
        if (playback.active != playing || !dio_object_world(scene, object, &world)) continue;
        float matrix[16];
        dio_affine_to_matrix(world, matrix);
        json_open(&j->out, NULL, '{');
        json_floats(&j->out, "matrix", matrix, 16);
        if (playing) json_number(&j->out, "time", playback.time);
        json_close(&j->out, '}');
    }
    json_close(&j->out, ']');
}

static bool write_pose(job *j, uint32_t pose) {
    dio_camera camera;
    if (!workload_update(j->world, pose, &camera))
        return fail("%s", dio_scene_error(j->world->scene));
    if (!commit(j, pose)) return false;
    json_open(&j->out, NULL, '{');
    json_point(&j->out, "eye", camera.eye);
    json_point(&j->out, "target", camera.target);
    json_number(&j->out, "fov", camera.fov > 0 ? camera.fov : DIO_PI / 3);
    if (pose == 0 || j->world->workload->update) {
        write_lights(j);
        write_roots(j, "walkers", true);
    }
    json_close(&j->out, '}');
    return true;
}

static bool write_document(job *j, const dio_view_desc *view) {
    dio_scene *scene = j->world->scene;
    if (!commit(j, 0)) return false;
    dio_bounds bounds = dio_scene_bounds(scene);
    json_open(&j->out, NULL, '{');
    json_count(&j->out, "width", view->width);
    json_count(&j->out, "height", view->height);
    json_flag(&j->out, "indirect_light", !view->no_indirect_light);
    json_flag(&j->out, "moving", j->world->workload->update != NULL);
    json_number(&j->out, "diameter", dio_point_distance(bounds.min, bounds.max));
    write_color(&j->out, "sky", dio_scene_daylight(scene).horizon);
    write_roots(j, "levels", false);
    json_open(&j->out, "poses", '[');
    for (uint32_t pose = 0; pose < WORKLOAD_FRAMES; pose++)
        if (!write_pose(j, pose)) return false;
    json_close(&j->out, ']');
    json_close(&j->out, '}');
    return dio_scene_status(scene) == DIO_OK || fail("%s", dio_scene_error(scene));
}

bool job_write(const peer_desc *desc, const char *folder) {
    workload_scene *world = desc->world;
    if (!world->workload->uses_level || !world->workload->camera)
        return fail("Godot draws only a view of a level, and so not %s", world->workload->name);
    job j = {world, .light_count = dio_scene_count(world->scene).lights + 1};
    if (!(j.lights = calloc(j.light_count, sizeof *j.lights))) return fail_for_memory();
    bool written =
        (j.out.stream = file_create(folder, "job", ".json")) && write_document(&j, &desc->view);
    free(j.lights);
    return file_close(j.out.stream) && written &&
           gltf_write(world->scene, world->model, folder, "level") &&
           (dio_is_null(world->walker) ||
            gltf_write(world->scene, world->walker, folder, "walker"));
}
