#include "vulkan/gpu/compiler.h"

#include "base/clock.h"
#include "base/parallel.h"
#include "vulkan/gpu/debug_names.h"
#include "vulkan/shaders/interface/features.h"

#include <diorama/memory.h>

#include <assert.h>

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
    return vkCreateGraphicsPipelines(all->gpu->handle, VK_NULL_HANDLE, 1, &info, NULL, out);
}

static VkResult create_compute(const compiler *all, VkPipelineShaderStageCreateInfo stage,
                               VkPipeline *out) {
    stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = stage, .layout = all->layout};
    return vkCreateComputePipelines(all->gpu->handle, VK_NULL_HANDLE, 1, &info, NULL, out);
}

VkResult compiler_create_pipeline(const compiler *all, program source, bool fallback,
                                  VkPipeline *out) {
    assert(source.first);
    VkDevice handle = all->gpu->handle;
    if (fallback) source.features = device_is_cpu(all->gpu) ? ~0u : ~FEATURE_ON_CPU;
    uint32_t constants[] = {source.features, fallback};
    VkSpecializationMapEntry entries[] = {{0, 0, sizeof *constants},
                                          {1, sizeof *constants, sizeof *constants}};
    VkSpecializationInfo features = {COUNT_OF(entries), entries, sizeof constants, constants};
    const shader *shaders[2] = {source.first, source.fragment};
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    VkResult result = VK_SUCCESS;
    for (int i = 0; i < 2 && shaders[i] && result == VK_SUCCESS; i++) {
        while (shaders[i]->leaner && !(shaders[i]->leaner->left_out & source.features))
            shaders[i] = shaders[i]->leaner;
        stages[i] = (VkPipelineShaderStageCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = i == 0 ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
            .pName = "main", .pSpecializationInfo = &features};
        VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                         .codeSize = shaders[i]->size, .pCode = shaders[i]->code};
        result = vkCreateShaderModule(handle, &info, NULL, &stages[i].module);
    }
    if (result == VK_SUCCESS)
        result = source.fragment ? create_graphics(all, stages, out)
                                 : create_compute(all, stages[0], out);
    if (result == VK_SUCCESS)
        NAME_OBJECT(all->gpu, PIPELINE, *out, "%s, features %#x", source.first->name,
                    source.features);
    for (int i = 0; i < 2; i++) vkDestroyShaderModule(handle, stages[i].module, NULL);
    return result;
}

static void compile_wanted(void *context, size_t begin, size_t end) {
    compiler *all = context;
    for (built_pipeline *each = all->wanted.items + begin; begin < end; begin++, each++)
        each->result = compiler_create_pipeline(all, each->source, false, &each->handle);
}

/* Moves the list's pipelines among the built ones, and returns any failure. */
static VkResult adopt(compiler *all, pipeline_list *list) {
    VkResult worst = VK_SUCCESS;
    for (size_t i = 0; i < list->count; i++) {
        built_pipeline each = list->items[i];
        if (each.result >= VK_SUCCESS && !ARRAY_PUSH(&all->built, each)) {
            vkDestroyPipeline(all->gpu->handle, each.handle, NULL);
            each.result = VK_ERROR_OUT_OF_HOST_MEMORY;
        }
        worst = MIN(worst, each.result);
    }
    list->count = 0;
    return worst;
}

bool compiler_build_wanted(compiler *all) {
    size_t count = all->wanted.count;
    if (count == 0) return true;
    double start = clock_seconds();
    parallel_for(count, 1, compile_wanted, all);
    device_log(all->gpu, "compiled %zu shaders in %.0f ms", count,
               1000 * (clock_seconds() - start));
    return device_check(all->gpu, adopt(all, &all->wanted), "compiling a shader");
}

static const built_pipeline *find_in(const pipeline_list *list, program source) {
    for (size_t i = 0; i < list->count; i++) {
        const built_pipeline *each = &list->items[i];
        if (each->source.first == source.first && each->source.features == source.features)
            return each;
    }
    return NULL;
}

static VkPipeline find_fallback(const compiler *all, program source) {
    const built_pipeline *found = find_in(&all->fallback.list, (program){source.first});
    bool ready = found && (size_t)(found - all->fallback.list.items) < all->fallback.done;
    return ready ? found->handle : VK_NULL_HANDLE;
}

bool compiler_find(compiler *all, program source, VkPipeline *out) {
    const built_pipeline *exact = find_in(&all->built, source);
    *out = exact                   ? exact->handle
           : all->allows_fallbacks ? find_fallback(all, source)
                                   : VK_NULL_HANDLE;
    if (exact || (*out && find_in(&all->exact.list, source))) return true;
    pipeline_list *list = *out ? &all->postponed : &all->wanted;
    return find_in(list, source) || ARRAY_PUSH(list, (built_pipeline){source}) ||
           device_out_of_memory(all->gpu);
}

static void compile_in_background(void *context) {
    background *work = context;
    for (; work->done < work->list.count && !work->cancelled; work->done++) {
        built_pipeline *each = &work->list.items[work->done];
        each->result =
            compiler_create_pipeline(work->owner, each->source, work->fallback, &each->handle);
    }
}

static void start(const compiler *all, background *work, bool fallback) {
    work->owner = all;
    work->fallback = fallback;
    work->done = 0;
    work->thread = background_task_start(compile_in_background, work);
}

/* If this fails it is tried again, and meanwhile pipelines are waited for. */
static void start_fallback(compiler *all) {
    pipeline_list *list = &all->fallback.list;
    list->count = 0;
    for (const program *each = all_programs; each->first; each++)
        if (each->first->has_fallback && !ARRAY_PUSH(list, (built_pipeline){*each})) return;
    start(all, &all->fallback, true);
}

/* One that fails here keeps its fallback. */
static void collect_exact(compiler *all) {
    background *exact = &all->exact;
    background_task_finish(exact->thread);
    exact->thread = NULL;
    device_log(all->gpu, "compiled %zu shaders in the background", exact->list.count);
    adopt(all, &exact->list);
}

static void finish_fallback(compiler *all) {
    background_task_finish(all->fallback.thread);
    all->fallback.thread = NULL;
    device_log(all->gpu, "the fallback shaders are ready");
}

void compiler_tend(compiler *all) {
    background *fallback = &all->fallback, *exact = &all->exact;
    if (!fallback->thread && fallback->done == 0) start_fallback(all);
    if (fallback->thread && fallback->done == fallback->list.count) finish_fallback(all);
    if (exact->thread && exact->done == exact->list.count) collect_exact(all);
    if (exact->list.count == 0) {
        pipeline_list emptied = exact->list;
        exact->list = all->postponed;
        all->postponed = emptied;
    }
    if (!exact->thread && exact->list.count > 0) start(all, exact, false);
}

void compiler_close(compiler *all) {
    all->fallback.cancelled = all->exact.cancelled = true;
    background_task_finish(all->fallback.thread);
    background_task_finish(all->exact.thread);
    pipeline_list lists[] = {all->built, all->wanted, all->postponed, all->fallback.list,
                             all->exact.list};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t each = 0; each < lists[i].count; each++)
            vkDestroyPipeline(all->gpu->handle, lists[i].items[each].handle, NULL);
        dio_free(lists[i].items);
    }
    vkDestroyPipelineLayout(all->gpu->handle, all->layout, NULL);
}
