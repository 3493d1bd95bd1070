/* Builds the proxy scene on the GPU, from the same meshlets that are drawn. So characters, terrain
 * and changing meshes need nothing of their own, and it takes the same memory for any scene. */
#include "vulkan/passes/passes.h"

static void list_meshlets(frame *f) {
    feature_set features = FEATURES_OF_DEFORMING | FEATURE_SOCKETS | FEATURE_SECTIONS;
    for (uint round = 0; round < PROXY_ROUNDS; round++) {
        frame_run_step(f, (program){&shader_list_proxy_objects_comp, features}, round,
                       DIVIDE_UP(f->load.objects, LARGE_GROUP));
        frame_run_list_in(f, (program){&shader_list_proxy_meshlets_comp, features}, round,
                          BUFFER_PROXY_COUNTERS,
                          offsetof(gpu_proxy_counters, objects) + round * sizeof(gpu_list));
        queue_compute_barrier(&f->owner->work);
    }
}

static void sort_triangles(frame *f) {
    size_t groups = DIVIDE_UP(f->values.proxy_scene.triangle_capacity, RADIX);
    for (uint pass = f->lighting.starts_afresh ? 0 : TIE_PASSES; pass < SORT_PASSES; pass++) {
        frame_run_step(f, (program){&shader_count_digits_comp}, pass, groups);
        frame_run_step(f, (program){&shader_scan_digits_comp}, 0, RADIX);
        frame_run_step(f, (program){&shader_scatter_digits_comp}, pass, groups);
    }
}

void pass_proxy(frame *f) {
    if (!f->lighting.builds_proxy) return;
    const gpu_proxy *proxy = &f->values.proxy_scene;
    frame_begin_pass(f, "proxy");
    list_meshlets(f);
    frame_run_step(f,
                   (program){&shader_write_proxy_triangles_comp,
                             FEATURES_OF_NORMALS | FEATURE_EFFECTS | FEATURE_SCALARS},
                   0, proxy->meshlet_capacity);
    sort_triangles(f);
    size_t groups = DIVIDE_UP(proxy->triangle_capacity, SMALL_GROUP);
    frame_run_step(f, (program){&shader_build_bvh_comp}, 0, groups);
    frame_run(f, (program){&shader_widen_bvh_comp}, 0, groups);
    frame_end_pass(f);

    light_cache *cache = &f->view->light_cache;
    cache->origin = f->lighting.center;
    cache->least_scale = proxy->least_scale;
    cache->triangle_capacity = proxy->triangle_capacity;
}
