/* A COLLADA file's elements, the references between them, and the numbers that they hold. */
#ifndef DIORAMA_IMPORTER_COLLADA_DOCUMENT_H
#define DIORAMA_IMPORTER_COLLADA_DOCUMENT_H

#include "importer/collada/name_index.h"
#include "importer/collada/xml.h"

typedef struct collada {
    import *im;
    xml *root;
    name_index ids, morphs; /* the second by their sources */
    double blender_version; /* zero if Blender did not write it */
} collada;

collada collada_read_document(import *im, byte_span content);

bool xml_is(const xml *tag, const char *name);

/* The first child of that name, and the next sibling of the same name. */
xml *xml_child(const xml *parent, const char *name);
xml *xml_next(const xml *tag);
#define FOR_EACH_CHILD(child, parent, name)                                                        \
    for (xml * (child) = xml_child(parent, name); child; (child) = xml_next(child))

/* In the file's order: the element after `at` among all below `root`, and the first of a name. */
xml *xml_following(const xml *root, const xml *at);
xml *xml_below(const xml *root, const char *name);

/* Its name, else its id, else its sid. */
const char *collada_name(const xml *tag);

/* The element that a URL or a bare id names, which must be of the kind if that is not null.
 * Exporters give one id to elements of several kinds. The second refuses a file that lacks it. */
xml *collada_find(const collada *doc, const char *url, const char *kind);
xml *collada_require(const collada *doc, const char *url, const char *kind);

/* The numbers of an element's text. They are kept as its `made`, and clips may change them. */
typedef struct number_list {
    double *items;
    size_t count;
    ARRAY(struct node *) readers; /* the nodes that depend on them */
} number_list;

number_list *collada_numbers(xml *tag);
double collada_number(xml *tag, double fallback);

typedef ARRAY(uint32_t) index_list;

/* Appends the integers of an element's text. A negative one is UINT32_MAX. */
void collada_add_indices(const xml *tag, index_list *out);

/* The entries of a <source>. Each has `width` values, which are numbers or else names. */
typedef struct source {
    const char *id;
    size_t count, width, stride, offset, columns[16];
    number_list *numbers;
    ARRAY(const char *) names;
} source;

const source *collada_source(const collada *doc, const xml *input);

/* The first <input> with that semantic. The second refuses a file that lacks it. */
xml *collada_input(const xml *parent, const char *semantic);
const source *collada_required_source(const collada *doc, const xml *parent, const char *semantic);

/* These refuse an entry out of range. A column past the width reads as the fallback. */
double *source_place(const source *from, size_t entry, size_t column);
double source_number(const source *from, size_t entry, size_t column, double fallback);
const char *source_name(const source *from, size_t entry);

#endif
