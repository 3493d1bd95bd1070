/* Puts a test's own function in the place of one of Vulkan's, for the engine's calls. */
#ifndef DIORAMA_TEST_INTERCEPT_H
#define DIORAMA_TEST_INTERCEPT_H

#include "vulkan/gpu/loader.h"

/* Declares fake_NAME, which the test defines, and real_NAME. */
#define INTERCEPTED(name)                                                                          \
    static PFN_##name real_##name;                                                                 \
    static __typeof__(*(name)) fake_##name;

/* After vulkan_load. */
#define INTERCEPT(name) real_##name = (name), (name) = fake_##name;

#endif
