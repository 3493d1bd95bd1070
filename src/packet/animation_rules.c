/* What a packet's rigs, clips and poses may be. */
#include "packet/inspection.h"

enum { MOST_OUTPUTS = 4 * DIO_MAX_JOINTS, MOST_TRACKS = 255 };

static bool check_joints(inspection *look, const dio_packet_rig *rig) {
    const dio_packet_joint *joints = dio_packet_at(look->packet, rig->joints);
    for (uint32_t i = 0; i < rig->joint_count; i++) {
        if (joints[i].parent >= i && joints[i].parent != DIO_NO_JOINT)
            return REJECT(look, "the parent of joint %u is not an earlier one", i);
        if (!CHECK_FINITE(&look->about, "a rest pose", joints[i].rest) ||
            !CHECK_NOT_NEGATIVE(&look->about, "a reach", joints[i].reach))
            return false;
    }
    return true;
}

static bool check_outputs(inspection *look, const dio_packet_rig *rig) {
    const dio_packet_output *outputs = dio_packet_at(look->packet, rig->outputs);
    if (rig->output_count < rig->joint_count) return REJECT(look, "a joint has no output");
    for (uint32_t i = 0; i < rig->output_count; i++) {
        if (i < rig->joint_count ? outputs[i].joint != i : outputs[i].joint >= rig->joint_count)
            return REJECT(look, "output %u cannot be of joint %u", i, outputs[i].joint);
        if (!CHECK_FINITE(&look->about, "joint_from_mesh", outputs[i].joint_from_mesh))
            return false;
    }
    return true;
}

static bool check_weights(inspection *look, const dio_packet_rig *rig) {
    const dio_packet_weight *weights = dio_packet_at(look->packet, rig->weights);
    for (uint32_t i = 0; i < rig->weight_count; i++)
        if (!CHECK_FINITE(&look->about, "a rest weight", weights[i].rest) ||
            !CHECK_NOT_NEGATIVE(&look->about, "a reach", weights[i].reach))
            return false;
    return true;
}

static bool define_rig(inspection *look, const void *record, thing *made) {
    const dio_packet_rig *rig = record;
    made->present = rig->output_count > 0 || rig->weight_count > 0;
    made->traits = (traits){.rig = {rig->joint_count, rig->output_count, rig->weight_count}};
    return check_limit(&look->about, "joints", rig->joint_count, DIO_MAX_JOINTS) &&
           check_limit(&look->about, "outputs", rig->output_count, MOST_OUTPUTS) &&
           check_limit(&look->about, "morph weights", rig->weight_count, DIO_MAX_MORPH_WEIGHTS) &&
           claim_array(look, "joints", rig->joints, rig->joint_count, sizeof(dio_packet_joint)) &&
           claim_array(look, "outputs", rig->outputs, rig->output_count,
                       sizeof(dio_packet_output)) &&
           claim_array(look, "weights", rig->weights, rig->weight_count,
                       sizeof(dio_packet_weight)) &&
           check_joints(look, rig) && check_outputs(look, rig) && check_weights(look, rig);
}

static bool define_clip(inspection *look, const void *record, thing *made) {
    const dio_packet_clip *clip = record;
    made->present = clip->rig != 0;
    made->traits.clip.rig = clip->rig;
    return !made->present ||
           (CHECK_NOT_NEGATIVE(&look->about, "duration", clip->duration) &&
            claim_floats(look, "numbers", clip->numbers, clip->number_count, -FLT_MAX, FLT_MAX));
}

/* Times out of order play oddly but safely: a bisection still ends between two that rise. */
static bool curve_fits(const dio_packet_curve *curve, uint64_t width, uint64_t number_count) {
    uint64_t keys = curve->key_count;
    uint64_t values = curve->interpolation == DIO_INTERPOLATION_CUBIC ? 3 * keys : keys;
    return keys == 0 || (curve->interpolation <= DIO_INTERPOLATION_CUBIC &&
                         curve->first_time + keys <= number_count &&
                         curve->first_value + curve->stride * (values - 1) + width <= number_count);
}

static bool link_clip(inspection *look, const void *record) {
    const dio_packet_clip *clip = record;
    const traits *of = rely_on(look, SECTION_RIGS, clip->rig);
    if (!of) return false;
    uint32_t of_joints = 3 * of->rig.joint_count, count = of_joints + of->rig.weight_count;
    if (!claim_array(look, "curves", clip->curves, count, sizeof(dio_packet_curve))) return false;
    const dio_packet_curve *curves = dio_packet_at(look->packet, clip->curves);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t width = i >= of_joints ? 1 : 3 + (i % 3 == DIO_PROPERTY_ROTATION);
        if (!curve_fits(&curves[i], width, clip->number_count))
            return REJECT(look, "curve %u is of no known kind, or runs past the numbers", i);
    }
    return true;
}

/* Rigs are defined first. A rig that is sent anew changes every pose of it. */
static bool define_pose(inspection *look, const void *record, thing *made) {
    const dio_packet_pose *pose = record;
    const thing *rig = ledger_find(look->book, SECTION_RIGS, pose->rig);
    made->present = pose->rig != 0;
    made->traits = (traits){.pose = {pose->rig, pose->root, rig ? rig->serial : 0}};
    return check_limit(&look->about, "tracks", pose->track_count, MOST_TRACKS) &&
           claim_array(look, "tracks", pose->tracks, pose->track_count, sizeof(dio_packet_track));
}

static bool check_track(inspection *look, const dio_packet_track *track, const traits *of) {
    const subject *about = &look->about;
    uint64_t joints = of->rig.joint_count, weights = of->rig.weight_count;
    uint64_t values = joints * sizeof(dio_joint_pose) / sizeof(float) + weights;
    return check_point(about, "a track's timing",
                       (dio_point){track->start, track->offset, track->fade_start}) &&
           CHECK_FINITE(about, "speed", track->speed) &&
           CHECK_NOT_NEGATIVE(about, "fade_duration", track->fade_duration) &&
           CHECK_RANGE(about, "weights", track->weights, 0, 1) &&
           check_choice(about, "repeat", track->repeat, DIO_REPEAT_PING_PONG) &&
           check_choice(about, "additive", track->additive, 1) &&
           (!track->mask ||
            claim_floats(look, "mask factors", track->mask, joints + weights, 0, 1)) &&
           (!track->values ||
            claim_floats(look, "values", track->values, values, -FLT_MAX, FLT_MAX));
}

static bool link_track(inspection *look, uint32_t index, uint32_t rig) {
    const traits *played = rely_on(look, SECTION_CLIPS, index);
    return played && (played->clip.rig == rig || REJECT(look, "clip %u is of another rig", index));
}

static bool link_pose(inspection *look, const void *record) {
    const dio_packet_pose *pose = record;
    const traits *of = rely_on(look, SECTION_RIGS, pose->rig);
    if (!of || !rely_on(look, SECTION_TRANSFORMS, pose->root)) return false;
    const dio_packet_track *tracks = dio_packet_at(look->packet, pose->tracks);
    for (uint32_t i = 0; i < pose->track_count; i++)
        if (!check_track(look, &tracks[i], of) ||
            (tracks[i].clip && !link_track(look, tracks[i].clip, pose->rig)))
            return false;
    return true;
}

const record_rules rig_rules = {define_rig, .constant = true};
const record_rules clip_rules = {define_clip, link_clip, .constant = true};
const record_rules pose_rules = {define_pose, link_pose};
