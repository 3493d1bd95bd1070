#include "packet/effect_fields.h"

#include <diorama/billboard.h>

/* Far more than any use needs, and little enough that products of them stay finite. */
#define LARGEST 1e9f
#define AMOUNT 0, LARGEST
#define SIGNED_AMOUNT -LARGEST, LARGEST

#define STRUCT dio_decal_desc
FIELD_TABLE(decal, PLAIN_ROW(parent), PLAIN_ROW(position), FLOAT_ROW(normal, ANY_FLOAT),
            FLOAT_ROW(roll, ANY_FLOAT), FLOAT_ROW(size, AMOUNT, 1), FLOAT_ROW(depth, AMOUNT),
            FLOAT_ROW(color, ZERO_TO_ONE, 1), PLAIN_ROW(texture), PLAIN_ROW(normal_map),
            FLAG_ROW(keeps_color), FLOAT_ROW(roughness, ZERO_TO_ONE),
            FLOAT_ROW(metallic, ZERO_TO_ONE), FLOAT_ROW(emissive, NOT_NEGATIVE), PLAIN_ROW(layers),
            FLOAT_ROW(lifetime, AMOUNT), FLOAT_ROW(fade, AMOUNT));
#undef STRUCT

#define STRUCT dio_particle_key
FIELD_TABLE(particle_key, FLOAT_ROW(age, ZERO_TO_ONE), FLOAT_ROW(scale, AMOUNT),
            FLOAT_ROW(tint, ZERO_TO_ONE));
#undef STRUCT

#define KEY_ROW(number) STRUCT_ROW(keys[number], particle_key_fields)

#define STRUCT dio_emitter_desc
FIELD_TABLE(emitter, PLAIN_ROW(sprite), PLAIN_ROW(parent), PLAIN_ROW(position),
            FLOAT_ROW(direction, ANY_FLOAT), CHOICE_ROW(shape, DIO_EMITTER_RING),
            FLOAT_ROW(extent, AMOUNT), FLAG_ROW(carried), FLOAT_ROW(rate, AMOUNT), PLAIN_ROW(burst),
            FLOAT_ROW(burst_interval, AMOUNT), FLOAT_ROW(duration, AMOUNT),
            FLOAT_ROW(head_start, AMOUNT), PLAIN_ROW(seed), FLOAT_ROW(lifetime, AMOUNT, 1),
            FLOAT_ROW(lifetime_variation, ZERO_TO_ONE), FLOAT_ROW(speed, SIGNED_AMOUNT),
            FLOAT_ROW(speed_variation, ZERO_TO_ONE), FLOAT_ROW(spread, 0, 3.142f),
            FLOAT_ROW(gravity, SIGNED_AMOUNT), FLOAT_ROW(drag, AMOUNT),
            FLOAT_ROW(wind, SIGNED_AMOUNT), FLOAT_ROW(turbulence, AMOUNT),
            FLOAT_ROW(turbulence_scale, AMOUNT, 1), FLOAT_ROW(size, 0, DIO_MAX_BILLBOARD_SIZE, 1),
            FLOAT_ROW(size_variation, ZERO_TO_ONE), FLOAT_ROW(stretch, AMOUNT),
            FLOAT_ROW(spin, AMOUNT), FLAG_ROW(random_roll),
            CHOICE_ROW(key_count, DIO_MAX_PARTICLE_KEYS), KEY_ROW(0), KEY_ROW(1), KEY_ROW(2),
            KEY_ROW(3), KEY_ROW(4), KEY_ROW(5), KEY_ROW(6), KEY_ROW(7));
#undef STRUCT

bool check_decal_values(const subject *about, const dio_decal_desc *decal) {
    return check_point(about, "position", decal->position) &&
           fields_check(about, &decal_fields, decal, ALL_FIELDS);
}

static bool check_keys(const subject *about, const dio_emitter_desc *emitter) {
    if (emitter->key_count == 0) return REFUSE(about, DIO_ERROR_ARGUMENT, "it has no keys");
    for (uint32_t i = 1; i < emitter->key_count; i++)
        if (emitter->keys[i].age < emitter->keys[i - 1].age)
            return REFUSE(about, DIO_ERROR_ARGUMENT,
                          "keys[%u].age is %g, which is less than the %g before it", i,
                          emitter->keys[i].age, emitter->keys[i - 1].age);
    return true;
}

bool check_emitter_values(const subject *about, const dio_emitter_desc *emitter) {
    if (!check_point(about, "position", emitter->position) ||
        !fields_check(about, &emitter_fields, emitter, ALL_FIELDS) || !check_keys(about, emitter))
        return false;
    if (emitter->rate == 0 && emitter->burst == 0)
        return REFUSE(about, DIO_ERROR_ARGUMENT, "it has neither a rate nor a burst");
    return emitter_capacity(emitter) <= DIO_MAX_PARTICLES ||
           REFUSE(about, DIO_ERROR_LIMIT, "%.0f particles at once are past the limit of %u",
                  emitter_capacity(emitter), DIO_MAX_PARTICLES);
}

birth_schedule emitter_schedule(const dio_emitter_desc *emitter, int which) {
    bool of_rate = which == SCHEDULE_OF_RATE;
    if (of_rate ? emitter->rate == 0 : emitter->burst == 0) return (birth_schedule){0};
    double period = of_rate ? 1.0 / emitter->rate : emitter->burst_interval;
    if (period == 0) return (birth_schedule){1, 1, 1, emitter->burst};
    double count = emitter->duration > 0 ? ceil(emitter->duration / period) : INFINITY;
    return (birth_schedule){period, count, fmin(floor(emitter->lifetime / period) + 1, count),
                            of_rate ? 1 : emitter->burst};
}

double emitter_capacity(const dio_emitter_desc *emitter) {
    double capacity = 0;
    for (int which = 0; which < SCHEDULE_COUNT; which++) {
        birth_schedule births = emitter_schedule(emitter, which);
        capacity += births.waves_alive * births.wave_size;
    }
    return capacity;
}

double emitter_span(const dio_emitter_desc *emitter) {
    double last_birth = 0;
    for (int which = 0; which < SCHEDULE_COUNT; which++) {
        birth_schedule births = emitter_schedule(emitter, which);
        last_birth = fmax(last_birth, (births.wave_count - 1) * births.period);
    }
    return last_birth + emitter->lifetime - emitter->head_start;
}
