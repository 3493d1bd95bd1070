#include "vulkan/gpu/pipelines.h"

#include "vulkan/shaders/interface/frame.h"

enum {
    PUSH_SIZE = 128,
    STAGES = VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT
};

static bool create_set_layouts(pipelines *all) {
    const device *gpu = all->work->gpu;
    VkDescriptorSetLayoutBinding buffers[] = {{0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, STAGES},
                                              {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, STAGES}};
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
        [FRAME_SET] = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, 2, buffers},
        [TEXTURE_SET] = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &flags,
                         VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, 2, bindless}};
    /* A set larger than maxPerSetDescriptors, which is 1,024 on Intel, must be asked about. */
    VkDescriptorSetLayoutSupport support = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_SUPPORT};
    vkGetDescriptorSetLayoutSupport(gpu->handle, &sets[TEXTURE_SET], &support);
    if (!support.supported)
        return dio_engine_fail(gpu->engine, DIO_ERROR_DEVICE, "%s cannot bind %u images at once",
                               gpu->properties.deviceName, IMAGE_DESCRIPTORS);
    for (int i = 0; i < 2; i++)
        if (!device_check(
                gpu, vkCreateDescriptorSetLayout(gpu->handle, &sets[i], NULL, &all->set_layouts[i]),
                "laying out descriptors"))
            return false;
    VkPipelineLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 2,
        .pSetLayouts = all->set_layouts, .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){STAGES, 0, PUSH_SIZE}};
    return device_check(gpu,
                        vkCreatePipelineLayout(gpu->handle, &info, NULL, &all->compiled.layout),
                        "laying out pipelines");
}

static bool create_sets(pipelines *all) {
    const device *gpu = all->work->gpu;
    VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1},
                                    {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1},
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

static bool create_bound_buffer(pipelines *all, uint32_t binding, VkDescriptorType type,
                                size_t size, buffer *out) {
    if (!buffer_create(&all->work->memory, MEMORY_DEVICE, size, out)) return false;
    VkDescriptorBufferInfo range = {out->handle, out->offset, out->size};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = all->sets[FRAME_SET],
                                  .dstBinding = binding,
                                  .descriptorCount = 1,
                                  .descriptorType = type,
                                  .pBufferInfo = &range};
    vkUpdateDescriptorSets(all->work->gpu->handle, 1, &write, 0, NULL);
    return true;
}

static bool create_view_records(pipelines *all, uint32_t room) {
    if (!create_bound_buffer(all, 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, sizeof(gpu_view) * room * 2,
                             &all->view_records))
        return false;
    all->view_capacity = room;
    return true;
}

bool pipelines_open(pipelines *all, queue *work, const char *cache_folder) {
    *all = (pipelines){.work = work, .compiled = {.gpu = work->gpu}};
    pipeline_cache_open(&all->compiled.cache, work->gpu, cache_folder);
    return create_set_layouts(all) && create_sets(all) &&
           create_bound_buffer(all, 0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, sizeof(gpu_frame),
                               &all->uniforms) &&
           create_view_records(all, 1);
}

bool pipelines_expect_batches(pipelines *all) {
    if (all->view_capacity == MOST_VIEWS_AT_ONCE) return true;
    buffer before = all->view_records;
    /* No submission may be using the descriptor that is written. */
    if (!queue_wait(all->work, all->work->serial)) return false;
    if (!create_view_records(all, MOST_VIEWS_AT_ONCE)) return all->view_records = before, false;
    queue_retire(all->work, &before);
    return true;
}

void pipelines_close(pipelines *all) {
    if (!all->work) return;
    VkDevice handle = all->work->gpu->handle;
    compiler_close(&all->compiled);
    queue_retire(all->work, &all->uniforms);
    queue_retire(all->work, &all->view_records);
    vkDestroyDescriptorPool(handle, all->pool, NULL);
    for (int i = 0; i < 2; i++) vkDestroyDescriptorSetLayout(handle, all->set_layouts[i], NULL);
}

bool pipelines_start_prewarming(pipelines *all) {
    all->prewarming = queue_divert(all->work);
    return all->prewarming;
}

void pipelines_end_prewarming(pipelines *all) {
    all->prewarming = false;
    queue_end_diversion(all->work);
}

bool pipelines_bind(pipelines *all, program source, const void *arguments, uint32_t size) {
    VkPipeline pipeline;
    if (!compiler_find(&all->compiled, source, all->work->serial, &pipeline) || all->prewarming)
        return false;
    if (!pipeline && !(compiler_build_wanted(&all->compiled) &&
                       compiler_find(&all->compiled, source, all->work->serial, &pipeline)))
        return false;
    VkPipelineLayout layout = all->compiled.layout;
    VkCommandBuffer commands = all->work->commands;
    VkPipelineBindPoint point =
        source.fragment ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
    vkCmdBindPipeline(commands, point, pipeline);
    if (source.fragment || all->sets_bound_in != all->work->serial)
        vkCmdBindDescriptorSets(commands, point, layout, 0, 2, all->sets, 0, NULL);
    if (!source.fragment) all->sets_bound_in = all->work->serial;
    if (size > 0) vkCmdPushConstants(commands, layout, STAGES, 0, size, arguments);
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

uint32_t dispatch_row_count(size_t groups) {
    enum { MOST_ON_AN_AXIS = 65535, SHORT_ROW = 32 };
    return (uint32_t)MIN(DIVIDE_UP(groups, SHORT_ROW), MOST_ON_AN_AXIS);
}

void pipelines_dispatch(pipelines *all, size_t groups) {
    uint32_t rows = dispatch_row_count(groups);
    if (groups > 0) pipelines_dispatch_rows(all, (uint32_t)DIVIDE_UP(groups, rows), rows);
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
