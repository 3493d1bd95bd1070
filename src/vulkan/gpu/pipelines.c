#include "vulkan/gpu/pipelines.h"

#include "base/system.h"
#include "vulkan/shaders/interface.h"

#include <diorama/memory.h>

enum {
    PUSH_SIZE = 128,
    STAGES = VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT
};

static bool create_set_layouts(pipelines *all) {
    const device *gpu = all->work->gpu;
    VkDescriptorSetLayoutBinding uniforms = {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, STAGES};
    VkDescriptorSetLayoutBinding bindless[] = {
        {SAMPLER_BINDING, VK_DESCRIPTOR_TYPE_SAMPLER, SAMPLER_DESCRIPTORS, STAGES},
        {IMAGE_BINDING, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, IMAGE_DESCRIPTORS, STAGES}};
    VkDescriptorBindingFlags loose = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                                     VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                                     VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
    VkDescriptorSetLayoutBindingFlagsCreateInfo flags = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, .bindingCount = 2,
        .pBindingFlags = (VkDescriptorBindingFlags[]){loose, loose}};
    VkDescriptorSetLayoutCreateInfo sets[] = {
        [FRAME_SET] = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, 1, &uniforms},
        [TEXTURE_SET] = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &flags,
                         VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, 2, bindless}};
    for (int i = 0; i < 2; i++)
        if (!device_check(
                gpu, vkCreateDescriptorSetLayout(gpu->handle, &sets[i], NULL, &all->set_layouts[i]),
                "laying out descriptors"))
            return false;
    VkPipelineLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 2,
        .pSetLayouts = all->set_layouts, .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){STAGES, 0, PUSH_SIZE}};
    return device_check(gpu, vkCreatePipelineLayout(gpu->handle, &info, NULL, &all->layout),
                        "laying out pipelines");
}

static bool create_sets(pipelines *all) {
    const device *gpu = all->work->gpu;
    VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1},
                                    {VK_DESCRIPTOR_TYPE_SAMPLER, SAMPLER_DESCRIPTORS},
                                    {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, IMAGE_DESCRIPTORS}};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
                                       .maxSets = 2, .poolSizeCount = COUNT_OF(sizes),
                                       .pPoolSizes = sizes};
    if (!device_check(gpu, vkCreateDescriptorPool(gpu->handle, &pool, NULL, &all->pool),
                      "creating a descriptor pool"))
        return false;
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                        all->pool, 2, all->set_layouts};
    return device_check(gpu, vkAllocateDescriptorSets(gpu->handle, &info, all->sets),
                        "creating descriptors");
}

bool pipelines_open(pipelines *all, queue *work) {
    *all = (pipelines){.work = work};
    if (!create_set_layouts(all) || !create_sets(all) ||
        !buffer_create(&work->memory, MEMORY_DEVICE, sizeof(gpu_frame), &all->uniforms))
        return false;
    VkDescriptorBufferInfo range = {all->uniforms.handle, all->uniforms.offset, all->uniforms.size};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = all->sets[FRAME_SET], .descriptorCount = 1,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                  .pBufferInfo = &range};
    vkUpdateDescriptorSets(work->gpu->handle, 1, &write, 0, NULL);
    return true;
}

void pipelines_close(pipelines *all) {
    if (!all->work) return;
    VkDevice handle = all->work->gpu->handle;
    for (size_t i = 0; i < all->built.count; i++)
        vkDestroyPipeline(handle, all->built.items[i].handle, NULL);
    dio_free(all->built.items);
    queue_retire(all->work, &all->uniforms);
    vkDestroyPipelineLayout(handle, all->layout, NULL);
    vkDestroyDescriptorPool(handle, all->pool, NULL);
    for (int i = 0; i < 2; i++) vkDestroyDescriptorSetLayout(handle, all->set_layouts[i], NULL);
}

/* Triangles with no vertex buffers, attachments or tests: the shaders do all of that. */
static VkResult create_graphics(const pipelines *all, const VkPipelineShaderStageCreateInfo *stages,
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
    return vkCreateGraphicsPipelines(all->work->gpu->handle, VK_NULL_HANDLE, 1, &info, NULL, out);
}

static VkResult create_compute(const pipelines *all, VkPipelineShaderStageCreateInfo stage,
                               VkPipeline *out) {
    stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = stage, .layout = all->layout};
    return vkCreateComputePipelines(all->work->gpu->handle, VK_NULL_HANDLE, 1, &info, NULL, out);
}

static VkResult create_pipeline(const pipelines *all, program source, VkPipeline *out) {
    VkDevice handle = all->work->gpu->handle;
    VkSpecializationMapEntry entry = {0, 0, sizeof source.features};
    VkSpecializationInfo features = {1, &entry, sizeof source.features, &source.features};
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
    for (int i = 0; i < 2; i++) vkDestroyShaderModule(handle, stages[i].module, NULL);
    return result;
}

static void compile_range(void *context, size_t begin, size_t end) {
    pipelines *all = context;
    for (size_t i = begin; i < end; i++) {
        built_pipeline *wanted = &all->built.items[all->compiled + i];
        wanted->result = create_pipeline(all, wanted->source, &wanted->handle);
    }
}

/* Those that fail are forgotten, to be tried again when they are next needed. */
static bool compile_wanted(pipelines *all) {
    size_t count = all->built.count, wanted = count - all->compiled;
    double start = clock_seconds();
    parallel_for(wanted, 1, compile_range, all);
    VkResult result = VK_SUCCESS;
    for (size_t i = all->compiled; i < count; i++) {
        if (all->built.items[i].result < VK_SUCCESS)
            result = all->built.items[i].result;
        else
            all->built.items[all->compiled++] = all->built.items[i];
    }
    all->built.count = all->compiled;
    if (wanted > 0)
        device_log(all->work->gpu, "compiled %zu shaders in %.0f ms", wanted,
                   1000 * (clock_seconds() - start));
    return device_check(all->work->gpu, result, "compiling a shader");
}

static VkPipeline find_pipeline(pipelines *all, program source) {
    for (size_t i = 0; i < all->built.count; i++) {
        const built_pipeline *each = &all->built.items[i];
        if (each->source.first == source.first && each->source.features == source.features)
            return each->handle;
    }
    if (!ARRAY_PUSH(&all->built, (built_pipeline){source}))
        return device_out_of_memory(all->work->gpu), VK_NULL_HANDLE;
    return !all->rehearsing && compile_wanted(all) ? all->built.items[all->compiled - 1].handle
                                                   : VK_NULL_HANDLE;
}

bool pipelines_start_rehearsal(pipelines *all) {
    all->rehearsing = queue_divert(all->work);
    return all->rehearsing;
}

bool pipelines_end_rehearsal(pipelines *all) {
    all->rehearsing = false;
    queue_end_diversion(all->work);
    return compile_wanted(all);
}

bool pipelines_bind(pipelines *all, program source, const void *arguments, uint32_t size) {
    VkPipeline pipeline = find_pipeline(all, source);
    if (!pipeline || all->rehearsing) return false;
    VkCommandBuffer commands = all->work->commands;
    VkPipelineBindPoint point =
        source.fragment ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
    vkCmdBindPipeline(commands, point, pipeline);
    if (source.fragment || all->sets_bound_in != all->work->serial)
        vkCmdBindDescriptorSets(commands, point, all->layout, 0, 2, all->sets, 0, NULL);
    if (!source.fragment) all->sets_bound_in = all->work->serial;
    if (size > 0) vkCmdPushConstants(commands, all->layout, STAGES, 0, size, arguments);
    return true;
}

/* Lavapipe gives each core one run of the groups, in order, so the core with the sky would soon be
 * idle. Dealing the rows out into layers gives every run some of each part. */
uint32_t pipelines_layers(const pipelines *all) {
    return device_is_cpu(all->work->gpu) ? 8 : 1;
}

void pipelines_dispatch_rows(pipelines *all, uint32_t columns, uint32_t rows) {
    uint32_t layers = MIN(pipelines_layers(all), rows);
    vkCmdDispatch(all->work->commands, columns, DIVIDE_UP(rows, layers), layers);
}

void pipelines_dispatch(pipelines *all, size_t groups) {
    enum { MOST_ON_AN_AXIS = 65535, SHORT_ROW = 32 };
    if (groups == 0) return;
    size_t rows = MIN(DIVIDE_UP(groups, SHORT_ROW), MOST_ON_AN_AXIS);
    pipelines_dispatch_rows(all, (uint32_t)DIVIDE_UP(groups, rows), (uint32_t)rows);
}

static void set_descriptor(pipelines *all, uint32_t binding, VkDescriptorType type, uint32_t index,
                           VkDescriptorImageInfo value) {
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = all->sets[TEXTURE_SET],
                                  .dstBinding = binding,
                                  .dstArrayElement = index,
                                  .descriptorCount = 1,
                                  .descriptorType = type,
                                  .pImageInfo = &value};
    vkUpdateDescriptorSets(all->work->gpu->handle, 1, &write, 0, NULL);
}

void pipelines_set_image(pipelines *all, uint32_t index, VkImageView view) {
    set_descriptor(all, IMAGE_BINDING, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, index,
                   (VkDescriptorImageInfo){
                       .imageView = view, .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
}

void pipelines_set_sampler(pipelines *all, uint32_t index, VkSampler sampler) {
    set_descriptor(all, SAMPLER_BINDING, VK_DESCRIPTOR_TYPE_SAMPLER, index,
                   (VkDescriptorImageInfo){.sampler = sampler});
}
