/* pugixml's tree, for C. Null elements are allowed everywhere, and have nothing in them. */
#ifndef DIORAMA_IMPORTER_COLLADA_XML_H
#define DIORAMA_IMPORTER_COLLADA_XML_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xml {
    const char *name; /* with no prefix */
    const char *text; /* with no spaces around it */
    struct xml *parent, *first, *next;
    struct pugi_node *source;
    void *made; /* what the importer has made of it */
} xml;

typedef struct xml_fault {
    const char *cause; /* null: memory ran out */
    size_t offset;
} xml_fault;

/* The root, or null. The tree is never freed. */
xml *xml_parse(const void *bytes, size_t size, xml_fault *fault);

/* Empty if there is none. */
const char *xml_attribute(const xml *tag, const char *name);

#ifdef __cplusplus
}
#endif

#endif
