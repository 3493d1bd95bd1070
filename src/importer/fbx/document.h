/* An FBX file's objects, their properties, and the connections between them. */
#ifndef DIORAMA_IMPORTER_FBX_DOCUMENT_H
#define DIORAMA_IMPORTER_FBX_DOCUMENT_H

#include "importer/fbx/records.h"

typedef struct fbx_link {
    struct fbx_object *object;
    const char *property; /* of the owner. Empty: the owner as a whole */
} fbx_link;

typedef ARRAY(fbx_link) fbx_links;

typedef struct fbx_object {
    int64_t id;
    const char *class, *name, *subclass; /* such as Model, arm and LimbNode */
    const fbx_record *record, *defaults;
    fbx_links parts, owners; /* what is connected to it, and what it is connected to */
    void *made;              /* what the importer has made of it */
} fbx_object;

typedef struct fbx_document {
    import *im;
    ARRAY(fbx_object) objects;      /* in the file's order, after the scene's root */
    ARRAY(fbx_object *) embedded;   /* the videos, as pictures are called, that have content */
    const struct aiScene *imported; /* null if the file has no meshes */
    fbx_object settings;
    double blender_version; /* zero if Blender did not write it */
} fbx_document;

fbx_document fbx_read_document(import *im, byte_span content);

/* Null `subclass` and `property` match any. */
bool fbx_is(const fbx_object *object, const char *class, const char *subclass);
fbx_object *fbx_part(const fbx_object *owner, const char *class, const char *subclass,
                     const char *property);

#define FOR_EACH_LINK(link, links)                                                                 \
    for (const fbx_link *(link) = (links).items; (size_t)((link) - (links).items) < (links).count; \
         (link)++)

/* The first leaves out what the file's template for the class says. Null if there is none. */
const fbx_record *fbx_own_property(const fbx_object *object, const char *name);
const fbx_record *fbx_property(const fbx_object *object, const char *name);

double fbx_number(const fbx_object *object, const char *name, double fallback);
const char *fbx_string(const fbx_object *object, const char *name);
void fbx_vector(const fbx_object *object, const char *name, double fallback, double out[3]);

#endif
