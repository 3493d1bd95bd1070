#include "options/values.h"

#include "support/console.h"
#include "support/points.h"
#include "system/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

static const double farthest_point = 1e12;

/* Reads a number written only in `alphabet` and followed by `end`, and steps past both. The
 * alphabet keeps out what strtod would let in: spaces, hexadecimal, "nan" and "inf". */
static bool scan(const char **text, const char *alphabet, char end, double *out) {
    size_t length = strspn(*text, alphabet);
    char *stop;
    *out = strtod(*text, &stop);
    if (length == 0 || stop != *text + length || *stop != end) return false;
    *text = stop + 1;
    return true;
}

static bool scan_number(const char **text, char end, double low, double high, double *out) {
    return scan(text, DIGITS "+-.eE", end, out) && *out >= low && *out <= high;
}

static bool scan_count(const char **text, char end, double low, double high, uint32_t *out) {
    double count;
    if (!scan(text, DIGITS, end, &count) || count < low || count > high) return false;
    *out = (uint32_t)count;
    return true;
}

bool parse_index(const char *text, uint32_t *out) {
    return scan_count(&text, '\0', 0, UINT32_MAX, out);
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path + path_folder_length(path), '.');
    return dot ? dot : path + strlen(path);
}

static bool refuse(const value_rule *rule, const char *text, const char *expected) {
    if (rule->low == rule->high) return fail("%s takes %s, not \"%s\"", rule->name, expected, text);
    return fail("%s takes %s from %.10g to %.10g, not \"%s\"", rule->name, expected, rule->low,
                rule->high, text);
}

bool read_flag(const value_rule *rule, const char *text, void *field) {
    *(bool *)field = true;
    return !text || refuse(rule, text, "no value");
}

bool read_text(const value_rule *rule, const char *text, void *field) {
    *(const char **)field = text;
    return *text || refuse(rule, text, rule->form);
}

static bool lists_extension(const char *form, const char *extension) {
    size_t length = strlen(extension);
    for (const char *dot = strchr(form, '.'); dot; dot = strchr(dot + 1, '.'))
        if (strcspn(dot, "|") == length && strncasecmp(dot, extension, length) == 0) return true;
    return false;
}

bool read_path(const value_rule *rule, const char *text, void *field) {
    const char *extension = path_extension(text);
    if (*extension && !lists_extension(rule->form, extension))
        return refuse(rule, text, rule->form);
    return read_text(rule, text, field);
}

bool read_count(const value_rule *rule, const char *text, void *field) {
    const char *rest = text;
    return scan_count(&rest, '\0', rule->low, rule->high, field) ||
           refuse(rule, text, "a whole number");
}

bool read_double(const value_rule *rule, const char *text, void *field) {
    const char *rest = text;
    return scan_number(&rest, '\0', rule->low, rule->high, field) || refuse(rule, text, "a number");
}

bool read_number(const value_rule *rule, const char *text, void *field) {
    double number;
    if (!read_double(rule, text, &number)) return false;
    *(float *)field = (float)number;
    return true;
}

bool read_range(const value_rule *rule, const char *text, void *field) {
    number_range *range = field;
    const char *rest = text;
    range->given = scan_count(&rest, ':', rule->low, rule->high, &range->first) &&
                   scan_count(&rest, '\0', range->first, rule->high, &range->last);
    return range->given || refuse(rule, text, "A:B, the first and the last, each a whole number");
}

/* A fraction names the pixel that it falls in. */
bool read_pixel(const value_rule *rule, const char *text, void *field) {
    const char *rest = text;
    double x, y;
    if (!scan_number(&rest, ',', rule->low, rule->high, &x) ||
        !scan_number(&rest, '\0', rule->low, rule->high, &y))
        return refuse(rule, text, "X,Y, each a number");
    *(optional_pixel *)field = (optional_pixel){true, (int32_t)floor(x), (int32_t)floor(y)};
    return true;
}

bool read_degrees(const value_rule *rule, const char *text, void *field) {
    if (!read_number(rule, text, field)) return false;
    *(float *)field *= (float)(DIO_PI / 180);
    return true;
}

bool read_point(const value_rule *rule, const char *text, void *field) {
    optional_point *point = field;
    const char *rest = text;
    point->given = scan_number(&rest, ',', -farthest_point, farthest_point, &point->at.x) &&
                   scan_number(&rest, ',', -farthest_point, farthest_point, &point->at.y) &&
                   scan_number(&rest, '\0', -farthest_point, farthest_point, &point->at.z);
    return point->given || refuse(rule, text, "X,Y,Z: three numbers, none beyond 1e12");
}

bool read_intrinsics(const value_rule *rule, const char *text, void *field) {
    const double least_focal = 0.1, most = 1e7;
    dio_intrinsics *k = field;
    const char *rest = text;
    return (scan_number(&rest, ',', least_focal, most, &k->fx) &&
            scan_number(&rest, ',', least_focal, most, &k->fy) &&
            scan_number(&rest, ',', -most, most, &k->cx) &&
            scan_number(&rest, '\0', -most, most, &k->cy)) ||
           refuse(rule, text,
                  "FX,FY,CX,CY: four numbers of pixels up to 1e7, the first two at least 0.1");
}

bool read_span(const value_rule *rule, const char *text, void *field) {
    const char *rest = text;
    double low, high;
    if (!scan_number(&rest, ',', rule->low, rule->high, &low) ||
        !scan_number(&rest, '\0', rule->low, rule->high, &high) || (float)low == (float)high)
        return refuse(rule, text, "LOW,HIGH, two different numbers");
    *(optional_span *)field = (optional_span){true, (float)low, (float)high};
    return true;
}

/* An axis with an optional sign, or three numbers. The plane's place is a coordinate along that
 * axis, whatever its sign, or else along those numbers; it is `scale` times the distance. */
static bool scan_direction(const char **text, char end, dio_point *normal, double *scale) {
    const char *axis = *text + (**text == '-' || **text == '+');
    *scale = **text == '-' ? -1 : 1;
    if (*axis >= 'x' && *axis <= 'z' && axis[1] == end) {
        *normal = point_add((dio_point){0}, (dio_point){*axis == 'x', *axis == 'y', *axis == 'z'},
                            *scale);
        *text = axis + 2;
        return true;
    }
    dio_point way = {0};
    if (!scan_number(text, ',', -farthest_point, farthest_point, &way.x) ||
        !scan_number(text, ',', -farthest_point, farthest_point, &way.y) ||
        !scan_number(text, end, -farthest_point, farthest_point, &way.z))
        return false;
    *scale = point_distance((dio_point){0}, way);
    *normal = point_add((dio_point){0}, way, 1 / *scale);
    return *scale > 1 / farthest_point;
}

bool read_plane(const value_rule *rule, const char *text, void *field) {
    plane_list *list = field;
    if (list->count == DIO_MAX_SECTION_PLANES)
        return fail("%s may be given at most %u times", rule->name, DIO_MAX_SECTION_PLANES);
    const char *rest = text;
    bool is_centred = !strchr(text, '=');
    double scale, place = 0;
    if (!scan_direction(&rest, is_centred ? '\0' : '=', &list->items[list->count].normal, &scale) ||
        !(is_centred || scan_number(&rest, '\0', -farthest_point, farthest_point, &place)))
        return refuse(rule, text,
                      "an axis or a direction, and optionally a place: x, -z=0.5 or 1,1,0=2");
    list->items[list->count].distance = place / scale;
    list->items[list->count++].is_centred = is_centred;
    return true;
}

static bool parse_color(const char *text, dio_rgba *out) {
    const char *hex = text + (*text == '#');
    if (strlen(hex) != 6 || strspn(hex, DIGITS "abcdefABCDEF") != 6) return false;
    *out = dio_srgb((uint32_t)strtoul(hex, NULL, 16));
    return true;
}

bool read_color(const value_rule *rule, const char *text, void *field) {
    return parse_color(text, field) || refuse(rule, text, rule->form);
}

bool read_choice(const value_rule *rule, const char *text, void *field) {
    const char *choice = rule->form;
    for (unsigned index = 0; *choice; index++) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(text) && strncmp(choice, text, length) == 0) {
            *(unsigned *)field = index;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    return refuse(rule, text, rule->form);
}

bool read_size(const value_rule *rule, const char *text, void *field) {
    dio_view_desc *view = field;
    const char *rest = text;
    return (scan_count(&rest, 'x', rule->low, rule->high, &view->width) &&
            scan_count(&rest, '\0', rule->low, rule->high, &view->height)) ||
           refuse(rule, text, "WxH, each a whole number");
}

bool read_background(const value_rule *rule, const char *text, void *field) {
    dio_view_desc *view = field;
    if (strcmp(text, "sky") == 0) {
        view->background = DIO_BACKGROUND_SKY;
    } else if (strcmp(text, "transparent") == 0) {
        view->background = DIO_BACKGROUND_TRANSPARENT;
    } else if (parse_color(text, &view->background_color)) {
        view->background = DIO_BACKGROUND_COLOR;
    } else {
        return refuse(rule, text, rule->form);
    }
    return true;
}
