/* The hierarchy. */
#include "importer/collada/attachments.h"
#include "importer/collada/clips.h"
#include "importer/collada/collada.h"
#include "importer/collada/controllers.h"
#include "importer/collada/materials.h"
#include "importer/skins.h"

#include "assets/scan/words.h"

#include <assert.h>

/* A skinned mesh waits until all joints exist. */
typedef struct skinned {
    const struct builder *builder;
    node *holder;
    const xml *instance;
    const collada_mesh *mesh;
} skinned;

typedef struct builder {
    collada doc;
    ARRAY(node *) nodes; /* those whose source is a <node> */
    ARRAY(skinned) skins;
    name_index joints[3]; /* the nodes by sid, by id and by name */
} builder;

/* RenderMan's: points slide along `along`, so that `moved` turns by the angle. */
static matrix skew(double degrees, dio_point moved, dio_point along) {
    along = unit(along);
    dio_point off = unit(across(moved, along));
    double from = atan2(dot(moved, along), dot(moved, off));
    double slope = tan(from + radians(degrees)) - tan(from);
    return (matrix){step_along(IDENTITY.x, along, slope * off.x),
                    step_along(IDENTITY.y, along, slope * off.y),
                    step_along(IDENTITY.z, along, slope * off.z)};
}

/* Zero unless it is a transform. */
static size_t width_of(const xml *tag) {
    static const struct {
        const char *name;
        size_t width;
    } kinds[] = {{"matrix", 16}, {"translate", 3}, {"rotate", 4},
                 {"scale", 3},   {"lookat", 9},    {"skew", 7}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (xml_is(tag, kinds[i].name)) return kinds[i].width;
    return 0;
}

static matrix transform_of(xml *tag) {
    const double *v = collada_numbers(tag)->items;
    if (collada_numbers(tag)->count < width_of(tag))
        REFUSE("a <%s> of node \"%s\" has %zu of its %zu numbers", tag->name,
               collada_name(tag->parent), collada_numbers(tag)->count, width_of(tag));
    if (xml_is(tag, "matrix")) return matrix_from_rows(v);
    if (xml_is(tag, "translate")) return matrix_translation(point_from(v));
    if (xml_is(tag, "rotate")) return matrix_rotation(point_from(v), v[3]);
    if (xml_is(tag, "scale")) return matrix_scaling(point_from(v));
    if (xml_is(tag, "skew")) return skew(v[0], point_from(v + 1), point_from(v + 4));
    return matrix_looking_at(point_from(v), point_from(v + 3), point_from(v + 6));
}

/* What a <node>'s `made` points at, so that baking a clip need not pass over its children. */
typedef ARRAY(xml *) transform_stack;

static matrix place_node(const void *tag) {
    const transform_stack *stack = ((const xml *)tag)->made;
    matrix m = IDENTITY;
    for (size_t i = 0; i < stack->count; i++) m = PRODUCT(m, transform_of(stack->items[i]));
    return m;
}

static void add_node(builder *b, node *parent, xml *tag) {
    assert(tag);
    for (const node *above = parent; tag->made && above; above = above->parent)
        if (above->source == tag) REFUSE("node \"%s\" is its own ancestor", collada_name(tag));
    if (!tag->made) {
        transform_stack *stack = tag->made = NEW(transform_stack, 1);
        for (xml *child = tag->first; child; child = child->next)
            if (width_of(child) > 0) PUSH(stack, child);
    }
    node *added = nodes_add(b->doc.im, parent, collada_name(tag), place_node(tag));
    added->place = place_node;
    added->source = tag;
    const transform_stack *stack = tag->made;
    for (size_t i = 0; i < stack->count; i++)
        PUSH(&collada_numbers(stack->items[i])->readers, added);
    FOR_EACH_CHILD (extra, tag, "extra") {
        number_list *visibility = collada_numbers(xml_below(extra, "visibility"));
        if (visibility->count == 0) continue;
        added->visibility = visibility->items;
        PUSH(&visibility->readers, added);
    }
    PUSH(&b->nodes, added);
}

static void add_mesh(builder *b, node *owner, xml *tag, const xml *instance) {
    collada_mesh *mesh = collada_mesh_of(&b->doc, tag);
    if (mesh->g.parts.count == 0) return;
    node *holder = geometry_attach(b->doc.im, owner,
                                   mesh->g.joints.count > 0 ? IDENTITY : collada_bind_shape(mesh),
                                   &mesh->g, collada_paints(&b->doc, mesh, instance));
    if (mesh->g.morphs.count > 0) PUSH(&mesh->morph_weights->readers, holder);
    if (mesh->g.joints.count > 0) PUSH(&b->skins, ((skinned){b, holder, instance, mesh}));
}

static void add_instance(builder *b, node *owner, const xml *instance, const char *kind) {
    const char *url = xml_attribute(instance, "url");
    xml *tag = collada_find(&b->doc, url, kind);
    if (!tag)
        import_leave_out(b->doc.im, url[0] == '#' ? "instances of what the file lacks"
                                                  : "instances of what other files hold");
    if (xml_is(tag, "node")) add_node(b, owner, tag);
    if (xml_is(tag, "geometry") || xml_is(tag, "controller")) add_mesh(b, owner, tag, instance);
    if (xml_is(tag, "camera")) collada_add_camera(&b->doc, owner, tag);
    if (xml_is(tag, "light")) collada_add_light(&b->doc, owner, tag);
}

static void add_contents(builder *b, node *owner, const xml *tag) {
    const size_t prefix = strlen("instance_");
    for (xml *child = tag->first; child; child = child->next) {
        if (xml_is(child, "node")) add_node(b, owner, child);
        if (strncmp(child->name, "instance_", prefix) == 0)
            add_instance(b, owner, child, child->name + prefix);
    }
}

static bool is_in_skeleton(const skinned *s, const node *n) {
    for (; n; n = n->parent)
        FOR_EACH_CHILD (root, s->instance, "skeleton")
            if (n->source && n->source == collada_find(&s->builder->doc, root->text, "node"))
                return true;
    return false;
}

static size_t steps_to_common_ancestor(const node *from, const node *other) {
    size_t steps = 0;
    while (from != other) {
        if (other->index > from->index) {
            other = other->parent;
        } else {
            from = from->parent;
            steps++;
        }
    }
    return steps;
}

/* Two characters often have joints of the same names, or are instances of one node. */
static const node *find_joint(const void *context, const char *name) {
    const skinned *s = context;
    const node *best = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(s->builder->joints) && !best; i++)
        FOR_EACH_NAMED (entry, &s->builder->joints[i], name) {
            size_t distance = steps_to_common_ancestor(s->holder, entry->item) +
                              (is_in_skeleton(s, entry->item) ? 0 : SIZE_MAX / 2);
            if (distance < least) best = entry->item;
            least = MIN(least, distance);
        }
    if (!best) REFUSE("joint \"%s\" is not among the nodes", name);
    return best;
}

static void bind_skins(builder *b) {
    static const char *const keys[] = {"sid", "id", "name"};
    for (size_t k = 0; k < COUNT_OF(keys) && b->skins.count > 0; k++) {
        for (size_t i = 0; i < b->nodes.count; i++)
            name_index_add(&b->joints[k], xml_attribute(b->nodes.items[i]->source, keys[k]),
                           b->nodes.items[i]);
        name_index_sort(&b->joints[k]);
    }
    for (size_t i = 0; i < b->skins.count; i++) {
        const skinned *s = &b->skins.items[i];
        matrix shape = collada_bind_shape(s->mesh);
        skins_bind(b->doc.im, s->holder, shape, shape, find_joint, s);
    }
}

static node *add_root(const collada *doc, const char *name, bool z_up) {
    const xml *asset = xml_child(doc->root, "asset"), *up = xml_child(asset, "up_axis");
    double metres = 0;
    word_to_real(trim_spaces(span_of_text(xml_attribute(xml_child(asset, "unit"), "meter"))),
                 &metres);
    doc->im->metres = metres > 0 && isfinite(metres) ? metres : 1;
    byte_span axis = span_of_text(up ? up->text : "");
    matrix axes = word_is(axis, "z_up")   ? (matrix){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}
                  : word_is(axis, "x_up") ? (matrix){{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}
                                          : IDENTITY;
    return nodes_add_root(doc->im, name, up ? &axes : NULL, z_up);
}

static const xml *scene_of(const collada *doc) {
    const xml *instance = xml_child(xml_child(doc->root, "scene"), "instance_visual_scene");
    const xml *named_one = collada_find(doc, xml_attribute(instance, "url"), "visual_scene");
    return named_one ? named_one : xml_below(doc->root, "visual_scene");
}

/* A file with no scene shows each of its geometries. */
static void name_pictures(const collada *doc) {
    FOR_EACH_CHILD (library, doc->root, "library_images")
        FOR_EACH_CHILD (image, library, "image") {
            const xml *from = xml_child(image, "init_from");
            if (xml_child(from, "ref")) from = xml_child(from, "ref");
            if (from) import_name_picture(doc->im, from->text);
        }
}

void collada_read(import *im, byte_span content, bool z_up) {
    builder b = {collada_read_document(im, content)};
    const xml *scene = scene_of(&b.doc);
    node *root = add_root(&b.doc, collada_name(scene), z_up);
    if (scene) add_contents(&b, root, scene);
    for (size_t i = 0; i < b.nodes.count; i++)
        add_contents(&b, b.nodes.items[i], b.nodes.items[i]->source);
    FOR_EACH_CHILD (library, scene ? NULL : b.doc.root, "library_geometries")
        FOR_EACH_CHILD (tag, library, "geometry")
            add_mesh(&b, nodes_add(im, root, collada_name(tag), IDENTITY), tag, NULL);
    bind_skins(&b);
    collada_add_clips(&b.doc);
    name_pictures(&b.doc);
}
