#include "importer/fbx/document.h"

#include <stdlib.h>

enum { FIRST_PROPERTY_VALUE = 4, OLDEST_VERSION = 7000 };

static const fbx_record *find_property(const fbx_record *holder, const char *name) {
    const fbx_record *list = fbx_child(holder, "Properties70");
    for (const fbx_record *p = list ? list->first : NULL; p; p = p->next)
        if (same_text(fbx_text(p, 0), name)) return p;
    return NULL;
}

const fbx_record *fbx_own_property(const fbx_object *object, const char *name) {
    return find_property(object->record, name);
}

const fbx_record *fbx_property(const fbx_object *object, const char *name) {
    const fbx_record *own = fbx_own_property(object, name);
    return own ? own : find_property(object->defaults, name);
}

double fbx_number(const fbx_object *object, const char *name, double fallback) {
    const fbx_record *p = fbx_property(object, name);
    bool has_value = p && p->values.count > FIRST_PROPERTY_VALUE;
    return has_value ? fbx_value_at(p, FIRST_PROPERTY_VALUE)->number : fallback;
}

const char *fbx_string(const fbx_object *object, const char *name) {
    return fbx_text(fbx_property(object, name), FIRST_PROPERTY_VALUE);
}

void fbx_vector(const fbx_object *object, const char *name, double fallback, double out[3]) {
    const fbx_record *p = fbx_property(object, name);
    bool has_values = p && p->values.count >= FIRST_PROPERTY_VALUE + 3;
    for (size_t i = 0; i < 3; i++)
        out[i] = has_values ? fbx_value_at(p, FIRST_PROPERTY_VALUE + i)->number : fallback;
}

bool fbx_is(const fbx_object *object, const char *class, const char *subclass) {
    return same_text(object->class, class) && (!subclass || same_text(object->subclass, subclass));
}

fbx_object *fbx_part(const fbx_object *owner, const char *class, const char *subclass,
                     const char *property) {
    FOR_EACH_LINK (link, owner->parts)
        if (fbx_is(link->object, class, subclass) &&
            (!property || same_text(link->property, property)))
            return link->object;
    return NULL;
}

/* Cameras, lights and joints are all node attributes, and a template is for only one of them. */
static const fbx_record *find_defaults(const fbx_record *definitions, const fbx_object *object) {
    for (const fbx_record *r = fbx_child(definitions, "ObjectType"); r; r = fbx_next(r)) {
        if (!same_text(fbx_text(r, 0), object->class)) continue;
        for (r = fbx_child(r, "PropertyTemplate"); r; r = fbx_next(r))
            if (!fbx_is(object, "NodeAttribute", NULL) || strstr(fbx_text(r, 0), object->subclass))
                return r;
        break;
    }
    return NULL;
}

/* Text has "Model::arm". In a binary file the class follows the name, after a zero byte. */
static const char *name_of(const fbx_record *record, bool is_binary) {
    const char *name = fbx_text(record, 1), *colons = is_binary ? NULL : strstr(name, "::");
    return colons ? colons + 2 : name;
}

static void list_objects(fbx_document *doc, const fbx_record *root, bool is_binary) {
    const fbx_record *list = fbx_child(root, "Objects"), *types = fbx_child(root, "Definitions");
    PUSH(&doc->objects, ((fbx_object){0, "Root", "RootNode", ""}));
    for (const fbx_record *r = list ? list->first : NULL; r; r = r->next) {
        fbx_object object = {fbx_value_at(r, 0)->integer, r->name, name_of(r, is_binary),
                             fbx_text(r, 2), r};
        object.defaults = find_defaults(types, &object);
        if (object.id != 0) PUSH(&doc->objects, object);
    }
}

typedef struct numbered {
    int64_t id;
    fbx_object *object;
} numbered;

static int compare_ids(const void *a, const void *b) {
    int64_t first = ((const numbered *)a)->id, second = ((const numbered *)b)->id;
    return (first > second) - (first < second);
}

static void connect_objects(fbx_document *doc, const fbx_record *connections) {
    size_t count = doc->objects.count;
    numbered *index = NEW(numbered, count);
    for (size_t i = 0; i < count; i++)
        index[i] = (numbered){doc->objects.items[i].id, &doc->objects.items[i]};
    qsort(index, count, sizeof *index, compare_ids);
    for (const fbx_record *c = fbx_child(connections, "C"); c; c = fbx_next(c)) {
        const numbered *ends[2];
        for (size_t i = 0; i < 2; i++)
            ends[i] = bsearch(&(numbered){fbx_value_at(c, 1 + i)->integer}, index, count,
                              sizeof *index, compare_ids);
        if (fbx_text(c, 0)[0] != 'O' || !ends[0] || !ends[1]) continue;
        PUSH(&ends[1]->object->parts, ((fbx_link){ends[0]->object, fbx_text(c, 3)}));
        PUSH(&ends[0]->object->owners, ((fbx_link){ends[1]->object, fbx_text(c, 3)}));
    }
}

static void name_pictures(const fbx_document *doc) {
    static const char *const keys[] = {"RelativeFilename", "FileName", "Filename"};
    for (fbx_object *o = doc->objects.items; o < doc->objects.items + doc->objects.count; o++) {
        if (!fbx_is(o, "Video", NULL) && !fbx_is(o, "Texture", NULL)) continue;
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            import_name_picture(doc->im, fbx_text(fbx_child(o->record, keys[i]), 0));
    }
}

fbx_document fbx_read_document(import *im, byte_span content) {
    const fbx_record *root = fbx_parse(content), *header = fbx_child(root, "FBXHeaderExtension");
    if (!header) REFUSE("is truncated or not FBX: it has no header");
    double version = fbx_value_at(fbx_child(header, "FBXVersion"), 0)->number;
    if (version < OLDEST_VERSION)
        import_fail(DIO_ERROR_UNSUPPORTED,
                    "is FBX %.1f; export it again as FBX 2011 (7.1) or later", version / 1000);
    if (!fbx_child(root, "Connections")) REFUSE("is truncated: it has no connections");
    fbx_document doc = {im, .settings.record = fbx_child(root, "GlobalSettings"),
                        .blender_version =
                            import_blender_version(fbx_text(fbx_child(header, "Creator"), 0))};
    list_objects(&doc, root, fbx_is_binary(content));
    connect_objects(&doc, fbx_child(root, "Connections"));
    for (fbx_object *o = doc.objects.items; o < doc.objects.items + doc.objects.count; o++)
        if (fbx_is(o, "Video", NULL) && fbx_child(o->record, "Content")) PUSH(&doc.embedded, o);
    name_pictures(&doc);
    return doc;
}
