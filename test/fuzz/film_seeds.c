/* film_seeds CAPTURE PACKETS writes the sample scene and a few edits as a seed for each of those
 * targets. It draws no text, whose page of glyphs would dwarf the rest. */
#include "capture/sample.h"
#include "fuzz/target.h"

#include <stdio.h>

static const dio_packet *edit(sample *film, int frame) {
    dio_object_set_position(film->scene, film->marker, (dio_point){frame});
    if (frame == 1) dio_play(film->scene, film->arm, &(dio_play_desc){.clip = "lower", .fade = 1});
    if (frame == 2) dio_object_destroy(film->scene, film->doomed);
    if (frame == 3) dio_object_destroy(film->scene, film->rider);
    dio_debug_sphere(dio_scene_debug(film->scene), (dio_point){0}, 1, NULL);
    return dio_scene_commit(film->scene, frame * 0.25);
}

int main(int argc, char **argv) {
    REQUIRE(argc == 3);
    dio_engine *recorder = dio_capture_create(&(dio_capture_desc){argv[1]});
    FILE *packets = fopen(argv[2], "wb");
    REQUIRE(recorder && packets);
    sample film = sample_create();
    dio_camera camera = sample_camera();
    for (int frame = 0; frame < SAMPLE_FRAMES; frame++) {
        const dio_packet *packet = edit(&film, frame);
        dio_view view = dio_view_create(recorder, &(dio_view_desc){8, 8, .temporal = frame == 2});
        REQUIRE(fwrite(packet, packet->size, 1, packets) == 1 &&
                dio_engine_apply(recorder, packet) && dio_view_draw(recorder, view, &camera));
        if (frame % 2) dio_view_destroy(recorder, view);
    }
    dio_scene_destroy(film.scene);
    dio_engine_destroy(recorder);
    return fclose(packets) != 0;
}
