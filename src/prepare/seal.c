#include "base/blob.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "geometry/lods.h"
#include "geometry/terrain/terrain.h"
#include "panorama/prefilter.h"
#include "prepare/prepare.h"
#include "scene/state.h"
#include "texture/prepared.h"

#include <diorama/memory.h>

#include <stdlib.h>

/* What is derived from some content is registered under its hash combined with one of these. */
enum { KEY_OF_LODS = 1 << 16, KEY_OF_PANORAMA, KEY_OF_MIPMAPS = 1 << 17 /* plus the uses */ };

enum { BYTES_PER_RANGE = 1 << 18 };

typedef struct seal_job {
    bool (*run)(const subject *about, const seal_desc *desc, uint32_t index);
    uint32_t index;
    size_t cost;
} seal_job;

typedef struct sealing {
    dio_scene *scene;
    const seal_desc *desc;
    ARRAY(seal_job) jobs;
    size_t total;
    atomic_size_t next, done;
    atomic_bool failed;
    dio_error error; /* of the job that failed first */
} sealing;

static uint64_t key_of(uint64_t content, uint64_t kind) {
    return content ? hash_combine(content, kind) : 0;
}

static bool seal_texture(const subject *about, const seal_desc *desc, uint32_t index) {
    stored_texture *texture = &about->scene->textures.items[index];
    const dio_texture_desc *own = &texture->desc;
    if (!texture->content) texture->desc.pixels = blob_intern(own->pixels);
    uint32_t shape[] = {own->width, own->height, own->linear, own->format, own->level_count};
    texture->content = key_of(blob_key(own->pixels), hash_content(shape, sizeof shape));
    if (!desc->for_streaming) return true;
    uint64_t key = key_of(texture->content, KEY_OF_MIPMAPS + texture->uses);
    const void *earlier = texture->prepared; /* a builder may itself have adopted it */
    texture->prepared = blob_find(key);
    if (!texture->prepared)
        texture->prepared = blob_register(texture_prepare(own, texture->uses), key);
    blob_release(earlier);
    return texture->prepared || REFUSE_MEMORY(about);
}

static const lods_header *build_lods(const stored_mesh *mesh) {
    geometry built;
    if (!(mesh->terrain.heights ? geometry_build_terrain(&mesh->terrain, &built)
                                : geometry_build(&mesh->desc, &built)))
        return NULL;
    const lods_header *lods = lods_from_geometry(&built);
    geometry_free(&built);
    return lods;
}

static bool check_own_lods(const subject *about, const stored_mesh *mesh) {
    return check_lods(about, mesh->lods, blob_size(mesh->lods), &mesh->desc,
                      mesh->deforms.joint_limit);
}

/* A file's LODs need not look like its mesh, so they must not reach other files' meshes. */
static bool take_stored_lods(const subject *about, stored_mesh *mesh, byte_span stored) {
    mesh->lods = blob_intern(blob_copy(stored.data, stored.size));
    mesh->content = key_of(blob_key(mesh->lods), mesh->content);
    return mesh->lods ? check_own_lods(about, mesh) : REFUSE_MEMORY(about);
}

static bool seal_mesh(const subject *whole, const seal_desc *desc, uint32_t index) {
    stored_mesh *mesh = &whole->scene->meshes.items[index];
    const subject *about = &(subject){whole->scene, "mesh", mesh->desc.name, .sink = whole->sink};
    if (!mesh->content) mesh_intern(mesh);
    mesh->is_borrowed = desc->for_streaming;
    if (desc->for_streaming) mesh_bounds(about->scene, index);
    if (mesh->lods || (!mesh->terrain.heights && !mesh_suits_lods(&mesh->desc))) return true;
    byte_span stored = desc->find_lods && !mesh->terrain.heights
                           ? desc->find_lods(mesh->content, desc->user)
                           : (byte_span){0};
    if (stored.size >= sizeof(uint32_t) && load_le32(stored.data) == LODS_VERSION)
        return take_stored_lods(about, mesh, stored);
    if (!desc->for_streaming) return true;
    uint64_t key = key_of(mesh->content, KEY_OF_LODS);
    mesh->lods = blob_find(key);
    if (!mesh->lods) mesh->lods = blob_register(build_lods(mesh), key);
    /* Hashes can be made to collide: see packet_mesh_traits. */
    bool is_deformed = mesh->desc.influences + mesh->desc.target_count > 0;
    return mesh->lods ? !is_deformed || check_own_lods(about, mesh) : REFUSE_MEMORY(about);
}

static bool seal_environment(const subject *about, const seal_desc *desc, uint32_t index) {
    (void)index;
    sky *own = &about->scene->sky;
    if (own->prepared) return true;
    own->environment.pixels = blob_intern(own->environment.pixels);
    if (!desc->for_streaming) return true;
    uint64_t key =
        key_of(key_of(blob_key(own->environment.pixels), own->environment.width), KEY_OF_PANORAMA);
    own->prepared = blob_find(key);
    if (!own->prepared) own->prepared = blob_register(panorama_prepare(&own->environment), key);
    return own->prepared || REFUSE_MEMORY(about);
}

static bool add_job(sealing *work, seal_job job) {
    work->total += job.cost;
    return ARRAY_PUSH(&work->jobs, job);
}

static int costliest_first(const void *a, const void *b) {
    size_t first = ((const seal_job *)a)->cost, second = ((const seal_job *)b)->cost;
    return (first < second) - (first > second);
}

static bool list_jobs(sealing *work) {
    const dio_scene *scene = work->scene;
    const void *panorama = scene->sky.environment.pixels;
    bool listed = !panorama || add_job(work, (seal_job){seal_environment, 0, blob_size(panorama)});
    FOR_EACH_IN(i, &scene->textures.pool.ids.taken) {
        size_t cost = dio_texture_size(&scene->textures.items[i].desc);
        listed = listed && add_job(work, (seal_job){seal_texture, i, cost});
    }
    FOR_EACH_IN(i, &scene->meshes.pool.ids.taken) {
        const stored_mesh *mesh = &scene->meshes.items[i];
        size_t cost =
            work->desc->for_streaming
                ? BYTES_PER_TRIANGLE * mesh_corner_count(&mesh->desc) / 3 + blob_size(mesh->block)
                : blob_size(mesh->block);
        listed = listed && add_job(work, (seal_job){seal_mesh, i, cost});
    }
    if (listed && work->jobs.count > 0)
        qsort(work->jobs.items, work->jobs.count, sizeof(seal_job), costliest_first);
    return listed;
}

/* Jobs are taken in order whatever the range, so that no long one is left for the end. */
static void run_jobs(void *context, size_t begin, size_t end) {
    sealing *work = context;
    for (; begin < end && !work->failed; begin++) {
        const seal_job *job = &work->jobs.items[work->next++];
        dio_error error = {DIO_OK};
        bool sealed = !work_is_cancelled() &&
                      job->run(&(subject){work->scene, .sink = &error}, work->desc, job->index);
        if (!sealed && !atomic_exchange(&work->failed, true)) work->error = error;
        size_t done = atomic_fetch_add(&work->done, job->cost) + job->cost;
        if (work->desc->on_progress)
            work->desc->on_progress(done, work->total, work->desc->progress);
    }
}

static bool check_contents(const subject *about) {
    const dio_scene *scene = about->scene;
    const char *held = index_set_count(&scene->shaders.pool.ids.taken) > 0 ? "shader"
                       : scene->targets.textures.count > 0                 ? "render target"
                       : scene->letters.page_count > 0                     ? "text"
                                                                           : NULL;
    return !held || REFUSE(about, DIO_ERROR_UNSUPPORTED,
                           "an asset can hold no %s: add that once it is adopted", held);
}

bool scene_seal(dio_scene *scene, const seal_desc *desc) {
    const subject *about = &(subject){scene};
    sealing work = {scene, desc};
    bool listed = check_contents(about) && (list_jobs(&work) || REFUSE_MEMORY(about));
    if (listed && desc->on_progress) desc->on_progress(0, work.total, desc->progress);
    if (listed)
        parallel_for(work.jobs.count, 1 + work.jobs.count * BYTES_PER_RANGE / (work.total + 1),
                     run_jobs, &work);
    dio_free(work.jobs.items);
    return listed &&
           (!work.failed || dio_scene_fail(scene, work.error.code, "%s", work.error.message));
}

bool scene_visit_lods(const dio_scene *sealed, lods_visitor *visit, void *user) {
    FOR_EACH_IN(index, &sealed->meshes.pool.ids.taken) {
        const stored_mesh *mesh = &sealed->meshes.items[index];
        if (mesh->lods &&
            !visit(mesh_hash(mesh), (byte_span){mesh->lods, blob_size(mesh->lods)}, user))
            return false;
    }
    return true;
}
