#include "animation/curve.h"

#include "animation/rotation.h"

/* Where a time falls. A share of zero is on the key, which may then be the last. */
typedef struct span {
    const float *value; /* of the key before */
    float share, length;
} span;

static span span_at(const clip_view *clip, const dio_packet_curve *curve, float time) {
    const float *times = clip->numbers + curve->first_time;
    float reached = time + KEY_TOLERANCE * clip->duration;
    size_t key = 0;
    for (size_t beyond = curve->key_count; beyond - key > 1;) {
        size_t middle = (key + beyond) / 2;
        *(times[middle] <= reached ? &key : &beyond) = middle;
    }
    size_t place = curve->interpolation == DIO_INTERPOLATION_CUBIC ? 3 * key + 1 : key;
    span found = {clip->numbers + curve->first_value + curve->stride * place};
    if (curve->interpolation != DIO_INTERPOLATION_STEP && key + 1 < curve->key_count &&
        time > times[key]) {
        found.length = times[key + 1] - times[key];
        found.share = (time - times[key]) / found.length;
    }
    return found;
}

/* After a value come its out-tangent, then the next key's in-tangent and value. */
static float hermite(const float *value, size_t stride, float t, float length) {
    float rise = t * t * (3 - 2 * t);
    float tangents = t * (1 - t) * ((1 - t) * value[stride] - t * value[2 * stride]);
    return (1 - rise) * value[0] + rise * value[3 * stride] + length * tangents;
}

static void span_floats(span at, const dio_packet_curve *curve, size_t count, float *out) {
    for (size_t i = 0; i < count; i++) {
        if (at.share == 0)
            out[i] = at.value[i];
        else if (curve->interpolation == DIO_INTERPOLATION_CUBIC)
            out[i] = hermite(at.value + i, curve->stride, at.share, at.length);
        else
            out[i] = (1 - at.share) * at.value[i] + at.share * at.value[curve->stride + i];
    }
}

void curve_floats(const clip_view *clip, const dio_packet_curve *curve, float time, size_t count,
                  float *out) {
    span_floats(span_at(clip, curve, time), curve, count, out);
}

static dio_quat unit_rotation(const float *q) {
    return quat_normalized((dio_quat){q[0], q[1], q[2], q[3]});
}

dio_quat rotation_between(dio_quat from, dio_quat to, float share) {
    const float nearly_same = 0.99999f; /* the chord is then the arc, to a float's precision */
    float cosine = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    float a = 1 - share, b = share;
    if (fabsf(cosine) < nearly_same) {
        float angle = acosf(fabsf(cosine));
        a = sinf(a * angle);
        b = sinf(b * angle);
    }
    if (cosine < 0) b = -b;
    return quat_normalized((dio_quat){a * from.x + b * to.x, a * from.y + b * to.y,
                                      a * from.z + b * to.z, a * from.w + b * to.w});
}

dio_quat curve_rotation(const clip_view *clip, const dio_packet_curve *curve, float time) {
    span at = span_at(clip, curve, time);
    if (at.share > 0 && curve->interpolation == DIO_INTERPOLATION_LINEAR)
        return rotation_between(unit_rotation(at.value), unit_rotation(at.value + curve->stride),
                                at.share);
    float q[4];
    span_floats(at, curve, 4, q);
    return unit_rotation(q);
}
