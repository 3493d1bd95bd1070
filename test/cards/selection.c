/* Which of several devices is chosen, and what is said of the others. See mock_gpus.c. */
#include "check.h"
#include "vulkan/gpu/loader.h"

#include <stdlib.h>

enum { MAX_LISTED = 8 };

typedef struct listing {
    size_t count;
    dio_vulkan_device devices[MAX_LISTED];
    const char *chosen; /* its name, or empty */
} listing;

static int forget_selection(void **state) {
    (void)state;
    return unsetenv("MESA_VK_DEVICE_SELECT") | unsetenv("DRI_PRIME") |
           unsetenv("VK_LOADER_DEVICE_SELECT") | unsetenv("__NV_PRIME_RENDER_OFFLOAD");
}

static void list(const char *mocks, dio_vulkan_desc desc, listing *out) {
    setenv("MOCK_GPUS", mocks, 1);
    out->count = dio_vulkan_list_devices(&desc, MAX_LISTED, out->devices, NULL);
    out->chosen = "";
    for (const dio_vulkan_device *each = out->devices; each < out->devices + out->count; each++) {
        assert_true(each->chosen == (each->reason[0] == '\0'));
        if (!each->chosen) continue;
        assert_string_equal(out->chosen, "");
        out->chosen = each->name;
    }
}

static void hear_log(const char *message, void *notice) {
    if (strstr(message, ", so ")) memcpy(notice, message, strlen(message) + 1);
}

/* The list and the engine must agree, as must the log and the notice. */
static void assert_choice(const char *mocks, dio_vulkan_desc desc, const char *chosen,
                          const char *notice) {
    listing all;
    list(mocks, desc, &all);
    assert_string_equal(all.chosen, chosen);

    char logged[sizeof(dio_error)] = "";
    desc.on_log = hear_log;
    desc.user = logged;
    dio_engine *engine = dio_vulkan_create(&desc);
    assert_string_equal(dio_engine_device(engine), chosen);
    assert_string_equal(logged, notice);
    if (notice[0])
        assert_string_equal(dio_vulkan_notice(engine), notice);
    else
        assert_null(dio_vulkan_notice(engine));
    dio_engine_destroy(engine);
}

static const dio_vulkan_desc NO_WINDOW = {0};

TEST(the_first_discrete_gpu_is_chosen_and_each_other_has_a_reason) {
    listing all;
    list("cpu,integrated,old,first,second", NO_WINDOW, &all);
    assert_int_equal(all.count, 5);
    assert_string_equal(all.chosen, "first");
    assert_string_equal(all.devices[0].reason, "is not a GPU");
    assert_string_equal(all.devices[1].reason, "is not a discrete GPU");
    assert_string_equal(all.devices[2].reason, "lacks shaderBufferInt64Atomics");
    assert_string_equal(all.devices[4].reason, "comes later in Vulkan's order");
    assert_int_equal(all.devices[1].kind, DIO_DEVICE_INTEGRATED);
    for (size_t i = 0; i < all.count; i++) assert_int_equal(all.devices[i].usable, i != 2);
}

/* The loader and Mesa move the selected device to the front, as these lists have it. */
TEST(the_users_selection_outranks_a_discrete_gpu) {
    static const char *const settings[][2] = {{"MESA_VK_DEVICE_SELECT", "1234:0"},
                                              {"DRI_PRIME", "1"},
                                              {"VK_LOADER_DEVICE_SELECT", "0x1234:0x0"}};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        listing all;
        setenv(settings[i][0], settings[i][1], 1);
        list("integrated,discrete", NO_WINDOW, &all);
        assert_string_equal(all.chosen, "integrated");
        assert_contains(all.devices[1].reason, settings[i][0]);
        unsetenv(settings[i][0]);
    }
    setenv("MESA_VK_DEVICE_SELECT", "1234:0", 1);
    assert_choice("cpu,discrete", NO_WINDOW, "cpu", "");
    assert_choice("old-integrated,cpu,discrete", NO_WINDOW, "discrete",
                  "old-integrated lacks shaderBufferInt64Atomics, so discrete draws");
}

TEST(only_a_refusal_that_changes_the_choice_is_noticed) {
    assert_choice("cpu,old-integrated", NO_WINDOW, "cpu",
                  "old-integrated lacks shaderBufferInt64Atomics, so cpu draws, on the CPU");
    assert_choice("old-integrated,discrete", NO_WINDOW, "discrete", "");
    assert_choice("old-cpu,cpu", NO_WINDOW, "cpu", "");
    assert_choice("old,discrete,cpu", (dio_vulkan_desc){.device = "cpu"}, "cpu", "");
}

static bool presents_unless_remote(VkInstance instance, VkPhysicalDevice physical, uint32_t family,
                                   void *user) {
    (void)instance, (void)family, (void)user;
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    return !strstr(properties.deviceName, "remote");
}

TEST(a_device_that_can_present_is_chosen_if_there_is_one) {
    const char *extension = VK_KHR_SURFACE_EXTENSION_NAME;
    dio_vulkan_desc window = {.instance_extension_count = 1,
                              .instance_extensions = &extension,
                              .can_present = presents_unless_remote};
    assert_choice("remote,compute,cpu", window, "cpu",
                  "remote cannot present to the display; compute cannot present to the display, "
                  "so cpu draws, on the CPU");
    assert_choice("compute,cpu", NO_WINDOW, "compute", "");
    assert_choice("old-cpu,compute", window, "compute", "");
    window.device = "remote";
    assert_choice("discrete,remote", window, "remote", "");
}

static void keep_error(const dio_error *error, void *kept) {
    *(dio_error *)kept = *error;
}

TEST(with_no_usable_device_the_list_and_the_error_say_why) {
    listing all;
    dio_error error = {DIO_OK};
    list("old,old-cpu", NO_WINDOW, &all);
    assert_int_equal(all.count, 2);
    assert_string_equal(all.chosen, "");
    assert_int_equal(dio_vulkan_list_devices(NULL, 0, NULL, NULL), 2);
    assert_null(dio_vulkan_create(&(dio_vulkan_desc){.on_error = keep_error, .user = &error}));
    assert_string_equal(error.message,
                        "no usable Vulkan device: old lacks shaderBufferInt64Atomics;"
                        " old-cpu lacks shaderBufferInt64Atomics");

    assert_int_equal(dio_vulkan_list_devices(NULL, 1, NULL, &error), 0);
    assert_int_equal(error.code, DIO_ERROR_ARGUMENT);
    setenv("MOCK_GPUS", "", 1);
    assert_int_equal(dio_vulkan_list_devices(NULL, MAX_LISTED, all.devices, &error), 0);
    assert_int_equal(error.code, DIO_ERROR_DEVICE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_first_discrete_gpu_is_chosen_and_each_other_has_a_reason,
                               forget_selection),
        cmocka_unit_test_setup(the_users_selection_outranks_a_discrete_gpu, forget_selection),
        cmocka_unit_test_setup(only_a_refusal_that_changes_the_choice_is_noticed, forget_selection),
        cmocka_unit_test_setup(a_device_that_can_present_is_chosen_if_there_is_one,
                               forget_selection),
        cmocka_unit_test_setup(with_no_usable_device_the_list_and_the_error_say_why,
                               forget_selection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
