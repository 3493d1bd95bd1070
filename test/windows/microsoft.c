/* For Microsoft's ABI, as C and as C++, with no C library. Structs of each size that it passes in
 * its own way cross to the DLL and back. It exits with the number of the check that failed. */
#include <diorama/diorama.h>

#ifdef __cplusplus
extern "C" {
#endif
int _fltused; /* NOLINT(bugprone-reserved-identifier): the C library would define it */
__declspec(dllimport) void ExitProcess(unsigned status);
#ifdef __cplusplus
}
#endif

static unsigned check(void) {
    static dio_object_desc box;
    static dio_view_desc look;
    static dio_camera camera;
    const dio_vec3 size = {2, 4, 6};

    dio_rgba red = dio_srgb(0xff0000);
    if (red.r != 1 || red.g != 0 || red.a != 1) return 1;

    dio_scene *scene = dio_scene_create(NULL);
    box.mesh = dio_mesh_box(scene, size);
    box.position.x = 10;
    dio_object object = dio_object_create(scene, &box);
    const dio_packet *packet = dio_scene_commit(scene, 0);
    dio_bounds bounds = dio_scene_bounds(scene);
    if (dio_is_null(object) || bounds.min.x != 9 || bounds.max.z != 3) return 2;

    dio_engine *engine = dio_vulkan_create(NULL);
    look.width = look.height = 32, look.samples = 1, look.no_indirect_light = true;
    camera.eye.z = 20, camera.target.x = 10;
    dio_view view = dio_view_create(engine, &look);
    bool saved = dio_engine_apply(engine, packet) && dio_view_draw(engine, view, &camera) &&
                 dio_view_save_png(engine, view, "microsoft.png");
    dio_engine_destroy(engine);
    dio_scene_destroy(scene);
    return saved ? 0 : 3;
}

int main(void) {
    ExitProcess(check());
}
