#include "vulkan/gpu/compiler.h"

#include "base/parallel.h"
#include "system/clock.h"
#include "vulkan/gpu/debug_names.h"
#include "vulkan/gpu/linker.h"
#include "vulkan/gpu/specializer.h"

#include <diorama/memory.h>

#include <assert.h>
#include <stdlib.h>
#include <zstd.h>

/* Triangles with no vertex buffers, attachments or tests: the shaders do all of that. */
static VkResult create_graphics(const compiler *all, const VkPipelineShaderStageCreateInfo *stages,
                                VkPipeline *out) {
    VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        &(VkPipelineRenderingCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO},
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
                .scissorCount = 1},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                .dynamicStateCount = COUNT_OF(dynamic), .pDynamicStates = dynamic},
        .layout = all->layout};
    return vkCreateGraphicsPipelines(all->gpu->handle, pipeline_cache_handle(&all->cache), 1, &info,
                                     NULL, out);
}

static VkResult create_compute(const compiler *all, VkPipelineShaderStageCreateInfo stage,
                               VkPipeline *out) {
    stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = stage, .layout = all->layout};
    return vkCreateComputePipelines(all->gpu->handle, pipeline_cache_handle(&all->cache), 1, &info,
                                    NULL, out);
}

/* The caller frees the words. They are null if memory ran out. */
static spirv_module decompress(const shader *build) {
    uint32_t *words = dio_malloc(build->size);
    if (words && ZSTD_decompress(words, build->size, build->code,
                                 (size_t)(build->code_end - build->code)) == build->size)
        return (spirv_module){words, build->size / sizeof *words};
    dio_free(words);
    return (spirv_module){0};
}

static uint32_t stages_of(feature_set features) {
    return (features & FEATURE_VERTEX_SHADERS ? DIO_STAGE_VERTEX : 0) |
           (features & FEATURE_SURFACE_SHADERS ? DIO_STAGE_SURFACE | DIO_STAGE_LIGHT : 0) |
           (features & FEATURE_EFFECT_SHADERS ? DIO_STAGE_EFFECT : 0);
}

enum { FEATURE_HALVES = 2 };

/* By their constant_id: see prelude.glsl. */
typedef struct specialization_constants {
    uint32_t halves[FEATURE_HALVES];
} specialization_constants;

static specialization_constants constants_of(program source) {
    return (specialization_constants){
        {(uint32_t)source.features, (uint32_t)(source.features >> 32)}};
}

/* One that can call users' shaders is linked even if there are none, which takes out its hooks. */
bool compiler_prepare_code(const shader *build, program source, word_array *out) {
    spirv_module whole = decompress(build);
    uint32_t called;
    bool has_code = whole.words && linker_find_stages(whole, &called) &&
                    specialize(whole, constants_of(source).halves, FEATURE_HALVES, out);
    dio_free((void *)whole.words);
    if (!has_code || !called) return has_code;
    spirv_module host = {out->items, out->count};
    *out = (word_array){0};
    has_code = linker_link(host, source.library, stages_of(source.features), out);
    dio_free((void *)host.words);
    return has_code;
}

static VkResult create_module(const compiler *all, const shader *build, program source,
                              VkShaderModule *out) {
    word_array code = {0};
    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (compiler_prepare_code(build, source, &code)) {
        VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                         .codeSize = code.count * sizeof *code.items,
                                         .pCode = code.items};
        result = vkCreateShaderModule(all->gpu->handle, &info, NULL, out);
    }
    dio_free(code.items);
    return result;
}

VkResult compiler_create_pipeline(const compiler *all, program source, VkPipeline *out) {
    assert(source.first);
    specialization_constants constants = constants_of(source);
    VkSpecializationMapEntry entries[FEATURE_HALVES] = {{0, 0, sizeof(uint32_t)},
                                                        {1, sizeof(uint32_t), sizeof(uint32_t)}};
    VkSpecializationInfo features = {FEATURE_HALVES, entries, sizeof constants, &constants};
    const shader *shaders[2] = {source.first, source.fragment};
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    VkResult result = VK_SUCCESS;
    for (int i = 0; i < 2 && shaders[i] && result == VK_SUCCESS; i++) {
        stages[i] = (VkPipelineShaderStageCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = i == 0 ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
            .pName = "main", .pSpecializationInfo = &features};
        result = create_module(all, shaders[i], source, &stages[i].module);
    }
    if (result == VK_SUCCESS)
        result = source.fragment ? create_graphics(all, stages, out)
                                 : create_compute(all, stages[0], out);
    if (result == VK_SUCCESS)
        NAME_OBJECT(all->gpu, PIPELINE, *out, "%s, features %#llx", source.first->name,
                    (unsigned long long)source.features);
    for (int i = 0; i < 2; i++) vkDestroyShaderModule(all->gpu->handle, stages[i].module, NULL);
    return result;
}

/* Moves the list's pipelines among the built ones, and returns any failure. */
static VkResult adopt(compiler *all, pipeline_list *list) {
    VkResult worst = VK_SUCCESS;
    for (size_t i = 0; i < list->count; i++) {
        built_pipeline each = list->items[i];
        library_release(each.source.library);
        each.source.library = NULL;
        if (each.handle && !ARRAY_PUSH(&all->built, each)) {
            vkDestroyPipeline(all->gpu->handle, each.handle, NULL);
            each.result = VK_ERROR_OUT_OF_HOST_MEMORY;
        }
        worst = MIN(worst, each.result);
    }
    list->count = 0;
    return worst;
}

static built_pipeline *find_in(const pipeline_list *list, const built_pipeline *like) {
    for (built_pipeline *each = list->items; list->count > 0 && each < list->items + list->count;
         each++)
        if (each->source.first == like->source.first &&
            each->source.features == like->source.features &&
            each->linked_hash == like->linked_hash)
            return each;
    return NULL;
}

/* A shader's code grows with the features that it is compiled for. */
static size_t rough_size(program source) {
    return source.first->size * (size_t)(1 + __builtin_popcountll(source.features));
}

/* The largest take longest, so they start first. */
static int compare_sizes(const void *first, const void *second) {
    size_t a = rough_size(((const built_pipeline *)first)->source),
           b = rough_size(((const built_pipeline *)second)->source);
    return (a < b) - (a > b);
}

static void sort_by_size(pipeline_list *list) {
    qsort(list->items, list->count, sizeof *list->items, compare_sizes);
}

#define FOR_EACH_BATCH(work, all)                                                                  \
    for (background * (work) = (all)->deferred; (work) < (all)->deferred + BACKGROUND_BATCHES;     \
         (work)++)

static void compile_deferred(void *context) {
    background *work = context;
    for (size_t i; (i = work->taken++) < work->list.count;) {
        built_pipeline *each = &work->list.items[i];
        each->result = compiler_create_pipeline(work->owner, each->source, &each->handle);
        if (++work->done < work->list.count) continue;
        pipeline_cache_save(&work->owner->cache, work->owner->gpu);
        work->is_over = true;
    }
}

static void unwant_those_in(compiler *all, const pipeline_list *list) {
    for (size_t i = all->wanted.count; i-- > 0;) {
        if (!find_in(list, &all->wanted.items[i])) continue;
        library_release(all->wanted.items[i].source.library);
        all->wanted.items[i] = all->wanted.items[--all->wanted.count];
    }
}

static void start_batch(compiler *all, background *work) {
    sort_by_size(&all->wanted);
    pipeline_list emptied = work->list;
    work->list = all->wanted, all->wanted = emptied;
    work->owner = all;
    work->taken = work->done = 0;
    work->is_over = false;
    for (size_t i = 0; i < MIN(work->list.count, MIN(background_task_limit(), BACKGROUND_THREADS));
         i++)
        work->threads[i] = background_task_start(compile_deferred, work);
    if (!work->threads[0]) compile_deferred(work);
}

void compiler_defer_wanted(compiler *all) {
    FOR_EACH_BATCH (work, all) unwant_those_in(all, &work->list);
    FOR_EACH_BATCH (work, all) {
        if (work->list.count == 0 && all->wanted.count > 0) start_batch(all, work);
    }
    unwant_those_in(all, &all->wanted);
}

static VkResult finish_batch(compiler *all, background *work) {
    for (size_t i = 0; i < BACKGROUND_THREADS; i++) {
        background_task_finish(work->threads[i]);
        work->threads[i] = NULL;
    }
    return adopt(all, &work->list);
}

bool compiler_collect(compiler *all) {
    FOR_EACH_BATCH (work, all) {
        if (work->list.count == 0 || !work->is_over) continue;
        device_log(all->gpu, "compiled %zu shaders in the background", work->list.count);
        if (!device_check(all->gpu, finish_batch(all, work), "compiling a shader")) return false;
    }
    return true;
}

compiler_backlog compiler_get_backlog(const compiler *all) {
    compiler_backlog sum = {0};
    for (size_t i = 0; i < BACKGROUND_BATCHES; i++) {
        size_t count = all->deferred[i].list.count, done = all->deferred[i].done;
        if (count > 0) sum.done += MIN(done, count - 1), sum.total += count;
    }
    return sum;
}

/* A batch takes as long as its largest, so it is waited for only if that one is wanted. The others
 * are sooner compiled twice. */
static void take_from_background(compiler *all) {
    FOR_EACH_BATCH (work, all) {
        if (work->list.count == 0 || !find_in(&all->wanted, &work->list.items[0])) continue;
        finish_batch(all, work);
        unwant_those_in(all, &all->built);
    }
}

static void compile_wanted(void *context, size_t begin, size_t end) {
    compiler *all = context;
    for (built_pipeline *each = all->wanted.items + begin; begin < end; begin++, each++)
        each->result = compiler_create_pipeline(all, each->source, &each->handle);
}

bool compiler_build_wanted(compiler *all) {
    take_from_background(all);
    size_t count = all->wanted.count;
    if (count == 0) return true;
    double start = clock_seconds();
    sort_by_size(&all->wanted);
    parallel_for(count, 1, compile_wanted, all);
    device_log(all->gpu, "compiled %zu shaders in %.0f ms", count,
               1000 * (clock_seconds() - start));
    return device_check(all->gpu, adopt(all, &all->wanted), "compiling a shader");
}

static bool find_called_stages(compiler *all, const shader *caller, uint32_t *stages) {
    for (size_t i = 0; i < all->callers.count; i++)
        if (all->callers.items[i].caller == caller)
            return *stages = all->callers.items[i].stages, true;
    spirv_module module = decompress(caller);
    bool found = module.words && linker_find_stages(module, stages);
    dio_free((void *)module.words);
    return found && ARRAY_PUSH(&all->callers, ((called_stages){caller, *stages}));
}

bool compiler_find(compiler *all, program source, uint64_t serial, VkPipeline *out) {
    built_pipeline like = {source, .last_serial = serial};
    if (stages_of(source.features) &&
        !find_called_stages(all, source.fragment ? source.fragment : source.first,
                            &like.linked_stages))
        return device_out_of_memory(all->gpu);
    like.linked_stages &= stages_of(source.features);
    like.linked_hash = library_hash(source.library, like.linked_stages);
    built_pipeline *found = find_in(&all->built, &like);
    *out = found ? found->handle : VK_NULL_HANDLE;
    if (found) found->last_serial = serial;
    if (found || find_in(&all->wanted, &like)) return true;
    if (!ARRAY_PUSH(&all->wanted, like)) return device_out_of_memory(all->gpu);
    library_retain(source.library);
    return true;
}

void compiler_drop_outdated(compiler *all, const shader_library *library, uint64_t serial) {
    for (size_t i = all->built.count; i-- > 0;) {
        built_pipeline *each = &all->built.items[i];
        if (each->last_serial >= serial ||
            each->linked_hash == library_hash(library, each->linked_stages))
            continue;
        vkDestroyPipeline(all->gpu->handle, each->handle, NULL);
        *each = all->built.items[--all->built.count];
    }
}

void compiler_close(compiler *all) {
    FOR_EACH_BATCH (work, all) work->taken = work->list.count;
    FOR_EACH_BATCH (work, all) finish_batch(all, work), dio_free(work->list.items);
    adopt(all, &all->wanted);
    pipeline_cache_close(&all->cache, all->gpu);
    for (size_t i = 0; i < all->built.count; i++)
        vkDestroyPipeline(all->gpu->handle, all->built.items[i].handle, NULL);
    void *arrays[] = {all->built.items, all->wanted.items, all->callers.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) dio_free(arrays[i]);
    vkDestroyPipelineLayout(all->gpu->handle, all->layout, NULL);
}
