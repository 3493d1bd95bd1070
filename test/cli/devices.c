/* Listing devices, and the line about one that is passed over. See test/cards/mock_gpus.c. */
#include "shell.h"

#define WITH(mocks) "DIORAMA_VULKAN_LOADER='" MOCK_LIBRARY "' MOCK_GPUS=" mocks " "
#define TINY " --size 8x8 --samples 1" UNSHADED

TEST(the_chosen_device_is_the_one_that_draws) {
    outcome listed = succeed("diorama devices --json | jq -r 'select(.chosen) | .name'");
    outcome used = succeed("diorama render squares.gltf -o a.png --stats" TINY "| jq -r .device");
    assert_true(strlen(used.out) > 1);
    assert_string_equal(listed.out, used.out);
}

TEST(each_device_is_listed_with_its_reason) {
    outcome listed = succeed(WITH("old,cpu") "diorama devices --json | jq -sc .");
    assert_json(&listed, "map([.name, .kind, .id, .usable, .chosen, .reason]) == ["
                         "[\"old\", \"discrete\", \"1234:0000\", false, false,"
                         " \"lacks shaderBufferInt64Atomics\"],"
                         "[\"cpu\", \"cpu\", \"1234:0001\", true, true, null]]");
    listed = succeed(WITH("old,cpu") "diorama devices");
    assert_contains(listed.out, "old\n  chosen  no: it lacks shaderBufferInt64Atomics\n");
    assert_contains(listed.out, "cpu\n  chosen  yes\n");
}

TEST(it_fails_when_none_can_be_chosen) {
    outcome listed = run(WITH("old") "diorama devices");
    assert_int_equal(listed.status, 1);
    assert_contains(listed.out, "lacks");
    assert_int_equal(run("diorama devices --device abacus").status, 1);
    assert_refused("VK_ICD_FILENAMES=/none VK_DRIVER_FILES=/none diorama devices", 1, "no driver");
    assert_refused("DIORAMA_VULKAN_LOADER=/none diorama render squares.gltf -o a.png", 1,
                   "install the Vulkan loader");
    assert_refused("diorama devices --window", 1, "window");
}

TEST(falling_back_to_the_cpu_is_said_once) {
    outcome drawn = succeed(WITH("old,cpu") "diorama render squares.gltf -o a.png" TINY "2>&1");
    const char *line = "diorama: old lacks shaderBufferInt64Atomics, so cpu draws, on the CPU;";
    assert_contains(drawn.out, line);
    assert_null(strstr(strstr(drawn.out, line) + 1, line));
    assert_true(file_exists("a.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_chosen_device_is_the_one_that_draws),
        IN_FOLDER(each_device_is_listed_with_its_reason),
        IN_FOLDER(it_fails_when_none_can_be_chosen),
        IN_FOLDER(falling_back_to_the_cpu_is_said_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
