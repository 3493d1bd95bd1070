/* Taking root motion out of a clip. The result is a copy whose root joint stays in place, which
 * engines play and bake like any other clip, and a path for the scene to move characters along. */
#include "animation/curve.h"
#include "base/axes.h"
#include "scene/state.h"

#include <diorama/memory.h>

/* A copy being made, and the root joint at its start. */
typedef struct extraction {
    float *numbers;
    dio_affine character_from_parent;
    dio_joint_pose start;
    dio_point up; /* the character's +Y, as a unit vector in the parent's space */
} extraction;

/* A cubic key is three values: in-tangent, value and out-tangent. */
static size_t values_in_key(const dio_packet_curve *curve) {
    return curve->interpolation == DIO_INTERPOLATION_CUBIC ? 3 : 1;
}

static size_t value_count(const dio_packet_curve *curve) {
    return curve->key_count * values_in_key(curve);
}

static bool is_tangent(const dio_packet_curve *curve, size_t value) {
    return value % values_in_key(curve) != values_in_key(curve) / 2;
}

static bool changes_position(const clip_view *clip, const dio_packet_curve *curve) {
    const float least = 1e-5f; /* exporters leave noise in the keys of joints that hold still */
    const float *values = clip->numbers + curve->first_value;
    const float *first = values + 3 * (values_in_key(curve) / 2);
    for (size_t i = 0; i < 3 * value_count(curve); i++)
        if (fabsf(values[i] - (is_tangent(curve, i / 3) ? 0 : first[i % 3])) >
            least * (1 + fabsf(first[i % 3])))
            return true;
    return false;
}

void rig_note_moved_joint(stored_rig *rig, const clip_view *clip) {
    for (uint32_t joint = rig->first_moved ? rig->first_moved - 1 : rig->joint_count; joint-- > 0;)
        if (changes_position(clip, &clip->curves[3 * joint + DIO_PROPERTY_POSITION]))
            rig->first_moved = joint + 1;
}

static void store_point(float *to, dio_point p) {
    to[0] = (float)clamped(p.x, ANY_FLOAT);
    to[1] = (float)clamped(p.y, ANY_FLOAT);
    to[2] = (float)clamped(p.z, ANY_FLOAT);
}

/* This is linear in the keys, so it is exact between them too. */
static void extract_travel(const extraction *work, const dio_packet_curve *position,
                           const dio_packet_curve *travel) {
    for (size_t i = 0; i < value_count(position); i++) {
        float *key = work->numbers + position->first_value + 3 * i;
        dio_point value = {key[0], key[1], key[2]};
        dio_point moved =
            is_tangent(position, i) ? value : minus(value, widen(work->start.position));
        dio_point on_ground = affine_vector(&work->character_from_parent, moved);
        on_ground.y = 0;
        store_point(work->numbers + travel->first_value + 3 * i, on_ground);
        store_point(key, minus(value, affine_undo_vector(&work->character_from_parent, on_ground)));
    }
}

/* The twist of a swing-twist decomposition, as the cosine and sine of half its angle, times any
 * factor. It is linear, so a tangent gives their derivatives. */
typedef struct twist {
    double cosine, sine;
} twist;

static twist twist_since_start(const extraction *work, dio_quat rotation) {
    dio_quat change = quat_product(rotation, quat_conjugate(work->start.rotation));
    return (twist){change.w, dot((dio_point){change.x, change.y, change.z}, work->up)};
}

/* Radians a second about `up`. Takes them out of the tangent. */
static double extract_turn_rate(const extraction *work, dio_quat value, dio_quat *tangent) {
    twist at = twist_since_start(work, value), slope = twist_since_start(work, *tangent);
    double squared = at.cosine * at.cosine + at.sine * at.sine;
    double half_rate =
        squared > 1e-6 ? (at.cosine * slope.sine - at.sine * slope.cosine) / squared : 0;
    dio_vec3 axis = narrow(times(work->up, half_rate));
    dio_quat spin = quat_product((dio_quat){axis.x, axis.y, axis.z, 0}, value);
    *tangent = (dio_quat){tangent->x - spin.x, tangent->y - spin.y, tangent->z - spin.z,
                          tangent->w - spin.w};
    return 2 * half_rate;
}

/* The angle counts whole turns, by going the shorter way from each key to the next. */
static void extract_turn(const extraction *work, const dio_packet_curve *rotation,
                         const dio_packet_curve *turn) {
    double handedness = affine_determinant(&work->character_from_parent) < 0 ? -1 : 1, angle = 0;
    size_t count = values_in_key(rotation);
    for (size_t first = 0; first < value_count(rotation); first += count) {
        float *stored = work->numbers + rotation->first_value + 4 * first;
        dio_quat key[3];
        memcpy(key, stored, count * sizeof *key);
        dio_quat value = key[count / 2];
        twist at = twist_since_start(work, value);
        angle += remainder(2 * atan2(at.sine, at.cosine) - angle, 2 * DIO_PI);
        dio_quat undo = dio_rotation(narrow(work->up), (float)-angle);
        for (size_t i = 0; i < count; i++) {
            double taken =
                is_tangent(rotation, i) ? extract_turn_rate(work, value, &key[i]) : angle;
            work->numbers[turn->first_value + first + i] = (float)(handedness * taken);
            key[i] = quat_product(undo, key[i]);
        }
        if (floats_within(key, count * sizeof *key, FLT_MAX))
            memcpy(stored, key, count * sizeof *key);
    }
}

/* The joints above the root are taken as they are at the clip's start. */
static void extract(stored_rig *rig, stored_clip *copy) {
    root_path *path = &copy->root;
    uint32_t joint = path->choice.joint, parent = rig->joints[joint].parent;
    rig_pose_at_start(rig, &copy->view);
    extraction work = {(float *)copy->view.numbers,
                       parent == DIO_NO_JOINT ? NO_TRANSFORM : rig_output(rig, parent)};
    if (!isnormal(affine_determinant(&work.character_from_parent))) {
        path->travel.key_count = path->turn.key_count = 0;
        return;
    }
    memcpy(&work.start, rig->posed.values + joint * JOINT_FLOATS, sizeof work.start);
    work.up = unit(affine_undo_vector(&work.character_from_parent, world_axis(1)));
    path->pivot = rig_output(rig, joint).origin;
    const dio_packet_curve *curves = copy->view.curves + 3 * (size_t)joint;
    extract_travel(&work, &curves[DIO_PROPERTY_POSITION], &path->travel);
    if (path->turn.key_count) extract_turn(&work, &curves[DIO_PROPERTY_ROTATION], &path->turn);
}

/* The path's curves have the joint's own times, and their values follow the clip's numbers. */
static root_path plan_path(const stored_clip *original, root_choice choice) {
    const dio_packet_curve *curves = original->view.curves + 3 * (size_t)choice.joint;
    root_path path = {choice, curves[DIO_PROPERTY_POSITION]};
    if (choice.mode == DIO_ROOT_MOTION_TRAVEL_AND_TURN) path.turn = curves[DIO_PROPERTY_ROTATION];
    path.travel.first_value = original->number_count;
    path.turn.first_value = (uint32_t)(original->number_count + 3 * value_count(&path.travel));
    path.turn.stride = 1;
    return path;
}

static bool copy_clip(const stored_rig *rig, const stored_clip *original, root_choice choice,
                      stored_clip *copy) {
    root_path path = plan_path(original, choice);
    dio_packet_curve *curves = dio_calloc(rig_curve_count(rig), sizeof *curves);
    float *numbers =
        dio_calloc(path.turn.first_value + value_count(&path.turn) + 1, sizeof *numbers);
    *copy = (stored_clip){.view = {original->view.duration, curves, numbers},
                          .rig = original->rig,
                          .number_count = original->number_count,
                          .position = original->position,
                          .has_slots = original->has_slots,
                          .next_copy = original->next_copy,
                          .root = path};
    if (!curves || !numbers) return clip_free(copy), false;
    memcpy(curves, original->view.curves, rig_curve_count(rig) * sizeof *curves);
    memcpy(numbers, original->view.numbers, original->number_count * sizeof *numbers);
    return true;
}

uint32_t clip_in_place(const rig_store *rigs, uint32_t original, root_choice choice) {
    uint32_t at = original;
    while (at && !same_bytes(&rigs->clips[at].root.choice, &choice, sizeof choice))
        at = rigs->clips[at].next_copy;
    return at;
}

bool clip_make_in_place(const subject *about, uint32_t original, root_choice choice) {
    rig_store *rigs = &about->scene->rigs;
    if (clip_in_place(rigs, original, choice)) return true;
    if (!check_room(about, &rigs->clip_ids, 1)) return false;
    stored_rig *rig = &rigs->items[rigs->clips[original].rig];
    stored_clip copy;
    if (!copy_clip(rig, &rigs->clips[original], choice, &copy)) return REFUSE_MEMORY(about);
    extract(rig, &copy);
    uint32_t index = rigs->clips[original].next_copy = pool_take(&rigs->clip_ids);
    rigs->clips[index] = copy;
    index_set_add(&rigs->clip_ids.changed, index);
    return true;
}
