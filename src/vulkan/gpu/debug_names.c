#include "vulkan/gpu/debug_names.h"

#include <stdarg.h>
#include <stdio.h>

#define LOAD(gpu, name) (PFN_##name) vkGetInstanceProcAddr((gpu)->instance, #name)

void debug_names_load(device *gpu) {
    gpu->set_name = LOAD(gpu, vkSetDebugUtilsObjectNameEXT);
    gpu->begin_label = LOAD(gpu, vkCmdBeginDebugUtilsLabelEXT);
    gpu->end_label = LOAD(gpu, vkCmdEndDebugUtilsLabelEXT);
}

void name_object(const device *gpu, VkObjectType type, uint64_t handle, const char *format, ...) {
    if (!gpu->set_name || !handle) return;
    char name[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    gpu->set_name(gpu->handle, &(VkDebugUtilsObjectNameInfoEXT){
                                   VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, NULL, type,
                                   handle, name});
}

void begin_label(const device *gpu, VkCommandBuffer commands, const char *name) {
    VkDebugUtilsLabelEXT label = {VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, NULL, name};
    if (gpu->begin_label) gpu->begin_label(commands, &label);
}

void end_label(const device *gpu, VkCommandBuffer commands) {
    if (gpu->end_label) gpu->end_label(commands);
}
