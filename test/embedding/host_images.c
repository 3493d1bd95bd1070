/* What a program gets in its own images, from an engine inside its own device. CTest turns the
 * validation layers on, and fails the test if they say anything. */
#include "../examples/embedding/host_device.h"
#include "check.h"

enum { WIDTH = 16, HEIGHT = 8, MOST_BYTES = 4 * WIDTH * HEIGHT * 16, COLOR = 0x3080c0 };

static const float WALL = 4, NEAR = 1, FAR = 10; /* metres ahead */

typedef struct program {
    dio_vulkan_host host;
    host_commands frame;
    VkBuffer download;
    VkDeviceMemory memory;
    void *mapped;
    dio_engine *engine;
    dio_view view;
} program;

static void create_download(program *p) {
    VkDevice device = p->host.device;
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = MOST_BYTES,
                               .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    check(vkCreateBuffer(device, &info, NULL, &p->download));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, p->download, &needs);
    p->memory =
        allocate_memory(&p->host, needs,
                        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device, p->download, p->memory, 0));
    check(vkMapMemory(device, p->memory, 0, VK_WHOLE_SIZE, 0, &p->mapped));
}

/* A wall fills the top left quarter of the view, and the rest is empty. */
static int start_program(void **state) {
    program *p = *state = test_malloc(sizeof *p);
    *p = (program){open_host(0, NULL, NULL)};
    p->frame = create_commands(&p->host);
    create_download(p);
    p->engine = dio_vulkan_create_in(&p->host, NULL);
    p->view = dio_view_create(
        p->engine, &(dio_view_desc){WIDTH, HEIGHT, .tonemap = DIO_TONEMAP_NONE,
                                    .background = DIO_BACKGROUND_TRANSPARENT, .no_shadows = true,
                                    .no_ambient_occlusion = true, .no_indirect_light = true});
    dio_scene *scene = dio_scene_create(NULL);
    dio_material paint =
        dio_material_create(scene, &(dio_material_desc){dio_srgb(COLOR), .unlit = true});
    dio_object_create(
        scene, &(dio_object_desc){dio_mesh_quad(scene, 20, 20), paint, .position = {-10, 10}});
    bool applied = dio_engine_apply(p->engine, dio_scene_commit(scene, 0));
    dio_scene_destroy(scene);
    return !applied;
}

static int end_program(void **state) {
    program *p = *state;
    dio_engine_destroy(p->engine);
    vkDestroyBuffer(p->host.device, p->download, NULL);
    vkFreeMemory(p->host.device, p->memory, NULL);
    vkDestroyCommandPool(p->host.device, p->frame.pool, NULL);
    close_host(&p->host);
    test_free(p);
    return 0;
}

/* Draws, and downloads the colour or the depth image: whichever the target has a layout for. */
static const void *copy_out(program *p, float ortho_height, dio_vulkan_target target) {
    bool color = target.color_layout != 0;
    VkExtent2D size = target.color_size.width ? target.color_size : (VkExtent2D){WIDTH, HEIGHT};
    host_image own = create_image(&p->host, color ? target.color_format : VK_FORMAT_D32_SFLOAT,
                                  size, VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    *(color ? &target.color : &target.depth) = own.image;
    VkCommandBuffer commands = p->frame.commands;
    begin_commands(&p->host, p->frame);
    assert_true(dio_view_draw(p->engine, p->view,
                              &(dio_camera){.eye = {0, 0, WALL}, .ortho_height = ortho_height}));
    assert_true(dio_vulkan_record_copy(p->engine, p->view, commands, &target));

    VkBufferImageCopy region = {
        .imageSubresource = {color ? VK_IMAGE_ASPECT_COLOR_BIT : VK_IMAGE_ASPECT_DEPTH_BIT, 0, 0,
                             1},
        .imageExtent = {size.width, size.height, 1}};
    vkCmdCopyImageToBuffer(commands, own.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, p->download,
                           1, &region);
    VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                               VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, ALL_STAGES, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL,
                         0, NULL);
    finish_commands(&p->host, p->frame, VK_NULL_HANDLE);
    destroy_image(&p->host, own);
    return p->mapped;
}

static const void *copy_color(program *p, VkFormat format, VkExtent2D size) {
    return copy_out(p, 0,
                    (dio_vulkan_target){.color_format = format,
                                        .color_size = size,
                                        .color_layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL});
}

static bool shows_wall(int pixel) {
    return pixel % WIDTH < WIDTH / 2 && pixel / WIDTH < HEIGHT / 2;
}

static void check_bytes(program *p, VkFormat format, const uint8_t expected[4]) {
    const uint8_t *bytes = copy_color(p, format, (VkExtent2D){0});
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++)
        assert_int_equal(bytes[i], shows_wall(i / 4) ? expected[i % 4] : 0);
}

TEST(srgb_and_unorm_images_get_the_same_bytes) {
    const uint8_t rgba[] = {0x30, 0x80, 0xc0, 255}, bgra[] = {0xc0, 0x80, 0x30, 255};
    check_bytes(*state, VK_FORMAT_R8G8B8A8_SRGB, rgba);
    check_bytes(*state, VK_FORMAT_R8G8B8A8_UNORM, rgba);
    check_bytes(*state, VK_FORMAT_B8G8R8A8_SRGB, bgra);
    check_bytes(*state, VK_FORMAT_B8G8R8A8_UNORM, bgra);
}

TEST(a_larger_float_image_gets_linear_light) {
    const dio_rgba *light =
        copy_color(*state, VK_FORMAT_R32G32B32A32_SFLOAT, (VkExtent2D){2 * WIDTH, 2 * HEIGHT});
    dio_rgba inside = light[(HEIGHT - 2) * 2 * WIDTH + WIDTH - 2], expected = dio_srgb(COLOR);
    assert_near(inside.r, expected.r, 0.002);
    assert_near(inside.b, expected.b, 0.002);
    assert_near(light[WIDTH + 1].a, 0, 0);
}

static void check_depth(program *p, float ortho_height, float at_zero, float at_one, double wall,
                        double empty) {
    const float *depth =
        copy_out(p, ortho_height,
                 (dio_vulkan_target){.depth_layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                     .distance_at_zero = at_zero,
                                     .distance_at_one = at_one});
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_near(depth[i], shows_wall(i) ? wall : empty, 1e-6);
}

TEST(depth_is_that_of_the_programs_own_projection) {
    double standard = FAR * (WALL - NEAR) / (WALL * (FAR - NEAR));
    check_depth(*state, 0, NEAR, FAR, standard, 1);
    check_depth(*state, 0, FAR, NEAR, 1 - standard, 0);
    check_depth(*state, 0, NEAR, INFINITY, 1 - NEAR / WALL, 1);
    check_depth(*state, 0, INFINITY, NEAR, NEAR / WALL, 0);
    check_depth(*state, 0, NEAR, WALL / 2, 1, 1);
}

TEST(orthographic_depth_is_linear) {
    check_depth(*state, 4, 0, FAR, WALL / FAR, 1);
    check_depth(*state, 4, FAR, -FAR, (FAR - WALL) / (2 * FAR), 0);
}

TEST(an_empty_range_of_depth_is_refused) {
    program *p = *state;
    host_image own = create_image(&p->host, VK_FORMAT_D32_SFLOAT, (VkExtent2D){WIDTH, HEIGHT}, 0);
    dio_vulkan_target target = {.depth = own.image, .depth_layout = VK_IMAGE_LAYOUT_GENERAL};
    assert_true(dio_view_draw(p->engine, p->view, &(dio_camera){.eye = {0, 0, WALL}}));
    assert_false(dio_vulkan_record_copy(p->engine, p->view, p->frame.commands, &target));
    assert_contains(dio_engine_error(p->engine), "no range of depth");
    destroy_image(&p->host, own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(srgb_and_unorm_images_get_the_same_bytes),
        cmocka_unit_test(a_larger_float_image_gets_linear_light),
        cmocka_unit_test(depth_is_that_of_the_programs_own_projection),
        cmocka_unit_test(orthographic_depth_is_linear),
        cmocka_unit_test(an_empty_range_of_depth_is_refused),
    };
    return cmocka_run_group_tests(tests, start_program, end_program);
}
