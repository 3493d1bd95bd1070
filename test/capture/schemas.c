/* Captures whose structs differ from this release's, as those of an earlier or a later one do. */
#include "playback.h"

#include "capture/convert.h"
#include "capture/draws.h"
#include "packet/sections.h"
#include "packet/values.h"

#include <stdlib.h>

#define MADE "made.capture"

static byte_buffer current_schema(void) {
    byte_buffer text = {0};
    assert_true(schema_write(&text) && ARRAY_PUSH(&text, '\0'));
    text.count--;
    return text;
}

/* Where the text names a field of a struct. Both names have their spaces round them. */
static char *field_in(const byte_buffer *text, const char *line, const char *name) {
    return strstr(strstr(text->items, line), name) + 1;
}

/* A capture of one frame, with sound checksums. */
static outcome play_made(const byte_buffer *text, const dio_packet *packet, dio_view_desc view) {
    block_file file;
    recorded_draw draw = {1, sample_camera(), view};
    assert_true(blocks_create(&file, MADE, NULL) &&
                blocks_write(&file, MESSAGE_SCHEMA, text->items, text->count, NULL) &&
                blocks_write(&file, MESSAGE_PACKET, packet, packet->size, NULL) &&
                blocks_write(&file, MESSAGE_DRAW, &draw, sizeof draw, NULL));
    blocks_close(&file);
    return play_into(MADE, "made_copy.capture");
}

/* The first light of the packet, as this release reads it from a file with that schema. */
static dio_light_desc converted_light(byte_buffer text, const dio_packet *packet) {
    schema described = {text};
    converter converts;
    byte_buffer out = {0};
    assert_true(schema_parse(&described, NULL) && converter_init(&converts, &described, NULL));
    assert_true(
        convert_packet(&converts, &(byte_buffer){(char *)packet, packet->size}, &out, NULL));
    dio_light_desc light =
        ((dio_packet_light *)record_of((dio_packet *)out.items, SECTION_LIGHTS, 0))->desc;
    free(out.items);
    converter_free(&converts);
    schema_free(&described);
    return light;
}

static dio_light_desc *first_light(const dio_packet *packet) {
    return &((dio_packet_light *)record_of(packet, SECTION_LIGHTS, 0))->desc;
}

TEST(fields_are_found_by_name_wherever_they_lie) {
    sample film = sample_create();
    const dio_packet *packet = sample_commit(&film, 0);
    first_light(packet)->inner_angle = 0.25f, first_light(packet)->outer_angle = 0.5f;
    byte_buffer text = current_schema();
    char *inner = field_in(&text, "\nlight ", " inner_angle "),
         *outer = field_in(&text, "\nlight ", " outer_angle ");
    for (size_t i = 0; i < strlen("inner"); i++) inner[i] = "outer"[i], outer[i] = "inner"[i];
    dio_light_desc light = converted_light(text, packet);
    assert_true(light.inner_angle == 0.5f && light.outer_angle == 0.25f);
    assert_true(light.intensity == first_light(packet)->intensity);
    dio_scene_destroy(film.scene);
}

TEST(a_field_that_the_file_lacks_is_zero) {
    sample film = sample_create();
    const dio_packet *packet = sample_commit(&film, 0);
    first_light(packet)->range = 7;
    byte_buffer text = current_schema();
    char *range = field_in(&text, "\nlight ", " range "), *next = range;
    for (int word = 0; word < 3; word++) next = strchr(next, ' ') + 1;
    memmove(range, next, strlen(next) + 1);
    text.count = strlen(text.items);
    assert_string_equal(play_made(&text, packet, sample_view()).error.message, "");
    assert_true(converted_light(text, packet).range == 0);
    dio_scene_destroy(film.scene);
}

TEST(a_field_from_a_later_release_matters_only_where_it_is_used) {
    sample film = sample_create();
    const dio_packet *packet = sample_commit(&film, 0);
    byte_buffer text = current_schema();
    *field_in(&text, "\nlight_record ", " world ") = 'W';
    assert_string_equal(play_made(&text, packet, sample_view()).error.message, "");
    ((dio_packet_light *)record_of(packet, SECTION_LIGHTS, 0))->world = 1;
    assert_contains(play_made(&text, packet, sample_view()).error.message, "later release");
    free(text.items);
    dio_scene_destroy(film.scene);
}

TEST(sound_checksums_earn_no_trust) {
    sample film = sample_create();
    const dio_packet *packet = sample_commit(&film, 0);
    byte_buffer text = current_schema();
    assert_contains(play_made(&text, packet, (dio_view_desc){16000, 16000}).error.message,
                    "pixels");
    ((dio_packet_object *)record_of(packet, SECTION_OBJECTS, 0))->mesh = 99;
    assert_contains(play_made(&text, packet, sample_view()).error.message, "mesh 99 is absent");
    free(text.items);
    dio_scene_destroy(film.scene);
}

/* The sanitizers see what a wrong offset or size would read. */
TEST(a_schema_with_wrong_numbers_plays_or_is_named) {
    sample film = sample_create();
    const dio_packet *packet = sample_commit(&film, 0);
    byte_buffer text = current_schema();
    uint64_t seed = 1;
    int refusals = 0;
    for (int round = 0; round < 300; round++) {
        char *digit = strpbrk(text.items + random_below(&seed, text.count - 2), "0123456789"),
             before = *digit;
        *digit = (char)('0' + random_below(&seed, 10));
        outcome result = play_made(&text, packet, sample_view());
        if (result.error.code) assert_contains(result.error.message, MADE);
        refusals += result.error.code != DIO_OK;
        *digit = before;
    }
    assert_true(refusals > 100);
    free(text.items);
    dio_scene_destroy(film.scene);
}

#if __has_builtin(__builtin_clear_padding)
#define ASSERT_COVERED(type, table)                                                                \
    {                                                                                              \
        type whole, copy;                                                                          \
        memset(&whole, 1, sizeof whole);                                                           \
        memset(&copy, 0, sizeof copy);                                                             \
        __builtin_clear_padding(&whole);                                                           \
        fields_copy(table, &copy, &whole);                                                         \
        if (!same_bytes(&copy, &whole, sizeof whole)) fail_msg("a field of " #type " has no row"); \
    }

/* Bytes are counted rather than compared: past the array of section planes, GCC 12 clears the right
 * number of them in the wrong places. */
static void assert_draw_covered(void) {
    recorded_draw whole, copy;
    memset(&whole, 1, sizeof whole);
    memset(&copy, 0, sizeof copy);
    fields_copy(&draw_fields, &copy, &whole);
    __builtin_clear_padding(&whole);
    int missing = 0;
    for (size_t i = 0; i < sizeof whole; i++) missing += ((char *)&whole)[i] - ((char *)&copy)[i];
    if (missing != 0) fail_msg("a field of recorded_draw has no row");
}
#else
#define ASSERT_COVERED(type, table) skip();
#define assert_draw_covered() skip()
#endif
#define ASSERT_RECORD_COVERED(NAME, member, kind, ...)                                             \
    ASSERT_COVERED(dio_packet_##kind, layout_of(SECTION_##NAME)->record)

TEST(every_field_has_its_row) {
    PACKET_SECTIONS(ASSERT_RECORD_COVERED)
    ASSERT_COVERED(dio_daylight, &daylight_fields)
    ASSERT_COVERED(dio_fog, &fog_fields)
    assert_draw_covered();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_are_found_by_name_wherever_they_lie),
        cmocka_unit_test(a_field_that_the_file_lacks_is_zero),
        cmocka_unit_test(a_field_from_a_later_release_matters_only_where_it_is_used),
        cmocka_unit_test(sound_checksums_earn_no_trust),
        cmocka_unit_test(a_schema_with_wrong_numbers_plays_or_is_named),
        cmocka_unit_test(every_field_has_its_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
