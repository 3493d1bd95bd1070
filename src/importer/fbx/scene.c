/* The hierarchy. Assimp holds translations as floats, and either drops geometric transforms and
 * misreads post-rotations, or else makes a node of every pivot. It also ignores visibility. */
#include "importer/fbx/fbx.h"
#include "importer/fbx/model.h"

typedef ARRAY(fbx_model *) fbx_models;

const char *const fbx_placing_names[FBX_PLACING_COUNT] = {
    "Lcl Translation", "RotationOffset", "RotationPivot", "PreRotation", "Lcl Rotation",
    "PostRotation",    "ScalingOffset",  "ScalingPivot",  "Lcl Scaling"};

/* An order names the axes as they apply. The pre- and post-rotations always have the first. */
static matrix euler_rotation(const double degrees[3], size_t order) {
    static const char *const orders[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    matrix m = IDENTITY;
    for (const char *axis = orders[order < COUNT_OF(orders) ? order : 0]; *axis; axis++) {
        dio_point about = {*axis == 'X', *axis == 'Y', *axis == 'Z'};
        if (degrees[*axis - 'X'] != 0) m = PRODUCT(matrix_rotation(about, degrees[*axis - 'X']), m);
    }
    return m;
}

/* The formula is that of the FBX SDK's guide, under "Computing transformation matrices". */
static matrix place_model(const void *source) {
    const fbx_model *model = source;
    dio_point at[FBX_PLACING_COUNT];
    for (size_t i = 0; i < FBX_PLACING_COUNT; i++) at[i] = point_from(model->placings[i]);
    matrix parents_scale =
        model->scale_canceller
            ? matrix_scaling(point_from(model->scale_canceller->placings[FBX_SCALING]))
            : IDENTITY;
    dio_point between_pivots =
        minus(plus(at[FBX_SCALING_OFFSET], at[FBX_SCALING_PIVOT]), at[FBX_ROTATION_PIVOT]);
    return PRODUCT(matrix_translation(at[FBX_TRANSLATION]), matrix_inverse(parents_scale),
                   matrix_translation(plus(at[FBX_ROTATION_OFFSET], at[FBX_ROTATION_PIVOT])),
                   euler_rotation(model->placings[FBX_PRE_ROTATION], 0),
                   euler_rotation(model->placings[FBX_ROTATION], model->rotation_order),
                   matrix_inverse(euler_rotation(model->placings[FBX_POST_ROTATION], 0)),
                   matrix_translation(between_pivots), matrix_scaling(at[FBX_SCALING]),
                   matrix_translation(times(at[FBX_SCALING_PIVOT], -1)));
}

/* It moves the model's mesh, and not its children. */
static matrix geometric_transform(const fbx_object *object) {
    double translation[3], rotation[3], scaling[3];
    fbx_vector(object, "GeometricTranslation", 0, translation);
    fbx_vector(object, "GeometricRotation", 0, rotation);
    fbx_vector(object, "GeometricScaling", 1, scaling);
    return PRODUCT(matrix_translation(point_from(translation)), euler_rotation(rotation, 0),
                   matrix_scaling(point_from(scaling)));
}

/* The identity unless the file gives X, Y and Z one part each. */
static matrix axes_of(const fbx_object *settings) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double rows[16] = {0};
    for (int row = 0; row < 3; row++) {
        double axis = fbx_number(settings, keys[row][0], row);
        if (axis >= 0 && axis <= 2)
            rows[4 * row + (int)axis] = fbx_number(settings, keys[row][1], 1) < 0 ? -1 : 1;
    }
    matrix axes = matrix_from_rows(rows);
    return matrix_determinant(axes) != 0 ? axes : IDENTITY;
}

/* Assimp has no node for MotionBuilder's effectors, which show nothing. */
static bool is_child(const fbx_link *link) {
    return fbx_is(link->object, "Model", NULL) && !link->property[0] &&
           !strstr(link->object->subclass, "KEffector");
}

static fbx_model *add_model(fbx_document *doc, fbx_object *object, const fbx_model *parent) {
    enum { INHERIT_ALL_BUT_SCALE = 2 };
    for (const node *above = parent->node; above; above = above->parent)
        if (above->source && ((const fbx_model *)above->source)->object == object)
            REFUSE("node \"%s\" is its own ancestor", object->name);
    fbx_model *model = NEW(fbx_model, 1);
    *model = (fbx_model){object, .same_object = object->made};
    object->made = model;
    for (size_t i = 0; i < FBX_PLACING_COUNT; i++)
        fbx_vector(object, fbx_placing_names[i], i == FBX_SCALING, model->placings[i]);
    model->rotation_order = (size_t)fmin(fmax(fbx_number(object, "RotationOrder", 0), 0), 8);
    if (parent->node->source && fbx_number(object, "InheritType", 0) == INHERIT_ALL_BUT_SCALE)
        model->scale_canceller = parent;
    model->node = nodes_add(doc->im, parent->node, object->name, place_model(model));
    model->node->place = place_model;
    model->node->source = model;
    return model;
}

/* Breadth first, from the root. */
static fbx_models add_models(fbx_document *doc, node *root) {
    fbx_models models = {0};
    PUSH(&models, NEW(fbx_model, 1));
    *models.items[0] = (fbx_model){doc->objects.items, .node = root};
    for (size_t i = 0; i < models.count; i++)
        FOR_EACH_LINK (link, models.items[i]->object->parts)
            if (is_child(link)) PUSH(&models, add_model(doc, link->object, models.items[i]));
    return models;
}

/* Names need not be unique, but Assimp's nodes are in the same order. */
static void pair_with_assimp(fbx_models models, const struct aiNode *root) {
    models.items[0]->imported = root;
    for (size_t i = 0, next = 1; i < models.count; i++) {
        const fbx_model *model = models.items[i];
        if (model->imported->mNumChildren != model->node->children.count)
            REFUSE("is damaged: a child of node \"%s\" cannot be read", model->object->name);
        for (size_t c = 0; c < model->imported->mNumChildren; c++)
            models.items[next++]->imported = model->imported->mChildren[c];
    }
}

static bool inherits_visibility(const fbx_document *doc, const fbx_object *object) {
    return doc->blender_version == 0 && fbx_number(object, "Visibility Inheritance", 1) != 0;
}

static bool hides_its_children(const fbx_document *doc, const fbx_object *object) {
    FOR_EACH_LINK (link, object->parts)
        if (is_child(link) && !inherits_visibility(doc, link->object)) return false;
    return true;
}

/* "Visibility" can be animated, and reaches the children that ask for that. "Show" does neither.
 * Returns the node that is to carry what the model shows. */
static node *set_visibility(fbx_document *doc, fbx_model *model) {
    static const double hidden = 0;
    const fbx_object *object = model->object;
    const fbx_model *parent = model->node->parent->source;
    model->visibility = fbx_number(object, "Visibility", 1);
    if (parent && parent->hider != parent->node && inherits_visibility(doc, object))
        model->visibility *= parent->visibility;
    bool may_hide = model->visibility <= 0 ||
                    fbx_part(object, "AnimationCurveNode", NULL, "Visibility") != NULL;
    model->hider = may_hide && !hides_its_children(doc, object)
                       ? nodes_add(doc->im, model->node, object->name, IDENTITY)
                       : model->node;
    model->hider->visibility = &model->visibility;
    if (fbx_number(object, "Show", 1) != 0 || !fbx_part(object, "Geometry", NULL, NULL))
        return model->hider;
    node *unshown = nodes_add(doc->im, model->hider, object->name, IDENTITY);
    unshown->visibility = &hidden;
    return unshown;
}

/* The first child of a group of LODs is the finest, and the engine makes its own. */
static void hide_coarser_levels(const fbx_document *doc, const fbx_model *group) {
    for (size_t i = 1; i < group->node->children.count; i++) {
        const node *level = doc->im->nodes.items[(size_t)group->node->children.items[i].number];
        if (level->source) ((fbx_model *)level->source)->visibility = 0;
    }
}

static bool has_geometry(const fbx_document *doc) {
    for (size_t i = 0; i < doc->objects.count; i++)
        if (fbx_is(&doc->objects.items[i], "Geometry", NULL)) return true;
    return false;
}

void fbx_read(import *im, byte_span content, bool z_up) {
    fbx_document doc = fbx_read_document(im, content);
    double centimetres = fbx_number(&doc.settings, "UnitScaleFactor", 1);
    im->metres = (centimetres > 0 ? centimetres : 1) / 100;
    matrix axes = axes_of(&doc.settings);
    fbx_models models = add_models(&doc, nodes_add_root(im, "RootNode", &axes, z_up));
    doc.imported = has_geometry(&doc) ? assimp_read(content) : NULL;
    if (doc.imported) pair_with_assimp(models, doc.imported->mRootNode);

    for (size_t i = 1; i < models.count; i++) {
        fbx_model *model = models.items[i];
        node *owner = set_visibility(&doc, model);
        fbx_add_mesh(&doc, model, owner, geometric_transform(model->object));
        fbx_add_camera_or_light(&doc, model, owner, (dio_point){0, !z_up, z_up});
    }
    for (size_t i = 1; i < models.count; i++)
        if (fbx_is(models.items[i]->object, "Model", "LodGroup"))
            hide_coarser_levels(&doc, models.items[i]);
    fbx_add_clips(&doc);
}
