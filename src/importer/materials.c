#include "importer/materials.h"

#include "assets/phong_json.h"

uint32_t material_uv_set(import *im, material *m, const char *name) {
    for (uint32_t set = 0; set < MAX_UV_SETS; set++) {
        if (!m->uv_names[set]) m->uv_names[set] = name;
        if (same_text(m->uv_names[set], name)) return set;
    }
    import_leave_out(im, "a material's sets of coordinates after the second");
    return 0;
}

void material_describe(import *im, material *m, const phong_material *values) {
    json description = phong_to_json(im->draft, values);
    m->number = draft_add(im->draft, GLTF_MATERIALS, description);
}

json material_plain(import *im, bool has_vertex_colors) {
    json *known = &im->plain_materials[has_vertex_colors];
    if (is_absent(*known)) {
        material made = {0};
        phong_material values = phong_plain(has_vertex_colors);
        material_describe(im, &made, &values);
        *known = made.number;
    }
    return *known;
}
