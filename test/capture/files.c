/* The file itself: cut, damaged, old or new. Replays go into another capture, so no device is
 * needed. */
#include "sample.h"

#include "capture/draws.h"
#include "capture/record_sizes.h"

#include <stdlib.h>

#define WHOLE "whole.capture"
#define EDITED "edited.capture"
#define COPY "copy.capture"

typedef struct contents {
    char bytes[1 << 16];
    size_t size;
} contents;

static void read_file(const char *path, contents *out) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    out->size = fread(out->bytes, 1, sizeof out->bytes, file);
    assert_true(feof(file));
    fclose(file);
}

static void write_edited(const contents *from, size_t size) {
    FILE *file = fopen(EDITED, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(from->bytes, 1, size, file), size);
    fclose(file);
}

static dio_engine *capture_to(const char *path) {
    dio_engine *engine = dio_capture_create(&(dio_capture_desc){path});
    assert_non_null(engine);
    return engine;
}

static void record_whole(contents *out) {
    dio_engine *capture = capture_to(WHOLE);
    sample_record(capture);
    dio_engine_destroy(capture);
    read_file(WHOLE, out);
}

typedef struct outcome {
    dio_replay_info info;
    dio_error error;
} outcome;

/* Plays every frame into COPY. */
static outcome play(const char *path) {
    outcome result = {0};
    dio_replay *replay = dio_replay_create(&(dio_replay_desc){path}, &result.error);
    dio_engine *copy = capture_to(COPY);
    result.info = dio_replay_describe(replay);
    for (uint32_t frame = 0; frame < result.info.frame_count && !result.error.code; frame++)
        if (dio_is_null(dio_replay_draw(replay, copy, frame))) {
            result.error.code = dio_engine_status(copy);
            snprintf(result.error.message, sizeof result.error.message, "%s",
                     dio_engine_error(copy));
        }
    dio_engine_destroy(copy);
    dio_replay_destroy(replay);
    return result;
}

TEST(a_capture_of_a_replay_is_the_same_file) {
    contents whole, copy;
    record_whole(&whole);
    assert_string_equal(play(WHOLE).error.message, "");
    read_file(COPY, &copy);
    assert_int_equal(copy.size, whole.size);
    assert_memory_equal(copy.bytes, whole.bytes, whole.size);
}

static void record_packet(const dio_packet *packet, contents *out) {
    dio_engine *capture = capture_to(EDITED);
    assert_true(dio_engine_apply(capture, packet));
    dio_engine_destroy(capture);
    read_file(EDITED, out);
}

TEST(padding_does_not_reach_the_file) {
    sample film = sample_create();
    dio_packet *packet = (dio_packet *)sample_commit(&film, 0);
    contents clean, dirty;
    record_packet(packet, &clean);
    ((char *)&packet->object_limit)[4] = ((char *)&packet->fog)[-1] = 77;
    for (section_kind kind = SECTION_LIGHTS; kind <= SECTION_BILLBOARDS; kind++)
        ((char *)record_of(packet, kind, 1))[-1] = 77;
    record_packet(packet, &dirty);
    assert_int_equal(dirty.size, clean.size);
    assert_memory_equal(dirty.bytes, clean.bytes, clean.size);
    dio_scene_destroy(film.scene);
}

TEST(a_cut_file_plays_its_whole_frames) {
    dio_engine *capture = capture_to(WHOLE);
    sample_record(capture);
    outcome unclosed = play(WHOLE);
    assert_true(unclosed.info.cut_short && unclosed.info.frame_count == SAMPLE_FRAMES);
    dio_engine_destroy(capture);

    contents whole;
    read_file(WHOLE, &whole);
    uint32_t frames = SAMPLE_FRAMES;
    for (size_t size = whole.size - 1; frames > 0; size -= 41) {
        write_edited(&whole, size);
        outcome cut = play(EDITED);
        assert_string_equal(cut.error.message, "");
        assert_true(cut.info.cut_short);
        assert_in_range(cut.info.frame_count, frames - 1, frames);
        frames = cut.info.frame_count;
    }
}

TEST(no_flipped_bit_goes_unnoticed) {
    contents file;
    record_whole(&file);
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        size_t at = round < 20 ? (size_t)round : random_below(&seed, file.size);
        file.bytes[at] ^= 4;
        write_edited(&file, file.size);
        file.bytes[at] ^= 4;
        outcome damaged = play(EDITED);
        if (!damaged.info.cut_short) assert_contains(damaged.error.message, EDITED);
    }
}

TEST(what_cannot_be_played_is_named) {
    assert_contains(play("absent.capture").error.message, "absent.capture: cannot be read");
    assert_contains(play(".").error.message, "cannot be read");
    contents file;
    record_whole(&file);
    write_edited(&file, 0);
    assert_contains(play(EDITED).error.message, "is not a capture");
    file.bytes[12] = 2;
    write_edited(&file, file.size);
    assert_contains(play(EDITED).error.message, "of version 2");
    assert_null(dio_capture_create(&(dio_capture_desc){"/dev/full"}));
}

static void assert_holds(const char *path, const contents *expected, size_t size) {
    static contents found;
    read_file(path, &found);
    assert_int_equal(found.size, size);
    assert_memory_equal(found.bytes, expected->bytes, size);
}

TEST(only_a_capture_is_replaced_and_only_by_a_frame) {
    static contents old, model = {"glTF"};
    write_edited(&model, 4);
    assert_null(dio_capture_create(&(dio_capture_desc){EDITED}));
    assert_holds(EDITED, &model, 4);
    write_edited(&model, 0);
    dio_engine_destroy(capture_to(EDITED));

    record_whole(&old);
    sample film = sample_create();
    dio_engine *capture = dio_capture_create(&(dio_capture_desc){WHOLE, .discard_if_empty = true});
    assert_true(dio_engine_apply(capture, sample_commit(&film, 0)));
    dio_engine_destroy(capture);
    assert_holds(WHOLE, &old, old.size);
    dio_scene_destroy(film.scene);
}

/* A capture of one frame, with sound checksums. */
static outcome play_made(const record_sizes *sizes, const dio_packet *packet, dio_view_desc view) {
    block_file file;
    char draw[sizeof(dio_replay_frame)];
    size_t size = draw_encode(&(dio_replay_frame){0, 1, view, sample_camera()}, draw);
    assert_true(blocks_create(&file, EDITED, NULL) &&
                blocks_write(&file, MESSAGE_LAYOUT, sizes, sizeof *sizes, NULL) &&
                blocks_write(&file, MESSAGE_PACKET, packet, packet->size, NULL) &&
                blocks_write(&file, MESSAGE_DRAW, draw, size, NULL));
    blocks_close(&file);
    return play(EDITED);
}

TEST(sound_checksums_earn_no_trust) {
    sample film = sample_create();
    dio_packet *packet = (dio_packet *)sample_commit(&film, 0);
    record_sizes sizes = record_sizes_now();
    assert_contains(play_made(&sizes, packet, (dio_view_desc){16000, 16000}).error.message,
                    "pixels");
    ((dio_packet_object *)record_of(packet, SECTION_OBJECTS, 0))->mesh = 99;
    assert_contains(play_made(&sizes, packet, sample_view()).error.message, "mesh 99 is absent");
    sizes.sections[SECTION_LIGHTS] += 8;
    assert_contains(play_made(&sizes, packet, sample_view()).error.message, "later release");
    dio_scene_destroy(film.scene);
}

/* As if an older release had had no `shadows` in a light. */
TEST(shorter_records_are_filled_with_zeros) {
    sample film = sample_create();
    const dio_packet *packet = sample_commit(&film, 0);
    record_sizes old = record_sizes_now();
    size_t size = old.sections[SECTION_LIGHTS] = offsetof(dio_packet_light, desc.shadows);
    byte_buffer bytes = {0};
    assert_true(ARRAY_EXTEND(&bytes, packet->size) && packet->lights.count > 1);
    memcpy(bytes.items, packet, packet->size);
    for (size_t i = 0; i < packet->lights.count; i++)
        memcpy(bytes.items + packet->lights.offset + i * size, record_of(packet, SECTION_LIGHTS, i),
               size);
    assert_string_equal(play_made(&old, (dio_packet *)bytes.items, sample_view()).error.message,
                        "");
    assert_true(packet_widen(&bytes, &old, NULL));
    assert_memory_equal(record_of((dio_packet *)bytes.items, SECTION_LIGHTS, 0),
                        record_of(packet, SECTION_LIGHTS, 0),
                        packet->lights.count * sizeof(dio_packet_light));
    free(bytes.items);
    dio_scene_destroy(film.scene);
}

/* If this fails, a field has been added to a view or a camera: list it in src/capture/draws.c. */
TEST(every_setting_of_a_draw_is_kept) {
    dio_replay_frame all = {0}, back;
    memset(&all.settings, 1, sizeof all.settings);
    memset(&all.camera, 1, sizeof all.camera);
#if __has_builtin(__builtin_clear_padding)
    __builtin_clear_padding(&all);
#else
    skip();
#endif
    all.view = 1;
    char bytes[sizeof all];
    size_t size = draw_encode(&all, bytes);
    memset(&back, 0, sizeof back);
    assert_true(draw_decode(bytes, size, &back, NULL));
    assert_memory_equal(&back, &all, sizeof all);
}

/* Around the ends of a block and of a batch of them. Every other block cannot be compressed. */
TEST(long_messages_come_back_whole) {
    enum { BLOCK = 1 << 20, BATCH = BLOCK_LANES * BLOCK };
    const size_t sizes[] = {BLOCK, BLOCK + 1, BATCH, BATCH + 1, 0};
    char *data = calloc(BATCH + 1, 1);
    uint64_t noise = 1;
    for (size_t i = 0; i <= BATCH; i++) {
        noise = noise * 6364136223846793005u + 1;
        data[i] = (char)(i / BLOCK % 2 ? noise >> 56 : i / 1000);
    }
    block_file file;
    assert_true(blocks_create(&file, EDITED, NULL));
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_true(blocks_write(&file, MESSAGE_PACKET, data, sizes[i], NULL));
    assert_true(blocks_write(&file, MESSAGE_END, NULL, 0, NULL));
    blocks_close(&file);

    byte_buffer message = {0};
    message_kind kind;
    assert_true(blocks_open(&file, EDITED, NULL));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_true(blocks_read(&file, false, &kind, &message, NULL));
        assert_true(kind == MESSAGE_PACKET && message.count == sizes[i]);
        assert_true(same_bytes(message.items, data, sizes[i]));
    }
    blocks_close(&file);
    free(message.items);
    free(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_messages_come_back_whole),
        cmocka_unit_test(a_capture_of_a_replay_is_the_same_file),
        cmocka_unit_test(padding_does_not_reach_the_file),
        cmocka_unit_test(a_cut_file_plays_its_whole_frames),
        cmocka_unit_test(no_flipped_bit_goes_unnoticed),
        cmocka_unit_test(what_cannot_be_played_is_named),
        cmocka_unit_test(only_a_capture_is_replaced_and_only_by_a_frame),
        cmocka_unit_test(sound_checksums_earn_no_trust),
        cmocka_unit_test(shorter_records_are_filled_with_zeros),
        cmocka_unit_test(every_setting_of_a_draw_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
