#include "packet/float_fields.h"

bool fields_check(const subject *about, const float_field *table, const void *desc, uint32_t mask) {
    for (const float_field *field = table; field->name; field++)
        if ((!field->mask || field->mask & mask) &&
            !check_floats(about, field->name, (const char *)desc + field->offset, field->size,
                          field->low, field->high))
            return false;
    return true;
}

static float *floats_of(const float_field *field, void *desc) {
    return (float *)((char *)desc + field->offset);
}

void fields_clamp(const float_field *table, void *desc) {
    for (const float_field *field = table; field->name; field++) {
        float *values = floats_of(field, desc);
        for (size_t i = 0; i < field->size / sizeof *values; i++)
            values[i] = clamp_finite(values[i], field->low, field->high);
        if (field->fallback != 0 && floats_within(values, field->size, 0)) values[0] = meant(0);
    }
}

void fields_fill_in(const float_field *table, void *desc) {
    for (const float_field *field = table; field->name; field++) {
        float *values = floats_of(field, desc);
        if (field->fallback == 0 || !is_unset(values, field->size)) continue;
        for (size_t i = 0; i < field->size / sizeof *values; i++) values[i] = field->fallback;
    }
}
