#include "vulkan/store/store.h"

uint32_t sampler_number(dio_sampler sampler) {
    return (((sampler.mipmaps * 2 + sampler.minify) * 2 + sampler.magnify) * 3 + sampler.wrap_v) *
               3 +
           sampler.wrap_u;
}

bool store_sampler(store *scene, dio_sampler sampler) {
    static const VkSamplerAddressMode wraps[] = {
        [DIO_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [DIO_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [DIO_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    static const VkFilter filters[] = {
        [DIO_FILTER_LINEAR] = VK_FILTER_LINEAR, [DIO_FILTER_NEAREST] = VK_FILTER_NEAREST};

    uint32_t number = sampler_number(sampler);
    if (scene->samplers[number]) return true;
    const device *gpu = store_gpu(scene);
    bool smooth = sampler.magnify == DIO_FILTER_LINEAR && sampler.minify == DIO_FILTER_LINEAR;
    VkSamplerCreateInfo info = {
        VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .magFilter = filters[sampler.magnify],
        .minFilter = filters[sampler.minify],
        .mipmapMode = sampler.mipmaps == DIO_MIPMAPS_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                            : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wraps[sampler.wrap_u], .addressModeV = wraps[sampler.wrap_v],
        .anisotropyEnable = gpu->anisotropy && smooth && sampler.mipmaps != DIO_MIPMAPS_NONE,
        .maxAnisotropy = 16,
        /* Above zero so that minify still applies, yet too small to reach level 1. */
        .maxLod = sampler.mipmaps == DIO_MIPMAPS_NONE ? 0.25f : VK_LOD_CLAMP_NONE};
    if (!device_check(gpu, vkCreateSampler(gpu->handle, &info, NULL, &scene->samplers[number]),
                      "creating a sampler"))
        return false;
    pipelines_set_sampler(scene->shaders, number, scene->samplers[number]);
    return true;
}
