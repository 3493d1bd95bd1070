#include "commands/command.h"
#include "support/console.h"
#include "support/json.h"
#include "viewer/window.h"

enum { MOST_DEVICES = 64 };

static const struct {
    const char *key, *words;
} kinds[] = {[DIO_DEVICE_OTHER] = {"other", "other"},
             [DIO_DEVICE_INTEGRATED] = {"integrated", "integrated GPU"},
             [DIO_DEVICE_DISCRETE] = {"discrete", "discrete GPU"},
             [DIO_DEVICE_VIRTUAL] = {"virtual", "virtual GPU"},
             [DIO_DEVICE_CPU] = {"cpu", "CPU"}};

static void print_json(const dio_vulkan_device *device, const char *id) {
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "name", device->name);
    json_text(&out, "kind", kinds[device->kind].key);
    json_text(&out, "driver", device->driver);
    json_text(&out, "id", id);
    json_count(&out, "memory_bytes", device->memory_bytes);
    json_flag(&out, "usable", device->usable);
    json_flag(&out, "chosen", device->chosen);
    json_text(&out, "reason", device->chosen ? NULL : device->reason);
    json_close(&out, '}');
}

static void print_text(const dio_vulkan_device *device, const char *id) {
    print_plain(stdout, device->name);
    printf("\n  chosen  %s%s\n  kind    %s\n  memory  %.1f GiB\n  id      %s\n  driver  ",
           device->chosen ? "yes" : "no: it ", device->reason, kinds[device->kind].words,
           (double)device->memory_bytes / (1 << 30), id);
    print_plain(stdout, device->driver);
    putchar('\n');
}

/* Returns whether one is chosen. */
static bool print_devices(const dio_vulkan_device *all, size_t count, bool as_json) {
    bool chosen = false;
    for (const dio_vulkan_device *each = all; each < all + count; each++) {
        char id[20];
        snprintf(id, sizeof id, "%04x:%04x", each->vendor_id, each->device_id);
        (as_json ? print_json : print_text)(each, id);
        chosen |= each->chosen;
    }
    fflush(stdout);
    return chosen;
}

static bool run(const options *given) {
    static dio_vulkan_device all[MOST_DEVICES];
    dio_vulkan_desc desc = given->engine;
    if (given->for_window && !window_prepare(&desc)) return false;
    dio_error error;
    size_t count = dio_vulkan_list_devices(&desc, MOST_DEVICES, all, &error);
    if (count == 0) return fail("%s", error.message);
    return print_devices(all, count < MOST_DEVICES ? count : MOST_DEVICES, given->json) ||
           fail("no usable Vulkan device%s", desc.device ? " has that name" : "");
}

const command devices_command = {
    .name = "devices",
    .synopsis = "[--window]",
    .summary = "List the Vulkan devices, which is chosen, and why the others are not",
    .details =
        "The choice is the device that MESA_VK_DEVICE_SELECT or DRI_PRIME selects, else a\n"
        "discrete GPU, another GPU, or the CPU. A window passes over a GPU that cannot present\n"
        "to the display, as under VNC or ssh -X. Name that GPU with --device to draw with it\n"
        "anyway: each picture is then copied to the window.",
    .option_groups = OPTIONS_DEVICES | OPTIONS_JSON,
    .run = run,
};
