#include "puppet.h"

#include <stdio.h>

enum { TARGETS = 2, HEIGHT = 3 };

static void add_targets(rig *r, dio_mesh_desc *mesh) {
    dio_vec3 *swell = rig_allocate(r, mesh->vertex_count, sizeof *swell);
    dio_vec3 *lean = rig_allocate(r, mesh->vertex_count, sizeof *lean);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        dio_vec3 p = mesh->positions[i];
        swell[i] = (dio_vec3){p.x, 0, p.z};
        lean[i] = (dio_vec3){-0.1f * p.y * p.y, 0, 0.1f * p.y};
    }
    dio_morph_target *targets = rig_allocate(r, TARGETS, sizeof *targets);
    targets[0] = (dio_morph_target){swell, .name = "swell"};
    targets[1] = (dio_morph_target){lean, .name = "lean"};
    mesh->targets = targets, mesh->target_count = TARGETS;
}

/* Each ring of vertices hangs on the joints next to it, by weights that do not sum to one. */
static dio_mesh_desc make_limb(rig *r, const puppet_recipe *recipe, float radius) {
    sheet limb = make_ball(r, 5, 6, 0);
    size_t each = recipe->influences, count = limb.mesh.vertex_count * each;
    uint16_t *joints = rig_allocate(r, count, sizeof *joints);
    float *weights = rig_allocate(r, count, sizeof *weights);
    for (size_t i = 0; i < limb.mesh.vertex_count; i++) {
        dio_vec3 *p = &limb.positions[i];
        float height = (p->y + 1) / 2;
        *p = (dio_vec3){p->x * radius, height * HEIGHT, p->z * radius};
        for (size_t k = 0; k < each; k++) {
            joints[i * each + k] = (uint16_t)(lroundf(height * (float)(recipe->joints - each)) + k);
            weights[i * each + k] = 1.2f + sinf(9 * height + 2 * (float)k);
        }
    }
    limb.mesh.influences = recipe->influences, limb.mesh.joints = joints;
    limb.mesh.weights = weights;
    limb.mesh.dynamic = true; /* so that nothing but the pose decides where it is drawn */
    return limb.mesh;
}

/* Each takes the joints from `first` to the end, and then those before. */
static dio_skin make_skin(rig *r, uint32_t count, uint32_t first, double aside) {
    uint32_t *joints = rig_allocate(r, count, sizeof *joints);
    dio_affine *binds = rig_allocate(r, count, sizeof *binds);
    for (uint32_t i = 0; i < count; i++) {
        joints[i] = (first + i) % count;
        binds[i] = (dio_affine){{aside, -(double)HEIGHT * joints[i] / count, 0},
                                {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    }
    return (dio_skin){count, joints, binds};
}

static const size_t SIZES[] = {3, 4, 3, TARGETS};

static dio_channel random_channel(rig *r, const puppet_recipe *recipe, dio_channel channel,
                                  uint64_t *seed) {
    const float rests[][4] = {{0, HEIGHT / (float)recipe->joints, 0}, {0, 0, 0, 1}, {1, 1, 1}, {0}};
    float stiffness = sqrtf((float)recipe->joints);
    const float spreads[] = {0.3f / stiffness, 0.7f / stiffness, 0.4f / stiffness, 0.7f};
    bool cubic = channel.interpolation == DIO_INTERPOLATION_CUBIC;
    size_t size = SIZES[channel.property], each = cubic ? 3 : 1, keys = recipe->keys;
    float *moments = rig_allocate(r, keys, sizeof *moments);
    float *values = rig_allocate(r, keys * each * size, sizeof *values);
    for (size_t key = 0; key < keys; key++) {
        float early = key + 1 < keys ? random_between(seed, 0, 0.5f) : 0;
        moments[key] = recipe->duration * ((float)key + 1 - early) / (float)keys;
        /* A rotation and its negative are the same, though not to a spline. */
        float sign = size == 4 && !cubic && random_below(seed, 2) ? -1 : 1;
        for (size_t i = 0; i < each * size; i++)
            values[key * each * size + i] =
                sign * ((i / size == each / 2 ? rests[channel.property][i % size] : 0) +
                        spreads[channel.property] * random_between(seed, -1, 1));
        float *q = &values[(key * each + each / 2) * size];
        float norm = size == 4 ? sqrtf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]) : 1;
        for (size_t i = 0; i < size; i++) q[i] /= norm;
    }
    channel.key_count = keys, channel.times = moments, channel.values = values;
    return channel;
}

static dio_clip random_clip(rig *r, const puppet_recipe *recipe, dio_interpolation interpolation) {
    uint64_t seed = 1 + interpolation;
    uint32_t count = 3 * recipe->joints + 1;
    dio_channel *channels = rig_allocate(r, count, sizeof *channels);
    for (uint32_t i = 0; i < count; i++) {
        dio_channel kind = {i / 3, i + 1 < count ? i % 3 : DIO_PROPERTY_WEIGHTS, interpolation};
        channels[i] = random_channel(r, recipe, kind, &seed);
    }
    return (dio_clip){.channel_count = count, .channels = channels};
}

static dio_model_node *make_nodes(rig *r, const puppet_recipe *recipe) {
    static const float rest_weights[TARGETS] = {0.25f, 0};
    uint32_t joints = recipe->joints;
    dio_model_node *nodes = rig_allocate(r, joints + 3, sizeof *nodes);
    char(*names)[12] = rig_allocate(r, joints, sizeof *names);
    for (uint32_t i = 0; i < joints; i++) {
        snprintf(names[i], sizeof names[i], "%u", i);
        nodes[i] = (dio_model_node){i, names[i], {0, i ? (double)HEIGHT / joints : 0, 0}};
    }
    dio_mesh_desc body = make_limb(r, recipe, 0.35f), tail = make_limb(r, recipe, 0.2f);
    add_targets(r, &body);
    nodes[joints] = (dio_model_node){0, "body", .mesh = dio_mesh_create(r->scene, &body), .skin = 1,
                                     .morph_weights = rest_weights};
    /* The place of a skinned mesh's own node counts for nothing. */
    nodes[joints + 1] =
        (dio_model_node){0, "tail", {5, 0, 0}, .mesh = dio_mesh_create(r->scene, &tail), .skin = 2};
    nodes[joints + 2] = (dio_model_node){
        joints, "glove", {0, 1.2, 0}, .mesh = dio_mesh_box(r->scene, (dio_vec3){0.6f, 0.5f, 0.4f})};
    for (uint32_t i = joints; i < joints + 3; i++) nodes[i].material = recipe->material;
    return nodes;
}

dio_model make_puppet(rig *r, puppet_recipe recipe) {
    if (!recipe.joints) recipe.joints = PUPPET_JOINTS;
    if (!recipe.influences) recipe.influences = 2;
    if (!recipe.keys) recipe.keys = 5;
    if (recipe.duration == 0) recipe.duration = 2;
    dio_skin skins[] = {make_skin(r, recipe.joints, 0, 0), make_skin(r, recipe.joints, 1, 0.9)};
    dio_clip clips[] = {random_clip(r, &recipe, DIO_INTERPOLATION_LINEAR),
                        random_clip(r, &recipe, DIO_INTERPOLATION_STEP),
                        random_clip(r, &recipe, DIO_INTERPOLATION_CUBIC), recipe.own_clip};
    dio_model_desc desc = {.node_count = recipe.joints + 3,
                           .nodes = make_nodes(r, &recipe),
                           .skin_count = COUNT_OF(skins),
                           .skins = skins,
                           .clip_count = OWN_CLIP + (recipe.own_clip.channel_count > 0),
                           .clips = clips};
    return dio_model_create(r->scene, &desc);
}

actor add_puppet(rig *r, puppet_recipe recipe) {
    return spawn_actor(r, make_puppet(r, recipe), (dio_spawn_desc){0});
}

dio_clip leap_clip(void) {
    static const float moments[] = {0, 1}, places[] = {0, 0, 0, 20, 0, 0};
    static const float turns[] = {0, 0, 0, 1, 0, 0, 0.8f, 0.6f};
    static const dio_channel channels[] = {
        {0, DIO_PROPERTY_POSITION, DIO_INTERPOLATION_LINEAR, 2, moments, places},
        {2, DIO_PROPERTY_ROTATION, DIO_INTERPOLATION_LINEAR, 2, moments, turns}};
    return (dio_clip){"leap", COUNT_OF(channels), channels};
}

void play(rig *r, const actor *a, dio_play_desc desc) {
    assert_true(dio_play(r->scene, a->object, &desc));
}
