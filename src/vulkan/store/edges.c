/* Which meshes are solids, and their edges. They are found only once a view needs them. */
#include "geometry/edges.h"
#include "base/parallel.h"
#include "base/section.h"
#include "vulkan/store/mesh_geometry.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

_Static_assert(sizeof(mesh_edge) == sizeof(uvec4), "read as one");

typedef struct survey_job {
    mesh_geometry *geometry;
    bool tests_solid, finds_edges, failed;
    edge_list edges;
} survey_job;

typedef struct survey {
    ARRAY(survey_job) jobs;
    ARRAY(uint32_t) meshes; /* whose records lack something */
} survey;

static uint32_t wanted_by(const dio_view_desc *desc) {
    if (view_has_edges(desc)) return SURVEY_SOLID | SURVEY_EDGES;
    return flag_if(section_planes_of(&desc->section).count > 0, SURVEY_SOLID);
}

static bool has_faces(const stored_mesh *mesh) {
    return mesh->record.level_count > 0 && mesh->record.topology == TOPOLOGY_TRIANGLES &&
           !(mesh->record.flags & MESH_TERRAIN);
}

static bool list_jobs(store *scene, uint32_t wanted, survey *out) {
    for (uint32_t index = 0; index < scene->meshes.count; index++) {
        stored_mesh *mesh = &scene->meshes.items[index];
        if (!(wanted & ~mesh->surveyed) || !has_faces(mesh)) continue;
        uint32_t lacking = wanted & ~mesh->geometry->surveyed;
        survey_job job = {mesh->geometry, lacking & SURVEY_SOLID, lacking & SURVEY_EDGES};
        if (!ARRAY_PUSH(&out->meshes, index) || (lacking && !ARRAY_PUSH(&out->jobs, job)))
            return device_out_of_memory(store_gpu(scene));
        mesh->surveyed |= wanted;
        mesh->geometry->surveyed |= wanted;
    }
    return true;
}

static void run_jobs(void *context, size_t begin, size_t end) {
    for (survey_job *job = (survey_job *)context + begin; begin < end; begin++, job++) {
        if (job->tests_solid) job->geometry->is_solid = geometry_is_solid(&job->geometry->shape);
        job->failed = job->finds_edges && !geometry_find_edges(&job->geometry->shape, &job->edges);
    }
}

static bool upload_edges(store *scene, const survey_job *job) {
    queue *work = scene->shaders->work;
    size_t size = job->edges.count * sizeof *job->edges.items;
    if (job->failed) return device_out_of_memory(store_gpu(scene));
    if (!job->finds_edges) return true;
    job->geometry->edge_count = (uint32_t)job->edges.count;
    return buffer_create(&work->memory, MEMORY_DEVICE, size, &job->geometry->edges) &&
           queue_upload(work, &job->geometry->edges, 0, job->edges.items, size);
}

bool store_survey_meshes(store *scene, const dio_view_desc *desc) {
    uint32_t wanted = wanted_by(desc);
    if (!(wanted & ~scene->surveyed)) return true;
    survey found = {0};
    bool done = list_jobs(scene, wanted, &found);
    if (done) parallel_for(found.jobs.count, 1, run_jobs, found.jobs.items);
    queue_barrier(scene->shaders->work);
    for (size_t i = 0; i < found.jobs.count; i++) {
        done = done && upload_edges(scene, &found.jobs.items[i]);
        dio_free(found.jobs.items[i].edges.items);
    }
    done = done && store_mesh_records(scene, found.meshes.items, found.meshes.count);
    dio_free(found.jobs.items);
    dio_free(found.meshes.items);
    scene->surveyed |= wanted;
    return done || store_abandon(scene);
}
