/* The file itself: cut, damaged, or in the way of another. */
#include "playback.h"

#include "capture/blocks.h"
#include "packet/sections.h"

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

static void record_whole(contents *out) {
    dio_engine *capture = capture_to(WHOLE);
    sample_record(capture);
    dio_engine_destroy(capture);
    read_file(WHOLE, out);
}

static outcome play(const char *path) {
    return play_into(path, COPY);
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
    ((char *)record_of(packet, SECTION_LIGHTS,
                       0))[offsetof(dio_packet_light, desc.no_shadows) + 1] = 77;
    ((char *)record_of(packet, SECTION_SPRITES, 0))[offsetof(dio_packet_sprite, desc.once) + 1] =
        77;
    ((char *)record_of(packet, SECTION_BILLBOARDS, 1))[-1] = 77;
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
    file.bytes[12] = 3;
    write_edited(&file, file.size);
    assert_contains(play(EDITED).error.message, "of version 3");
#ifndef _WIN32
    assert_null(dio_capture_create(&(dio_capture_desc){"/dev/full"}));
#endif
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
        cmocka_unit_test(a_capture_of_a_replay_is_the_same_file),
        cmocka_unit_test(padding_does_not_reach_the_file),
        cmocka_unit_test(a_cut_file_plays_its_whole_frames),
        cmocka_unit_test(no_flipped_bit_goes_unnoticed),
        cmocka_unit_test(what_cannot_be_played_is_named),
        cmocka_unit_test(only_a_capture_is_replaced_and_only_by_a_frame),
        cmocka_unit_test(long_messages_come_back_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
