/* Widths are worked out from DejaVu Sans's own tables, which have 2,048 units to the em. */
#include "base/blob.h"
#include "check.h"

#include "base/array.h"
#include "text/text.h"

#include <stdio.h>
#include <stdlib.h>

#define CACHE_TEST(name) cmocka_unit_test_setup_teardown(name, create_cache, destroy_cache)

static int create_cache(void **state) {
    return (*state = text_cache_create()) ? 0 : -1;
}

static int destroy_cache(void **state) {
    text_cache_destroy(*state);
    return 0;
}

static text_layout lay_out(text_cache *cache, const char *text, text_options options) {
    text_layout layout;
    assert_true(text_lay_out(cache, text, strlen(text), &options, &layout, NULL));
    return layout;
}

static text_quad only_quad(text_cache *cache, const char *text, text_options options) {
    text_layout layout = lay_out(cache, text, options);
    assert_int_equal(layout.count, 1);
    return layout.quads[0];
}

static bool share_texels(text_quad a, text_quad b) {
    return a.page == b.page && a.page_x < b.page_x + b.width && b.page_x < a.page_x + a.width &&
           a.page_y < b.page_y + b.height && b.page_y < a.page_y + a.height;
}

/* What a quad shows at a pixel of the layout. */
static int channel_at(text_cache *cache, text_quad quad, int x, int y, int channel) {
    x -= quad.x;
    y -= quad.y;
    if (x < 0 || y < 0 || x >= quad.width || y >= quad.height) return 0;
    size_t texel = (size_t)(quad.page_y + y) * TEXT_PAGE_SIZE + quad.page_x + x;
    return text_page_at(cache, quad.page)->texels[4 * texel + channel];
}

enum { GREEN = 1, ALPHA = 3 };

TEST(only_well_formed_utf8_passes) {
    const char *good[] = {"",
                          "\x7F",
                          "\xC2\x80",
                          "\xE0\xA0\x80",
                          "\xED\x9F\xBF",
                          "\xEE\x80\x80",
                          "\xF0\x90\x80\x80",
                          "\xF4\x8F\xBF\xBF"};
    const char *bad[] = {"\x80",
                         "\xC1\xBF",
                         "\xC2",
                         "\xC2z",
                         "\xE0\x9F\xBF",
                         "\xED\xA0\x80",
                         "\xED\xBF\xBF",
                         "\xF0\x8F\xBF\xBF",
                         "\xF4\x90\x80\x80",
                         "\xF8\x90\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_true(text_validate(good[i], strlen(good[i]), NULL));
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(text_validate(bad[i], strlen(bad[i]), NULL));

    dio_error error;
    assert_false(text_lay_out(*state, "ab\xC3\xA9", 3, &(text_options){.size = 9},
                              &(text_layout){0}, &error));
    assert_contains(error.message, "UTF-8 at byte 2");
    assert_false(text_validate("", TEXT_MAX_LENGTH + 1, &error));
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
}

TEST(letters_follow_the_fonts_metrics) {
    text_options eighth = {.size = 256};
    assert_int_equal(lay_out(*state, "H", eighth).width, lround(1540 / 8.0));
    assert_int_equal(lay_out(*state, "AV", eighth).width,
                     lround((1401 - 131) / 8.0) + lround(1401 / 8.0));
    assert_int_equal(lay_out(*state, "i\t", eighth).width, 4 * lround(651 / 8.0));
    assert_int_equal(lay_out(*state, " \t\n", eighth).count, 0);

    text_layout lines = lay_out(*state, "HH\r\nH", eighth);
    assert_int_equal(lines.count, 3);
    assert_int_equal(lines.width, 2 * lround(1540 / 8.0));
    assert_int_equal(lines.height, 2 * (1901 + 483) / 8);
    assert_int_equal(lines.quads[0].y + lines.quads[0].height, lround(1901 / 8.0));
    assert_int_equal(lines.quads[2].x, lines.quads[0].x);
    assert_int_equal(lines.quads[2].y - lines.quads[0].y, lines.height / 2);
}

TEST(align_and_offset_move_the_box) {
    text_layout box = lay_out(*state, "H", (text_options){.size = 20});
    text_quad plain = box.quads[0];
    text_quad moved =
        only_quad(*state, "H", (text_options){.size = 20, .align = {1, 1}, .offset = {7, -3}});
    assert_int_equal(moved.x, plain.x - box.width + 7);
    assert_int_equal(moved.y, plain.y - box.height - 3);
    assert_true(only_quad(*state, "H", (text_options){.size = 0.01f, .offset = {3e38f, 0}}).x >
                100000);
}

TEST(edges_surround_their_letter_and_spare_the_next) {
    for (int size = 11; size < 100; size += 7) {
        text_layout layout = lay_out(*state, "Hamburgefonstiv 0123",
                                     (text_options){.size = (float)size, .outline = true});
        for (size_t i = 1; i < layout.count; i++) {
            text_quad quad = layout.quads[i];
            for (int y = quad.y; y < quad.y + quad.height; y++)
                for (int x = quad.x; x < quad.x + quad.width; x++) {
                    int body = channel_at(*state, quad, x, y, GREEN);
                    assert_true(channel_at(*state, quad, x, y, ALPHA) >= body);
                    assert_true(channel_at(*state, quad, x - 1, y, ALPHA) >= body);
                    assert_true(channel_at(*state, quad, x, y + 1, ALPHA) >= body);
                    assert_true(body < 128 ||
                                channel_at(*state, layout.quads[i - 1], x, y, ALPHA) < 128);
                }
        }
    }
}

TEST(letters_are_drawn_once_and_never_overlap_up_to_the_limit) {
    text_quad first = only_quad(*state, "H", (text_options){.size = 16});
    assert_true(text_page_at(*state, 0)->dirty);
    text_page_at(*state, 0)->dirty = false;
    only_quad(*state, "H", (text_options){.size = 16.4f});
    assert_false(text_page_at(*state, 0)->dirty);

    ARRAY(text_quad) all = {0};
    dio_error error = {0};
    text_layout layout;
    for (int size = TEXT_MAX_SIZE; size > 0 && !error.code; size--)
        for (int code = '!'; code <= '~'; code++) {
            char letter = (char)code;
            if (!text_lay_out(*state, &letter, 1, &(text_options){.size = (float)size}, &layout,
                              &error))
                break;
            text_quad quad = layout.quads[0];
            assert_true(MAX(quad.page_x + quad.width, quad.page_y + quad.height) <=
                        (int)TEXT_PAGE_SIZE);
            for (size_t i = 0; i < all.count; i++)
                if (share_texels(quad, all.items[i])) fail();
            assert_true(ARRAY_PUSH(&all, quad));
        }
    free(all.items);
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
    assert_int_equal(text_page_count(*state), TEXT_MAX_PAGES);
    assert_true(share_texels(only_quad(*state, "H", (text_options){.size = 16}), first));
}

static text_font *create_font(text_cache *cache, const void *data, size_t size, dio_error *error) {
    const void *file = blob_copy(data, size);
    text_font *font = text_font_create(cache, file, error);
    blob_release(file);
    return font;
}

/* From the first `most` bytes of DejaVu Serif, which has no Hebrew. */
static text_font *load_serif(text_cache *cache, size_t most, dio_error *error) {
    FILE *file = fopen(FONT_FOLDER "/DejaVuSerif.ttf", "rb");
    if (!file) skip();
    void *data = malloc(most);
    text_font *font = create_font(cache, data, fread(data, 1, most, file), error);
    free(data);
    fclose(file);
    return font;
}

TEST(a_font_falls_back_to_the_built_in_one_and_then_to_a_box) {
    text_font *earlier = load_serif(*state, 1 << 20, NULL);
    text_options sans = {.size = 24},
                 serif = {.size = 24, .font = load_serif(*state, 1 << 20, NULL)};
    assert_non_null(serif.font);
    text_font_destroy(*state, earlier);
    assert_false(share_texels(only_quad(*state, "H", serif), only_quad(*state, "H", sans)));
    text_quad alef = only_quad(*state, "\u05D0", serif), box = only_quad(*state, "\u4E2D", serif);
    assert_true(share_texels(alef, only_quad(*state, "\u05D0", sans)));
    assert_true(share_texels(box, only_quad(*state, "\U0010FFFF", sans)));
    assert_false(share_texels(alef, box));
}

TEST(bad_font_data_is_refused) {
    dio_error error;
    assert_null(create_font(*state, NULL, 4, &error));
    assert_int_equal(error.code, DIO_ERROR_ARGUMENT);
    assert_null(create_font(*state, "plain words", 11, &error));
    assert_contains(error.message, "not a TrueType or OpenType font");
    assert_null(load_serif(*state, 2000, &error));
    assert_int_equal(error.code, DIO_ERROR_FORMAT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CACHE_TEST(only_well_formed_utf8_passes),
        CACHE_TEST(letters_follow_the_fonts_metrics),
        CACHE_TEST(align_and_offset_move_the_box),
        CACHE_TEST(edges_surround_their_letter_and_spare_the_next),
        CACHE_TEST(letters_are_drawn_once_and_never_overlap_up_to_the_limit),
        CACHE_TEST(a_font_falls_back_to_the_built_in_one_and_then_to_a_box),
        CACHE_TEST(bad_font_data_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
