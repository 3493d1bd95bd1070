/* Affine transforms in doubles, since map coordinates need them. */
#ifndef DIORAMA_IMPORTER_MATRIX_H
#define DIORAMA_IMPORTER_MATRIX_H

#include "base/vector.h"

typedef struct matrix {
    dio_point x, y, z, origin; /* its columns */
} matrix;

#define IDENTITY ((matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

static inline dio_point point_from(const double *values) {
    return (dio_point){values[0], values[1], values[2]};
}

static inline double radians(double degrees) {
    return degrees * DIO_PI / 180;
}

matrix matrix_translation(dio_point offset);
matrix matrix_scaling(dio_point scale);
matrix matrix_rotation(dio_point axis, double degrees);
matrix matrix_looking_at(dio_point eye, dio_point target, dio_point up); /* along its -Z */
matrix matrix_from_columns(const double values[16]);
matrix matrix_from_rows(const double values[16]);
void matrix_to_columns(matrix m, double out[16]);

/* The last applies first. */
matrix matrix_product(size_t count, const matrix *factors);
#define PRODUCT(...)                                                                               \
    matrix_product(sizeof((matrix[]){__VA_ARGS__}) / sizeof(matrix), (matrix[]){__VA_ARGS__})

dio_point matrix_apply(matrix m, dio_point point);
double matrix_determinant(matrix m);
bool matrix_is_identity(matrix m);

/* The identity if there is none. */
matrix matrix_inverse(matrix m);

/* A mirror gives a negative X scale. `rotation` is left alone if an axis has no length. */
void matrix_split(matrix m, double translation[3], double rotation[4], double scale[3]);

#endif
