/* Each ring is one parent object, so that turning it moves all of its robots. */
#include "demos/dance.h"

#include "demos/fair_props.h"
#include "procedural/noise.h"

#include <math.h>

static const double inner_radius = 4, ring_gap = 2.5, dancer_gap = 1.15;
static const double seconds_a_clip = 4;

/* From the centre outward, over and over. */
static const robot_clip gaits[] = {ROBOT_IDLE, ROBOT_WALK, ROBOT_IDLE, ROBOT_RUN, ROBOT_WALK};
static const robot_clip routine[] = {ROBOT_CHEER, ROBOT_DANCE, ROBOT_IDLE};

troupe troupe_create(dio_scene *scene) {
    return (troupe){scene,
                    robot_create(scene),
                    {fair_toy_balloon(scene), fair_parasol(scene), fair_lantern(scene)}};
}

static void paint(dio_scene *scene, dio_object object, dio_rgb color) {
    dio_override(scene, object, &(dio_override_desc){DIO_FIELD_MULTIPLY, .multiply = color});
}

static void use_right_arm(dio_scene *scene, dio_object robot, robot_clip clip, double offset) {
    dio_play(scene, robot,
             &(dio_play_desc){
                 .clip_index = clip, .offset = offset, .layer = 1, .mask_joint = "right arm"});
}

void troupe_add(troupe *to, const dio_spawn_desc *where, robot_clip clip, dio_rgb color) {
    uint32_t i = to->count++, choice = (uint32_t)(14 * random_property(i, 5));
    double offset = 4 * random_property(i, 4);
    dio_object robot = dio_spawn(to->scene, to->robot, where);
    paint(to->scene, robot, color);
    dio_play(to->scene, robot, &(dio_play_desc){.clip_index = clip, .offset = offset});
    if (choice < LENGTH_OF(to->props)) {
        dio_object prop = dio_object_create(to->scene, &to->props[choice]);
        dio_object_attach(to->scene, prop, robot, "right hand");
        paint(to->scene, prop, robot_paint(~i));
        use_right_arm(to->scene, robot, ROBOT_CARRY, offset);
    } else if (choice < LENGTH_OF(to->props) + 2) {
        use_right_arm(to->scene, robot, ROBOT_WAVE, offset);
    }
}

static double radius_of(uint32_t ring) {
    return inner_radius + ring_gap * ring;
}

/* Metres a second, of which the sign is the way round. */
static double speed_of(uint32_t ring) {
    robot_clip gait = gaits[ring % LENGTH_OF(gaits)];
    double speed = gait == ROBOT_RUN ? ROBOT_RUN_SPEED : gait == ROBOT_WALK ? ROBOT_WALK_SPEED : 0;
    return ring % 2 ? speed : -speed;
}

static robot_clip clip_at(uint32_t ring, double time) {
    if (speed_of(ring) != 0) return gaits[ring % LENGTH_OF(gaits)];
    return routine[(ring / 2 + (size_t)(fabs(time) / seconds_a_clip + 0.13 * ring)) %
                   LENGTH_OF(routine)];
}

/* Those that stay in place face outward. */
static void add_ring(troupe *dancers, dio_object floor, uint32_t ring, uint32_t count) {
    dio_spawn_desc where = {dio_object_create(dancers->scene, &(dio_object_desc){.parent = floor})};
    double speed = speed_of(ring), heading = speed == 0 ? 0 : copysign(DIO_PI / 2, speed);
    for (uint32_t i = 0; i < count; i++) {
        double angle = 2 * DIO_PI * (i + 0.4 * random_property(dancers->count, 0)) / count;
        double radius = radius_of(ring) + 0.3 * (random_property(dancers->count, 1) - 0.5);
        where.position = (dio_point){radius * sin(angle), 0, radius * cos(angle)};
        where.rotation = procedural_yaw((float)(angle + heading));
        troupe_add(dancers, &where, clip_at(ring, 0), robot_paint(ring));
    }
}

void dance_create(troupe *dancers, dio_point centre, uint32_t count) {
    dio_object floor =
        dio_object_create(dancers->scene, &(dio_object_desc){.position = centre, .name = "dance"});
    for (uint32_t ring = 0; count > 0; ring++) {
        uint32_t here = (uint32_t)fmin(count, 2 * DIO_PI * radius_of(ring) / dancer_gap);
        add_ring(dancers, floor, ring, here);
        count -= here;
    }
}

static void fade_ring(dio_scene *scene, dio_object ring, robot_clip clip) {
    dio_playback now;
    dio_object robot = dio_object_first_child(scene, ring);
    if (!dio_playback_get(scene, robot, 0, &now) || now.clip_index == clip) return;
    for (; !dio_is_null(robot); robot = dio_object_next_sibling(scene, robot))
        dio_play(scene, robot,
                 &(dio_play_desc){.clip_index = clip,
                                  .offset = 0.3 * random_property(robot.index, 0),
                                  .fade = 0.6f});
}

void dance_update(dio_scene *scene, double time) {
    dio_object floor = dio_object_find(scene, (dio_object){0}, "dance");
    if (dio_is_null(floor)) return;
    dio_object ring = dio_object_first_child(scene, floor);
    for (uint32_t i = 0; !dio_is_null(ring); i++, ring = dio_object_next_sibling(scene, ring)) {
        double angle = fmod(time * speed_of(i) / radius_of(i), 2 * DIO_PI);
        if (speed_of(i) == 0)
            fade_ring(scene, ring, clip_at(i, time));
        else
            dio_object_set_rotation(scene, ring, procedural_yaw((float)angle));
    }
}
