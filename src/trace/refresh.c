/* Bringing poses, transforms and the two indexes up to date with the packets applied. */
#include "trace/refresh.h"
#include "base/parallel.h"
#include "trace/replica.h"
#include "trace/shape.h"

enum { POSE_GRAIN = 256 };

static void evaluate_pose(const replica *self, stored_pose *pose) {
    const rig_view *rig = &self->rigs.items[pose->record.rig];
    pose_set_rest(rig, pose->next_values);
    for (size_t i = 0; i < pose->record.track_count; i++) {
        const stored_track *track = &pose->tracks[i];
        const clip_view *clip = track->record.clip ? &self->clips.items[track->record.clip] : NULL;
        double clip_time = clip ? track_clip_time(&track->record, clip->duration, self->time) : 0;
        (track->record.additive ? pose_add : pose_blend)(rig, clip, (float)clip_time, track->values,
                                                         track_weight(&track->record, self->time),
                                                         track->mask, pose->next_values);
    }
    size_t size = pose_value_count(rig) * sizeof(float);
    pose->changed = !pose->evaluated || !same_bytes(pose->values, pose->next_values, size);
    pose->evaluated = true;
    if (!pose->changed) return;
    memcpy(pose->values, pose->next_values, size);
    pose_outputs(rig, pose->values, pose->outputs);
}

static void evaluate_poses(void *context, size_t begin, size_t end) {
    const replica *self = context;
    for (size_t i = begin; i < end; i++)
        if (self->poses.items[i].record.rig) evaluate_pose(self, &self->poses.items[i]);
}

static transform own_transform(const stored_object *object) {
    const dio_packet_transform *own = &object->socket.joint_from_object;
    return (transform){own->origin,
                       {widen(own->axes[0]), widen(own->axes[1]), widen(own->axes[2])}};
}

static transform world_from(const replica *self, const stored_object *object) {
    transform placed = own_transform(object);
    for (uint32_t depth = 0; object->socket.pose && depth < DIO_MAX_SOCKET_DEPTH; depth++) {
        const stored_pose *pose = &self->poses.items[object->socket.pose];
        transform joint = transform_of_joint(&pose->outputs[object->socket.joint]);
        object = &self->objects.items[pose->record.root];
        transform root = own_transform(object);
        placed = transform_product(&joint, &placed);
        placed = transform_product(&root, &placed);
    }
    return placed;
}

/* Whether a ray would lose its meaning in the object's space, where Embree has only floats. */
static bool is_flat(const dio_point axes[3]) {
    double a = length_of(axes[0]), b = length_of(axes[1]), c = length_of(axes[2]);
    return fabs(volume_of(axes)) <= 1e-4 * a * b * c ||
           fmin(fmin(a, b), c) <= 1e-9 * fmax(fmax(a, b), c);
}

/* With room for the rounding of Embree's rays and of posed vertices. Empty if there is nothing to
 * see, or if it reaches past what Embree takes. */
static dio_bounds world_box(const replica *self, const stored_object *object) {
    dio_bounds own = shape_box(self, object);
    double reach = length_of(own.min) + length_of(own.max);
    if (!(reach < 1e17)) return EMPTY_BOUNDS;
    dio_bounds box = box_transformed(&object->world_from_object, box_grown(own, 1e-6 * reach));
    double size = length_of(box_size(box));
    return size > 0 && size < 1e17 ? box_grown(box, 1e-6 * size) : EMPTY_BOUNDS;
}

static bool place_object(replica *self, uint32_t index) {
    stored_object *object = &self->objects.items[index];
    const dio_packet_object *record = &object->record;
    if (record->mesh == 0)
        return !object->changed ||
               box_index_put(&self->object_boxes, (tree_box){EMPTY_BOUNDS, 0, index});
    const stored_mesh *mesh = &self->meshes.items[record->mesh];
    transform world_from_object = world_from(self, object);
    bool reshaped = mesh->changed || (record->pose && self->poses.items[record->pose].changed);
    if (!object->changed && !reshaped &&
        same_bytes(&world_from_object, &object->world_from_object, sizeof world_from_object))
        return true;
    bool flat = is_flat(world_from_object.axes);
    if (reshaped || flat || object->flat) shape_free(atomic_exchange(&object->posed, NULL));
    object->world_from_object = world_from_object;
    object->flat = flat;
    tree_box leaf = {world_box(self, object), mesh->corners < 3 ? STROKE_PIXELS : 0, index};
    return (box_is_empty(leaf.box) || shape_prepare(self, object)) &&
           box_index_put(&self->object_boxes, leaf);
}

static bool place_users_of_changed_meshes(replica *self) {
    for (uint32_t i = 0; i < self->objects.count; i++) {
        const stored_object *object = &self->objects.items[i];
        bool uses = object->record.mesh && self->meshes.items[object->record.mesh].changed;
        if (uses && !object->watched && !place_object(self, i)) return false;
    }
    return true;
}

static bool place_objects(replica *self) {
    if (self->meshes_changed && !place_users_of_changed_meshes(self)) return false;
    size_t stored = 0;
    for (size_t i = 0; i < self->watched_objects.count; i++) {
        uint32_t index = self->watched_objects.items[i];
        if (!place_object(self, index)) return false;
        stored_object *object = &self->objects.items[index];
        object->changed = false;
        object->watched = object->record.mesh && (object->record.pose || object->socket.pose);
        if (object->watched) self->watched_objects.items[stored++] = index;
    }
    self->watched_objects.count = stored;
    for (size_t i = 0; self->meshes_changed && i < self->meshes.count; i++)
        self->meshes.items[i].changed = false;
    return box_index_build(&self->object_boxes);
}

/* Around every way that it can turn, so that it serves any view. */
static tree_box billboard_leaf(const replica *self, const stored_billboard *billboard) {
    const dio_packet_billboard *record = &billboard->record;
    if (record->sprite == 0) return (tree_box){EMPTY_BOUNDS, 0, record->index};
    const dio_sprite_desc *sprite = &self->sprites.items[record->sprite];
    float reach = 1.001f * hypotf((0.5f + fabsf(sprite->pivot.x)) * record->size.x,
                                  (0.5f + fabsf(sprite->pivot.y)) * record->size.y);
    dio_bounds spot = {billboard->position, billboard->position};
    return sprite->pixel_size ? (tree_box){spot, reach, record->index}
                              : (tree_box){box_grown(spot, reach), 0, record->index};
}

static bool place_billboard(replica *self, stored_billboard *billboard) {
    const dio_packet_billboard *record = &billboard->record;
    dio_point before = billboard->position;
    transform parent = record->sprite && record->parent
                           ? world_from(self, &self->objects.items[record->parent])
                           : translation((dio_point){0});
    billboard->position = transformed(&parent, record->position);
    billboard->axis = narrow(unit(combined(parent.axes, widen(record->axis))));
    bool changed = billboard->changed || self->sprites_changed ||
                   !same_bytes(&before, &billboard->position, sizeof before);
    billboard->changed = false;
    return !changed || box_index_put(&self->billboard_boxes, billboard_leaf(self, billboard));
}

static bool place_billboards(replica *self) {
    for (size_t i = 0; self->sprites_changed && i < self->billboards.count; i++) {
        stored_billboard *billboard = &self->billboards.items[i];
        if (billboard->record.sprite && !billboard->watched && !place_billboard(self, billboard))
            return false;
    }
    size_t stored = 0;
    for (size_t i = 0; i < self->watched_billboards.count; i++) {
        stored_billboard *billboard = &self->billboards.items[self->watched_billboards.items[i]];
        if (!place_billboard(self, billboard)) return false;
        billboard->watched = billboard->record.sprite && billboard->record.parent;
        if (billboard->watched) self->watched_billboards.items[stored++] = billboard->record.index;
    }
    self->watched_billboards.count = stored;
    return box_index_build(&self->billboard_boxes);
}

bool replica_refresh(replica *self) {
    if (!self->stale) return true;
    parallel_for(self->poses.count, POSE_GRAIN, evaluate_poses, self);
    if (!place_objects(self) || !place_billboards(self)) return false;
    self->stale = self->meshes_changed = self->sprites_changed = false;
    return true;
}
