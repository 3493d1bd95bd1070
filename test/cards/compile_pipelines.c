/* Compiles every shader on the first usable device, for each of some typical sets of features.
 * Prints a line for each pipeline, with the registers that it spills. */
#include "../intercept.h"
#include "system/clock.h"
#include "vulkan/renderer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_STATISTICS = 64 };

static const struct {
    const char *name;
    feature_set features;
} feature_sets[] = {
    {"bare", 0},
    {"opaque", FEATURES_OF_LIGHTING | FEATURE_MAPS | FEATURE_CUTOUTS | FEATURE_AVERAGING |
                   FEATURE_OPAQUE_ONLY | FEATURE_GRID},
    {"casting", FEATURE_SHADOW_PASS | FEATURE_MAPS | FEATURE_CUTOUTS | FEATURES_OF_CORNERS},
    {"billboards", FEATURE_BILLBOARDS},
    {"editor", FEATURE_SHAPES | FEATURE_OUTLINES | FEATURE_OVERRIDES | FEATURE_UNPICKABLE |
                   FEATURE_GRID | FEATURE_TAA},
    {"blended", FEATURE_BLENDED_MESHES | FEATURE_MAPS | FEATURE_SHADOWS},
};

INTERCEPTED(vkCreateDevice)

static VkResult fake_vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                    const VkAllocationCallbacks *callbacks, VkDevice *out) {
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        (void *)info->pNext, .pipelineExecutableInfo = VK_TRUE};
    const char *extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
    VkDeviceCreateInfo changed = *info;
    changed.pNext = &statistics;
    changed.enabledExtensionCount = 1;
    changed.ppEnabledExtensionNames = &extension;
    return real_vkCreateDevice(physical, &changed, callbacks, out);
}

/* RADV counts the vector registers that go to memory, and ANV the instructions that store them. */
static bool counts_spills(const char *statistic) {
    return strcmp(statistic, "Spilled VGPRs") == 0 || strcmp(statistic, "Spill Count") == 0;
}

/* The most of any of the pipeline's stages. False if the driver does not say. Mesa answers without
 * VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR, with which RADV 25.0 can corrupt its heap. */
static bool find_spills(VkDevice handle, VkPipeline pipeline, uint64_t *spills) {
    PFN_vkGetPipelineExecutablePropertiesKHR list_executables =
        (PFN_vkGetPipelineExecutablePropertiesKHR)vkGetDeviceProcAddr(
            handle, "vkGetPipelineExecutablePropertiesKHR");
    PFN_vkGetPipelineExecutableStatisticsKHR list_statistics =
        (PFN_vkGetPipelineExecutableStatisticsKHR)vkGetDeviceProcAddr(
            handle, "vkGetPipelineExecutableStatisticsKHR");
    uint32_t executables = 0;
    list_executables(handle,
                     &(VkPipelineInfoKHR){VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, NULL, pipeline},
                     &executables, NULL);
    bool found = false;
    for (uint32_t executable = 0; executable < executables; executable++) {
        VkPipelineExecutableStatisticKHR statistics[MAX_STATISTICS] = {0};
        uint32_t count = MAX_STATISTICS;
        for (uint32_t i = 0; i < count; i++)
            statistics[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
        VkPipelineExecutableInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL,
                                            pipeline, executable};
        list_statistics(handle, &info, &count, statistics);
        for (uint32_t i = 0; i < count; i++) {
            if (!counts_spills(statistics[i].name)) continue;
            *spills = MAX(*spills, statistics[i].value.u64);
            found = true;
        }
    }
    return found;
}

/* The line starts first, so that what the compiler says comes under the pipeline that it is about.
 */
static bool compile(compiler *all, program source, const char *variant) {
    printf("compiling %s %s\n", source.first->name, variant);
    fflush(stdout);
    VkPipeline pipeline;
    uint64_t spills = 0;
    double start = clock_seconds();
    if (!device_check(all->gpu, compiler_create_pipeline(all, source, &pipeline), "compiling"))
        return false;
    bool found = find_spills(all->gpu->handle, pipeline, &spills);
    /* The engine frees it in the end. AMD's shim crashes if memory for shaders is freed sooner. */
    if (!ARRAY_PUSH(&all->built, ((built_pipeline){source, .handle = pipeline})))
        return device_out_of_memory(all->gpu);
    if (!found) return dio_engine_fail(all->gpu->engine, DIO_ERROR_DEVICE, "no count of spills");
    printf("compiled %s %s %" PRIu64 " spills %.1f s\n", source.first->name, variant, spills,
           clock_seconds() - start);
    return true;
}

static bool compile_variants(compiler *all, program source) {
    bool compiled = true;
    for (size_t i = 0; i < COUNT_OF(feature_sets); i++) {
        source.features = feature_sets[i].features;
        compiled &= compile(all, source, feature_sets[i].name);
    }
    return compiled;
}

static void print_error(const dio_error *error, void *user) {
    (void)user;
    fprintf(stderr, "%s\n", error->message);
}

/* An argument, such as resolve.comp, names the only shader to compile. */
int main(int count, char **arguments) {
    if (!vulkan_load(NULL)) return 1;
    INTERCEPT(vkCreateDevice)
    dio_engine *engine = dio_vulkan_create(&(dio_vulkan_desc){.on_error = print_error});
    if (!engine) return 1;
    compiler *all = &usable_renderer(engine)->shaders.compiled;
    bool compiled = true;
    for (const program *each = all_programs; each->first; each++)
        if (count < 2 || strcmp(arguments[1], each->first->name) == 0)
            compiled &= compile_variants(all, *each);
    dio_engine_destroy(engine);
    return !compiled;
}
