/* The validation layers leak memory of their own, so sanitized tests draw without them. The same
 * tests have them in an ordinary build. */
#include <diorama/vulkan.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's own names */
dio_engine *__real_dio_vulkan_create(const dio_vulkan_desc *desc);
dio_engine *__wrap_dio_vulkan_create(const dio_vulkan_desc *desc);
/* NOLINTEND(bugprone-reserved-identifier) */

dio_engine *__wrap_dio_vulkan_create(const dio_vulkan_desc *desc) {
    dio_vulkan_desc plain = desc ? *desc : (dio_vulkan_desc){0};
    plain.validate = false;
    return __real_dio_vulkan_create(&plain);
}
