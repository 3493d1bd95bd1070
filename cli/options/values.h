/* Strict readers of an option's value: the whole text must be the value, and in range. */
#ifndef DIORAMA_CLI_OPTIONS_VALUES_H
#define DIORAMA_CLI_OPTIONS_VALUES_H

#include <diorama/engine.h>

typedef struct value_rule {
    const char *name; /* the option, as it is typed */
    const char *form; /* the value, as help shows it. Null: the option takes none */
    double low, high;
} value_rule;

typedef struct optional_point {
    bool given;
    dio_point at;
} optional_point;

typedef struct optional_pixel {
    bool given;
    int32_t x, y;
} optional_pixel;

/* Both ends are included. */
typedef struct number_range {
    bool given;
    uint32_t first, last;
} number_range;

typedef struct optional_span {
    bool given;
    float low, high;
} optional_span;

/* Each plane holds the points p for which normal . p is its distance. */
typedef struct plane_list {
    uint32_t count;
    struct {
        dio_point normal; /* of unit length */
        double distance;
        bool is_centred; /* it has no distance, and passes through the middle of the scene */
    } items[DIO_MAX_SECTION_PLANES];
} plane_list;

/* Stores `text` in `field`, or fails with what was expected. */
typedef bool value_reader(const value_rule *rule, const char *text, void *field);

value_reader read_flag;       /* bool */
value_reader read_text;       /* const char * */
value_reader read_path;       /* const char *, with no extension but those in the form */
value_reader read_count;      /* uint32_t, from low to high */
value_reader read_number;     /* float, from low to high */
value_reader read_double;     /* double, from low to high */
value_reader read_range;      /* number_range, typed as A:B, from low to high */
value_reader read_pixel;      /* optional_pixel */
value_reader read_degrees;    /* float radians, typed as degrees from low to high */
value_reader read_point;      /* optional_point */
value_reader read_intrinsics; /* dio_intrinsics */
value_reader read_span;       /* optional_span, typed as LOW,HIGH */
value_reader read_plane;      /* plane_list, which gains one */
value_reader read_color;      /* dio_rgba */
value_reader read_choice;     /* an enum, whose values the form lists in order as a|b|c */
value_reader read_size;       /* dio_view_desc: its width and height */
value_reader read_background; /* dio_view_desc: its background and colour */

/* Whether all of `text` is decimal digits whose value fits, which then goes to `out`. */
bool parse_index(const char *text, uint32_t *out);

/* Where the extension of the path's last part begins, with its dot; at the end if there is none. */
const char *path_extension(const char *path);

#endif
