#include "assets/gltf/transform.h"

#include <cglm/mat3.h>

typedef struct placement {
    double translation[3];
    versor rotation;
    vec3 scale;
} placement;

static const placement unmoved = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

static void apply(element node, const placement *place, dio_model_node *out) {
    const float largest_scale = 1e30f; /* the scene's limit, checked here to name the node */
    const float *q = place->rotation, *s = place->scale;
    for (int i = 0; i < 3; i++)
        if (fabsf(s[i]) > largest_scale)
            gltf_fail(node, DIO_ERROR_LIMIT, "a scale is %g, but the limit is %g", s[i],
                      largest_scale);
    out->position =
        (dio_point){place->translation[0], place->translation[1], place->translation[2]};
    out->rotation = (dio_quat){q[0], q[1], q[2], q[3]};
    out->scale = (dio_vec3){s[0], s[1], s[2]};
    out->zero_scale = s[0] == 0 && s[1] == 0 && s[2] == 0;
}

static double dot_columns(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Returns the column's length. Its direction is zero if that is. */
static float split_column(const double *column, vec3 direction) {
    double length = sqrt(dot_columns(column, column));
    for (int i = 0; i < 3; i++) direction[i] = length > 0 ? (float)(column[i] / length) : 0;
    return (float)length;
}

/* Makes `v` a unit vector square to `axis`: the nearest one, or any if it has no nearest. */
static void make_square_to(vec3 axis, vec3 v) {
    glm_vec3_muladds(axis, -glm_vec3_dot(axis, v), v);
    if (glm_vec3_norm(v) < 1e-3f)
        glm_vec3_cross(axis, fabsf(axis[0]) < 0.5f ? GLM_XUP : GLM_YUP, v);
    glm_vec3_normalize(v);
}

/* The right-handed axes that follow the longest columns, since short ones may be flattened to
 * nothing. In a mirror, one axis comes out opposite to its column. */
static void fit_axes(mat3 directions, const vec3 lengths, mat3 axes) {
    int first = lengths[1] > lengths[0] ? 1 : 0;
    if (lengths[2] > lengths[first]) first = 2;
    int second = (first + 1) % 3, third = (first + 2) % 3;
    glm_mat3_identity(axes);
    if (lengths[first] == 0) return;

    glm_vec3_copy(directions[first], axes[first]);
    glm_vec3_copy(directions[second], axes[second]);
    if (lengths[third] > lengths[second])
        glm_vec3_cross(directions[third], axes[first], axes[second]);
    make_square_to(axes[first], axes[second]);
    glm_vec3_cross(axes[first], axes[second], axes[third]);
}

static void decompose(const double matrix[16], placement *out) {
    mat3 directions, axes;
    vec3 lengths;
    for (int i = 0; i < 3; i++) lengths[i] = split_column(matrix + 4 * i, directions[i]);
    fit_axes(directions, lengths, axes);
    glm_mat3_quat(axes, out->rotation);
    for (int i = 0; i < 3; i++) {
        out->scale[i] = copysignf(lengths[i], glm_vec3_dot(directions[i], axes[i]));
        out->translation[i] = matrix[12 + i];
    }
}

void gltf_place_node(element node, dio_model_node *out) {
    placement place = unmoved;
    if (gltf_has(node, "matrix")) {
        double matrix[16] = {0};
        gltf_doubles(node, "matrix", 16, matrix);
        decompose(matrix, &place);
    }
    gltf_doubles(node, "translation", 3, place.translation);
    gltf_floats(node, "rotation", 4, place.rotation);
    gltf_floats(node, "scale", 3, place.scale);
    apply(node, &place, out);
}

static bool are_askew(const double *a, const double *b, double least_cosine) {
    return fabs(dot_columns(a, b)) > least_cosine * sqrt(dot_columns(a, a) * dot_columns(b, b));
}

/* The bound lets a rotation pass that was written with four digits. */
bool gltf_has_shear(element node) {
    if (!gltf_has(node, "matrix")) return false;
    double matrix[16] = {0};
    gltf_doubles(node, "matrix", 16, matrix);
    for (int i = 0; i < 3; i++)
        if (are_askew(matrix + 4 * i, matrix + 4 * ((i + 1) % 3), 5e-4)) return true;
    return false;
}

static void rotate_columns(double *a, double *b, double angle) {
    double cosine = cos(angle), sine = sin(angle);
    for (int i = 0; i < 3; i++) {
        double first = a[i], second = b[i];
        a[i] = cosine * first + sine * second;
        b[i] = cosine * second - sine * first;
    }
}

/* A singular value decomposition by one-sided Jacobi rotations: pairs of columns are turned until
 * all are perpendicular, and `turn` gathers the same rotations. */
static void square_columns(double matrix[16], double turn[16]) {
    enum { ROTATIONS = 3 * 8 }; /* the error is squared with each round of three */
    for (int k = 0; k < ROTATIONS; k++) {
        int i = 4 * (k % 3), j = 4 * ((k + 1) % 3);
        double *a = matrix + i, *b = matrix + j;
        if (!are_askew(a, b, 1e-9)) continue;
        double angle = atan(2 * dot_columns(a, b) / (dot_columns(a, a) - dot_columns(b, b))) / 2;
        rotate_columns(a, b, angle);
        rotate_columns(turn + i, turn + j, angle);
    }
}

void gltf_place_sheared_node(element node, dio_model_node *parent, dio_model_node *out) {
    double matrix[16] = {0}, turn[16] = {[0] = 1, [5] = 1, [10] = 1};
    gltf_doubles(node, "matrix", 16, matrix);
    square_columns(matrix, turn);
    placement outer, inner;
    decompose(matrix, &outer);
    decompose(turn, &inner);
    inner.rotation[3] = -inner.rotation[3]; /* the inverse */
    apply(node, &outer, parent);
    apply(node, &inner, out);
}

static const struct {
    const char *key;
    size_t width;
} instance_forms[INSTANCE_ATTRIBUTE_COUNT] = {{"TRANSLATION", 3}, {"ROTATION", 4}, {"SCALE", 3}};

const gltf_instances *gltf_instances_of(element node) {
    element extension = gltf_extension(node, "EXT_mesh_gpu_instancing");
    element attributes = gltf_object(extension, "attributes");
    gltf_instances *instances = NULL;
    for (int a = 0; a < INSTANCE_ATTRIBUTE_COUNT && attributes.value; a++) {
        const char *key = instance_forms[a].key;
        size_t width = instance_forms[a].width;
        const accessor *values = gltf_accessor(attributes, key, width, width);
        if (!values) continue;
        if (values->count == 0) gltf_fail(extension, DIO_ERROR_FORMAT, "%s is empty", key);
        if (instances && values->count != instances->count)
            gltf_fail(extension, DIO_ERROR_FORMAT, "%s has %zu entries, but the others have %zu",
                      key, values->count, instances->count);
        if (!instances) instances = gltf_take(node.file, 1, sizeof *instances);
        if (!instances) return NULL;
        instances->count = values->count;
        instances->attributes[a] = values;
    }
    return gltf_ok(node.file) ? instances : NULL;
}

static const float *read_instance_values(element node, const gltf_instances *instances, int a) {
    const accessor *values = instances->attributes[a];
    return values ? gltf_finite_floats(node, instance_forms[a].key, values, values->count) : NULL;
}

void gltf_place_instances(element node, const gltf_instances *instances, dio_model_node *out) {
    const float *translations = read_instance_values(node, instances, INSTANCE_TRANSLATION);
    const float *rotations = read_instance_values(node, instances, INSTANCE_ROTATION);
    const float *scales = read_instance_values(node, instances, INSTANCE_SCALE);
    for (size_t i = 0; i < instances->count; i++) {
        placement place = unmoved;
        for (size_t c = 0; translations && c < 3; c++)
            place.translation[c] = translations[3 * i + c];
        if (rotations) memcpy(place.rotation, rotations + 4 * i, sizeof place.rotation);
        if (scales) memcpy(place.scale, scales + 3 * i, sizeof place.scale);
        apply(node, &place, &out[i]);
    }
}
