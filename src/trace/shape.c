#include "trace/shape.h"

#include <diorama/memory.h>

/* Either array may be null. */
typedef struct deformation {
    const stored_mesh *mesh;
    const pose_matrix *skin;
    const float *morph_weights;
} deformation;

const float *shape_morph_weights(const replica *scene, const dio_packet_object *object) {
    if (object->pose == 0 || object->first_weight == DIO_NOT_BOUND) return NULL;
    const stored_pose *pose = &scene->poses.items[object->pose];
    size_t joints = scene->rigs.items[pose->record.rig].joint_count;
    return pose->values + joints * JOINT_FLOATS + object->first_weight;
}

static deformation deformation_of(const replica *scene, const stored_object *object) {
    const dio_packet_object *record = &object->record;
    deformation how = {&scene->meshes.items[record->mesh]};
    if (record->pose == 0) return how;
    const stored_pose *pose = &scene->poses.items[record->pose];
    if (record->first_output != DIO_NOT_BOUND && how.mesh->influences > 0)
        how.skin = pose->outputs + record->first_output;
    if (how.mesh->target_positions) how.morph_weights = shape_morph_weights(scene, record);
    return how;
}

/* A skinned vertex is a blend of points in its joints' boxes, so the box around those holds it. */
dio_bounds shape_box(const replica *scene, const stored_object *object) {
    deformation how = deformation_of(scene, object);
    double morphed = 0;
    for (size_t i = 0; how.morph_weights && i < how.mesh->target_count; i++)
        morphed += fabsf(how.morph_weights[i]) * how.mesh->target_reaches[i];
    if (!how.skin) return box_grown(how.mesh->box, morphed);
    dio_bounds box = EMPTY_BOUNDS;
    for (size_t i = 0; i < how.mesh->joint_boxes.count; i++) {
        transform joint = transform_of_joint(&how.skin[i]);
        box = box_union(
            box, box_transformed(&joint, box_grown(how.mesh->joint_boxes.items[i], morphed)));
    }
    return box;
}

static dio_point deformed(const deformation *how, size_t vertex) {
    const stored_mesh *mesh = how->mesh;
    dio_point morphed = widen(mesh->positions[vertex]), skinned = {0};
    for (size_t i = 0; how->morph_weights && i < mesh->target_count; i++)
        morphed =
            step_along(morphed, widen(mesh->target_positions[i * mesh->vertex_count + vertex]),
                       how->morph_weights[i]);
    if (!how->skin) return morphed;
    for (size_t i = vertex * mesh->influences; i < (vertex + 1) * mesh->influences; i++) {
        if (mesh->weights[i] <= 0) continue;
        transform joint = transform_of_joint(&how->skin[mesh->joints[i]]);
        skinned = step_along(skinned, transformed(&joint, morphed), mesh->weights[i]);
    }
    return skinned;
}

static void blend_joint_axes(const deformation *how, size_t vertex, dio_point axes[3]) {
    const stored_mesh *mesh = how->mesh;
    for (size_t i = vertex * mesh->influences; i < (vertex + 1) * mesh->influences; i++) {
        if (mesh->weights[i] <= 0) continue;
        transform joint = transform_of_joint(&how->skin[mesh->joints[i]]);
        for (int axis = 0; axis < 3; axis++)
            axes[axis] = step_along(axes[axis], joint.axes[axis], mesh->weights[i]);
    }
}

dio_point shape_direction(const replica *scene, const stored_object *object, size_t vertex,
                          vertex_direction kind) {
    deformation how = deformation_of(scene, object);
    const stored_mesh *mesh = how.mesh;
    bool is_normal = kind == VERTEX_NORMAL;
    const dio_vec3 *offsets = is_normal ? mesh->target_normals : mesh->target_tangents;
    const float *weights = offsets ? shape_morph_weights(scene, &object->record) : NULL;
    dio_point way = is_normal ? widen(mesh->normals[vertex])
                              : (dio_point){mesh->tangents[vertex].x, mesh->tangents[vertex].y,
                                            mesh->tangents[vertex].z};
    for (size_t i = 0; weights && i < mesh->target_count; i++)
        way = step_along(way, widen(offsets[i * mesh->vertex_count + vertex]), weights[i]);
    if (!how.skin) return unit(way);
    dio_point axes[3] = {{0}};
    blend_joint_axes(&how, vertex, axes);
    const dio_point cofactors[3] = {cross(axes[1], axes[2]), cross(axes[2], axes[0]),
                                    cross(axes[0], axes[1])};
    return unit(combined(is_normal ? cofactors : axes, way));
}

static bool index_strokes(shape *built, const stored_mesh *mesh) {
    if (!ARRAY_EXTEND(&built->strokes.leaves, mesh->primitive_count)) return false;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const uint32_t *ends = mesh->indices + (size_t)i * mesh->corners;
        dio_bounds box = box_with(EMPTY_BOUNDS, widen(built->positions[ends[0]]));
        box = box_with(box, widen(built->positions[ends[mesh->corners - 1]]));
        built->strokes.leaves.items[i] = (tree_box){box, STROKE_PIXELS, i};
    }
    return box_tree_build(&built->strokes);
}

/* Takes over `own_positions`. Without them, it uses the mesh's. */
static shape *build(embree_device *device, const stored_mesh *mesh, dio_vec3 *own_positions) {
    shape *built = dio_malloc(sizeof *built);
    if (!built) {
        dio_free(own_positions);
        return NULL;
    }
    *built = (shape){own_positions ? own_positions : mesh->positions, own_positions};
    if (mesh->corners == 3)
        built->triangles = embree->build(
            device, &(embree_mesh_desc){built->positions, mesh->indices, mesh->vertex_count,
                                        mesh->primitive_count, own_positions || mesh->dynamic});
    if (mesh->corners == 3 ? built->triangles != NULL : index_strokes(built, mesh)) return built;
    shape_free(built);
    return NULL;
}

static shape *build_posed(const replica *scene, const stored_object *object,
                          const deformation *how) {
    dio_vec3 *positions =
        dio_calloc(1, how->mesh->vertex_count * sizeof *positions + EMBREE_PADDING);
    if (!positions) return NULL;
    for (size_t i = 0; i < how->mesh->vertex_count; i++) {
        dio_point posed = deformed(how, i);
        positions[i] =
            narrow(object->flat ? combined(object->world_from_object.axes, posed) : posed);
    }
    return build(scene->device, how->mesh, positions);
}

static bool has_own_shape(const stored_object *object, const deformation *how) {
    return object->flat || how->skin || how->morph_weights;
}

bool shape_prepare(replica *scene, const stored_object *object) {
    deformation how = deformation_of(scene, object);
    stored_mesh *mesh = &scene->meshes.items[object->record.mesh];
    if (has_own_shape(object, &how) || mesh->at_rest) return true;
    mesh->at_rest = build(scene->device, mesh, NULL);
    return mesh->at_rest != NULL;
}

/* Threads that come at once each build it, and the first to finish wins: none has to wait. */
const shape *shape_of(replica *scene, stored_object *object) {
    deformation how = deformation_of(scene, object);
    if (!has_own_shape(object, &how)) return how.mesh->at_rest;
    shape *known = atomic_load(&object->posed);
    if (known || atomic_load(&scene->short_of_memory)) return known;
    shape *built = build_posed(scene, object, &how);
    if (!built) atomic_store(&scene->short_of_memory, true);
    if (atomic_compare_exchange_strong(&object->posed, &known, built)) return built;
    shape_free(built);
    return known;
}
