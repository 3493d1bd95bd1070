#include "vulkan/gpu/selection.h"

#include "base/array.h"
#include "base/error.h"
#include "vulkan/gpu/cuda_driver.h"
#include "vulkan/gpu/instance.h"
#include "vulkan/gpu/requirements.h"

#include <diorama/memory.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(DIO_DEVICE_INTEGRATED == (int)VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU &&
                   DIO_DEVICE_DISCRETE == (int)VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU &&
                   DIO_DEVICE_VIRTUAL == (int)VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU &&
                   DIO_DEVICE_CPU == (int)VK_PHYSICAL_DEVICE_TYPE_CPU,
               "passed as is");

/* Both run from worst to best. Fitness decides first, then rank, then Vulkan's order. */
typedef enum fitness { NOT_ASKED_FOR, LACKS_FEATURE, CANNOT_PRESENT, FIT } fitness;
typedef enum rank { RANK_CPU, RANK_GPU, RANK_DISCRETE, RANK_SELECTED_BY_USER } rank;

typedef struct candidate {
    VkPhysicalDevice physical;
    dio_vulkan_device about;
    fitness fitness;
    rank rank;
} candidate;

typedef struct candidate_list {
    uint32_t count;
    candidate items[MAX_PHYSICAL_DEVICES];
    candidate *chosen; /* null if none can draw */
} candidate_list;

/* The loader and the drivers' layers read these, and list first the device that they select.
 * Without one Mesa lists the display's GPU first, which on a laptop is the slower of two. */
static const char *selecting_variable(void) {
    static const char *const names[] = {"MESA_VK_DEVICE_SELECT", "DRI_PRIME",
                                        "VK_LOADER_DEVICE_SELECT", "__NV_PRIME_RENDER_OFFLOAD"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = getenv(names[i]);
        if (value && value[0]) return names[i];
    }
    return NULL;
}

static uint64_t largest_local_heap(VkPhysicalDevice physical) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical, &memory);
    uint64_t largest = 0;
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++)
        if (memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            largest = MAX(largest, memory.memoryHeaps[i].size);
    return largest;
}

static void describe(VkPhysicalDevice physical, dio_vulkan_device *out) {
    property_set all;
    read_properties(physical, &all);
    const VkPhysicalDeviceProperties *core = &all.core.properties;
    *out = (dio_vulkan_device){.kind = (dio_device_kind)core->deviceType,
                               .vendor_id = core->vendorID,
                               .device_id = core->deviceID,
                               .memory_bytes = largest_local_heap(physical)};
    snprintf(out->name, sizeof out->name, "%s", core->deviceName);
    snprintf(out->driver, sizeof out->driver, "%s%s%s", all.v12.driverName,
             all.v12.driverInfo[0] ? ", " : "", all.v12.driverInfo);
}

/* The selected card may be listed more than once, if it has several drivers. */
static rank rank_of(const dio_vulkan_device *each, const dio_vulkan_device *first) {
    if (selecting_variable() && each->vendor_id == first->vendor_id &&
        each->device_id == first->device_id)
        return RANK_SELECTED_BY_USER;
    if (each->kind == DIO_DEVICE_CPU) return RANK_CPU;
    return each->kind == DIO_DEVICE_DISCRETE ? RANK_DISCRETE : RANK_GPU;
}

DIO_PRINTF(2, 3) static void set_reason(candidate *each, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(each->about.reason, sizeof each->about.reason, format, arguments);
    va_end(arguments);
}

static bool suits_window(VkInstance instance, VkPhysicalDevice physical,
                         const dio_vulkan_desc *desc) {
    if (instance_has_surfaces(desc) &&
        !has_device_extension(physical, VK_KHR_SWAPCHAIN_EXTENSION_NAME))
        return false;
    return !desc->can_present ||
           desc->can_present(instance, physical, find_queue_family(physical), desc->user);
}

/* N of "cuda:N", or -1 for any other name. */
static int cuda_number(const char *name) {
    const char prefix[] = "cuda:";
    if (!name || strncmp(name, prefix, strlen(prefix)) != 0) return -1;
    const char *number = name + strlen(prefix);
    size_t digits = strspn(number, "0123456789");
    return digits > 0 && digits < 6 && !number[digits] ? (int)strtol(number, NULL, 10) : -1;
}

/* `uuid` is that of the CUDA device that is asked for, if one is. */
static bool has_name(const candidate *each, const char *name, const uint8_t *uuid) {
    if (cuda_number(name) < 0) return strstr(each->about.name, name);
    property_set all;
    read_properties(each->physical, &all);
    return memcmp(all.v11.deviceUUID, uuid, VK_UUID_SIZE) == 0;
}

static fitness judge(VkInstance instance, candidate *each, const dio_vulkan_desc *desc,
                     const uint8_t *uuid) {
    const char *lacks = dio_vulkan_missing_feature(each->physical);
    each->about.usable = !lacks;
    if (desc->device && !has_name(each, desc->device, uuid))
        return set_reason(each, "lacks that name"), NOT_ASKED_FOR;
    if (lacks) return set_reason(each, "lacks %s", lacks), LACKS_FEATURE;
    if (!suits_window(instance, each->physical, desc))
        return set_reason(each, "cannot present to the display"), CANNOT_PRESENT;
    return FIT;
}

static bool is_better(const candidate *each, const candidate *best) {
    return each->fitness != best->fitness ? each->fitness > best->fitness : each->rank > best->rank;
}

/* For a device that nothing is wrong with. */
static void explain_rank(candidate *each, const candidate *chosen) {
    if (each->rank == chosen->rank)
        set_reason(each, "comes later in Vulkan's order");
    else if (chosen->rank == RANK_SELECTED_BY_USER)
        set_reason(each, "is not the one that %s selects", selecting_variable());
    else
        set_reason(each, each->rank == RANK_CPU ? "is not a GPU" : "is not a discrete GPU");
}

static void choose(candidate_list *all) {
    for (candidate *each = all->items; each < all->items + all->count; each++)
        if (each->fitness >= CANNOT_PRESENT && (!all->chosen || is_better(each, all->chosen)))
            all->chosen = each;
    if (!all->chosen) return;
    all->chosen->about.chosen = true;
    all->chosen->about.reason[0] = '\0';
    for (candidate *each = all->items; each < all->items + all->count; each++)
        if (each->fitness == FIT && each != all->chosen) explain_rank(each, all->chosen);
}

/* Null on failure, as when there is no device at all. The caller frees it. */
static candidate_list *survey(VkInstance instance, const dio_vulkan_desc *desc, dio_error *error) {
    VkPhysicalDevice found[MAX_PHYSICAL_DEVICES];
    uint32_t count = MAX_PHYSICAL_DEVICES;
    if (!result_check(vkEnumeratePhysicalDevices(instance, &count, found), "listing devices",
                      error))
        return NULL;
    if (count == 0)
        return error_set(error, DIO_ERROR_DEVICE, "no usable Vulkan device: none was found"), NULL;
    uint8_t uuid[VK_UUID_SIZE] = {0};
    dio_error cause;
    if (cuda_number(desc->device) >= 0 && !cuda_find_uuid(cuda_number(desc->device), uuid, &cause))
        return error_set(error, DIO_ERROR_DEVICE, "no usable Vulkan device named \"%s\": %s",
                         desc->device, cause.message),
               NULL;
    candidate_list *all = dio_calloc(1, sizeof *all);
    if (!all) return error_no_memory(error), NULL;
    for (; all->count < count; all->count++) {
        candidate *each = &all->items[all->count];
        each->physical = found[all->count];
        describe(each->physical, &each->about);
        each->rank = rank_of(&each->about, &all->items[0].about);
        each->fitness = judge(instance, each, desc, uuid);
    }
    choose(all);
    return all;
}

/* Whether it would have been chosen but for a fault. One CPU driver is as good as another. */
static bool was_passed_over(const candidate *each, const candidate *chosen) {
    if (each == chosen || each->fitness == NOT_ASKED_FOR) return false;
    if (each->about.kind == DIO_DEVICE_CPU && chosen->about.kind == DIO_DEVICE_CPU) return false;
    return each->rank > chosen->rank || (each->rank == chosen->rank && each < chosen);
}

/* Of the devices that were passed over, or of all if none was chosen. */
static void join_reasons(const candidate_list *all, char *out, size_t size) {
    out[0] = '\0';
    for (const candidate *each = all->items; each < all->items + all->count; each++) {
        if (all->chosen && !was_passed_over(each, all->chosen)) continue;
        size_t used = strlen(out);
        snprintf(out + used, size - used, "%s%s %s", used ? "; " : "", each->about.name,
                 each->about.reason);
    }
}

bool select_device(VkInstance instance, const dio_vulkan_desc *desc, selection *out,
                   dio_error *error) {
    candidate_list *all = survey(instance, desc, error);
    if (!all) return false;
    char reasons[720];
    join_reasons(all, reasons, sizeof reasons);
    const candidate *chosen = all->chosen;
    *out = (selection){chosen ? chosen->physical : VK_NULL_HANDLE};
    if (chosen && reasons[0])
        snprintf(out->notice, sizeof out->notice, "%s, so %s draws%s", reasons, chosen->about.name,
                 chosen->about.kind == DIO_DEVICE_CPU ? ", on the CPU" : "");
    dio_free(all);
    if (out->physical) return true;
    if (desc->device)
        return error_set(error, DIO_ERROR_DEVICE, "no usable Vulkan device named \"%s\": %s",
                         desc->device, reasons);
    return error_set(error, DIO_ERROR_DEVICE, "no usable Vulkan device: %s", reasons);
}

size_t dio_vulkan_list_devices(const dio_vulkan_desc *desc, size_t capacity, dio_vulkan_device *out,
                               dio_error *error) {
    if (capacity > 0 && !out)
        return error_set(error, DIO_ERROR_ARGUMENT, "devices: the destination is null");
    dio_vulkan_desc asked = desc ? *desc : (dio_vulkan_desc){0};
    asked.validate = false;
    VkInstance instance;
    if (!instance_create(&asked, &instance, error)) return 0;
    candidate_list *all = survey(instance, &asked, error);
    vkDestroyInstance(instance, NULL);
    size_t count = all ? all->count : 0;
    for (size_t i = 0; i < MIN(count, capacity); i++) out[i] = all->items[i].about;
    dio_free(all);
    return count;
}
