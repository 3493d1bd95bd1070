#include "importer/collada/xml.h"

#include <new>
#include <pugixml.hpp>
#include <string.h>
#include <string>

/* Comments and CDATA cut an element's text into pieces. */
static const char *whole_text(pugi::xml_node source) {
    pugi::xml_node first = source.text().data();
    if (!first.next_sibling()) return first.value();
    std::string joined;
    for (pugi::xml_node piece : source)
        if (piece.type() != pugi::node_element)
            (joined += joined.empty() ? "" : " ") += piece.value();
    if (!first.set_value(joined.c_str())) throw std::bad_alloc();
    return first.value();
}

static xml *new_element(pugi::xml_node source, xml *parent) {
    const char *colon = strchr(source.name(), ':');
    return new xml{colon ? colon + 1 : source.name(),
                   whole_text(source),
                   parent,
                   nullptr,
                   nullptr,
                   reinterpret_cast<pugi_node *>(source.internal_object()),
                   nullptr};
}

static pugi::xml_node source_of(const xml *tag) {
    return pugi::xml_node(tag ? reinterpret_cast<pugi::xml_node_struct *>(tag->source) : nullptr);
}

static void add_children(xml *parent) {
    xml **link = &parent->first;
    for (pugi::xml_node child : source_of(parent)) {
        if (child.type() != pugi::node_element) continue;
        *link = new_element(child, parent);
        link = &(*link)->next;
    }
}

xml *xml_parse(const void *bytes, size_t size, xml_fault *fault) try {
    static pugi::xml_document document;
    pugi::xml_parse_result result =
        document.load_buffer(bytes, size, pugi::parse_default | pugi::parse_trim_pcdata);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    *fault = {result.description(), static_cast<size_t>(result.offset)};
    if (!result) return nullptr;
    xml *root = new_element(document.document_element(), nullptr);
    for (xml *at = root; at;) {
        add_children(at);
        xml *next = at->first;
        for (; !next && at; at = at->parent) next = at->next;
        at = next;
    }
    return root;
} catch (const std::bad_alloc &) {
    *fault = {};
    return nullptr;
}

const char *xml_attribute(const xml *tag, const char *name) {
    return source_of(tag).attribute(name).value();
}
