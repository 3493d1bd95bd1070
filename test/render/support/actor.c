#include "actor.h"

#include "props.h"

static vector turned(matrix m, vector v) {
    return plus(times(m.columns[0], v.x), plus(times(m.columns[1], v.y), times(m.columns[2], v.z)));
}

vector moved_by(matrix m, vector point) {
    return plus(turned(m, point), m.columns[3]);
}

static matrix matrix_product(matrix outer, matrix inner) {
    return (matrix){{turned(outer, inner.columns[0]), turned(outer, inner.columns[1]),
                     turned(outer, inner.columns[2]), moved_by(outer, inner.columns[3])}};
}

static matrix matrix_of(dio_affine affine) {
    return (matrix){
        {widen(affine.axes[0]), widen(affine.axes[1]), widen(affine.axes[2]), affine.origin}};
}

static matrix parent_from_node(const node_pose *node) {
    const double *t = node->values[DIO_PROPERTY_POSITION], *q = node->values[DIO_PROPERTY_ROTATION],
                 *s = node->values[DIO_PROPERTY_SCALE];
    double x = q[0], y = q[1], z = q[2], w = q[3];
    vector right = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
    vector up = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
    return (matrix){{times(right, s[0]), times(up, s[1]), times(cross(right, up), s[2]),
                     (vector){t[0], t[1], t[2]}}};
}

matrix world_from_node(const actor *a, size_t node) {
    matrix m = parent_from_node(&a->nodes[node]);
    for (uint32_t at = a->model.nodes[node].parent; at; at = a->model.nodes[at - 1].parent)
        m = matrix_product(parent_from_node(&a->nodes[at - 1]), m);
    return matrix_product(a->world_from_model, m);
}

static double dot4(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static void normalize4(double *q) {
    double size = sqrt(dot4(q, q));
    if (size == 0) q[3] = size = 1;
    for (int i = 0; i < 4; i++) q[i] /= size;
}

/* Rotations go the short way round at a steady rate; all else goes straight. */
static void move_toward(double *value, const double *goal, size_t size, dio_property property,
                        double share) {
    double own = 1 - share, other = share;
    if (property == DIO_PROPERTY_ROTATION) {
        double cosine = dot4(value, goal), angle = fmax(acos(fmin(fabs(cosine), 1)), 1e-9);
        own = sin(own * angle) / sin(angle);
        other = copysign(sin(other * angle) / sin(angle), cosine);
    }
    for (size_t i = 0; i < size; i++) value[i] = own * value[i] + other * goal[i];
}

void blend_node(actor *a, const actor *other, size_t node, double share) {
    node_pose *own = &a->nodes[node];
    for (dio_property i = 0; i <= DIO_PROPERTY_WEIGHTS; i++)
        move_toward(own->values[i], other->nodes[node].values[i], own->sizes[i], i, share);
}

/* `key` points at the in-tangent of the earlier key. */
static double hermite(const float *key, size_t size, double span, double t) {
    double t2 = t * t, t3 = t2 * t, value = (2 * t3 - 3 * t2 + 1) * key[size];
    if (t == 0) return value;
    return value + span * (t3 - 2 * t2 + t) * key[2 * size] + (3 * t2 - 2 * t3) * key[4 * size] +
           span * (t3 - t2) * key[3 * size];
}

static void read_key(const dio_channel *channel, size_t key, size_t size, double *out) {
    for (size_t i = 0; i < size; i++) out[i] = channel->values[key * size + i];
    if (channel->property == DIO_PROPERTY_ROTATION) normalize4(out);
}

/* `out` has room for two values. */
static void sample(const dio_channel *channel, double time, size_t size, double *out) {
    size_t key = 0;
    while (key + 1 < channel->key_count && channel->times[key + 1] <= time) key++;
    bool between = key + 1 < channel->key_count && time > channel->times[key];
    double span = between ? (double)channel->times[key + 1] - channel->times[key] : 0;
    double t = between ? (time - channel->times[key]) / span : 0;
    if (channel->interpolation == DIO_INTERPOLATION_CUBIC) {
        for (size_t i = 0; i < size; i++)
            out[i] = hermite(&channel->values[3 * key * size + i], size, span, t);
        if (channel->property == DIO_PROPERTY_ROTATION) normalize4(out);
        return;
    }
    read_key(channel, key, size, out);
    if (!between || channel->interpolation == DIO_INTERPOLATION_STEP) return;
    read_key(channel, key + 1, size, out + size);
    move_toward(out, out + size, size, channel->property, t);
}

static void rest_node(node_pose *pose, const dio_model_node *node) {
    dio_quat q = node->rotation;
    vector p = node->position,
           s = length_of(widen(node->scale)) > 0 ? widen(node->scale) : (vector){1, 1, 1};
    const double rest[3][4] = {{p.x, p.y, p.z}, {q.x, q.y, q.z, q.w}, {s.x, s.y, s.z}};
    for (size_t i = 0; i < COUNT_OF(rest); i++) memcpy(pose->values[i], rest[i], sizeof rest[i]);
    normalize4(pose->values[DIO_PROPERTY_ROTATION]);
    for (size_t i = 0; i < pose->sizes[DIO_PROPERTY_WEIGHTS]; i++)
        pose->values[DIO_PROPERTY_WEIGHTS][i] = node->morph_weights ? node->morph_weights[i] : 0;
}

void expect_rest(actor *a) {
    for (size_t i = 0; i < a->model.node_count; i++) rest_node(&a->nodes[i], &a->model.nodes[i]);
}

void expect_clip(actor *a, uint32_t clip, double time) {
    expect_rest(a);
    for (size_t i = 0; i < a->model.clips[clip].channel_count; i++) {
        const dio_channel *channel = &a->model.clips[clip].channels[i];
        node_pose *node = &a->nodes[channel->node];
        sample(channel, time, node->sizes[channel->property], node->values[channel->property]);
    }
}

static dio_mesh_desc mesh_of(rig *r, const dio_model_node *node) {
    dio_mesh_desc mesh = {0};
    if (!dio_is_null(node->mesh)) assert_true(dio_mesh_get(r->scene, node->mesh, &mesh));
    return mesh;
}

actor understudy(rig *r, const actor *a) {
    actor copy = *a;
    copy.nodes = rig_allocate(r, a->model.node_count, sizeof *copy.nodes);
    for (size_t i = 0; i < a->model.node_count; i++) {
        size_t targets = mesh_of(r, &a->model.nodes[i]).target_count;
        double *room = rig_allocate(r, 24 + 2 * targets, sizeof *room);
        copy.nodes[i] = (node_pose){{room, room + 8, room + 16, room + 24}, {3, 4, 3, targets}};
    }
    expect_rest(&copy);
    return copy;
}

actor spawn_actor(rig *r, dio_model model, dio_spawn_desc desc) {
    actor a = {.object = dio_spawn(r->scene, model, &desc)};
    dio_affine world = {0};
    assert_true(dio_model_get(r->scene, model, &a.model));
    assert_true(dio_object_world(r->scene, a.object, &world));
    a.world_from_model = matrix_of(world);
    return understudy(r, &a);
}

static vector posed_vertex(const actor *a, size_t node, const dio_mesh_desc *mesh, size_t vertex) {
    vector point = widen(mesh->positions[vertex]), sum = {0};
    const double *weights = a->nodes[node].values[DIO_PROPERTY_WEIGHTS];
    for (size_t i = 0; i < mesh->target_count; i++)
        if (mesh->targets[i].positions)
            point = plus(point, times(widen(mesh->targets[i].positions[vertex]), weights[i]));
    if (!a->model.nodes[node].skin || !mesh->influences)
        return moved_by(world_from_node(a, node), point);

    const dio_skin *skin = &a->model.skins[a->model.nodes[node].skin - 1];
    double total = 0;
    for (size_t i = vertex * mesh->influences; i < (vertex + 1) * mesh->influences; i++) {
        uint16_t joint = mesh->joints[i];
        matrix m = world_from_node(a, skin->joints[joint]);
        if (skin->inverse_binds) m = matrix_product(m, matrix_of(skin->inverse_binds[joint]));
        sum = plus(sum, times(moved_by(m, point), mesh->weights[i]));
        total += mesh->weights[i];
    }
    return times(sum, 1 / total);
}

/* Front faces, three corners each, from the actor's origin. */
typedef struct statue {
    size_t count;
    dio_vec3 *corners;
} statue;

static size_t corner_count(const dio_mesh_desc *mesh) {
    return mesh->indices ? mesh->index_count : mesh->vertex_count;
}

static void carve_node(rig *r, const actor *a, size_t node, statue *out) {
    const dio_model_node *desc = &a->model.nodes[node];
    dio_mesh_desc mesh = mesh_of(r, desc);
    dio_material_desc material = {0};
    if (!dio_is_null(desc->material)) dio_material_get(r->scene, desc->material, &material);
    dio_vec3 *posed = rig_allocate(r, mesh.vertex_count + 1, sizeof *posed);
    for (size_t i = 0; i < mesh.vertex_count; i++)
        posed[i] = narrow(minus(posed_vertex(a, node, &mesh, i), a->world_from_model.columns[3]));

    matrix m = desc->skin ? a->world_from_model : world_from_node(a, node);
    bool mirrored = dot(cross(m.columns[0], m.columns[1]), m.columns[2]) < 0;
    for (int side = 0; side <= material.double_sided; side++) {
        for (size_t i = 0, count = corner_count(&mesh); i < count; i++) {
            size_t corner = side == mirrored ? i : count - 1 - i;
            out->corners[out->count++] = posed[mesh.indices ? mesh.indices[corner] : corner];
        }
    }
}

static statue carve(rig *r, const actor *a) {
    size_t most = 0;
    for (size_t i = 0; i < a->model.node_count; i++) {
        dio_mesh_desc mesh = mesh_of(r, &a->model.nodes[i]);
        most += 2 * corner_count(&mesh);
    }
    statue made = {0, rig_allocate(r, most + 1, sizeof(dio_vec3))};
    for (size_t i = 0; i < a->model.node_count; i++)
        if (!dio_is_null(a->model.nodes[i].mesh)) carve_node(r, a, i, &made);
    return made;
}

dio_camera camera_on(rig *r, const actor *a) {
    statue shape = carve(r, a);
    dio_bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < shape.count; i++) {
        vector p = plus(widen(shape.corners[i]), a->world_from_model.columns[3]);
        box.min = (vector){fmin(box.min.x, p.x), fmin(box.min.y, p.y), fmin(box.min.z, p.z)};
        box.max = (vector){fmax(box.max.x, p.x), fmax(box.max.y, p.y), fmax(box.max.z, p.z)};
    }
    return dio_camera_frame((dio_camera){0}, box, 1);
}

static uint32_t place_of_owner(dio_scene *scene, uint32_t id, const actor *actors, size_t count) {
    dio_object owner = dio_object_owner(scene, dio_object_at(scene, id));
    uint32_t place = 0;
    while (place < count && !dio_is_same(actors[place].object, owner)) place++;
    return place;
}

/* The ray caster is shown a scene of statues, and the picture with their ids in it. */
void check_actors(rig *r, const picture *p, dio_camera camera, const actor *actors, size_t count,
                  const char *file, int line) {
    dio_scene *stage = r->scene, *gallery = dio_scene_create(NULL);
    picture renamed = *p;
    renamed.ids = rig_allocate(r, pixel_count(p), sizeof *renamed.ids);
    for (const actor *a = actors; a < actors + count; a++) {
        statue shape = carve(r, a);
        dio_object_desc desc = {
            dio_mesh_create(gallery, &(dio_mesh_desc){shape.count, shape.corners}),
            .position = a->world_from_model.columns[3]};
        assert_int_equal(dio_object_create(gallery, &desc).index, a - actors + 1);
    }
    for (size_t i = 0; i < pixel_count(p); i++)
        if (p->ids[i]) renamed.ids[i] = 1 + place_of_owner(stage, p->ids[i], actors, count);
    if (pixels_covered(p) < 10) fail_with_picture(p, file, line, "next to nothing is drawn");
    r->scene = gallery;
    check_rays(r, &renamed, camera, INFINITY, file, line);
    r->scene = stage;
    dio_scene_destroy(gallery);
}

void check_actor(rig *r, screen s, const actor *a, const char *file, int line) {
    dio_camera camera = camera_on(r, a);
    picture p = draw(r, s, camera);
    check_actors(r, &p, camera, a, 1, file, line);
}

static bool is_covered_near(const picture *p, uint32_t x, uint32_t y) {
    for (uint32_t row = y ? y - 1 : 0; row <= MIN(y + 1, p->height - 1); row++)
        for (uint32_t column = x ? x - 1 : 0; column <= MIN(x + 1, p->width - 1); column++)
            if (p->ids[place_of(p, column, row)]) return true;
    return false;
}

/* Leaves out slivers, which any small move makes or loses. */
static size_t pixels_astray(const picture *p, const picture *other) {
    size_t count = 0;
    for (uint32_t y = 0; y + 1 < p->height; y++)
        for (uint32_t x = 0; x + 1 < p->width; x++)
            count += p->ids[place_of(p, x, y)] && p->ids[place_of(p, x + 1, y)] &&
                     p->ids[place_of(p, x, y + 1)] && !is_covered_near(other, x, y);
    return count;
}

bool outlines_agree(const picture *a, const picture *b) {
    return pixels_astray(a, b) + pixels_astray(b, a) == 0;
}
