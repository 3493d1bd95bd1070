/* Shows a program other devices than the machine has. Name it in DIORAMA_VULKAN_LOADER and, for a
 * program that uses GLFW, in LD_PRELOAD too.
 *
 * MOCK_GPUS lists them, with commas between. The word "real" stands for the machine's own. Any
 * other word is a device of that name, which draws with the first real one that can. Parts of its
 * name say what it is:
 *
 *     integrated, cpu   its type, which is otherwise discrete
 *     old               it lacks 64-bit atomics
 *     remote            it cannot present, like a Mesa GPU under Xvfb
 *     compute           it lacks VK_KHR_swapchain */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): the C library's own switch */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

enum { MAX_DEVICES = 16, MOCK_VENDOR = 0x1234 };

/* The address of one is its VkPhysicalDevice. */
typedef struct mock {
    char name[64];
    VkPhysicalDevice real;
} mock;

static mock mocks[MAX_DEVICES];

static const mock *as_mock(VkPhysicalDevice physical) {
    for (const mock *each = mocks; each < mocks + MAX_DEVICES; each++)
        if ((const void *)each == physical) return each;
    return NULL;
}

static VkPhysicalDevice unwrap(VkPhysicalDevice physical) {
    return as_mock(physical) ? as_mock(physical)->real : physical;
}

static bool is(VkPhysicalDevice physical, const char *trait) {
    return as_mock(physical) && strstr(as_mock(physical)->name, trait);
}

/* Descriptor indexing is what older drivers lack. */
static VkPhysicalDevice first_able(const VkPhysicalDevice *all, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceVulkan12Features v12 = {
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
        REAL(vkGetPhysicalDeviceFeatures2)
        (all[i], &(VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v12});
        if (v12.runtimeDescriptorArray && v12.shaderBufferInt64Atomics) return all[i];
    }
    return all[0];
}

static void disguise(VkPhysicalDevice physical, VkPhysicalDeviceProperties *out) {
    const mock *self = as_mock(physical);
    if (!self) return;
    snprintf(out->deviceName, sizeof out->deviceName, "%s", self->name);
    out->vendorID = MOCK_VENDOR;
    out->deviceID = (uint32_t)(self - mocks);
    out->deviceType = is(physical, "cpu")          ? VK_PHYSICAL_DEVICE_TYPE_CPU
                      : is(physical, "integrated") ? VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU
                                                   : VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): Vulkan's are in another style
 */

/* Only for callers that bring room for MAX_DEVICES. */
VkResult vkEnumeratePhysicalDevices(VkInstance instance, uint32_t *count, VkPhysicalDevice *out) {
    VkPhysicalDevice real[MAX_DEVICES];
    uint32_t real_count = MAX_DEVICES;
    VkResult result = REAL(vkEnumeratePhysicalDevices)(instance, &real_count, real);
    if (result < VK_SUCCESS || real_count == 0) return VK_ERROR_INITIALIZATION_FAILED;
    const char *words = getenv("MOCK_GPUS");
    char word[sizeof mocks->name];
    *count = 0;
    for (int length;
         words && *count < MAX_DEVICES && sscanf(words, "%63[^,]%n", word, &length) == 1;
         words += length + (words[length] == ',')) {
        if (strcmp(word, "real") == 0) {
            for (uint32_t i = 0; i < real_count && *count < MAX_DEVICES; i++)
                out[(*count)++] = real[i];
        } else {
            mock *next = &mocks[*count];
            memcpy(next->name, word, sizeof word);
            next->real = first_able(real, real_count);
            out[(*count)++] = (VkPhysicalDevice)next;
        }
    }
    return VK_SUCCESS;
}

void vkGetPhysicalDeviceProperties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *out) {
    REAL(vkGetPhysicalDeviceProperties)(unwrap(physical), out);
    disguise(physical, out);
}

void vkGetPhysicalDeviceProperties2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *out) {
    REAL(vkGetPhysicalDeviceProperties2)(unwrap(physical), out);
    disguise(physical, &out->properties);
}

void vkGetPhysicalDeviceFeatures(VkPhysicalDevice physical, VkPhysicalDeviceFeatures *out) {
    REAL(vkGetPhysicalDeviceFeatures)(unwrap(physical), out);
}

void vkGetPhysicalDeviceFeatures2(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2 *out) {
    REAL(vkGetPhysicalDeviceFeatures2)(unwrap(physical), out);
    for (VkBaseOutStructure *part = out->pNext; part && is(physical, "old"); part = part->pNext)
        if (part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES)
            ((VkPhysicalDeviceVulkan12Features *)part)->shaderBufferInt64Atomics = VK_FALSE;
}

void vkGetPhysicalDeviceMemoryProperties(VkPhysicalDevice physical,
                                         VkPhysicalDeviceMemoryProperties *out) {
    REAL(vkGetPhysicalDeviceMemoryProperties)(unwrap(physical), out);
}

void vkGetPhysicalDeviceMemoryProperties2(VkPhysicalDevice physical,
                                          VkPhysicalDeviceMemoryProperties2 *out) {
    REAL(vkGetPhysicalDeviceMemoryProperties2)(unwrap(physical), out);
}

void vkGetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice physical, uint32_t *count,
                                              VkQueueFamilyProperties *out) {
    REAL(vkGetPhysicalDeviceQueueFamilyProperties)(unwrap(physical), count, out);
}

VkResult vkEnumerateDeviceExtensionProperties(VkPhysicalDevice physical, const char *layer,
                                              uint32_t *count, VkExtensionProperties *out) {
    if (is(physical, "compute")) return *count = 0, VK_SUCCESS;
    return REAL(vkEnumerateDeviceExtensionProperties)(unwrap(physical), layer, count, out);
}

VkResult vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                        const VkAllocationCallbacks *callbacks, VkDevice *out) {
    if (is(physical, "compute") && info->enabledExtensionCount > 0)
        return VK_ERROR_EXTENSION_NOT_PRESENT;
    return REAL(vkCreateDevice)(unwrap(physical), info, callbacks, out);
}

VkResult vkGetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice physical, uint32_t family,
                                              VkSurfaceKHR surface, VkBool32 *out) {
    if (is(physical, "remote")) return *out = VK_FALSE, VK_SUCCESS;
    return REAL(vkGetPhysicalDeviceSurfaceSupportKHR)(unwrap(physical), family, surface, out);
}

VkResult vkGetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice physical, VkSurfaceKHR surface,
                                                   VkSurfaceCapabilitiesKHR *out) {
    return REAL(vkGetPhysicalDeviceSurfaceCapabilitiesKHR)(unwrap(physical), surface, out);
}

VkResult vkGetPhysicalDeviceSurfaceFormatsKHR(VkPhysicalDevice physical, VkSurfaceKHR surface,
                                              uint32_t *count, VkSurfaceFormatKHR *out) {
    return REAL(vkGetPhysicalDeviceSurfaceFormatsKHR)(unwrap(physical), surface, count, out);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* GLFW finds Vulkan's functions by itself, so it would pass a mock to the loader. */
int glfwGetPhysicalDevicePresentationSupport(VkInstance instance, VkPhysicalDevice physical,
                                             uint32_t family);

int glfwGetPhysicalDevicePresentationSupport(VkInstance instance, VkPhysicalDevice physical,
                                             uint32_t family) {
    return !is(physical, "remote") &&
           REAL(glfwGetPhysicalDevicePresentationSupport)(instance, unwrap(physical), family);
}
