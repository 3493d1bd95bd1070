#include "importer/matrix.h"

#include <cglm/mat3.h>

static dio_point apply_to_vector(const matrix *m, dio_point v) {
    return step_along(step_along(times(m->x, v.x), m->y, v.y), m->z, v.z);
}

matrix matrix_translation(dio_point offset) {
    return (matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, offset};
}

matrix matrix_scaling(dio_point scale) {
    return (matrix){{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}};
}

/* Rodrigues' formula. */
static dio_point rotated(dio_point v, dio_point axis, double cosine, double sine) {
    return step_along(step_along(times(v, cosine), cross(axis, v), sine), axis,
                      dot(axis, v) * (1 - cosine));
}

matrix matrix_rotation(dio_point axis, double degrees) {
    matrix m = IDENTITY;
    if (degrees == 0 || is_zero(axis = unit(axis))) return m;
    double c = cos(radians(degrees)), s = sin(radians(degrees));
    return (matrix){rotated(m.x, axis, c, s), rotated(m.y, axis, c, s), rotated(m.z, axis, c, s)};
}

matrix matrix_looking_at(dio_point eye, dio_point target, dio_point up) {
    dio_point back = unit_or(minus(eye, target), IDENTITY.z);
    dio_point right = unit_or(cross(up, back), IDENTITY.x);
    return (matrix){right, cross(back, right), back, eye};
}

matrix matrix_from_columns(const double values[16]) {
    return (matrix){point_from(values), point_from(values + 4), point_from(values + 8),
                    point_from(values + 12)};
}

matrix matrix_from_rows(const double values[16]) {
    double columns[16];
    for (int i = 0; i < 16; i++) columns[i] = values[i % 4 * 4 + i / 4];
    return matrix_from_columns(columns);
}

void matrix_to_columns(matrix m, double out[16]) {
    const dio_point columns[] = {m.x, m.y, m.z, m.origin};
    for (int i = 0; i < 4; i++) {
        *out++ = columns[i].x;
        *out++ = columns[i].y;
        *out++ = columns[i].z;
        *out++ = i == 3;
    }
}

matrix matrix_product(size_t count, const matrix *factors) {
    matrix m = IDENTITY;
    for (const matrix *f = factors; f < factors + count; f++)
        m = (matrix){apply_to_vector(&m, f->x), apply_to_vector(&m, f->y),
                     apply_to_vector(&m, f->z), matrix_apply(m, f->origin)};
    return m;
}

dio_point matrix_apply(matrix m, dio_point point) {
    return plus(apply_to_vector(&m, point), m.origin);
}

double matrix_determinant(matrix m) {
    return dot(m.x, cross(m.y, m.z));
}

bool matrix_is_identity(matrix m) {
    return is_zero(minus(m.x, IDENTITY.x)) && is_zero(minus(m.y, IDENTITY.y)) &&
           is_zero(minus(m.z, IDENTITY.z)) && is_zero(m.origin);
}

matrix matrix_inverse(matrix m) {
    double determinant = matrix_determinant(m);
    if (!isnormal(determinant)) return IDENTITY;
    dio_point a = times(cross(m.y, m.z), 1 / determinant),
              b = times(cross(m.z, m.x), 1 / determinant),
              c = times(cross(m.x, m.y), 1 / determinant);
    matrix inverse = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
    inverse.origin = times(apply_to_vector(&inverse, m.origin), -1);
    return inverse;
}

void matrix_split(matrix m, double translation[3], double rotation[4], double scale[3]) {
    const dio_point columns[] = {m.x, m.y, m.z};
    double determinant = matrix_determinant(m);
    translation[0] = m.origin.x;
    translation[1] = m.origin.y;
    translation[2] = m.origin.z;
    for (int i = 0; i < 3; i++)
        scale[i] = length_of(columns[i]) * (i == 0 && determinant < 0 ? -1 : 1);
    if (determinant == 0) return;

    mat3 axes;
    versor turn;
    for (int i = 0; i < 3; i++) {
        dio_vec3 axis = narrow(times(columns[i], 1 / scale[i]));
        glm_vec3_copy((vec3){axis.x, axis.y, axis.z}, axes[i]);
    }
    glm_mat3_quat(axes, turn);
    glm_vec4_normalize(turn);
    for (int i = 0; i < 4; i++) rotation[i] = turn[i];
}
