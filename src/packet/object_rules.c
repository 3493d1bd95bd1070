/* What a packet's objects, transforms, sockets, lights, billboards and shapes may be. */
#include "packet/inspection.h"
#include "packet/values.h"

static const float farthest_glyph = 1e9f;

static bool define_object(inspection *look, const void *record, thing *made) {
    const dio_packet_object *object = record;
    bool bound = object->first_output != DIO_NOT_BOUND || object->first_weight != DIO_NOT_BOUND;
    made->present = object->mesh != 0;
    if (!made->present && (object->material || object->overrides || object->pose))
        return REJECT(look, "it has no mesh, yet a material, override or pose");
    return check_world(&look->about, object->world) &&
           (bound == (object->pose != 0) || REJECT(look, "a pose and a binding need each other"));
}

/* Whether a mesh's `needed` entries, from `first`, are among a rig's. */
static bool binding_fits(uint32_t first, uint32_t needed, uint32_t count) {
    return first == DIO_NOT_BOUND || (needed > 0 && first + needed <= count);
}

static const traits *rig_of(inspection *look, const traits *pose) {
    return &ledger_find(look->book, SECTION_RIGS, pose->pose.rig)->traits;
}

static bool link_binding(inspection *look, const dio_packet_object *object) {
    const traits *pose = rely_on(look, SECTION_POSES, object->pose);
    const traits *drawn = pose ? rely_on(look, SECTION_MESHES, object->mesh) : NULL;
    if (!drawn) return false;
    const traits *of = rig_of(look, pose);
    if (!binding_fits(object->first_output, drawn->mesh.joint_limit, of->rig.output_count))
        return REJECT(look, "its skin does not cover the joints of mesh %u", object->mesh);
    return binding_fits(object->first_weight, drawn->mesh.target_count, of->rig.weight_count) ||
           REJECT(look, "its morph weights do not cover the targets of mesh %u", object->mesh);
}

static bool link_object(inspection *look, const void *record) {
    const dio_packet_object *object = record;
    /* Transforms are never removed, so this one needs no reference. */
    const thing *place = ledger_find(look->book, SECTION_TRANSFORMS, object->index);
    if (!place || !place->present) return REJECT(look, "it has no transform");
    return refer_to(look, SECTION_MATERIALS, object->material) &&
           refer_to(look, SECTION_OVERRIDES, object->overrides) &&
           (object->pose ? link_binding(look, object)
                         : refer_to(look, SECTION_MESHES, object->mesh));
}

static bool define_transform(inspection *look, const void *record, thing *made) {
    const dio_packet_transform *transform = record;
    made->present = true;
    return check_point(&look->about, "origin", transform->origin) &&
           CHECK_FINITE(&look->about, "an axis", transform->axes);
}

static bool define_socket(inspection *look, const void *record, thing *made) {
    const dio_packet_socket *socket = record;
    const thing *pose = ledger_find(look->book, SECTION_POSES, socket->pose);
    made->traits.place.pose = socket->pose;
    made->traits.place.carrier = pose ? pose->traits.pose.root : 0;
    return define_transform(look, &socket->joint_from_object, made);
}

static bool link_socket(inspection *look, const void *record) {
    const dio_packet_socket *socket = record;
    const traits *pose = rely_on(look, SECTION_POSES, socket->pose);
    return pose && (socket->joint < rig_of(look, pose)->rig.joint_count ||
                    REJECT(look, "pose %u has no joint %u", socket->pose, socket->joint));
}

static bool check_chain(inspection *look, uint32_t object) {
    const thing *places = look->book->tables[SECTION_TRANSFORMS].items;
    for (uint32_t depth = 0, at = object; places[at].traits.place.pose; depth++) {
        if (depth == DIO_MAX_SOCKET_DEPTH)
            return REJECT(look, "object %u is on a cycle of sockets, or more than %u deep", object,
                          depth);
        at = places[at].traits.place.carrier;
    }
    return true;
}

/* Only when a character moves to another socket can the chains of unsent objects grow. */
bool check_socket_chains(inspection *look) {
    const dio_packet_socket *sockets = dio_packet_at(look->packet, look->packet->sockets.offset);
    bool carrier_moved = false;
    for (size_t i = 0; i < look->packet->sockets.count; i++) {
        uint32_t object = sockets[i].joint_from_object.index;
        const thing *place = ledger_find(look->book, SECTION_TRANSFORMS, object);
        carrier_moved |= place->changed && place->dependents > 0;
        if (!check_chain(look, object)) return false;
    }
    for (uint32_t i = 1; carrier_moved && i < look->book->tables[SECTION_TRANSFORMS].count; i++)
        if (!check_chain(look, i)) return false;
    return true;
}

static bool define_light(inspection *look, const void *record, thing *made) {
    const dio_packet_light *light = record;
    made->present = !light->removed;
    if (!check_world(&look->about, light->world)) return false;
    return light->removed || (check_light_values(&look->about, &light->desc) &&
                              check_direction(look, "direction", light->desc.direction));
}

static bool link_light(inspection *look, const void *record) {
    const dio_packet_light *light = record;
    return refer_to(look, SECTION_TRANSFORMS, light->desc.parent.index);
}

static bool define_billboard(inspection *look, const void *record, thing *made) {
    const dio_packet_billboard *one = record;
    dio_billboard_arrays entry = {&one->position, &one->size, &one->tint, &one->roll,
                                  .start_times = &one->start_time};
    made->present = one->sprite != 0;
    return !made->present ||
           (check_billboard_entry(&look->about, &entry, 0, false) &&
            check_direction(look, "axis", one->axis) &&
            check_choice(&look->about, "frame", one->frame, DIO_MAX_SPRITE_FRAMES - 1));
}

static bool link_billboard(inspection *look, const void *record) {
    const dio_packet_billboard *billboard = record;
    return refer_to(look, SECTION_SPRITES, billboard->sprite) &&
           refer_to(look, SECTION_TRANSFORMS, billboard->parent);
}

static bool check_rectangle(const subject *about, const dio_vec3 axes[3]) {
    return CHECK_RANGE(about, "the corner", axes[0], -farthest_glyph, farthest_glyph) &&
           CHECK_RANGE(about, "the size", axes[1], 0, FARTHEST_PIXEL) &&
           CHECK_RANGE(about, "the place in the texture", axes[2], 0, (float)DIO_MAX_TEXTURES);
}

static bool define_shape(inspection *look, const void *record, thing *made) {
    const dio_packet_shape *shape = record;
    const subject *about = &look->about;
    made->present = shape->kind != DIO_SHAPE_NONE;
    return !made->present ||
           (check_choice(about, "kind", shape->kind, DIO_SHAPE_SCREEN_RECTANGLE) &&
            check_point(about, "origin", shape->origin) &&
            CHECK_FINITE(about, "an axis", shape->axes) &&
            CHECK_RANGE(about, "color", shape->color, 0, 1) &&
            CHECK_RANGE(about, "width", shape->width, 0, WIDEST_LINE) &&
            (shape->kind < DIO_SHAPE_GLYPH || check_rectangle(about, shape->axes)));
}

static bool link_shape(inspection *look, const void *record) {
    const dio_packet_shape *shape = record;
    if (shape->kind != DIO_SHAPE_GLYPH && shape->kind != DIO_SHAPE_SCREEN_GLYPH) return true;
    dio_vec3 size = shape->axes[1], corner = shape->axes[2];
    if (corner.z != floorf(corner.z)) return REJECT(look, "its texture is not a whole number");
    const traits *page = rely_on(look, SECTION_TEXTURES, (uint32_t)corner.z);
    return page && ((corner.x + size.x <= (float)page->texture.width &&
                     corner.y + size.y <= (float)page->texture.height) ||
                    REJECT(look, "the glyph lies outside its texture"));
}

const record_rules object_rules = {define_object, link_object};
const record_rules transform_rules = {define_transform};
const record_rules socket_rules = {define_socket, link_socket};
const record_rules light_rules = {define_light, link_light};
const record_rules billboard_rules = {define_billboard, link_billboard};
const record_rules shape_rules = {define_shape, link_shape};
