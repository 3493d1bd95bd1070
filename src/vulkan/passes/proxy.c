/* Builds the proxy scene on the GPU, from the same meshlets that are drawn. So characters, terrain
 * and changing meshes need nothing of their own, and it takes the same memory for any scene. */
#include "vulkan/passes/passes.h"

static void defer(frame *f, program source, uint argument, size_t groups) {
    frame_defer(f, (deferred_step){"proxy", source, {argument}, groups});
}

static void list_meshlets(frame *f) {
    feature_set features = FEATURES_OF_DEFORMING | FEATURE_SOCKETS | FEATURE_SECTIONS;
    for (uint round = 0; round < PROXY_ROUNDS; round++) {
        defer(f, (program){&shader_list_proxy_objects_comp, features}, round,
              DIVIDE_UP(f->load.objects, LARGE_GROUP));
        size_t list = offsetof(gpu_proxy_counters, objects) + round * sizeof(gpu_list);
        frame_defer(f, (deferred_step){"proxy",
                                       {&shader_list_proxy_meshlets_comp, features},
                                       {round},
                                       .lists = f->buffers[BUFFER_PROXY_COUNTERS],
                                       list});
    }
}

static void sort_triangles(frame *f) {
    size_t groups = DIVIDE_UP(f->values.proxy_scene.triangle_capacity, RADIX);
    for (uint pass = f->lighting.starts_afresh ? 0 : TIE_PASSES; pass < SORT_PASSES; pass++) {
        defer(f, (program){&shader_count_digits_comp}, pass, groups);
        defer(f, (program){&shader_scan_digits_comp}, 0, RADIX);
        defer(f, (program){&shader_scatter_digits_comp}, pass, groups);
    }
}

void defer_proxy(frame *f) {
    if (!f->lighting.builds_proxy) return;
    const gpu_proxy *proxy = &f->values.proxy_scene;
    list_meshlets(f);
    defer(f,
          (program){&shader_write_proxy_triangles_comp,
                    FEATURES_OF_NORMALS | FEATURE_EFFECTS | FEATURE_SCALARS},
          0, proxy->meshlet_capacity);
    sort_triangles(f);
    size_t groups = DIVIDE_UP(proxy->triangle_capacity, SMALL_GROUP);
    defer(f, (program){&shader_build_bvh_comp}, 0, groups);
    defer(f, (program){&shader_widen_bvh_comp}, 0, groups);

    light_cache *cache = &f->view->light_cache;
    cache->origin = f->lighting.center;
    cache->least_scale = proxy->least_scale;
    cache->triangle_capacity = proxy->triangle_capacity;
}
