/* A program that uses only the scene, as a game's server might. linking.sh looks at what it loads.
 */
#include <diorama/diorama.h>

int main(void) {
    dio_scene *scene = dio_scene_create(NULL);
    if (!scene) return 1;
    dio_object_create(scene, &(dio_object_desc){.mesh = dio_mesh_sphere(scene, 1)});
    bool committed = dio_scene_commit(scene, 0) != NULL;
    dio_scene_destroy(scene);
    return !committed;
}
