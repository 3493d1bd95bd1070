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

/* Returns the column's length. Its direction is zero if that is. */
static float split_column(const double *column, vec3 direction) {
    double length = sqrt(column[0] * column[0] + column[1] * column[1] + column[2] * column[2]);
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

static void decompose(element node, const double matrix[16], placement *out) {
    mat3 directions, axes;
    vec3 lengths;
    for (int i = 0; i < 3; i++) lengths[i] = split_column(matrix + 4 * i, directions[i]);
    fit_axes(directions, lengths, axes);
    glm_mat3_quat(axes, out->rotation);
    for (int i = 0; i < 3; i++) {
        float alignment = glm_vec3_dot(directions[i], axes[i]);
        if (lengths[i] > 0 && fabsf(alignment) < 0.9999f)
            gltf_notice(node, "shear in matrices is left out");
        out->scale[i] = copysignf(lengths[i], alignment);
        out->translation[i] = matrix[12 + i];
    }
}

void gltf_place_node(element node, dio_model_node *out) {
    placement place = unmoved;
    if (gltf_has(node, "matrix")) {
        double matrix[16] = {0};
        gltf_doubles(node, "matrix", 16, matrix);
        decompose(node, matrix, &place);
    }
    gltf_doubles(node, "translation", 3, place.translation);
    gltf_floats(node, "rotation", 4, place.rotation);
    gltf_floats(node, "scale", 3, place.scale);
    apply(node, &place, out);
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
